//! Turns the window's key events into what each 60 Hz step sees. The game times key repeat itself.

use std::collections::VecDeque;

use super::timing::Handling;
use crate::rules::Turning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Down,
    Clockwise,
    Anticlockwise,
    /// Places a puzzle's waiting pair, and any tetromino.
    Drop,
    Hold,
    HalfTurn,
}

const BUTTONS: usize = 8;

impl Button {
    pub fn turning(self) -> Option<Turning> {
        match self {
            Self::Clockwise => Some(Turning::Clockwise),
            Self::Anticlockwise => Some(Turning::Anticlockwise),
            _ => None,
        }
    }

    /// Columns to the right, for the two buttons that shift.
    fn direction(self) -> Option<isize> {
        match self {
            Self::Left => Some(-1),
            Self::Right => Some(1),
            _ => None,
        }
    }
}

/// The input of one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keys {
    pub pressed: Option<Button>,
    /// Columns to the right, from a press or its repeat.
    pub shift: Option<isize>,
    pub handling: Handling,
    held: [bool; BUTTONS],
}

impl Keys {
    /// One button, down for just this step.
    pub fn of(button: Button) -> Self {
        let held = std::array::from_fn(|other| other == button as usize);
        Self { pressed: Some(button), shift: button.direction(), held, handling: Handling::default() }
    }

    pub fn holds(&self, button: Button) -> bool {
        self.held[button as usize]
    }
}

#[derive(Default)]
pub struct Pad {
    /// As the window last saw them.
    down: [bool; BUTTONS],
    /// Presses that no step has taken yet. Each lasts a step, however short it really was.
    presses: VecDeque<Button>,
    /// Down since a press that a step has taken.
    held: [bool; BUTTONS],
    /// The sideways button that repeats, and the steps since its press.
    repeating: Option<(Button, u32)>,
}

impl Pad {
    pub fn set(&mut self, button: Button, down: bool) {
        if down {
            self.presses.push_back(button);
        }
        self.down[button as usize] = down;
        self.held[button as usize] = false;
    }

    #[cfg(test)]
    pub fn tap(&mut self, button: Button) {
        self.set(button, true);
        self.set(button, false);
    }

    pub fn is_idle(&self) -> bool {
        self.presses.is_empty() && !self.down.contains(&true)
    }

    /// The next step's keys, when `later` more steps follow in the same frame of the window.
    ///
    /// The window cannot say when in a slow frame a key went down or up. Presses go to its last
    /// steps and releases to its first, so that a slow frame never stretches a tap into a slide.
    pub fn step(&mut self, later: usize, handling: Handling) -> Keys {
        let (delay, period) = handling.repeat;
        let pressed = if self.presses.len() > later { self.presses.pop_front() } else { None };
        let mut held = self.held;
        if let Some(button) = pressed {
            held[button as usize] = true;
            self.held[button as usize] = self.down[button as usize] && !self.presses.contains(&button);
        }
        self.repeating = match (pressed.filter(|button| button.direction().is_some()), self.repeating) {
            (Some(button), _) => Some((button, 0)),
            (None, Some((button, steps))) if held[button as usize] => Some((button, steps + 1)),
            // Letting go of one direction hands over to the other, if that is still held.
            (None, _) => [Button::Left, Button::Right]
                .into_iter()
                .find(|&other| held[other as usize])
                .map(|other| (other, 1)),
        };
        let columns = |steps: u32| match steps.checked_sub(delay) {
            // No time between repeats is straight to the wall.
            Some(_) if period == 0 && steps > 0 => Some(isize::from(i8::MAX)),
            late => (steps == 0 || late.is_some_and(|late| late.is_multiple_of(period))).then_some(1),
        };
        Keys {
            pressed,
            shift: self.repeating.and_then(|(button, steps)| Some(button.direction()? * columns(steps)?)),
            held,
            handling,
        }
    }
}
