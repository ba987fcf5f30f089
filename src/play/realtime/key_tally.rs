//! Counts what a person presses in a game of tetrominoes, and how much of that was not needed.

use super::board_loop::BoardLoop;
use super::finesse::Finesse;
use super::pad::Keys;
use crate::formats::replay::KeyCounts;
use crate::rules::Move;

/// A piece that was placed with more presses than it needed.
pub struct FinesseFault {
    /// How many turns had been played before it.
    pub turn: usize,
    pub played: Move,
    pub finesse: Finesse,
}

/// The keys and the finesse of one board.
#[derive(Default)]
pub struct KeyTally {
    /// The counts up to the last piece that the game has taken.
    pub counts: KeyCounts,
    /// The counts since then.
    pending: KeyCounts,
    /// The pieces whose finesse could be judged.
    pub judged_pieces: u32,
    /// Those of them that had no fault.
    pub clean_pieces: u32,
    /// The clean pieces since the last fault.
    pub streak: u32,
    pub best_streak: u32,
    /// The fault of the last piece that locked, if it had one.
    pub last_fault: Option<FinesseFault>,
}

impl KeyTally {
    /// Takes in a frame that `board` has just played with these `keys`. Returns whether a piece has locked with a fault.
    pub(super) fn watch(&mut self, keys: &Keys, board: &BoardLoop) -> bool {
        self.pending.presses += u32::from(keys.pressed.is_some());
        let (Some(played @ Move::Place { .. }), Some(piece)) = (board.wanted(), &board.piece) else {
            return false;
        };
        self.last_fault = None;
        let Some(finesse) = piece.finesse(board.state.settings()) else { return false };
        self.judged_pieces += 1;
        if finesse.faults() == 0 {
            self.clean_pieces += 1;
            self.streak += 1;
            self.best_streak = self.best_streak.max(self.streak);
            return false;
        }
        self.pending.faults += finesse.faults();
        self.streak = 0;
        self.last_fault = Some(FinesseFault { turn: board.state.turn, played, finesse });
        true
    }

    /// Notes that the game has taken the piece. So the counts never run ahead of the number of pieces.
    pub(super) fn count_piece(&mut self) {
        self.counts = self.counts.plus(std::mem::take(&mut self.pending));
    }
}
