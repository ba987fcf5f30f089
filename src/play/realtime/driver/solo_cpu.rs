//! The CPU alone on a board, as `ochimono match` measures it.

use std::time::Duration;

use super::{Driver, Input, Role, Tick};
use crate::ai::cpu::{Adviser, Observation, Pace, Style};
use crate::mods::game::Session;
use crate::mods::lua::Fault;
use crate::play::realtime::board_loop::BoardLoop;
use crate::rules::Move;

enum Plan {
    /// This many frames have passed since its last turn.
    Waiting(u32),
    Thinking,
    /// The moves that it has not tried yet, best last.
    Decided(Vec<Move>),
}

/// Takes a turn at its style's usual pace, and puts each piece straight in its place.
///
/// It presses no buttons, so a game shows how well it chooses, however fast the pieces fall.
pub struct SoloCpu {
    adviser: Adviser,
    pace: Pace,
    plan: Plan,
    turns_left: usize,
}

impl SoloCpu {
    pub fn new(style: &'static Style, turns: usize) -> Self {
        Self { adviser: Adviser::new(style), pace: style.pace, plan: Plan::Waiting(0), turns_left: turns }
    }
}

impl Driver for SoloCpu {
    fn role(&self) -> Role {
        Role::Cpu
    }

    fn steer(&mut self, board: &BoardLoop, _: &Tick) -> Input {
        match &mut self.plan {
            Plan::Waiting(frames) => *frames = frames.saturating_add(1),
            Plan::Thinking => {}
            Plan::Decided(moves) => {
                // If a mod declines the move, the plan stands, and the next frame tries the next best.
                while let Some(played) = moves.pop() {
                    if board.state.landing(played).is_ok() {
                        return Input::Commit(played);
                    }
                }
                if board.state.agenda.timers.is_empty() {
                    // No move can be made, and nothing is going to change that.
                    self.turns_left = 0;
                }
                self.plan = Plan::Waiting(0);
            }
        }
        Input::no_keys()
    }

    fn lets_pieces_lock(&self) -> bool {
        false
    }

    fn is_finished(&self, _: &BoardLoop) -> bool {
        self.turns_left == 0 && matches!(self.plan, Plan::Waiting(_))
    }

    fn wants_observation(&self) -> Option<Pace> {
        match self.plan {
            Plan::Waiting(frames) if self.turns_left > 0 && frames + 1 >= self.pace.frames_a_piece() => {
                Some(self.pace)
            }
            _ => None,
        }
    }

    fn observe(&mut self, session: &Session, observation: Observation) {
        let Some(record) = session.record() else { return };
        self.adviser.ask(session.config(), record, observation);
        self.plan = Plan::Thinking;
        self.turns_left -= 1;
    }

    fn is_ready(&mut self, max_wait: Duration) -> bool {
        if let Plan::Thinking = self.plan {
            let Some(mut moves) = self.adviser.poll(max_wait) else { return false };
            moves.reverse();
            self.plan = Plan::Decided(moves);
        }
        true
    }

    fn forget_plan(&mut self) {
        if let Plan::Decided(_) = self.plan {
            self.plan = Plan::Waiting(0);
        }
    }

    fn trial_fault(&self) -> Option<&Fault> {
        self.adviser.trial_fault()
    }
}
