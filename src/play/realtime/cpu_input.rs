//! The CPU's hands. It presses the same buttons as a player, and its answer takes effect at a
//! fixed frame, whenever its thread has finished.

use std::time::Duration;

use super::adviser::Adviser;
use super::controller::{Controller, Way};
use super::pad::{Button, Keys};
use crate::ai::cpu::{Observation, Opponent, Pace, Style};
use crate::mods::game::Session;
use crate::rules::Move;
use crate::rules::level::Contest;

/// How an entry of [`Contest::cpu`] plays. `None` for a player's.
pub fn cpu_style(number: u8) -> Option<&'static Style> {
    let opponent = Contest::opponent_id(number).and_then(Opponent::find);
    opponent.map(|opponent| &opponent.style).or_else(|| Style::of_strength(number))
}

enum Thought {
    Idle,
    Thinking,
    /// The moves that may still be in reach, best last.
    Decided(Vec<Move>),
}

pub struct CpuInput {
    adviser: Box<Adviser>,
    pace: Pace,
    thought: Thought,
    /// Frames until the answer is due, or since the last tap.
    wait: u32,
    since_tap: u32,
}

impl CpuInput {
    /// From an entry of [`Contest::cpu`]. `None` for a player's.
    pub fn new(number: u8) -> Option<Self> {
        let style = cpu_style(number)?;
        let adviser = Box::new(Adviser::new(style));
        Some(Self { adviser, pace: style.pace, thought: Thought::Idle, wait: 0, since_tap: 0 })
    }

    pub fn frames_a_piece(&self) -> u32 {
        self.pace.frames_a_piece()
    }

    /// The piece has gone, or the game has changed under it.
    pub fn forget(&mut self) {
        self.thought = Thought::Idle;
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.thought, Thought::Idle)
    }

    pub fn think(&mut self, session: &Session, observation: Observation) {
        let Some(record) = session.record() else { return };
        self.adviser.ask(session.config(), record, observation);
        self.thought = Thought::Thinking;
        (self.wait, self.since_tap) = (self.pace.reaction, self.pace.tap);
    }

    /// Whether the next frame can be played: it cannot while an answer is due and has not come.
    pub fn is_ready(&mut self, patience: Duration) -> bool {
        if let (Thought::Thinking, 0) = (&self.thought, self.wait) {
            let Some(mut moves) = self.adviser.poll(patience) else { return false };
            moves.reverse();
            self.thought = Thought::Decided(moves);
        }
        true
    }

    /// One frame's keys.
    pub fn steer(&mut self, piece: &dyn Controller) -> Keys {
        self.wait = self.wait.saturating_sub(1);
        self.button(piece).map(Keys::of).unwrap_or_default()
    }

    /// A frame with no piece in hand.
    pub fn idle(&mut self) {
        self.wait = self.wait.saturating_sub(1);
        self.since_tap = self.since_tap.saturating_add(1);
    }

    /// The action or the pick that it has decided on. Aiming one takes as long as a few taps.
    pub fn aside(&mut self) -> Option<Move> {
        let Thought::Decided(moves) = &mut self.thought else { return None };
        moves.pop_if(|played| played.is_aside() && self.since_tap >= self.pace.reaction + 4 * self.pace.tap)
    }

    fn button(&mut self, piece: &dyn Controller) -> Option<Button> {
        let Thought::Decided(moves) = &mut self.thought else { return None };
        self.since_tap += 1;
        if self.since_tap < self.pace.tap {
            return None;
        }
        loop {
            match piece.way_to(*moves.last().filter(|played| !played.is_aside())?) {
                None => drop(moves.pop()),
                Some(Way::Tap(button)) => {
                    self.since_tap = 0;
                    return Some(button);
                }
                Some(Way::Sink) => return Some(Button::Down),
                Some(Way::Finish(Button::Down)) => {
                    return (self.since_tap >= self.pace.hesitation).then_some(Button::Down);
                }
                Some(Way::Finish(button)) => return Some(button),
            }
        }
    }
}

/// The keys that bring a piece toward a recorded move, which locks in `frames`.
pub fn rehearse(piece: &dyn Controller, played: Move, frames: u32) -> Keys {
    let button = match piece.way_to(played) {
        Some(Way::Tap(button)) => frames.is_multiple_of(3).then_some(button),
        Some(Way::Sink) => Some(Button::Down),
        Some(Way::Finish(button)) => (button == Button::Down && frames < 24).then_some(button),
        None => None,
    };
    button.map(Keys::of).unwrap_or_default()
}
