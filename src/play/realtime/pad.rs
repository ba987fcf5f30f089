//! Turns the window's key events into what each 60 Hz step sees. The game times key repeat itself.

use std::collections::VecDeque;

use super::timing::Handling;
use crate::rules::Turning;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// More columns than any board has.
const TO_THE_WALL: isize = 127;

impl Button {
    /// The way that it turns a piece, for the two buttons that make a quarter turn.
    pub fn turning(self) -> Option<Turning> {
        match self {
            Self::Clockwise => Some(Turning::Clockwise),
            Self::Anticlockwise => Some(Turning::Anticlockwise),
            _ => None,
        }
    }

    /// Columns to the right, for the two buttons that shift.
    pub fn direction(self) -> Option<isize> {
        match self {
            Self::Left => Some(-1),
            Self::Right => Some(1),
            _ => None,
        }
    }
}

/// The input of one step.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Keys {
    /// The button that has just gone down.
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

    /// Whether `button` is down in this step.
    pub fn holds(&self, button: Button) -> bool {
        self.held[button as usize]
    }
}

/// The buttons of one board, between the window and the steps.
#[derive(Default)]
pub struct Pad {
    /// Which buttons are down, as the window last saw them.
    down: [bool; BUTTONS],
    /// Presses that no step has taken yet. Each lasts a step, however short it really was.
    presses: VecDeque<Button>,
    /// Which buttons have been down since a press that a step has taken.
    held: [bool; BUTTONS],
    /// The sideways button that repeats, and the steps since its press.
    repeating: Option<(Button, u32)>,
}

impl Pad {
    pub fn set(&mut self, button: Button, is_down: bool) {
        if is_down {
            self.presses.push_back(button);
        }
        self.down[button as usize] = is_down;
        self.held[button as usize] = false;
    }

    #[cfg(test)]
    pub fn tap(&mut self, button: Button) {
        self.set(button, true);
        self.set(button, false);
    }

    /// Whether no button is down, and no press waits for a step.
    pub fn is_idle(&self) -> bool {
        self.presses.is_empty() && !self.down.contains(&true)
    }

    /// The keys of the next step. `steps_after` more steps follow in the same frame of the window.
    ///
    /// The window cannot say when in a slow frame a key went down or up. Presses go to its last steps and releases
    /// to its first, so that a slow frame never stretches a tap into a slide.
    pub fn step(&mut self, steps_after: usize, handling: Handling) -> Keys {
        let pressed = if self.presses.len() > steps_after { self.presses.pop_front() } else { None };
        let mut held = self.held;
        if let Some(button) = pressed {
            held[button as usize] = true;
            self.held[button as usize] = self.down[button as usize] && !self.presses.contains(&button);
        }
        let is_held = |button: Button| held[button as usize];
        self.repeating = match (pressed, self.repeating) {
            (Some(button @ (Button::Left | Button::Right)), _) => Some((button, 0)),
            (_, Some((button, steps))) if is_held(button) => Some((button, steps + 1)),
            // Letting go of one direction hands over to the other, if that is still held.
            _ if is_held(Button::Left) => Some((Button::Left, 1)),
            _ if is_held(Button::Right) => Some((Button::Right, 1)),
            _ => None,
        };
        Keys { pressed, shift: self.shift(handling), held, handling }
    }

    /// The columns to the right that the sideways button asks for in this step.
    fn shift(&self, handling: Handling) -> Option<isize> {
        let (button, steps_held) = self.repeating?;
        let (delay, period) = handling.repeat;
        let direction = button.direction()?;
        if steps_held == 0 {
            return Some(direction);
        }
        let steps_repeating = steps_held.checked_sub(delay)?;
        if period == 0 {
            return Some(direction * TO_THE_WALL);
        }
        steps_repeating.is_multiple_of(period).then_some(direction)
    }
}
