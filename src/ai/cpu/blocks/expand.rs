//! Finds where a piece can lock, and what the stack is then worth.

use super::weights::{Columns, Weights};
use crate::ai::beam::BeamNode;
use crate::ai::bitboard::rows::{full_rows, remove_rows};
use crate::rules::tetromino::{Offset, Piece, PieceShape, Shape, Spin, Streak, Well};
use crate::rules::{Move, Settings, State, Step};

/// The most garbage rows that the CPU expects to rise in one turn.
const MAX_RISING_ROWS: i32 = 10;

/// The height of the board that the weights were fitted on.
const USUAL_HEIGHT: i32 = 20;

/// A piece of the queue, in a form that is small enough for a node to hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PieceKind {
    Tetromino(Shape),
    /// An index into [`Expander::mod_shapes`].
    Modded(u8),
}

const T: PieceKind = PieceKind::Tetromino(Shape::T);

impl PieceKind {
    /// Returns `None` for a step that is no piece. A mod's piece is added to `mod_shapes` if it is new.
    pub fn of(step: &Step, game: &State, mod_shapes: &mut Vec<PieceShape>) -> Option<Self> {
        if let Some(shape) = step.shape() {
            return Some(Self::Tetromino(shape));
        }
        let shape = game.shape_of(step)?;
        if !mod_shapes.contains(&shape) {
            mod_shapes.push(shape);
        }
        let index = mod_shapes.iter().position(|known| *known == shape)?;
        Some(Self::Modded(index as u8))
    }
}

/// A position of the search.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub columns: Columns,
    pub held: Option<PieceKind>,
    /// The index in the queue of the next piece.
    pub next: u8,
    /// The index of its line's first move.
    pub first_move: u16,
    /// The index of the node that it came from, among those that were expanded at that depth.
    pub parent: u8,
    pub streak: Streak,
    /// The garbage rows that have yet to rise, less the CPU's own attack.
    pub waiting_garbage: i32,
    /// The garbage rows that have risen during its line. They are not in `columns`.
    pub risen_garbage: i32,
    /// What its line's clears are worth.
    pub earned: i32,
    /// `earned`, plus what the board is worth.
    pub value: i32,
}

impl BeamNode for Node {
    type Key = (Columns, Option<PieceKind>);

    fn value(&self) -> i64 {
        self.value.into()
    }

    fn key(&self) -> Option<Self::Key> {
        Some((self.columns, self.held))
    }
}

/// A piece at rest, with its spin and whether the player has used the hold to get it.
pub enum Lock<'a> {
    Tetromino(Piece, Option<Spin>, bool),
    Modded(&'a Piece<PieceShape>, Option<Spin>, bool),
}

impl Lock<'_> {
    pub fn to_move(&self, well: &Well) -> Move {
        match *self {
            Self::Tetromino(piece, spin, hold) => well.move_to(piece, spin, hold),
            Self::Modded(piece, spin, hold) => well.move_to(*piece, spin, hold),
        }
    }
}

/// Makes the children of nodes.
pub struct Expander<'a> {
    pub settings: &'a Settings,
    pub weights: &'a Weights,
    /// The piece in hand, and the preview.
    pub queue: Vec<PieceKind>,
    pub mod_shapes: Vec<PieceShape>,
    /// The attack that would finish the rival off.
    pub rows_to_win: i32,
}

impl Expander<'_> {
    /// Calls `found` with each way to lock the next piece, and the node that it leads to unless it loses.
    pub fn expand(&self, node: &Node, mut found: impl FnMut(&Well, Lock<'_>, Option<Node>)) {
        let Some(&in_hand) = self.queue.get(usize::from(node.next)) else { return };
        let well = Well::of_columns(&node.columns.map(u64::from), self.settings);
        let mut lock_everywhere = |kind: PieceKind, before: Node, hold: bool| match kind {
            PieceKind::Tetromino(shape) => well.each_lock(shape, |piece, spin| {
                let child = self.lock(before, kind, piece.cells(), spin);
                found(&well, Lock::Tetromino(piece, spin, hold), child);
            }),
            PieceKind::Modded(index) => well.each_lock(self.mod_shapes[usize::from(index)], |piece, spin| {
                let child = self.lock(before, kind, piece.squares(), spin);
                found(&well, Lock::Modded(&piece, spin, hold), child);
            }),
        };
        let next = node.next + 1;
        lock_everywhere(in_hand, Node { next, ..*node }, false);

        let (swapped_in, next) = match node.held {
            Some(held) => (Some(held), next),
            None => (self.queue.get(usize::from(next)).copied(), next + 1),
        };
        if let Some(swapped_in) = swapped_in
            && self.settings.hold
            && swapped_in != in_hand
        {
            lock_everywhere(swapped_in, Node { held: Some(in_hand), next, ..*node }, true);
        }
    }

    /// Puts a piece on the board and clears the full rows. Returns `None` if that loses the game.
    fn lock(
        &self,
        mut node: Node,
        kind: PieceKind,
        squares: impl IntoIterator<Item = Offset>,
        spin: Option<Spin>,
    ) -> Option<Node> {
        let mut is_visible = false;
        for (x, y) in squares {
            if y >= 31 {
                return None;
            }
            node.columns[x as usize] |= 1 << y;
            is_visible |= y < self.settings.height as i32;
        }
        if !is_visible {
            return None;
        }
        let full = full_rows(&node.columns[..self.settings.width]);
        remove_rows(&mut node.columns, full);
        let feat = node.streak.lock(full.count_ones() as usize, spin, self.settings);
        if feat.lines > 0 {
            let attack = feat.attack(node.columns == Columns::default());
            node.waiting_garbage -= attack as i32;
            let wins = -node.waiting_garbage >= self.rows_to_win;
            node.earned += self.weights.of_clear(&feat, attack, wins);
        } else {
            let rising = node.waiting_garbage.clamp(0, MAX_RISING_ROWS);
            node.waiting_garbage = node.waiting_garbage.max(0) - rising;
            node.risen_garbage += rising;
        }
        let is_spin_clear = spin == Some(Spin::Full) && feat.lines > 0;
        if kind == T && !is_spin_clear {
            node.earned -= self.weights.wasted_t;
        }
        self.rated(node)
    }

    /// Sets a node's value. Returns `None` if the stack blocks the columns where pieces appear.
    pub fn rated(&self, mut node: Node) -> Option<Node> {
        let Settings { width, height, .. } = *self.settings;
        let middle = (width - 1) / 2;
        let spawn_columns = &node.columns[middle.saturating_sub(1)..(middle + 3).min(width)];
        let spawn_rows = spawn_columns.iter().fold(0, |all, column| all | column);
        let top = (u32::BITS - spawn_rows.leading_zeros()) as i32;
        if top + node.risen_garbage > height as i32 {
            return None;
        }
        let extra_height =
            node.risen_garbage + node.waiting_garbage.max(0) / 2 + USUAL_HEIGHT - height as i32;
        node.value = node.earned
            + self.weights.of_board(&node.columns[..width], extra_height)
            + i32::from(node.streak.was_difficult) * self.weights.back_to_back
            + i32::from(node.held == Some(T)) * self.weights.held_t;
        Some(node)
    }
}
