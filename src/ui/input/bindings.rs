//! Which keys play the game. The player can change every one.

use std::collections::BTreeMap;

use egui::{Key, Modifiers};

use super::keys::Stroke;
use crate::play::realtime::Button;
use crate::rules::{ActionKind, ActionName, Facing};
use crate::store::Preferences;

/// One of two people at a keyboard. The main player has the arrows, and the second has W, A, S and D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Main,
    Second,
}

/// Something that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Steer(Player, Button),
    Undo,
    Redo,
    Hint,
    Pause,
    Restart,
    Mods,
    /// Shows the next tooltip of what the mods have drawn.
    Tips,
    /// Brings the cursor out for the next of the mods' actions.
    Aim(Player),
    /// An action that a mod offers.
    OfMod(ActionName),
}

/// Each action with its name in the settings file, and the places of its default keys.
const DEFAULT_KEYS: [(Action, &str, &[Key]); 25] = {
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
        (Action::Tips, "tooltips", &[Key::I]),
        (Action::Aim(Main), "aim", &[Key::N]),
        (Action::Aim(Second), "second_aim", &[Key::T]),
    ]
};

/// The keys that work the menus and the window, and so cannot be bound.
pub const RESERVED: [Key; 7] = [Key::Escape, Key::Enter, Key::Tab, Key::F5, Key::F9, Key::F10, Key::F11];

/// A key, as the settings name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// The key that is where a US keyboard has this one. The settings file writes `@W`.
    Place(Key),
    /// The key that types this character, wherever it is. The settings file writes `W`.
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

    /// The key, without whether it goes by place or by character.
    pub fn key(self) -> Key {
        let (Self::Place(key) | Self::Character(key)) = self;
        key
    }
}

/// An action and its keys.
#[derive(Clone, PartialEq, Eq)]
struct Row {
    action: Action,
    /// The action's name in the settings file.
    name: String,
    keys: Vec<Binding>,
}

/// The keys of every action.
#[derive(Clone, PartialEq, Eq)]
pub struct Bindings {
    /// Where two rows have the same key, the first row counts.
    rows: Vec<Row>,
    /// What is printed on the keys at some places of this keyboard.
    labels: BTreeMap<String, String>,
}

/// The keys that the player has chosen for the action of this name, if any have been chosen.
fn chosen_keys(preferences: &Preferences, name: &str) -> Option<Vec<Binding>> {
    Some(preferences.keys.get(name)?.iter().filter_map(|name| Binding::parse(name)).collect())
}

impl Bindings {
    /// The default keys, with the player's changes.
    pub fn of(preferences: &Preferences) -> Self {
        let rows = DEFAULT_KEYS.map(|(action, name, places)| {
            let defaults = places.iter().copied().map(Binding::Place).collect();
            Row { action, name: name.to_owned(), keys: chosen_keys(preferences, name).unwrap_or(defaults) }
        });
        Self { rows: rows.into(), labels: preferences.key_labels.clone() }
    }

    /// Adds the actions of a game's mods. Each gets the key that it asks for, if that key is free.
    ///
    /// The second player's keys count as free, unless the keyboard `is_shared`. So does the key for tooltips.
    pub fn with_mods(mut self, preferences: &Preferences, actions: &[ActionKind], is_shared: bool) -> Self {
        for kind in actions {
            let name = format!("action_{}", kind.name);
            let asked = kind.key.and_then(|letter| Key::from_name(&letter.to_string()));
            let granted = asked.filter(|&key| self.is_free(key, is_shared)).map(Binding::Character);
            let keys = chosen_keys(preferences, &name).unwrap_or(Vec::from_iter(granted));
            self.rows.push(Row { action: Action::OfMod(kind.name), name, keys });
        }
        self
    }

    fn is_free(&self, key: Key, is_shared: bool) -> bool {
        self.rows.iter().all(|row| {
            let is_second_players =
                matches!(row.action, Action::Steer(Player::Second, _) | Action::Aim(Player::Second));
            (is_second_players && !is_shared)
                || row.action == Action::Tips
                || row.keys.iter().all(|binding| binding.key() != key)
        })
    }

