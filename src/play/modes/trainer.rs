//! The finesse trainer: tetrominoes wait for the player, and one that took more keys than it needed comes back.
//!
//! The board's slot judges each piece and gives it back, since that must happen in the frame in which it locks.

use super::{BoardEnding, ModeRules, Practice, Puzzle};
use crate::play::live_game::LiveGame;
use crate::play::realtime::FinesseFault;
use crate::play::results::{Outcome, solo_replay};
use crate::rules::Status;
use crate::store::Activity;
use crate::text::Problem;

/// The mode of a practice board that trains finesse. As in other practice, it is recorded only if it has a goal.
pub struct Trainer;

impl Trainer {
    /// The fault of the piece that is being tried again on the active board.
    pub fn fault_to_mend(game: &LiveGame) -> Option<&FinesseFault> {
        let turn = game.record()?.state.turn;
        game.slot().key_tally.as_ref()?.last_fault.as_ref().filter(|fault| fault.turn == turn)
    }
}

impl ModeRules for Trainer {
    fn status(&self, game: &LiveGame, ending: BoardEnding) -> Option<Status> {
        Puzzle.status(game, ending)
    }

    fn activity(&self, game: &LiveGame) -> Option<Activity> {
        if Practice::is_free(game) { None } else { Puzzle.activity(game) }
    }

    fn result_label(&self, game: &LiveGame, outcome: &Outcome) -> String {
        Puzzle.result_label(game, outcome)
    }

    fn replay_text(&self, game: &LiveGame) -> Option<Result<String, Problem>> {
        if Practice::is_free(game) { None } else { Some(solo_replay(game)) }
    }
}
