//! An endless game: pieces fall by themselves, and the player goes for a score or a time.

mod opponent;

use std::sync::Arc;

pub use self::opponent::RecordedOpponent;
use super::{BoardEnding, ModeRules};
use crate::play::aids::Coaching;
use crate::play::live_game::LiveGame;
use crate::play::results::{Outcome, Records, record_unfinished};
use crate::rules::Status;
use crate::rules::level::Level;
use crate::store::{Activity, Best, LevelFile, ReplayFile};
use crate::text::words::grouped;

/// After this many pieces, a game is too long to give up without a question.
const LONG_GAME_PIECES: usize = 20;

/// The mode of a timed game with no opponent.
#[derive(Default)]
pub struct Endless {
    /// The recorded game that the player is racing.
    opponent: Option<Box<RecordedOpponent>>,
    /// The player's best game of this level. It is looked up when an attempt ends.
    best_replay: Option<ReplayFile>,
}

impl Endless {
    /// Sets up a race against the recorded game of one board, on its pieces and under its mods.
    pub(in crate::play) fn racing(records: &Records, replay: &ReplayFile) -> (LiveGame, Self) {
        let round = replay.rounds[0].clone();
        let level = Arc::new(Level { seed: round.seed.clone(), ..Level::clone(&replay.file.level) });
        let game = LiveGame::of_replay(records, LevelFile { level, ..replay.file.clone() }, &round);
        let opponent = RecordedOpponent::new(&game.level, game.scripts(), round);
        (game, Self { opponent: Some(Box::new(opponent)), best_replay: None })
    }

    /// Whether the game is a goal to reach at a steady speed, so that only the time counts.
    pub fn is_time_trial(game: &LiveGame) -> bool {
        let is_steady = game.board_loops().all(|board_loop| board_loop.state.settings().speed_up == 0);
        is_steady && !game.running_level().goals.is_empty()
    }

    /// Whether so many pieces have been played that the game should not be given up by a stray key.
    pub(super) fn has_many_pieces(game: &LiveGame) -> bool {
        game.board_loops().any(|board_loop| board_loop.state.steps() >= LONG_GAME_PIECES)
    }

    pub fn opponent(&self) -> Option<&RecordedOpponent> {
        self.opponent.as_deref()
    }

    /// The player's best game of this level, once an attempt has ended and if that game can be raced.
    pub fn replay_to_race(&self) -> Option<&ReplayFile> {
        self.best_replay.as_ref()
    }
}

impl ModeRules for Endless {
    /// The game ends when every board has, and is won if any board is.
    fn status(&self, game: &LiveGame, ending: BoardEnding) -> Option<Status> {
        let endings: Vec<Status> = game.simulation.slots.iter().map(ending).collect::<Option<_>>()?;
        if endings.contains(&Status::Won) { Some(Status::Won) } else { endings.first().copied() }
    }

    fn activity(&self, game: &LiveGame) -> Option<Activity> {
        Some(if Self::is_time_trial(game) { Activity::Race } else { Activity::Solo })
    }

    fn result_label(&self, _: &LiveGame, outcome: &Outcome) -> String {
        t!("%{score} points", score = grouped(outcome.figures.score))
    }

    fn counts_for_bests(&self, game: &LiveGame, status: Status) -> bool {
        status == Status::Won || !Self::is_time_trial(game)
    }

    fn is_new_best(&self, game: &LiveGame, achieved: Best) -> bool {
        let to_beat = game.to_beat();
        match achieved.frames {
            Some(frames) if Self::is_time_trial(game) => to_beat.frames.is_none_or(|best| frames < best),
            _ => achieved.score > to_beat.score,
        }
    }

    fn coaching(&self, _: &LiveGame) -> Option<Coaching> {
        Some(Coaching { moves: 1, is_a_hint: false })
    }

    fn is_long_game(&self, game: &LiveGame) -> bool {
        game.attempt.outcome.is_none() && !Self::is_time_trial(game) && Self::has_many_pieces(game)
    }

    fn advance(&mut self, _: f64, game: &mut LiveGame, _: &mut Records) {
        if let Some(opponent) = &mut self.opponent {
            opponent.keep_up(game.simulation.slots[0].clock);
        }
    }

    fn on_ending(&mut self, _: &Outcome, game: &mut LiveGame, records: &mut Records) {
        if game.level.can_be_raced() && !game.is_play_test {
            self.best_replay = records.best_replay(&game.file);
        }
    }

    fn restart(&mut self, game: &mut LiveGame, records: &mut Records) {
        record_unfinished(self, game, records);
        if let Some(opponent) = &mut self.opponent {
            opponent.restart();
        }
        game.restart(records);
    }

    fn leave(&mut self, game: &mut LiveGame, records: &mut Records) {
        record_unfinished(self, game, records);
    }
}
