//! A game's mods, as the CPU tries its moves under them.

use crate::ai::cpu::{self, ModState};
use crate::mods::game::{Position, Stepper};
use crate::rules::{Hook, Move, State, Turn};

/// What it takes to play one turn again, in Lua instructions or their like.
const REPLAYED_TURN: u64 = 100;

/// It lasts while the CPU thinks about one position.
pub struct CpuStepper<'a> {
    stepper: &'a mut Stepper,
    now: &'a Position,
    /// The positions that the CPU has come to, by the numbers that it knows them by.
    imagined: Vec<Position>,
    /// The turns that have been played again for mods whose state cannot be captured.
    replayed: u64,
}

impl<'a> CpuStepper<'a> {
    pub fn new(stepper: &'a mut Stepper, now: &'a Position) -> Self {
        Self { stepper, now, imagined: Vec::new(), replayed: 0 }
    }

    fn number(&mut self, position: Position) -> ModState {
        self.imagined.push(position);
        ModState(self.imagined.len() - 1)
    }
}

impl cpu::Stepper for CpuStepper<'_> {
    fn listens_to(&self, hook: Hook) -> bool {
        self.stepper.listens_to(hook)
    }

    fn reseeded(&mut self, seed: u64) -> Option<ModState> {
        let position = self.stepper.reseed(self.now, seed).ok()?;
        Some(self.number(position))
    }

    fn play(&mut self, state: &State, mods: ModState, played: Move) -> Option<(State, ModState, Turn)> {
        self.replayed += self.stepper.slowness().map_or(0, |_| self.now.state.turn as u64);
        let (position, turn) =
            self.stepper.play(&self.imagined[mods.0].with_state(state.clone()), played).ok()?;
        Some((position.state.clone(), self.number(position), turn))
    }

    fn worth(&mut self, mods: ModState) -> Option<i64> {
        self.stepper.worth(&self.imagined[mods.0])
    }

    fn instructions(&self) -> u64 {
        self.stepper.instructions() + self.replayed * REPLAYED_TURN
    }
}
