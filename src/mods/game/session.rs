//! One board's game for a caller that must never wait: play, undo, redo and reload.
//!
//! A session never copies Lua's state. To go back, or to change the mods, it loads them afresh and plays the
//! moves again.

use std::time::Duration;

use super::runner::{Report, Runner};
use super::{Failure, GameConfig, Record};
use crate::mods::lua::{Fault, Script};
use crate::mods::media::Skin;
use crate::rules::drawing::{Aiming, Drawing};
use crate::rules::saved::SavedData;
use crate::rules::{Event, Move, State, Turn};
use crate::text::Problem;

/// A turn keeps no more of what `draw` prints as the hand moves.
const MAX_REDRAW_NOTES: usize = 200;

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

/// One board's game. Each request is answered later, through [`Self::poll`].
pub struct Session {
    config: GameConfig,
    /// The faults of the mods. A mod that only scores is left out until the config is set again. One that
    /// changes the rules stays, and the game is held before the move that it failed in.
    faults: Vec<Fault>,
    /// The mods that change the rules, as they last ran. While a new version of one fails to start, the game
    /// goes on under the old version.
    last_good: Vec<Script>,
    /// The moves that have been played, then those that redo would play.
    moves: Vec<Move>,
    /// How many of `moves` should be played. The record has fewer if new mods end the game sooner.
    wanted: usize,
    /// What `wanted` was before a mod's fault held the game back, for when that mod has been mended.
    wanted_before_fault: Option<usize>,
    runner: Option<Runner>,
    /// What the runner's next report will mean. `None` while it is idle.
    awaited: Option<Update>,
    last_sent: Option<Move>,
    record: Option<Record>,
    problem: Option<Problem>,
}

