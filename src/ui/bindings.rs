//! Which keys play the game. The player can change every one.

use std::collections::BTreeMap;

use egui::Key;

use super::keys::Stroke;
use crate::play::realtime::Button;
use crate::rules::{ActionKind, ActionName};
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
    Mods,
    /// Brings the cursor out for the next of the mods' actions.
    Aim(Player),
    OfMod(ActionName),
}

/// Each with the name that the settings file knows it by, and the places of its usual keys.
const USUAL: [(Action, &str, &[Key]); 24] = {
    use Action::Steer;
    use Player::{Main, Second};
    [
        (Steer(Main, Button::Left), "left", &[Key::ArrowLeft]),
        (Steer(Main, Button::Right), "right", &[Key::ArrowRight]),
        (Steer(Main, Button::Down), "down", &[Key::ArrowDown]),
        (Steer(Main, Button::Clockwise), "clockwise", &[Key::X, Key::ArrowUp]),
        (Steer(Main, Button::Anticlockwise), "anticlockwise", &[Key::Z, Key::Comma]),
        (Steer(Main, Button::HalfTurn), "half_turn", &[Key::V, Key::Semicolon]),
        (Steer(Main, Button::Drop), "drop", &[Key::Space, Key::Slash]),
        (Steer(Main, Button::Hold), "hold", &[Key::C, Key::Period]),
        (Steer(Second, Button::Left), "second_left", &[Key::A]),
        (Steer(Second, Button::Right), "second_right", &[Key::D]),
        (Steer(Second, Button::Down), "second_down", &[Key::S]),
        (Steer(Second, Button::Clockwise), "second_clockwise", &[Key::W]),
        (Steer(Second, Button::Anticlockwise), "second_anticlockwise", &[Key::Q]),
        (Steer(Second, Button::HalfTurn), "second_half_turn", &[Key::G]),
        (Steer(Second, Button::Drop), "second_drop", &[Key::F]),
        (Steer(Second, Button::Hold), "second_hold", &[Key::E]),
        (Action::Undo, "undo", &[Key::U, Key::Backspace]),
        (Action::Redo, "redo", &[Key::Y]),
        (Action::Hint, "hint", &[Key::H]),
        (Action::Pause, "pause", &[Key::P]),
        (Action::Restart, "restart", &[Key::R]),
        (Action::Mods, "mods", &[Key::M]),
        (Action::Aim(Main), "aim", &[Key::N]),
        (Action::Aim(Second), "second_aim", &[Key::T]),
    ]
};

/// These work the menus and the window, whatever else is bound.
pub const RESERVED: [Key; 7] = [Key::Escape, Key::Enter, Key::Tab, Key::F5, Key::F9, Key::F10, Key::F11];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// The key that is where a US keyboard has this one. The settings file writes `@W`.
    Place(Key),
    /// The key that types this, which is how release 0.1.0 saved them.
    Character(Key),
}

impl Binding {
    fn parse(name: &str) -> Option<Self> {
        match name.trim().strip_prefix('@') {
            Some(place) => Key::from_name(place).map(Self::Place),
            None => Key::from_name(name.trim()).map(Self::Character),
        }
    }

    fn name(self) -> String {
        match self {
            Self::Place(key) => format!("@{}", key.name()),
            Self::Character(key) => key.name().to_owned(),
        }
    }

