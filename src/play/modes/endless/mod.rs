//! An endless game: pieces fall by themselves, and the player goes for a score or a time.

mod opponent;
mod target;

use std::sync::Arc;

pub use self::opponent::RecordedOpponent;
use self::target::Target;
use super::{BoardEnding, ModeRules};
use crate::play::aids::Coaching;
use crate::play::live_game::LiveGame;
use crate::play::results::{Outcome, Records, SPLITS, Splits, record_unfinished};
use crate::rules::Status;
use crate::rules::level::Level;
use crate::store::{Activity, Best, LevelFile, ReplayFile};
use crate::text::words::{clock, grouped};

/// After this many pieces, a game is too long to give up without a question.
const LONG_GAME_PIECES: usize = 20;

/// The mode of a timed game with no opponent.
#[derive(Default)]
pub struct Endless {
    /// The recorded game that the player is racing.
    opponent: Option<Box<RecordedOpponent>>,
    /// The player's best game of this level. It is looked up when an attempt ends.
    best_replay: Option<ReplayFile>,
    /// In a time trial, the splits to beat, once they have been looked up.
    target: Option<Target>,
}

/// One part of a race for lines. Its times are in frames from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    /// The lines that end it.
    pub lines: usize,
    /// When the player got there.
    pub frames: Option<u32>,
    /// When the recorded opponent did, or else the player in their best game.
    pub to_beat: Option<u32>,
}

impl Split {
    /// How many frames later than the time to beat the player got there.
    pub fn frames_behind(self) -> Option<i64> {
        Some(i64::from(self.frames?) - i64::from(self.to_beat?))
    }
}

impl Endless {
    /// Sets up a race against the recorded game of one board, on its pieces and under its mods.
    pub(in crate::play) fn racing(records: &Records, replay: &ReplayFile) -> (LiveGame, Self) {
        let round = replay.rounds[0].clone();
        let level = Arc::new(Level { seed: round.seed.clone(), ..Level::clone(&replay.file.level) });
        let game = LiveGame::of_replay(records, LevelFile { level, ..replay.file.clone() }, &round);
        let opponent = RecordedOpponent::new(&game.level, game.scripts(), round);
        let target = Some(Target::of_replay(&records.store, replay));
        (game, Self { opponent: Some(Box::new(opponent)), best_replay: None, target })
    }

    /// Whether the game is a goal to reach at a steady speed, so that only the time counts.
    pub fn is_time_trial(game: &LiveGame) -> bool {
        let level = game.running_level();
        let mut boards = game.board_loops().peekable();
        boards.peek().is_some() && boards.all(|board_loop| level.is_time_trial(board_loop.state.settings()))
    }

    /// Whether so many pieces have been played that the game should not be given up by a stray key.
    pub(super) fn has_many_pieces(game: &LiveGame) -> bool {
        game.board_loops().any(|board_loop| board_loop.state.steps() >= LONG_GAME_PIECES)
    }

    /// The parts of the active board's game, if it is a time trial for lines.
    pub fn splits(&self, game: &LiveGame) -> Option<[Split; SPLITS]> {
        let record = game.record().filter(|_| Self::is_time_trial(game))?;
        let marks = Splits::marks(record)?;
        let Splits(own) = Splits::of(record)?;
        let Splits(to_beat) = self.target.as_ref().map(|target| target.splits).unwrap_or_default();
        Some(std::array::from_fn(|part| Split {
            lines: marks[part],
            frames: own[part],
            to_beat: to_beat[part],
        }))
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

    fn result_label(&self, game: &LiveGame, outcome: &Outcome) -> String {
        match Self::is_time_trial(game) {
            // A file's name can have no colon.
            true if outcome.is_won() => clock(outcome.figures.frames).replace(':', "."),
            true => t!("Not finished").into(),
            false => t!("%{score} points", score = grouped(outcome.figures.score)),
        }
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

    fn is_busy(&self) -> bool {
        self.target.as_ref().is_some_and(Target::is_busy)
    }

    fn advance(&mut self, _: f64, game: &mut LiveGame, records: &mut Records) {
        if self.target.is_none() && Self::is_time_trial(game) {
            self.target = Some(Target::of_best(game, records));
        }
        if let Some(target) = &mut self.target {
            target.poll();
        }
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
        let old_best = game.to_beat().frames;
        game.restart(records);
        if let Some(opponent) = &mut self.opponent {
            opponent.restart();
        } else if game.to_beat().frames != old_best {
            self.target = None;
        }
    }

    fn leave(&mut self, game: &mut LiveGame, records: &mut Records) {
        record_unfinished(self, game, records);
    }
}
