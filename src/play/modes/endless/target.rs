//! The splits that a race is timed against: those of the recorded opponent, or else those of the player's best.

use std::time::Duration;

use crate::mods::game::{GameConfig, Session};
use crate::play::live_game::LiveGame;
use crate::play::results::{Records, SPLITS, Splits};
use crate::store::{ReplayFile, Store};

/// The splits to beat.
#[derive(Default)]
pub(super) struct Target {
    pub splits: Splits,
    /// A recorded game that is being played again to find its splits.
    replaying: Option<Session>,
}

impl Target {
    pub fn of_replay(store: &Store, replay: &ReplayFile) -> Self {
        let level = &replay.file.level;
        let round = &replay.rounds[0];
        let replaying = store.scripts_of(level, &replay.file.place).ok().map(|scripts| {
            Session::new(GameConfig::of_round(level, 0, round, &scripts), round.sides[0].moves.clone())
        });
        Self { splits: Splits::default(), replaying }
    }

    /// The player's best time. An older line of the history has no splits, but its replay may still tell them.
    pub fn of_best(game: &LiveGame, records: &Records) -> Self {
        let Some(frames) = game.to_beat().frames else { return Self::default() };
        let best = records.best_game(&game.file).filter(|best| best.frames == frames);
        if let Some(splits) = best.as_ref().and_then(|best| Splits::from_text(&best.splits)) {
            return Self { splits, replaying: None };
        }
        let replay = best.and_then(|best| records.replay_of(&best));
        let mut target = replay.map(|replay| Self::of_replay(&records.store, &replay)).unwrap_or_default();
        target.splits.0[SPLITS - 1] = Some(frames);
        target
    }

    pub fn is_busy(&self) -> bool {
        self.replaying.is_some()
    }

    /// Takes in the splits of the recorded game, if they have come.
    pub fn poll(&mut self) {
        let Some(session) = &mut self.replaying else { return };
        session.poll(Duration::ZERO);
        if !session.is_busy() {
            self.splits = session.record().and_then(Splits::of).unwrap_or(self.splits);
            self.replaying = None;
        }
    }
}
