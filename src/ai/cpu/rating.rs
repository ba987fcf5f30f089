//! How the CPU's searches compare first moves.

use crate::rules::{Loss, Move, State, Status};

/// The worth of a move that wins the game.
pub const WINNING_WORTH: i32 = 1 << 24;

/// How much worth a line loses for each piece by which it ends before the search does.
const COST_PER_MISSING_PIECE: i32 = 3000;

/// A legal move, with what a search has found it to lead to.
pub struct RatedMove {
    pub played: Move,
    /// In thousandths of a link, or a like unit under line clears. `None` for a move that loses at once, and
    /// for a mod's action beside a piece.
    pub worth: Option<i32>,
}

/// The best board that a first move has led to. A line that has stayed in the beam for longer is always the
/// better one, so the depth is compared first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// How many moves lead to the board.
    pub depth: usize,
    pub value: i64,
}

impl Merit {
    /// The worth that the line loses by ending before `full_depth`.
    pub fn shortfall(self, full_depth: usize) -> i32 {
        COST_PER_MISSING_PIECE * full_depth.saturating_sub(self.depth) as i32
    }
}

/// Whether the board has lost. A queue that has only run out does not count, since the board may be a good one.
pub fn is_lost(state: &State) -> bool {
    matches!(state.status, Status::Lost(loss) if loss != Loss::OutOfPieces)
}
