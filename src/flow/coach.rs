//! The move that the CPU would make in an endless game.

use std::time::Duration;

use super::playthrough::Playthrough;
use crate::realtime::Adviser;
use crate::rules::{Grid, Mode, Move};

#[derive(Default)]
pub(super) struct Coach {
    /// The board, its turn and its cells.
    position: Option<(usize, usize, Grid)>,
    adviser: Adviser,
    advice: Option<Move>,
}

impl Coach {
    pub fn is_busy(&self) -> bool {
        self.position.is_some() && self.adviser.is_thinking()
    }
}

impl Playthrough {
    pub fn offers_coach(&self) -> bool {
        self.level.mode() == Mode::Endless
    }

    pub fn is_coached(&self) -> bool {
        self.coach.is_some()
    }

    /// For the active board.
    pub fn advice(&self) -> Option<Move> {
        self.coach.as_ref()?.advice
    }

    pub(super) fn tend_coach(&mut self) {
        let (Some(coach), Some(board_loop)) =
            (&mut self.coach, &self.simulation.slots[self.active].board_loop)
        else {
            return;
        };
        let position = board_loop
            .is_steering()
            .then(|| (self.active, board_loop.state.turn, board_loop.state.grid.clone()));
        if position != coach.position {
            if position.is_some() {
                coach.adviser.ask_about(&self.simulation.slots[self.active].session);
            }
            (coach.position, coach.advice) = (position, None);
        }
        if let Some(moves) = coach.is_busy().then(|| coach.adviser.poll(Duration::ZERO)).flatten() {
            (coach.advice, self.attempt.was_shown) = (moves.first().copied(), true);
        }
    }
}
