//! Gamepads, which press the keys that their players have bound, and work the menus like arrows, Enter and Escape.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver};

use egui::{Context, Event, Key, Modifiers};
use gilrs::{Button as Pad, EventType, Gilrs};

use super::bindings::{Action, Bindings, Player};
use crate::play::realtime::Button;

/// The first pad to be used is the main player's, and any other the second's.
type Change = (Player, Pad, bool);

/// Every button that presses a key.
const BUTTONS: [Pad; 14] = [
    Pad::DPadLeft,
    Pad::DPadRight,
    Pad::DPadDown,
    Pad::DPadUp,
    Pad::South,
    Pad::East,
    Pad::West,
    Pad::North,
    Pad::LeftTrigger,
    Pad::RightTrigger,
    Pad::LeftTrigger2,
    Pad::RightTrigger2,
    Pad::Start,
    Pad::Select,
];

pub struct Gamepads {
    changes: Receiver<Change>,
    /// The key that each held button has pressed, so that it lets go of the same one.
    held: HashMap<(bool, Pad), Key>,
}

impl Gamepads {
    /// Where gamepads cannot be read, none ever reports.
    pub fn start(ctx: Context) -> Self {
        let (sender, changes) = mpsc::channel();
        let listen = move || -> Option<()> {
            let (mut pads, mut first) = (Gilrs::new().ok()?, None);
            loop {
                let Some(event) = pads.next_event_blocking(None) else { continue };
                let (buttons, is_down) = match &event.event {
                    EventType::ButtonPressed(button, _) => (std::slice::from_ref(button), true),
                    EventType::ButtonReleased(button, _) => (std::slice::from_ref(button), false),
                    // No release follows for what was held.
                    EventType::Disconnected if first.is_some() => (&BUTTONS[..], false),
                    _ => continue,
                };
                let player =
                    if *first.get_or_insert(event.id) == event.id { Player::Main } else { Player::Second };
                buttons.iter().try_for_each(|&button| sender.send((player, button, is_down))).ok()?;
                ctx.request_repaint();
            }
        };
        drop(std::thread::Builder::new().name("gamepads".into()).spawn(listen));
        Self { changes, held: HashMap::new() }
    }

    /// `bindings` are given while a piece is being steered, or a cursor `is_aiming`.
    pub fn key_events(&mut self, bindings: Option<&Bindings>, is_aiming: bool) -> Vec<Event> {
        let event = |(player, button, pressed): Change| {
            let slot = (player == Player::Main, button);
            let key = if pressed {
                *self.held.entry(slot).or_insert(key_of(player, button, bindings, is_aiming)?)
            } else {
                self.held.remove(&slot)?
            };
            Some(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE })
        };
        self.changes.try_iter().filter_map(event).collect()
    }
}

fn key_of(player: Player, button: Pad, bindings: Option<&Bindings>, is_aiming: bool) -> Option<Key> {
    let steer = |button| Action::Steer(player, button);
    let (action, in_menus) = match button {
        Pad::DPadLeft => (steer(Button::Left), Key::ArrowLeft),
        Pad::DPadRight => (steer(Button::Right), Key::ArrowRight),
        Pad::DPadDown => (steer(Button::Down), Key::ArrowDown),
        Pad::DPadUp if is_aiming => (steer(Button::Clockwise), Key::ArrowUp),
        Pad::East if is_aiming => (steer(Button::Drop), Key::Escape),
        Pad::LeftTrigger2 | Pad::RightTrigger2 if bindings.is_some() => (Action::Aim(player), Key::Tab),
        Pad::DPadUp => (steer(Button::Drop), Key::ArrowUp),
        Pad::South => (steer(Button::Anticlockwise), Key::Enter),
        Pad::East => (steer(Button::Clockwise), Key::Escape),
        Pad::LeftTrigger => (steer(Button::Hold), Key::PageUp),
        Pad::RightTrigger => (steer(Button::Hold), Key::PageDown),
        Pad::West => (Action::Undo, Key::Backspace),
        Pad::North => (Action::Hint, Key::Tab),
        Pad::Start => (Action::Pause, Key::Enter),
        Pad::Select => return Some(Key::Escape),
        _ => return None,
    };
    bindings.map_or(Some(in_menus), |bindings| bindings.keys_of(action).first().map(|binding| binding.key()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_presses_its_players_key_and_lets_go_of_it_even_in_a_menu() {
        let ((sender, changes), bindings) = (mpsc::channel(), Bindings::of(&Default::default()));
        let mut pads = Gamepads { changes, held: HashMap::new() };
        let mut keys = |is_down, bindings| {
            sender.send((Player::Second, Pad::DPadLeft, is_down)).unwrap();
            let [Event::Key { key, pressed, .. }] = pads.key_events(bindings, false)[..] else { panic!() };
            (key, pressed)
        };
        let seen = [keys(true, Some(&bindings)), keys(false, None), keys(true, None)];
        assert_eq!(seen, [(Key::A, true), (Key::A, false), (Key::ArrowLeft, true)]);
    }

    #[test]
    fn a_trigger_brings_the_cursor_out_and_up_then_moves_it_up() {
        let bindings = Bindings::of(&Default::default());
        let key = |button, is_aiming| key_of(Player::Second, button, Some(&bindings), is_aiming).unwrap();
        let seen = [key(Pad::RightTrigger2, false), key(Pad::DPadUp, false), key(Pad::DPadUp, true)];
        assert_eq!(seen, [Key::T, Key::F, Key::W]);
    }
}
