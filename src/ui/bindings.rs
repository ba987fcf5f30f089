//! Which keys play the game. The player can change every one.

use egui::Key;

use crate::realtime::Button;
use crate::store::Preferences;

/// Whose keys: those around the arrows, or those around W, A, S and D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Main,
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Steer(Player, Button),
    Undo,
    Redo,
    Hint,
    Pause,
    Restart,
}

/// Each with the name that the settings file knows it by, and its usual keys.
const USUAL: [(Action, &str, &[Key]); 19] = {
    use Action::Steer;
    use Player::{Main, Second};
    [
        (Steer(Main, Button::Left), "left", &[Key::ArrowLeft]),
        (Steer(Main, Button::Right), "right", &[Key::ArrowRight]),
        (Steer(Main, Button::Down), "down", &[Key::ArrowDown]),
        (Steer(Main, Button::Clockwise), "clockwise", &[Key::X, Key::ArrowUp]),
        (Steer(Main, Button::Anticlockwise), "anticlockwise", &[Key::Z, Key::Comma]),
        (Steer(Main, Button::Drop), "drop", &[Key::Space, Key::Slash]),
        (Steer(Main, Button::Hold), "hold", &[Key::C, Key::Period]),
        (Steer(Second, Button::Left), "second_left", &[Key::A]),
        (Steer(Second, Button::Right), "second_right", &[Key::D]),
        (Steer(Second, Button::Down), "second_down", &[Key::S]),
        (Steer(Second, Button::Clockwise), "second_clockwise", &[Key::W]),
        (Steer(Second, Button::Anticlockwise), "second_anticlockwise", &[Key::Q]),
        (Steer(Second, Button::Drop), "second_drop", &[Key::F]),
        (Steer(Second, Button::Hold), "second_hold", &[Key::E]),
        (Action::Undo, "undo", &[Key::U, Key::Backspace]),
        (Action::Redo, "redo", &[Key::Y]),
        (Action::Hint, "hint", &[Key::H]),
        (Action::Pause, "pause", &[Key::P]),
        (Action::Restart, "restart", &[Key::R]),
    ]
};

/// These work the menus and the window, whatever else is bound.
pub const RESERVED: [Key; 7] = [Key::Escape, Key::Enter, Key::Tab, Key::F5, Key::F9, Key::F10, Key::F11];

#[derive(Clone)]
pub struct Bindings([Vec<Key>; USUAL.len()]);

impl Bindings {
    pub fn of(preferences: &Preferences) -> Self {
        Self(USUAL.map(|(_, name, usual)| match preferences.keys.get(name) {
            Some(names) => names.iter().filter_map(|name| Key::from_name(name.trim())).collect(),
            None => usual.to_vec(),
        }))
    }

    pub fn action_of(&self, key: Key) -> Option<Action> {
        self.0.iter().position(|keys| keys.contains(&key)).map(|index| USUAL[index].0)
    }

    pub fn keys_of(&self, action: Action) -> &[Key] {
        USUAL.iter().position(|(known, ..)| *known == action).map_or(&[], |index| &self.0[index])
    }

    /// Makes `key` the only one for `action`. An action that is left with none gets those that this one had.
    pub fn bind(&self, action: Action, key: Key, preferences: &mut Preferences) {
        for ((known, name, _), had) in USUAL.iter().zip(&self.0) {
            let keys = match had[..] {
                _ if *known == action => &[key],
                [only] if only == key => self.keys_of(action),
                _ if had.contains(&key) => had,
                _ => continue,
            };
            let kept = keys.iter().filter(|&&other| *known == action || other != key);
            preferences.keys.insert((*name).to_owned(), kept.map(|key| key.name().to_owned()).collect());
        }
    }
}

/// As the key bar takes them.
pub fn caps<'a>(keys: impl IntoIterator<Item = &'a Key>) -> String {
    let cap = |key: &Key| if key.symbol_or_name().is_ascii() { key.symbol_or_name() } else { key.name() };
    keys.into_iter().map(cap).collect::<Vec<_>>().join(" ")
}
