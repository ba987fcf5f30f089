//! Listens to the buttons of gamepads.

use std::sync::mpsc::{self, Receiver, Sender};

use gilrs::{EventType, Gilrs};

pub use gilrs::Button as PadButton;

/// The buttons that count as released when their pad is unplugged, since it sends no release of its own.
const BUTTONS: [PadButton; 14] = [
    PadButton::DPadLeft,
    PadButton::DPadRight,
    PadButton::DPadDown,
    PadButton::DPadUp,
    PadButton::South,
    PadButton::East,
    PadButton::West,
    PadButton::North,
    PadButton::LeftTrigger,
    PadButton::RightTrigger,
    PadButton::LeftTrigger2,
    PadButton::RightTrigger2,
    PadButton::Start,
    PadButton::Select,
];

/// A button that has gone down or up.
#[derive(Clone, Copy, Debug)]
pub struct PadEvent {
    /// Whether it is on the pad that was the first to be used.
    pub is_first_pad: bool,
    pub button: PadButton,
    pub is_down: bool,
}

/// All the gamepads of this machine. Where they cannot be read, there are never any events.
pub struct Gamepads(Receiver<PadEvent>);

impl Gamepads {
    /// Starts to listen. `wake` is called, on another thread, after each event.
    pub fn start(wake: impl Fn() + Send + 'static) -> Self {
        let (sender, events) = mpsc::channel();
        drop(std::thread::Builder::new().name("gamepads".into()).spawn(move || listen(&sender, wake)));
        Self(events)
    }

    /// The events since the last call.
    pub fn take_events(&self) -> Vec<PadEvent> {
        self.0.try_iter().collect()
    }
}

/// Sends events until nobody receives them.
fn listen(events: &Sender<PadEvent>, wake: impl Fn()) {
    let Ok(mut pads) = Gilrs::new() else { return };
    let mut first_pad = None;
    loop {
        let Some(event) = pads.next_event_blocking(None) else { continue };
        let (buttons, is_down) = match &event.event {
            EventType::ButtonPressed(button, _) => (std::slice::from_ref(button), true),
            EventType::ButtonReleased(button, _) => (std::slice::from_ref(button), false),
            EventType::Disconnected if first_pad.is_some() => (&BUTTONS[..], false),
            _ => continue,
        };
        let is_first_pad = *first_pad.get_or_insert(event.id) == event.id;
        for &button in buttons {
            if events.send(PadEvent { is_first_pad, button, is_down }).is_err() {
                return;
            }
        }
        wake();
    }
}
