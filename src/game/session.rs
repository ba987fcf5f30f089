//! One board's game for a caller that must never wait: play, undo, redo and reload.
//!
//! Lua state is never copied. To go back, or to change the mods, the session loads them afresh
//! and plays the moves again.

use std::time::Duration;

use super::runner::{Report, Runner};
use super::{Failure, Recipe, Record};
use crate::problem::Problem;
use crate::rules::Move;
use crate::script::Fault;

/// What has changed in [`Session::record`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    /// One turn was added.
    Played,
    /// The whole record is new.
    Replayed,
    /// A mod failed in the move that was sent, so it was not played. The record is new, without that mod.
    Refused,
}

pub struct Session {
    recipe: Recipe,
    /// Mods that failed. They sit out until the recipe is set again.
    faults: Vec<Fault>,
    /// The moves played, then those that redo would play.
    moves: Vec<Move>,
    /// How many moves should stand. The record has fewer if new mods end the game sooner.
    wanted: usize,
    runner: Option<Runner>,
    /// What the runner's next report will be. `None` while it is idle.
    awaited: Option<Update>,
    record: Option<Record>,
    problem: Option<Problem>,
}

impl Session {
    /// Starts a game in which `moves` have been played.
    pub fn new(recipe: Recipe, moves: Vec<Move>) -> Self {
        let wanted = moves.len();
        let mut session = Self {
            recipe,
            faults: Vec::new(),
            moves,
            wanted,
            runner: None,
            awaited: None,
            record: None,
            problem: None,
        };
        session.replay(Update::Replayed);
        session
    }

    pub fn recipe(&self) -> &Recipe {
        &self.recipe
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
    pub fn set_recipe(&mut self, recipe: Recipe) {
        self.recipe = recipe;
        self.faults.clear();
        self.replay(Update::Replayed);
    }

    /// Sends a move, unless the session is busy.
    pub fn play(&mut self, played: Move) {
        if let (None, Some(runner)) = (self.awaited, &self.runner) {
            runner.play(played);
            self.awaited = Some(Update::Played);
        }
    }

    /// The number of moves before the last one that the player chose.
    fn undo_point(&self) -> Option<usize> {
        let standing = match (self.awaited, &self.record) {
            (None | Some(Update::Played), Some(record)) => record.turns.len() - 1,
            _ => self.wanted,
        };
        self.moves[..standing].iter().rposition(|played| *played != Move::Garbage)
    }

    pub fn can_undo(&self) -> bool {
        self.undo_point().is_some()
    }

    pub fn undo(&mut self) {
        if let Some(point) = self.undo_point() {
            self.wanted = point;
            self.replay(Update::Replayed);
        }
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
            Ok(Report::Started(record)) => (self.record, self.problem) = (Some(record), None),
            Ok(Report::Played(state, turn)) => {
                // Playing the move that was undone is a redo, which keeps those after it.
                if self.moves.get(state.turn - 1) != turn.played.as_ref() {
                    self.moves.truncate(state.turn - 1);
                    self.moves.extend(turn.played);
                }
                self.wanted = state.turn;
                self.record.as_mut()?.push(state, turn);
            }
            Err(Failure::Move(_)) => return Some(Update::Refused),
            Err(Failure::Mod(fault)) if self.running().any(|script| script.name == fault.name) => {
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

    fn running(&self) -> impl Iterator<Item = &crate::script::Script> {
        self.recipe.scripts.iter().filter(|script| self.faults.iter().all(|fault| fault.name != script.name))
    }

    fn replay(&mut self, update: Update) {
        let recipe = Recipe { scripts: self.running().cloned().collect(), ..self.recipe.clone() };
        self.runner = Some(Runner::start(recipe, self.moves[..self.wanted].to_vec()));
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
