//! The game's own transition as a model, for boards of any size with no mods.

use std::convert::Infallible;

use super::key::{DecidingTotals, StateKey};
use super::twins::{HasTwins, add_twins};
use super::{Model, Outcome};
use crate::rules::{Move, NoMods, State, Step};

pub struct Plain {
    root: State,
    totals: DecidingTotals,
}

impl Plain {
    pub fn new(root: &State) -> Self {
        Self { root: root.clone(), totals: DecidingTotals::for_goals(&root.setup) }
    }
}

impl Model for Plain {
    type Node = State;
    type Key = StateKey;
    type Error = Infallible;

    fn root(&self) -> State {
        self.root.clone()
    }

    fn moves(&mut self, state: &State, moves: &mut Vec<Move>) {
        moves.extend(add_twins(state, state.moves(), false));
    }

    fn play(&mut self, state: &State, played: Move) -> Result<Outcome<State>, Infallible> {
        Ok(match state.apply_trusting(played, true, &mut NoMods) {
            Ok((next, _)) => Outcome::of(next.status, || next),
            Err(_) => Outcome::Lost,
        })
    }

    fn key(&self, state: &State) -> Option<StateKey> {
        Some(StateKey::new(state, self.totals))
    }

    fn key_heap_bytes(&self) -> usize {
        StateKey::heap_bytes(&self.root)
    }
}

impl HasTwins for Plain {
    fn step_played(&self, state: &State, hold: bool) -> Option<Step> {
        state.step_played(hold)
    }
}
