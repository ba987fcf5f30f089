//! Keeps the last letters that are typed before a field is left.
//!
//! egui moves the focus for Escape, Tab or a click before any field has seen the frame's events. So
//! what was typed earlier in the same frame, as happens whenever a frame is slow, would go nowhere.

use egui::{Context, Event, Key, Modifiers, Plugin, RawInput};

/// Delays by one frame an event that leaves a field that has just been typed in, and all the events after it.
///
/// The code editor takes its commands before egui has typed anything, so their keys are delayed alike.
#[derive(Default)]
pub struct Typing {
    delayed: Vec<Event>,
}

impl Plugin for Typing {
    fn debug_name(&self) -> &'static str {
        "typing"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.delayed.drain(..));
        if !ctx.text_edit_focused() {
            return;
        }
        let Some(first_edit) = input.events.iter().position(edits_field) else { return };
        if let Some(offset) = input.events[first_edit..].iter().position(leaves_field) {
            self.delayed = input.events.split_off(first_edit + offset);
        }
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        if !self.delayed.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}

fn edits_field(event: &Event) -> bool {
    matches!(
        event,
        Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_) | Event::Key { pressed: true, .. }
    ) && !leaves_field(event)
}

fn leaves_field(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { key: Key::Escape | Key::Tab | Key::Enter | Key::F1 | Key::F5, pressed: true, .. }
            | Event::Key {
                key: Key::Slash | Key::Space | Key::F,
                pressed: true,
                modifiers: Modifiers { ctrl: true, .. } | Modifiers { command: true, .. },
                ..
            }
            | Event::PointerButton { pressed: true, .. }
            | Event::WindowFocused(false)
    )
}