impl Session {
    /// Starts a game in which `moves` have been played.
    pub fn new(config: GameConfig, moves: Vec<Move>) -> Self {
        let mut session = Self {
            config,
            faults: Vec::new(),
            last_good: Vec::new(),
            wanted: moves.len(),
            moves,
            wanted_before_fault: None,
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

    /// The game so far. `None` until it has started, and if it cannot start.
    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    /// Why the level cannot be played at all.
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// The faults of the mods that have failed.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// Whether a request has not been answered yet.
    pub fn is_busy(&self) -> bool {
        self.awaited.is_some()
    }

    /// The skin of the mods that are running.
    pub fn skin(&self) -> Skin {
        self.record().map(|record| self.config.skin(record)).unwrap_or_default()
    }

    /// Whether a mod that is part of the game has failed.
    pub fn is_flawed(&self) -> bool {
        self.faults.iter().any(|fault| !self.config.is_overlay(&fault.name))
    }

    /// Plays the moves so far again under other mods or options. Mods that have failed get another try.
    pub fn set_config(&mut self, config: GameConfig) {
        self.config = config;
        self.wanted = self.wanted_before_fault.take().unwrap_or(self.wanted);
        self.faults.clear();
        self.replay(Update::Replayed);
    }

    /// Sends a move, unless the session is busy.
    pub fn play(&mut self, played: Move) {
        // Nobody chooses a garbage drop, so one that has failed would be sent again for ever.
        let has_failed_here = self.faults.iter().any(|fault| fault.halts_at == Some(self.wanted + 1));
        if self.is_busy() || (played == Move::Garbage && has_failed_here) {
            return;
        }
        if let Some(runner) = &mut self.runner {
            runner.play(played);
            self.awaited = Some(Update::Played);
            self.last_sent = Some(played);
        }
    }

    /// Whether the answer to [`Self::redraw`] is awaited.
    pub fn is_drawing(&self) -> bool {
        self.runner.as_ref().is_some_and(|runner| runner.is_drawing)
    }

    /// Asks the mods to draw the position for another hand, unless the session is busy or drawing.
    /// Returns whether it has. No move waits for the answer to be taken.
    pub fn redraw(&mut self, aiming: &Aiming) -> bool {
        let is_idle = !self.is_busy() && !self.is_drawing();
        self.runner.as_mut().filter(|_| is_idle).map(|runner| runner.redraw(aiming.clone())).is_some()
    }

    /// The answer to [`Self::redraw`], if it comes within `patience` and no move has been sent since.
    pub fn poll_drawing(&mut self, patience: Duration) -> Option<Drawing> {
        let turn = self.runner.as_mut().filter(|_| self.awaited.is_none())?.poll_drawing(patience)?;
        if let Event::Paid(_, last) = self.record.as_mut()?.turns.last_mut()?.events.last_mut()? {
            let room = MAX_REDRAW_NOTES.saturating_sub(last.notes.len());
            last.notes.extend(turn.notes().take(room).cloned());
        }
        turn.drawing().cloned()
    }

    /// The number of moves before the last one that the player chose.
    fn undo_point(&self) -> Option<usize> {
        let played = match (self.awaited, &self.record) {
            (None | Some(Update::Played), Some(record)) => record.turns.len() - 1,
            _ => self.wanted,
        };
        self.moves[..played]
            .iter()
            .rposition(|played| !matches!(played, Move::Garbage | Move::Timer(_) | Move::Opponent(_)))
    }

    pub fn can_undo(&self) -> bool {
        self.undo_point().is_some()
    }

    /// Takes back the last move that the player chose, and all that has followed it.
    pub fn undo(&mut self) {
        if let Some(point) = self.undo_point() {
            self.wanted = point;
            self.wanted_before_fault = None;
            self.replay(Update::Replayed);
        }
    }

    /// The move that was undone from here, if it can be played.
    pub fn redo_move(&self) -> Option<Move> {
        if self.is_busy() {
            return None;
        }
        let state = &self.record.as_ref()?.state;
        self.moves.get(state.turn).copied().filter(|&played| state.landing(played).is_ok())
    }

    /// Takes in the answer to the last request, if it comes within `patience`. With `Duration::ZERO` this
    /// never waits.
    pub fn poll(&mut self, patience: Duration) -> Option<Update> {
        let awaited = self.awaited?;
        let report = self.runner.as_mut()?.poll(patience)?;
        self.awaited = None;
        match report {
            Ok(Report::Started(record)) => self.take_record(record),
            Ok(Report::Played(state, turn, saved)) => self.take_turn(state, turn, saved),
            Err(Failure::Move(_)) if self.last_sent.is_some_and(Move::is_mod_move) => {
                return Some(Update::Declined);
            }
            Err(Failure::Move(_)) => return Some(Update::Refused),
            Err(Failure::Mod(fault)) if self.running_mods().any(|script| script.name == fault.name) => {
                self.take_fault(fault);
                self.replay(if awaited == Update::Replayed { awaited } else { Update::Refused });
                return None;
            }
            Err(Failure::Level(problem) | Failure::Mod(Fault { problem, .. })) => {
                self.runner = None;
                self.record = None;
                self.problem = Some(problem);
                return Some(Update::Replayed);
            }
        }
        Some(awaited)
    }

    fn take_record(&mut self, record: Record) {
        let rule_mods = self.running_mods().zip(&record.mods).filter(|(_, info)| info.changes_rules);
        self.last_good = rule_mods.map(|(script, _)| script.clone()).collect();
        self.record = Some(record);
        self.problem = None;
    }

    fn take_turn(&mut self, state: State, turn: Turn, saved: SavedData) {
        // Playing the move that was undone is a redo, which keeps the moves after it.
        let index = state.turn - 1;
        if self.moves.get(index) != turn.played.as_ref() {
            self.moves.truncate(index);
            self.moves.extend(turn.played);
        }
        self.wanted = state.turn;
        self.wanted_before_fault = None;
        self.faults.retain(|fault| fault.halts_at.is_none());
        if let Some(record) = &mut self.record {
            record.push(state, turn, saved);
        }
    }

    fn take_fault(&mut self, fault: Fault) {
        if let Some(turn) = fault.halts_at {
            self.wanted_before_fault.get_or_insert(self.wanted);
            self.wanted = turn - 1;
        }
        self.faults.retain(|old| old.halts_at.is_none());
        self.faults.push(fault);
    }

    /// The mods to run. One that has failed is replaced by its last good version, if any, until that fails too.
    fn running_mods(&self) -> impl Iterator<Item = &Script> {
        self.config.scripts.iter().filter_map(|script| {
            let is_own = |fault: &&Fault| fault.name == script.name && fault.halts_at.is_none();
            match self.faults.iter().filter(is_own).count() {
                0 => Some(script),
                1 => self.last_good.iter().find(|old| old.name == script.name && !old.same_source(script)),
                _ => None,
            }
        })
    }

    /// Starts the game again with the wanted moves. [`Self::poll`] will give `update` for that.
    fn replay(&mut self, update: Update) {
        let config = GameConfig { scripts: self.running_mods().cloned().collect(), ..self.config.clone() };
        self.runner = Some(Runner::start(config, self.moves[..self.wanted].to_vec()));
        self.awaited = Some(update);
    }

    /// Waits until the session is idle, and returns its last update.
    #[cfg(any(test, feature = "bench"))]
    pub fn finish(&mut self) -> Option<Update> {
        let mut last = None;
        while self.is_busy() {
            last = self.poll(Duration::from_millis(20));
        }
        last
    }
}
