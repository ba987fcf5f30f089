//! Keeps the last letters that are typed before a field is left.
//!
//! egui moves the focus for Escape, Tab or a click before any field has seen the frame's events. So
//! what was typed earlier in the same frame, as happens whenever a frame is slow, would go nowhere.

use egui::{Context, Event, Key, Plugin, RawInput};

/// Puts off to the next frame whatever leaves a field that has just been typed in, and all that follows it.
#[derive(Default)]
pub struct Typing {
    put_off: Vec<Event>,
}

impl Plugin for Typing {
    fn debug_name(&self) -> &'static str {
        "typing"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.put_off.drain(..));
        if !ctx.text_edit_focused() {
            return;
        }
        let Some(first) = input.events.iter().position(edits) else { return };
        if let Some(after) = input.events[first..].iter().position(leaves) {
            self.put_off = input.events.split_off(first + after);
        }
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        if !self.put_off.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}

fn edits(event: &Event) -> bool {
    matches!(
        event,
        Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_) | Event::Key { pressed: true, .. }
    ) && !leaves(event)
}

fn leaves(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { key: Key::Escape | Key::Tab | Key::F5, pressed: true, .. }
            | Event::PointerButton { pressed: true, .. }
            | Event::WindowFocused(false)
    )
}
