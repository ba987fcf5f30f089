//! Gives keys steady names before any screen sees them, and notes whether they steer a piece.

use std::collections::HashMap;

use egui::{Context, Event, Id, Key, KeyboardShortcut, Modifiers, Plugin, RawInput};

/// The keys that the number pad's digits become when Num Lock is off.
const NUMBER_PAD: [Key; 9] = {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Home, Insert, PageDown, PageUp};
    [ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Home, Insert, PageDown, PageUp]
};

/// What the keys are being used for, which decides whether Ctrl starts a shortcut.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum KeyUse {
    /// Every shortcut works.
    #[default]
    Menus,
    /// A piece is being steered. Ctrl+V pastes, but nothing quits, cuts or copies.
    Steering,
    /// A piece is being steered, and Ctrl is one of the game's keys. No shortcut works.
    SteeringWithControl,
}

impl KeyUse {
    /// What was last set with [`Self::set`].
    pub fn get(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Self::id())).unwrap_or_default()
    }

    /// Applies to the input of the next frame.
    pub fn set(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Self::id(), self));
        let quit_shortcuts = match self {
            Self::Menus => vec![KeyboardShortcut::new(Modifiers::COMMAND, Key::Q)],
            Self::Steering | Self::SteeringWithControl => Vec::new(),
        };
        ctx.options_mut(|options| options.quit_shortcuts = quit_shortcuts);
    }

    fn id() -> Id {
        Id::unique("key use")
    }
}

/// Makes a key keep its name from press to release, whatever Shift does meanwhile.
#[derive(Default)]
pub struct SteadyKeyNames {
    /// For the place of each key that is down, the name that it had when it was pressed.
    held: HashMap<Key, Key>,
}

impl SteadyKeyNames {
    fn name_of(&mut self, key: Key, place: Key, is_pressed: bool) -> Key {
        // A digit is named by its place, since on some keyboards it needs Shift.
        let is_digit = place.name().parse::<u8>().is_ok() && !NUMBER_PAD.contains(&key);
        let name = if is_digit { place } else { key };
        if is_pressed {
            *self.held.entry(place).or_insert(name)
        } else {
            self.held.remove(&place).unwrap_or(name)
        }
    }
}

impl Plugin for SteadyKeyNames {
    fn debug_name(&self) -> &'static str {
        "steady key names"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        for event in &mut input.events {
            match event {
                Event::Key { key, physical_key: Some(place), pressed, .. } => {
                    *key = self.name_of(*key, *place, *pressed);
                }
                Event::WindowFocused(false) => self.held.clear(),
                _ => {}
            }
        }
    }
}
