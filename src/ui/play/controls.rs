//! Which key does what under each rule set.

use egui::Key;

use crate::realtime::Button;
use crate::rules::RuleSet;
use crate::ui::keys::{Hint, Stroke};

pub struct Controls {
    /// Whether R turns the piece, which leaves restarting to Enter.
    pub r_turns: bool,
    /// Beyond moving sideways: in an endless game, and in a puzzle.
    endless: &'static [Hint],
    puzzle: &'static [Hint],
}

const TSU: Controls = Controls {
    r_turns: false,
    endless: &[("Z X Up", "Turn"), ("Down", "Fall faster")],
    puzzle: &[("Z X Up", "Turn"), ("Space Down", "Drop")],
};

const CLASSIC: Controls = Controls { endless: &[("Up", "Turn"), ("Down", "Fall faster")], ..TSU };

const TETROMINO: Controls = Controls {
    r_turns: true,
    endless: &[("Z X Up R", "Turn"), ("Down", "Soft drop"), ("Space", "Hard drop")],
    puzzle: &[("Z X Up R", "Turn"), ("Down", "Lower"), ("Space", "Drop")],
};

impl Controls {
    pub fn of(rules: RuleSet) -> &'static Self {
        match rules {
            RuleSet::Classic => &CLASSIC,
            RuleSet::Tsu => &TSU,
            RuleSet::Tetromino => &TETROMINO,
        }
    }

    pub fn hints(&self, is_puzzle: bool) -> &'static [Hint] {
        if is_puzzle { self.puzzle } else { self.endless }
    }

    /// The button, and whether the key is one of the first board's own.
    pub fn button_of(&self, stroke: Stroke) -> Option<(Button, bool)> {
        Some(match stroke.key {
            Key::ArrowLeft => (Button::Left, false),
            Key::ArrowRight => (Button::Right, false),
            Key::ArrowDown => (Button::Down, false),
            Key::ArrowUp | Key::X => (Button::Clockwise, false),
            Key::Z | Key::Comma => (Button::Anticlockwise, false),
            Key::R if self.r_turns && stroke.modifiers.shift => (Button::Anticlockwise, false),
            Key::R if self.r_turns => (Button::Clockwise, false),
            Key::Space | Key::Slash => (Button::Drop, false),
            Key::C | Key::Period => (Button::Hold, false),
            Key::A => (Button::Left, true),
            Key::D => (Button::Right, true),
            Key::S => (Button::Down, true),
            Key::W => (Button::Clockwise, true),
            Key::Q => (Button::Anticlockwise, true),
            Key::E => (Button::Hold, true),
            Key::F => (Button::Drop, true),
            _ => return None,
        })
    }
}
