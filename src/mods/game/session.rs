//! One board's game for a caller that must never wait: play, undo, redo and reload.
//!
//! Lua state is never copied. To go back, or to change the mods, the session loads them afresh
//! and plays the moves again.

use std::time::Duration;

use super::runner::{Report, Runner};
use super::{Failure, GameConfig, Record};
use crate::mods::lua::{Fault, Script};
use crate::mods::media::Skin;
use crate::rules::Move;
use crate::text::Problem;

/// What has changed in [`Session::record`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    /// One turn was added.
    Played,
    /// The whole record is new.
    Replayed,
    /// A mod failed in the move that was sent, so it was not played. The record is new.
    Refused,
    /// The action, pick or timer that was sent is not legal. Nothing has changed.
    Declined,
}

pub struct Session {
    config: GameConfig,
    /// Mods that failed. One that only scores sits out until the config is set again, and one that
    /// changes the rules stays, with the game held before the move that it failed in.
    faults: Vec<Fault>,
    /// The mods that change the rules, as they last ran. While a new version fails to start, the game
    /// goes on under the old one.
    last_good: Vec<Script>,
    /// The moves played, then those that redo would play.
    moves: Vec<Move>,
    /// How many moves should stand. The record has fewer if new mods end the game sooner.
    wanted: usize,
    /// What that was before a mod held the game back, for when the mod has been mended.
    reached: Option<usize>,
    runner: Option<Runner>,
    /// What the runner's next report will be. `None` while it is idle.
    awaited: Option<Update>,
    last_sent: Option<Move>,
    record: Option<Record>,
    problem: Option<Problem>,
}

impl Session {
    /// Starts a game in which `moves` have been played.
    pub fn new(config: GameConfig, moves: Vec<Move>) -> Self {
        let wanted = moves.len();
        let mut session = Self {
            config,
            faults: Vec::new(),
            last_good: Vec::new(),
            moves,
            wanted,
            reached: None,
            runner: None,
            awaited: None,
            last_sent: None,
            record: None,
            problem: None,
        };
        session.replay(Update::Replayed);
        session
    }

    pub fn config(&self) -> &GameConfig {
        &self.config
    }

    /// `None` until the game has started, and if it cannot.
    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    /// Why the level cannot be played at all.
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    pub fn is_busy(&self) -> bool {
        self.awaited.is_some()
    }

    /// Plays the moves so far again under other mods or options, giving failed mods another try.
    pub fn set_config(&mut self, config: GameConfig) {
        self.config = config;
        self.wanted = self.reached.take().unwrap_or(self.wanted);
        self.faults.clear();
        self.replay(Update::Replayed);
    }

    /// Sends a move, unless the session is busy.
    pub fn play(&mut self, played: Move) {
        // Nobody chooses a garbage drop, so one that has failed would be sent again for ever.
        let is_hopeless = played == Move::Garbage
            && self.faults.iter().any(|fault| fault.halts_at == Some(self.wanted + 1));
        if let (None, Some(runner), false) = (self.awaited, &self.runner, is_hopeless) {
            runner.play(played);
            (self.awaited, self.last_sent) = (Some(Update::Played), Some(played));
        }
    }

    /// The number of moves before the last one that the player chose.
    fn undo_point(&self) -> Option<usize> {
        let standing = match (self.awaited, &self.record) {
            (None | Some(Update::Played), Some(record)) => record.turns.len() - 1,
            _ => self.wanted,
        };
        self.moves[..standing].iter().rposition(|played| !matches!(played, Move::Garbage | Move::Timer(_)))
    }

    pub fn can_undo(&self) -> bool {
        self.undo_point().is_some()
    }

    pub fn undo(&mut self) {
        if let Some(point) = self.undo_point() {
            (self.wanted, self.reached) = (point, None);
            self.replay(Update::Replayed);
        }
    }

    pub fn skin(&self) -> Skin {
        self.record().map(|record| self.config().skin(record)).unwrap_or_default()
    }

    /// Whether a mod that is part of the game has failed.
    pub fn is_flawed(&self) -> bool {
        self.faults().iter().any(|fault| !self.config().is_overlay(&fault.name))
    }

    /// The move that was undone from here, if it can be played.
    pub fn redo_move(&self) -> Option<Move> {
        let state = &self.record.as_ref().filter(|_| !self.is_busy())?.state;
        self.moves.get(state.turn).copied().filter(|&played| state.landing(played).is_ok())
    }

    /// Takes in the runner's report, if it comes within `patience`.
    pub fn poll(&mut self, patience: Duration) -> Option<Update> {
        let awaited = self.awaited?;
        let report = self.runner.as_ref()?.poll(patience)?;
        self.awaited = None;
        match report {
            Ok(Report::Started(record)) => {
                let vital = self.running().zip(&record.mods).filter(|(_, info)| info.changes_rules);
                self.last_good = vital.map(|(script, _)| script.clone()).collect();
                (self.record, self.problem) = (Some(record), None);
            }
            Ok(Report::Played(state, turn)) => {
                // Playing the move that was undone is a redo, which keeps those after it.
                if self.moves.get(state.turn - 1) != turn.played.as_ref() {
                    self.moves.truncate(state.turn - 1);
                    self.moves.extend(turn.played);
                }
                (self.wanted, self.reached) = (state.turn, None);
                self.faults.retain(|fault| fault.halts_at.is_none());
                self.record.as_mut()?.push(state, turn);
            }
            Err(Failure::Move(_)) if self.last_sent.is_some_and(Move::is_aside) => {
                return Some(Update::Declined);
            }
            Err(Failure::Move(_)) => return Some(Update::Refused),
            Err(Failure::Mod(fault)) if self.running().any(|script| script.name == fault.name) => {
                if let Some(turn) = fault.halts_at {
                    self.reached = self.reached.or(Some(self.wanted));
                    self.wanted = turn - 1;
                }
                self.faults.retain(|old| old.halts_at.is_none());
                self.faults.push(fault);
                self.replay(if awaited == Update::Replayed { awaited } else { Update::Refused });
                return None;
            }
            Err(Failure::Level(problem) | Failure::Mod(Fault { problem, .. })) => {
                (self.runner, self.record, self.problem) = (None, None, Some(problem));
                return Some(Update::Replayed);
            }
        }
        Some(awaited)
    }

    fn running(&self) -> impl Iterator<Item = &Script> {
        self.config.scripts.iter().filter_map(|script| {
            match self
                .faults
                .iter()
                .filter(|fault| fault.name == script.name && fault.halts_at.is_none())
                .count()
            {
                0 => Some(script),
                1 => self.last_good.iter().find(|old| old.name == script.name && !old.same_source(script)),
                _ => None,
            }
        })
    }

    fn replay(&mut self, update: Update) {
        let config = GameConfig { scripts: self.running().cloned().collect(), ..self.config.clone() };
        self.runner = Some(Runner::start(config, self.moves[..self.wanted].to_vec()));
        self.awaited = Some(update);
    }

    /// Waits until the session is idle.
    #[cfg(any(test, feature = "bench"))]
    pub fn finish(&mut self) -> Option<Update> {
        let mut last = None;
        while self.is_busy() {
            last = self.poll(Duration::from_millis(20));
        }
        last
    }
}
