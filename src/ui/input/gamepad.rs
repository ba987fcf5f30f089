//! Turns the buttons of gamepads into keys: the player's own in a game, and arrows, Enter and Escape in menus.

use std::collections::HashMap;

use egui::{Event, Key, Modifiers};

use super::bindings::{Action, Bindings, Player};
use crate::host::gamepads::{PadButton as Pad, PadEvent};
use crate::play::realtime::Button;

/// What a gamepad is working at the moment.
#[derive(Clone, Copy)]
pub enum PadUse<'a> {
    Menus,
    /// A piece, or a mod's cursor if `is_aiming`.
    Game {
        bindings: &'a Bindings,
        is_aiming: bool,
    },
}

/// Presses and releases keys for the gamepads.
#[derive(Default)]
pub struct PadKeys {
    /// The key that each held button has pressed, by whether it is on the first pad.
    held: HashMap<(bool, Pad), Key>,
}

impl PadKeys {
    /// The key event for a button, if it has a key. A button releases the key that it has pressed.
    pub fn key_event(&mut self, event: PadEvent, pad_use: PadUse) -> Option<Event> {
        let PadEvent { is_first_pad, button, is_down } = event;
        let key = if is_down {
            let player = if is_first_pad { Player::Main } else { Player::Second };
            *self.held.entry((is_first_pad, button)).or_insert(key_of(player, button, pad_use)?)
        } else {
            self.held.remove(&(is_first_pad, button))?
        };
        Some(Event::Key {
            key,
            physical_key: None,
            pressed: is_down,
            repeat: false,
            modifiers: Modifiers::NONE,
        })
    }
}

fn key_of(player: Player, button: Pad, pad_use: PadUse) -> Option<Key> {
    match pad_use {
        PadUse::Game { bindings, is_aiming } if button != Pad::Select => {
            let action = game_action(player, button, is_aiming)?;
            Some(bindings.keys_of(action).first()?.key())
        }
        _ => menu_key(button),
    }
}

fn game_action(player: Player, button: Pad, is_aiming: bool) -> Option<Action> {
    let steer = |button| Action::Steer(player, button);
    Some(match button {
        Pad::DPadUp if is_aiming => steer(Button::Clockwise),
        Pad::East if is_aiming => steer(Button::Drop),
        Pad::DPadLeft => steer(Button::Left),
        Pad::DPadRight => steer(Button::Right),
        Pad::DPadDown => steer(Button::Down),
        Pad::DPadUp => steer(Button::Drop),
        Pad::South => steer(Button::Anticlockwise),
        Pad::East => steer(Button::Clockwise),
        Pad::LeftTrigger | Pad::RightTrigger => steer(Button::Hold),
        Pad::LeftTrigger2 | Pad::RightTrigger2 => Action::Aim(player),
        Pad::West => Action::Undo,
        Pad::North => Action::Hint,
        Pad::Start => Action::Pause,
        _ => return None,
    })
}

fn menu_key(button: Pad) -> Option<Key> {
    Some(match button {
        Pad::DPadLeft => Key::ArrowLeft,
        Pad::DPadRight => Key::ArrowRight,
        Pad::DPadDown => Key::ArrowDown,
        Pad::DPadUp => Key::ArrowUp,
        Pad::South | Pad::Start => Key::Enter,
        Pad::East | Pad::Select => Key::Escape,
        Pad::LeftTrigger => Key::PageUp,
        Pad::RightTrigger => Key::PageDown,
        Pad::West => Key::Backspace,
        Pad::North => Key::Tab,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_presses_its_players_key_and_lets_go_of_it_even_in_a_menu() {
        let bindings = Bindings::of(&Default::default());
        let in_game = PadUse::Game { bindings: &bindings, is_aiming: false };
        let mut pads = PadKeys::default();
        let mut change = |is_down, pad_use| {
            let event = PadEvent { is_first_pad: false, button: Pad::DPadLeft, is_down };
            let Some(Event::Key { key, pressed, .. }) = pads.key_event(event, pad_use) else { panic!() };
            (key, pressed)
        };
        let seen = [change(true, in_game), change(false, PadUse::Menus), change(true, PadUse::Menus)];
        assert_eq!(seen, [(Key::A, true), (Key::A, false), (Key::ArrowLeft, true)]);
    }

    #[test]
    fn a_trigger_brings_the_cursor_out_and_up_then_moves_it_up() {
        let bindings = &Bindings::of(&Default::default());
        let key =
            |button, is_aiming| key_of(Player::Second, button, PadUse::Game { bindings, is_aiming }).unwrap();
        let seen = [key(Pad::RightTrigger2, false), key(Pad::DPadUp, false), key(Pad::DPadUp, true)];
        assert_eq!(seen, [Key::T, Key::F, Key::W]);
    }
}
