//! The CPU as an opponent.

use std::time::Duration;

use super::{Driver, Input, Role, Tick};
use crate::ai::cpu::{Adviser, Observation, Pace, Style};
use crate::mods::game::Session;
use crate::mods::lua::Fault;
use crate::play::realtime::board_loop::BoardLoop;
use crate::play::realtime::controller::{Controller, Way};
use crate::play::realtime::pad::{Button, Keys};
use crate::rules::Move;

/// Aiming an action, or choosing a card, takes as long as this many taps.
const TAPS_TO_AIM: u32 = 4;

enum Plan {
    None,
    /// The answer is due after this many more frames.
    Thinking(u32),
    /// The moves that may still be in reach, best last.
    Decided(Vec<Move>),
}

/// Presses the same buttons as a player. Its choice takes effect at a fixed frame, however long its job takes.
pub struct VersusCpu {
    adviser: Adviser,
    pace: Pace,
    plan: Plan,
    frames_since_tap: u32,
}

impl VersusCpu {
    pub fn new(style: &'static Style) -> Self {
        Self { adviser: Adviser::new(style), pace: style.pace, plan: Plan::None, frames_since_tap: 0 }
    }

    /// This frame's button, on the way to the best move that the piece can still reach.
    fn button(&mut self, piece: &dyn Controller) -> Option<Button> {
        let Plan::Decided(moves) = &mut self.plan else { return None };
        self.frames_since_tap += 1;
        if self.frames_since_tap < self.pace.tap {
            return None;
        }
        loop {
            let best = *moves.last().filter(|played| !played.is_mod_move())?;
            match piece.way_to(best) {
                None => drop(moves.pop()),
                Some(Way::Tap(button)) => {
                    self.frames_since_tap = 0;
                    return Some(button);
                }
                Some(Way::Sink) => return Some(Button::Down),
                Some(Way::Finish(Button::Down)) if self.frames_since_tap < self.pace.hesitation => {
                    return None;
                }
                Some(Way::Finish(Button::Drop)) if self.frames_since_tap < self.pace.before_drop => {
                    return None;
                }
                Some(Way::Finish(button)) => return Some(button),
            }
        }
    }
}

impl Driver for VersusCpu {
    fn role(&self) -> Role {
        Role::Cpu
    }

    fn steer(&mut self, board: &BoardLoop, _: &Tick) -> Input {
        if !board.is_ready() {
            return Input::no_keys();
        }
        if let Plan::Thinking(frames_left) = &mut self.plan {
            *frames_left = frames_left.saturating_sub(1);
        }
        let Some(piece) = board.steered_piece() else {
            self.frames_since_tap = self.frames_since_tap.saturating_add(1);
            return Input::no_keys();
        };
        Input::Keys(self.button(piece).map(Keys::of).unwrap_or_default())
    }

    fn mod_move(&mut self, _: &BoardLoop, _: &Tick) -> Option<Move> {
        let Plan::Decided(moves) = &mut self.plan else { return None };
        let has_aimed = self.frames_since_tap >= self.pace.reaction + TAPS_TO_AIM * self.pace.tap;
        moves.pop_if(|played| played.is_mod_move() && has_aimed)
    }

    fn wants_observation(&self) -> Option<Pace> {
        matches!(self.plan, Plan::None).then_some(self.pace)
    }

    fn observe(&mut self, session: &Session, observation: Observation) {
        let Some(record) = session.record() else { return };
        self.adviser.ask(session.config(), record, observation);
        self.plan = Plan::Thinking(self.pace.reaction);
        self.frames_since_tap = self.pace.tap;
    }

    fn is_ready(&mut self, max_wait: Duration) -> bool {
        if let Plan::Thinking(0) = self.plan {
            let Some(mut moves) = self.adviser.poll(max_wait) else { return false };
            moves.reverse();
            self.plan = Plan::Decided(moves);
        }
        true
    }

    fn forget_plan(&mut self) {
        self.plan = Plan::None;
    }

    fn trial_fault(&self) -> Option<&Fault> {
        self.adviser.trial_fault()
    }
}