    pub fn key(self) -> Key {
        let (Self::Place(key) | Self::Character(key)) = self;
        key
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Bindings {
    /// Each action with its name in the settings file. Of two with one key, the first has it.
    keys: Vec<(Action, String, Vec<Binding>)>,
    /// What the keys at some places say on this keyboard.
    labels: BTreeMap<String, String>,
}

fn rebound(preferences: &Preferences, name: &str) -> Option<Vec<Binding>> {
    Some(preferences.keys.get(name)?.iter().filter_map(|name| Binding::parse(name)).collect())
}

impl Bindings {
    pub fn of(preferences: &Preferences) -> Self {
        let keys = USUAL.map(|(action, name, usual)| {
            let usual = || usual.iter().copied().map(Binding::Place).collect();
            (action, name.to_owned(), rebound(preferences, name).unwrap_or_else(usual))
        });
        Self { keys: keys.into(), labels: preferences.key_labels.clone() }
    }

    /// Adds the actions of a game's mods. Each gets the key that it asks for if that is free, as the second
    /// player's are unless the keyboard `is_shared`.
    pub fn with_mods(mut self, preferences: &Preferences, actions: &[ActionKind], is_shared: bool) -> Self {
        for kind in actions {
            let is_free = |key: &Key| {
                let is_idle = |action| {
                    !is_shared
                        && matches!(action, Action::Steer(Player::Second, _) | Action::Aim(Player::Second))
                };
                let mut taken =
                    self.keys.iter().filter(|(action, ..)| !is_idle(*action)).flat_map(|(.., keys)| keys);
                taken.all(|binding| binding.key() != *key)
            };
            let asked = kind.key.and_then(|letter| Key::from_name(&letter.to_string())).filter(is_free);
            let name = format!("action_{}", kind.name);
            let keys = rebound(preferences, &name).unwrap_or(Vec::from_iter(asked.map(Binding::Character)));
            self.keys.push((Action::OfMod(kind.name), name, keys));
        }
        self
    }

    pub fn action_of(&self, stroke: Stroke) -> Option<Action> {
        let bound = |binding| self.keys.iter().find(|(.., keys)| keys.contains(&binding));
        Some(bound(Binding::Character(stroke.key)).or_else(|| bound(Binding::Place(stroke.place)))?.0)
    }

    pub fn keys_of(&self, action: Action) -> &[Binding] {
        self.keys.iter().find(|(known, ..)| *known == action).map_or(&[], |(.., keys)| keys)
    }

    /// Whether Ctrl or Cmd does something in the game, and so cannot start a shortcut there.
    pub fn uses_control(&self) -> bool {
        let controls = [Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight];
        self.keys.iter().flat_map(|(.., keys)| keys).any(|binding| controls.contains(&binding.key()))
    }

    /// Makes this key the only one for `action`. An action that is left with none gets those that this one had.
    pub fn bind(&self, action: Action, stroke: Stroke, preferences: &mut Preferences) {
        let new = Binding::Place(stroke.place);
        let is_taken = |old: &Binding| [new, Binding::Character(stroke.key)].contains(old);
        for (known, name, had) in &self.keys {
            let keys = match &had[..] {
                _ if *known == action => &[new],
                [only] if is_taken(only) => self.keys_of(action),
                _ if had.iter().any(is_taken) => had,
                _ => continue,
            };
            let kept = keys.iter().filter(|old| *known == action || !is_taken(old));
            preferences.keys.insert(name.clone(), kept.map(|binding| binding.name()).collect());
        }
    }

    /// As the key bar takes them.
    pub fn caps<'a>(&self, bindings: impl IntoIterator<Item = &'a Binding>) -> String {
        let label = |place: Key| Key::from_name(self.labels.get(place.name())?);
        let cap = |binding: &Binding| {
            let key = if let Binding::Place(place) = *binding { label(place) } else { None };
            let key = key.unwrap_or(binding.key());
            if key.symbol_or_name().is_ascii() { key.symbol_or_name() } else { key.name() }
        };
        bindings.into_iter().map(cap).collect::<Vec<_>>().join(" ")
    }
}

/// No system says what is printed on a key until it is pressed. Says whether this press has told something new.
pub fn learn_label(preferences: &mut Preferences, stroke: Stroke) -> bool {
    let (labels, [place, label]) = (&mut preferences.key_labels, [stroke.place, stroke.key].map(Key::name));
    match stroke.is_placed && stroke.modifiers.is_none() {
        false => false,
        true if place == label => labels.remove(place).is_some(),
        true => labels.insert(place.to_owned(), label.to_owned()).is_none_or(|old| old != label),
    }
}
