//! A puzzle: pieces wait for the player, moves can be undone, and only a win counts.

use super::{BoardEnding, ModeRules};
use crate::play::live_game::LiveGame;
use crate::play::results::{Outcome, Records, record_best};
use crate::rules::Status;
use crate::store::{Activity, Best};

/// The mode of a level with a fixed queue of pieces. The daily puzzle is one too.
pub struct Puzzle;

impl ModeRules for Puzzle {
    /// A puzzle is lost as soon as one board is, and won when all of them are.
    fn status(&self, game: &LiveGame, ending: BoardEnding) -> Option<Status> {
        let endings = || game.simulation.slots.iter().map(ending);
        if endings().all(|ending| ending == Some(Status::Won)) {
            return Some(Status::Won);
        }
        endings().flatten().find(|&status| status != Status::Won)
    }

    fn activity(&self, _: &LiveGame) -> Option<Activity> {
        Some(Activity::Puzzle)
    }

    fn result_label(&self, _: &LiveGame, outcome: &Outcome) -> String {
        if outcome.is_won() { t!("Solved").into() } else { t!("Lost").into() }
    }

    /// A single move leaves nothing to watch that the board has not just shown.
    fn keeps_replay(&self, game: &LiveGame) -> bool {
        let records = game.simulation.slots.iter().filter_map(|slot| slot.session.record());
        records.flat_map(|record| &record.turns).filter(|turn| turn.played.is_some()).count() > 1
    }

    /// Counts the misses at a daily puzzle, until it is solved.
    fn on_ending(&mut self, outcome: &Outcome, game: &mut LiveGame, records: &mut Records) {
        let best = records.progress.best(&game.file);
        let is_daily = game.place().day().is_some();
        if is_daily && !outcome.is_won() && !best.solved {
            record_best(Best { misses: best.misses.saturating_add(1), ..Best::default() }, game, records);
        }
    }
}
