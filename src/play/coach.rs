//! The moves that the CPU would make in an endless game or in practice.

use std::time::Duration;

use super::playthrough::Playthrough;
use crate::play::realtime::Adviser;
use crate::rules::{Grid, Mode, Move};

/// How many of its best moves it tells of in practice.
const CANDIDATES: usize = 3;

#[derive(Default)]
pub(super) struct Coach {
    /// The board, its turn and its cells.
    position: Option<(usize, usize, Grid)>,
    adviser: Adviser,
    /// Best first.
    advice: Vec<Move>,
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

    /// For the active board, best first.
    pub fn advice(&self) -> &[Move] {
        self.coach.as_ref().map_or(&[], |coach| &coach.advice)
    }

    pub(super) fn tend_coach(&mut self) {
        let (Some(coach), Some(board_loop)) =
            (&mut self.coach, &self.simulation.slots[self.active].board_loop)
        else {
            return;
        };
        let position = board_loop
            .is_ready()
            .then(|| (self.active, board_loop.state.turn, board_loop.state.grid.clone()));
        if position != coach.position {
            if position.is_some() {
                coach.adviser.ask_about(&self.simulation.slots[self.active].session);
            }
            (coach.position, coach.advice) = (position, Vec::new());
        }
        if let Some(mut moves) = coach.is_busy().then(|| coach.adviser.poll(Duration::ZERO)).flatten() {
            let is_practice = self.level.is_practice();
            moves.truncate(if is_practice { CANDIDATES } else { 1 });
            coach.advice = moves;
            // A lesson that is won with its help is solved with a hint.
            *if is_practice { &mut self.was_hinted } else { &mut self.attempt.was_shown } = true;
        }
    }
}