    /// What a key does. A binding by character comes before one by place.
    pub fn action_of(&self, stroke: Stroke) -> Option<Action> {
        let row_of = |binding| self.rows.iter().find(|row| row.keys.contains(&binding));
        let row = row_of(Binding::Character(stroke.key)).or_else(|| row_of(Binding::Place(stroke.place)))?;
        Some(row.action)
    }

    /// The keys that are bound to an action.
    pub fn keys_of(&self, action: Action) -> &[Binding] {
        match self.rows.iter().find(|row| row.action == action) {
            Some(row) => &row.keys,
            None => &[],
        }
    }

    /// A press of the first key that is bound to an action.
    pub fn stroke_of(&self, action: Action) -> Option<Stroke> {
        let key = self.keys_of(action).first()?.key();
        Some(Stroke {
            key,
            place: key,
            is_placed: false,
            modifiers: Modifiers::NONE,
            pressed: true,
            repeat: false,
        })
    }

    /// Whether Ctrl or Cmd does something in the game, and so cannot start a shortcut there.
    pub fn uses_control(&self) -> bool {
        let controls = [Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight];
        self.rows.iter().flat_map(|row| &row.keys).any(|binding| controls.contains(&binding.key()))
    }

    /// Changes `preferences` so that this key is the only one for `action`.
    ///
    /// Any other action loses that key. One that is left with no key gets the old keys of `action`.
    pub fn bind(&self, action: Action, stroke: Stroke, preferences: &mut Preferences) {
        let new = Binding::Place(stroke.place);
        let is_taken = |old: &Binding| *old == new || *old == Binding::Character(stroke.key);
        for row in &self.rows {
            if row.action == action {
                preferences.keys.insert(row.name.clone(), vec![new.name()]);
            } else if row.keys.iter().any(is_taken) {
                let keys = if row.keys.len() == 1 { self.keys_of(action) } else { &row.keys };
                let names = keys.iter().filter(|old| !is_taken(old)).map(|binding| binding.name());
                preferences.keys.insert(row.name.clone(), names.collect());
            }
        }
    }

    /// What is printed on these keys, with spaces between, as the key bar takes it.
    pub fn caps<'a>(&self, bindings: impl IntoIterator<Item = &'a Binding>) -> String {
        let caps: Vec<_> = bindings.into_iter().map(|&binding| self.cap(binding)).collect();
        caps.join(" ")
    }

    /// What is printed on the key that plays a player's action on this arrow.
    pub fn arrow_cap(&self, player: Player, arrow: Facing) -> String {
        let keys = |button| self.keys_of(Action::Steer(player, button));
        self.caps(match arrow {
            Facing::North => keys(Button::Clockwise).last(),
            Facing::East => keys(Button::Right).first(),
            Facing::South => keys(Button::Down).first(),
            Facing::West => keys(Button::Left).first(),
        })
    }

    fn cap(&self, binding: Binding) -> &'static str {
        let learned = match binding {
            Binding::Place(place) => self.labels.get(place.name()).and_then(|label| Key::from_name(label)),
            Binding::Character(_) => None,
        };
        let key = learned.unwrap_or(binding.key());
        if key.symbol_or_name().is_ascii() { key.symbol_or_name() } else { key.name() }
    }
}

/// Notes what is printed on a key, which no system says until it is pressed. Returns whether that was news.
pub fn learn_label(preferences: &mut Preferences, stroke: Stroke) -> bool {
    if !stroke.is_placed || stroke.modifiers.any() {
        return false;
    }
    let place = stroke.place.name();
    let label = stroke.key.name();
    if place == label {
        return preferences.key_labels.remove(place).is_some();
    }
    let old_label = preferences.key_labels.insert(place.to_owned(), label.to_owned());
    old_label.as_deref() != Some(label)
}
