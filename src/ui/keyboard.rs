//! Mends key events before egui or any screen sees them.

use std::collections::HashMap;

use egui::{Context, Event, Id, Key, KeyboardShortcut, Modifiers, Plugin, RawInput};

use crate::formats::link;

/// What the number pad's digits are with Num Lock off.
const NUMBER_PAD: [Key; 9] = {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Home, Insert, PageDown, PageUp};
    [ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Home, Insert, PageDown, PageUp]
};

#[derive(Default)]
pub struct Keyboard {
    /// What each key that is down was called when it was pressed, by its place.
    held: HashMap<Key, Key>,
    /// Where each character was last seen.
    places: HashMap<Key, Key>,
}

fn steering_id() -> Id {
    Id::unique("steering")
}

/// While a piece is steered, Ctrl is a key like any other: it does not quit, cut or copy.
pub fn set_steering(ctx: &Context, is_steering: bool) {
    ctx.data_mut(|data| data.insert_temp(steering_id(), is_steering));
    let quit = (!is_steering).then(|| KeyboardShortcut::new(Modifiers::COMMAND, Key::Q));
    ctx.options_mut(|options| options.quit_shortcuts = quit.into_iter().collect());
}

fn is_digit(key: Key) -> bool {
    key.name().parse::<u8>().is_ok()
}

impl Keyboard {
    /// The press that the window library has turned into a clipboard's event.
    fn swallowed_press(&self, event: &Event) -> Option<Event> {
        let key = match event {
            Event::Cut => Key::X,
            Event::Copy => Key::C,
            Event::Paste(text) if !link::is_link(text) => Key::V,
            _ => return None,
        };
        let physical_key = Some(self.places.get(&key).copied().unwrap_or(key));
        Some(Event::Key { key, physical_key, pressed: true, repeat: false, modifiers: Modifiers::COMMAND })
    }

    /// A key keeps its name from press to release, whatever Shift does meanwhile. The digits go by
    /// their place, since on some keyboards they need Shift.
    fn steady_name(&mut self, key: Key, place: Key, is_pressed: bool) -> Key {
        let name = if is_digit(place) && !NUMBER_PAD.contains(&key) { place } else { key };
        self.places.insert(name, place);
        if is_pressed {
            *self.held.entry(place).or_insert(name)
        } else {
            self.held.remove(&place).unwrap_or(name)
        }
    }
}

impl Plugin for Keyboard {
    fn debug_name(&self) -> &'static str {
        "keyboard"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let is_steering = ctx.data(|data| data.get_temp(steering_id())) == Some(true);
        for event in &mut input.events {
            if let Some(press) = self.swallowed_press(event).filter(|_| is_steering) {
                *event = press;
            }
            match event {
                Event::Key { key, physical_key: Some(place), pressed, .. } => {
                    *key = self.steady_name(*key, *place, *pressed);
                }
                Event::WindowFocused(false) => self.held.clear(),
                _ => {}
            }
        }
    }
}
