//! How the last moves of a puzzle end if they are *quiet*, which means that they pop nothing.
//!
//! Most are, and they are most of a tree. Where nothing in such a turn has looked at the board, all quiet moves
//! of the position end alike. Where it has looked only at the board's outline, the same move ends alike on every
//! board that has this outline.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::packed_state::{PackedState, Removed};
use super::planes::Squares;
use crate::mods::lua::ModState;

/// What the outcome of a turn has depended on, beyond the fact that nothing popped. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Looked {
    Nowhere,
    /// Which squares are filled, and where the piece has landed.
    AtOutline,
    AtCells,
}

impl Looked {
    /// Raises what a turn has looked at `so_far` to at least this.
    #[inline(always)]
    pub fn note_in(self, so_far: &Cell<Self>) {
        so_far.set(so_far.get().max(self));
    }
}

/// What is known of the quiet moves of one position, with a bit for each of its first 64 moves.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct QuietMoves {
    known: u64,
    wins: u64,
}

impl QuietMoves {
    /// Whether the move with this index wins if it is quiet.
    #[inline]
    pub fn wins(self, index: usize) -> Option<bool> {
        (self.known & bit(index) != 0).then_some(self.wins & bit(index) != 0)
    }

    /// Takes in a move that has been played.
    #[inline]
    pub fn add(&mut self, index: usize, wins: bool, looked: Looked) {
        let alike = match looked {
            Looked::Nowhere => u64::MAX,
            Looked::AtOutline => bit(index),
            Looked::AtCells => 0,
        };
        self.known |= alike;
        self.wins |= if wins { alike } else { 0 };
    }

    /// Whether finding these out again would take more than one turn.
    fn is_worth_keeping(self) -> bool {
        self.known != u64::MAX && self.known.count_ones() > 1
    }
}

#[inline]
fn bit(index: usize) -> u64 {
    1_u64.unbounded_shl(index as u32)
}

/// A [`PackedState`] with only the outline of its board.
type Outline = (Squares, i64, Removed, ModState, u32);

fn outline_of(&PackedState { board, score, removed, mods, situation }: &PackedState) -> Outline {
    (board.filled(), score, removed, mods, situation)
}

/// The quiet moves of the positions that one thread has met.
pub struct QuietMovesByOutline {
    known: FxHashMap<Outline, QuietMoves>,
    max_count: usize,
}

impl QuietMovesByOutline {
    /// It takes about `memory_bytes` at most.
    pub fn new(memory_bytes: usize) -> Self {
        Self { known: FxHashMap::default(), max_count: memory_bytes / 2 / size_of::<(Outline, QuietMoves)>() }
    }

    #[inline]
    pub fn get(&self, packed: &PackedState) -> QuietMoves {
        self.known.get(&outline_of(packed)).copied().unwrap_or_default()
    }

    pub fn put(&mut self, packed: &PackedState, moves: QuietMoves) {
        if !moves.is_worth_keeping() {
            return;
        }
        if self.known.len() > self.max_count {
            self.known.clear();
        }
        self.known.insert(outline_of(packed), moves);
    }
}
