//! Where a piece can lock, and what the stack is then worth.

use super::rate::{Columns, Weights};
use crate::rules::tetromino::{Offset, Piece, PieceShape, Shape, Spin, Streak, Well};
use crate::rules::{Move, Settings, State, Step};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Tetromino(Shape),
    /// By its place in [`Expander::shapes`].
    Modded(u8),
}

impl Kind {
    /// Adds a mod's piece to `shapes` if it is not there yet.
    pub fn of(step: &Step, game: &State, shapes: &mut Vec<PieceShape>) -> Option<Self> {
        if let Some(shape) = step.shape() {
            return Some(Self::Tetromino(shape));
        }
        let shape = game.shape_of(step)?;
        if !shapes.contains(&shape) {
            shapes.push(shape);
        }
        shapes.iter().position(|known| *known == shape).map(|place| Self::Modded(place as u8))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub columns: Columns,
    pub held: Option<Kind>,
    /// The place in the queue of its next piece.
    pub next: u8,
    /// The number of its line's first move, and of the board that it came from.
    pub first: u16,
    pub parent: u8,
    pub streak: Streak,
    /// Garbage rows that are waiting, less its own attack; and those that have come.
    pub owed: i32,
    pub raised: i32,
    /// What its line has earned, and that with its board's worth.
    pub earned: i32,
    pub value: i32,
}

/// A piece at rest, with its spin and whether it has taken a hold.
pub enum Lock<'a> {
    Tetromino(Piece, Option<Spin>, bool),
    Modded(&'a Piece<PieceShape>, Option<Spin>, bool),
}

impl Lock<'_> {
    pub fn played(&self, well: &Well) -> Move {
        match *self {
            Self::Tetromino(piece, spin, hold) => well.move_to(piece, spin, hold),
            Self::Modded(piece, spin, hold) => well.move_to(*piece, spin, hold),
        }
    }
}

pub struct Expander<'a> {
    pub settings: &'a Settings,
    pub weights: &'a Weights,
    pub queue: Vec<Kind>,
    pub shapes: Vec<PieceShape>,
    /// The rows that would finish the rival off.
    pub to_kill: u32,
}

impl Expander<'_> {
    /// Calls `found` with each lock, and what it leads to unless it loses.
    pub fn expand(&self, node: &Node, mut found: impl FnMut(&Well, Lock<'_>, Option<Node>)) {
        let Some(&kind) = self.queue.get(usize::from(node.next)) else { return };
        let after = Node { next: node.next + 1, ..*node };
        let other = node.held.or(self.queue.get(usize::from(after.next)).copied());
        let with_hold = Node { held: Some(kind), next: after.next + u8::from(node.held.is_none()), ..after };
        let swapped = other.filter(|&other| self.settings.hold && other != kind).zip(Some(with_hold));
        let well = Well::of_columns(&node.columns.map(u64::from), self.settings);
        for (hold, (kind, after)) in [false, true].into_iter().zip([(kind, after)].into_iter().chain(swapped))
        {
            match kind {
                Kind::Tetromino(shape) => well.each_lock(shape, |piece, spin| {
                    found(
                        &well,
                        Lock::Tetromino(piece, spin, hold),
                        self.lock(after, kind, piece.cells(), spin),
                    );
                }),
                Kind::Modded(place) => well.each_lock(self.shapes[usize::from(place)], |piece, spin| {
                    found(
                        &well,
                        Lock::Modded(&piece, spin, hold),
                        self.lock(after, kind, piece.squares(), spin),
                    );
                }),
            }
        }
    }

    fn lock(
        &self,
        mut node: Node,
        kind: Kind,
        cells: impl IntoIterator<Item = Offset>,
        spin: Option<Spin>,
    ) -> Option<Node> {
        let (Settings { width, height, .. }, mut is_visible) = (*self.settings, false);
        for (x, y) in cells {
            node.columns[x as usize] |= (y < 31).then(|| 1 << y)?;
            is_visible |= y < height as i32;
        }
        let mut full = node.columns[..width].iter().fold(u32::MAX, |full, column| full & column);
        let feat = node.streak.lock(full.count_ones() as usize, spin, self.settings);
        while full != 0 {
            let under = (1 << full.ilog2()) - 1;
            node.columns.iter_mut().for_each(|rows| *rows = (*rows & under) | ((*rows >> 1) & !under));
            full &= under;
        }
        if feat.lines > 0 {
            let attack = feat.attack(node.columns == Columns::default());
            node.owed -= attack as i32;
            node.earned +=
                self.weights.of_clear(&feat, attack, -node.owed >= self.to_kill.clamp(1, 99) as i32);
        } else {
            let risen = node.owed.clamp(0, 10);
            (node.owed, node.raised) = (node.owed.max(0) - risen, node.raised + risen);
        }
        let wastes_a_t = kind == Kind::Tetromino(Shape::T) && (spin != Some(Spin::Full) || feat.lines == 0);
        node.earned -= i32::from(wastes_a_t) * self.weights.wasted_t;
        self.rated(node).filter(|_| is_visible)
    }

    /// With its value, or `None` if the next piece has no way in.
    pub fn rated(&self, mut node: Node) -> Option<Node> {
        let Settings { width, height, .. } = *self.settings;
        let middle = &node.columns[((width - 1) / 2).saturating_sub(1)..((width - 1) / 2 + 3).min(width)];
        let top = u32::BITS - middle.iter().fold(0, |all, column| all | column).leading_zeros();
        let pressure = node.raised + node.owed.max(0) / 2 + 20 - height as i32;
        node.value = node.earned
            + self.weights.of_board(&node.columns[..width], pressure)
            + i32::from(node.streak.was_difficult) * self.weights.back_to_back
            + i32::from(node.held == Some(Kind::Tetromino(Shape::T))) * self.weights.held_t;
        (top as i32 + node.raised <= height as i32).then_some(node)
    }
}
