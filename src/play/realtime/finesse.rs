//! Finesse: bringing a piece above its place with the fewest presses.
//!
//! A tap, a turn, and a key that is held until the piece meets the wall each count as one press.

use super::pad::Button;
use crate::rules::tetromino::{Outline, Piece, PieceShape, Well};
use crate::rules::{Facing, Settings};

/// One press on a piece's way to its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Tap(Button),
    /// A sideways key, held until the piece can go no further.
    Slide(Button),
}

/// Of two ways that are as short, the one whose presses come first here is shown.
const PRESSES: [Press; 6] = [
    Press::Tap(Button::Left),
    Press::Tap(Button::Right),
    Press::Slide(Button::Left),
    Press::Slide(Button::Right),
    Press::Tap(Button::Clockwise),
    Press::Tap(Button::Anticlockwise),
];

impl Press {
    /// Where it leaves a piece.
    fn apply<S: Outline>(self, well: &Well, piece: Piece<S>) -> Piece<S> {
        let (Self::Tap(button) | Self::Slide(button)) = self;
        let once = |&piece: &Piece<S>| match button.turning() {
            Some(turning) => well.turned(piece, turning).map(|(turned, _kick)| turned),
            None => well.moved(piece, (button.direction()? as i32, 0)),
        };
        match self {
            Self::Tap(_) => once(&piece),
            Self::Slide(_) => std::iter::successors(Some(piece), once).last(),
        }
        .unwrap_or(piece)
    }
}

/// How many presses a button counts as. The shortest ways have no half turn, so that nobody is blamed for doing
/// without one, and a half turn therefore counts as its two quarter turns.
pub(super) fn presses_of(button: Button) -> u32 {
    match button {
        Button::Left | Button::Right | Button::Clockwise | Button::Anticlockwise => 1,
        Button::HalfTurn => 2,
        Button::Down | Button::Drop | Button::Hold => 0,
    }
}

/// How a piece was steered, beside how it could have been.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finesse {
    /// The shifts and turns that the player has pressed.
    pub presses: u32,
    pub shortest: Vec<Press>,
}

impl Finesse {
    /// Judges a piece that has `landed` in `well` after so many `presses`.
    ///
    /// The shortest way is that of an empty board, since that is the one that players learn. The piece is not
    /// judged if that way does not lead to its place: it is under an overhang, or the stack is in the way.
    pub(super) fn of(
        presses: u32,
        landed: Piece<PieceShape>,
        well: &Well,
        settings: &Settings,
    ) -> Option<Self> {
        let goal = landed.usual();
        // For each facing that fills the same cells, the column in which it does.
        let columns = Facing::ALL.map(|facing| {
            let (usual, (right, _)) = goal.shape.usual(facing);
            (usual == goal.facing).then_some(goal.x - right)
        });
        let empty = Well::of_columns(&vec![0; settings.width], settings);
        let shortest = match goal.shape.tetromino() {
            // A tetromino's own small type is many times as quick to move about.
            Some(shape) => shortest_way(shape, columns, &empty),
            None => shortest_way(goal.shape, columns, &empty),
        }?;
        let above = shortest.iter().fold(well.spawn(goal.shape)?, |piece, press| press.apply(well, piece));
        let reached = well.dropped(above).usual();
        let is_the_place = (reached.facing, reached.x, reached.y) == (goal.facing, goal.x, goal.y);
        is_the_place.then_some(Self { presses, shortest })
    }

    /// The presses that were not needed.
    pub fn faults(&self) -> u32 {
        self.presses.saturating_sub(self.shortest.len() as u32)
    }
}

/// The fewest presses that bring a new piece to the column that `columns` has for its facing, by a breadth-first search.
fn shortest_way<S: Outline>(shape: S, columns: [Option<i32>; 4], well: &Well) -> Option<Vec<Press>> {
    let aim = |piece: &Piece<S>| (piece.facing, piece.x);
    let mut ways = vec![(well.spawn(shape)?, Vec::new())];
    for index in 0.. {
        let piece = ways.get(index)?.0;
        if columns[piece.facing as usize] == Some(piece.x) {
            return Some(ways.swap_remove(index).1);
        }
        for press in PRESSES {
            let next = press.apply(well, piece);
            if ways.iter().all(|(seen, _)| aim(seen) != aim(&next)) {
                ways.push((next, [&ways[index].1[..], &[press]].concat()));
            }
        }
    }
    None
}
