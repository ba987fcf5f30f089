//! The game's own transition as a model, for boards of any size.

use std::convert::Infallible;

use super::{Model, Outcome};
use crate::rules::tetromino::Streak;
use crate::rules::{Cell, GoalKind, Grid, Hand, Move, NoMods, State};

pub struct Plain(pub State);

#[derive(PartialEq, Eq, Hash)]
pub struct Position {
    grid: Grid,
    hand: Hand,
    streak: Streak,
    score: Option<i64>,
    removed: Option<[usize; Cell::KINDS]>,
}

impl Model for Plain {
    type Node = State;
    type Key = Position;
    type Error = Infallible;

    fn root(&self) -> State {
        self.0.clone()
    }

    fn moves(&mut self, state: &State, moves: &mut Vec<Move>) {
        moves.extend(state.moves());
    }

    fn play(&mut self, state: &State, played: Move) -> Result<Outcome<State>, Infallible> {
        Ok(state.apply(played, &mut NoMods).map_or(Outcome::Lost, |(next, _)| Outcome::of(next, |next| next)))
    }

    fn key(&self, state: &State) -> Option<Position> {
        let asks = |kind| state.setup.has_goal(kind);
        Some(Position {
            grid: state.grid.clone(),
            hand: state.hand(),
            streak: state.family_state.streak(),
            score: asks(GoalKind::Score).then_some(state.score),
            removed: (asks(GoalKind::TotalColors) || asks(GoalKind::TotalCount)).then_some(state.removed),
        })
    }

    fn key_heap_bytes(&self) -> usize {
        self.0.grid.width() * self.0.grid.rows()
    }
}
