//! Turns Ctrl+X, Ctrl+C and Ctrl+V into cut, copy and paste.
//!
//! The window library could do this. But it would swallow those keys while they steer a piece, and it does not
//! read copied files.

use std::path::PathBuf;

use egui::{Context, Event, Key, Plugin, RawInput, Ui, ViewportCommand};

use super::keyboard::KeyUse;

/// The window library delivers the clipboard's text this many frames after it is asked to, or never.
const PASTE_DELAY_FRAMES: u8 = 2;

/// What a key asks of the clipboard.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shortcut {
    Cut,
    Copy,
    Paste,
}

impl Shortcut {
    fn of(event: &Event, key_use: KeyUse) -> Option<Self> {
        let Event::Key { key, modifiers, pressed: true, .. } = *event else { return None };
        let has_insert_shortcuts = cfg!(windows) && key_use == KeyUse::Menus;
        let shortcut = match key {
            Key::Cut => Self::Cut,
            Key::Copy => Self::Copy,
            Key::Paste => Self::Paste,
            Key::X if modifiers.command_only() => Self::Cut,
            Key::C if modifiers.command_only() => Self::Copy,
            Key::V if modifiers.command_only() => Self::Paste,
            Key::Delete if has_insert_shortcuts && modifiers.shift => Self::Cut,
            Key::Insert if has_insert_shortcuts && modifiers.ctrl => Self::Copy,
            Key::Insert if has_insert_shortcuts && modifiers.shift => Self::Paste,
            _ => return None,
        };
        match key_use {
            KeyUse::Menus => Some(shortcut),
            KeyUse::Steering if shortcut == Self::Paste => Some(shortcut),
            KeyUse::Steering | KeyUse::SteeringWithControl => None,
        }
    }
}

/// Replaces the presses of the clipboard's keys with the clipboard's events.
pub struct ClipboardKeys {
    /// Reads the files on the clipboard. They are pasted as their paths, one to a line.
    copied_files: fn() -> Vec<PathBuf>,
    /// How many more frames the clipboard's text may take to come.
    frames_to_wait: u8,
    /// The events that came after Ctrl+V, and must not overtake its text.
    held_back: Vec<Event>,
}

impl ClipboardKeys {
    pub fn new(copied_files: fn() -> Vec<PathBuf>) -> Self {
        Self { copied_files, frames_to_wait: 0, held_back: Vec::new() }
    }

    /// The events that may go on in this frame, with a paste that has been waited for ahead of the rest.
    fn release(&mut self, events: Vec<Event>) -> Vec<Event> {
        if self.frames_to_wait == 0 {
            return events;
        }
        let (mut released, others): (Vec<_>, Vec<_>) =
            events.into_iter().partition(|event| matches!(event, Event::Paste(_)));
        self.held_back.extend(others);
        self.frames_to_wait = if released.is_empty() { self.frames_to_wait - 1 } else { 0 };
        if self.frames_to_wait == 0 {
            released.append(&mut self.held_back);
        }
        released
    }
}

impl Plugin for ClipboardKeys {
    fn debug_name(&self) -> &'static str {
        "clipboard keys"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let key_use = KeyUse::get(ctx);
        let mut events = self.release(std::mem::take(&mut input.events)).into_iter();
        while let Some(event) = events.next() {
            match Shortcut::of(&event, key_use) {
                None => input.events.push(event),
                Some(Shortcut::Cut) => input.events.push(Event::Cut),
                Some(Shortcut::Copy) => input.events.push(Event::Copy),
                Some(Shortcut::Paste) => {
                    let files = (self.copied_files)();
                    if files.is_empty() {
                        self.frames_to_wait = PASTE_DELAY_FRAMES;
                        self.held_back.extend(&mut events);
                    } else {
                        let paths: Vec<_> = files.iter().map(|path| path.to_string_lossy()).collect();
                        input.events.push(Event::Paste(paths.join("\n")));
                    }
                }
            }
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if self.frames_to_wait == PASTE_DELAY_FRAMES && ui.ctx().current_pass_index() == 0 {
            ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        }
        if self.frames_to_wait > 0 {
            ui.ctx().request_repaint();
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::Modifiers;

    use super::*;

    fn control(key: Key) -> Event {
        Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::COMMAND }
    }

    /// The events that a screen sees in a frame with these `events`.
    fn frame(keys: &mut ClipboardKeys, key_use: KeyUse, events: &[Event]) -> Vec<Event> {
        let ctx = Context::default();
        key_use.set(&ctx);
        let mut input = RawInput { events: events.to_vec(), ..RawInput::default() };
        keys.input_hook(&ctx, &mut input);
        input.events
    }

    #[test]
    fn copied_files_arrive_as_paths_unless_ctrl_steers() {
        let mut keys = ClipboardKeys::new(|| vec!["a.toml".into(), "b.toml".into()]);
        let pressed = [Key::X, Key::C, Key::V].map(control);
        let paste = Event::Paste("a.toml\nb.toml".into());
        assert_eq!(frame(&mut keys, KeyUse::Menus, &pressed), [Event::Cut, Event::Copy, paste.clone()]);
        assert_eq!(frame(&mut keys, KeyUse::Steering, &pressed), [control(Key::X), control(Key::C), paste]);
        assert_eq!(frame(&mut keys, KeyUse::SteeringWithControl, &pressed), pressed);
    }

    #[test]
    fn what_is_typed_after_ctrl_v_comes_after_the_text_or_after_an_empty_clipboard() {
        let typed = Event::Text("!".into());
        for pasted in [vec![Event::Paste("text".into())], vec![]] {
            let mut keys = ClipboardKeys::new(Vec::new);
            assert_eq!(frame(&mut keys, KeyUse::Menus, &[control(Key::V), typed.clone()]), []);
            assert_eq!(frame(&mut keys, KeyUse::Menus, &[]), []);
            assert_eq!(frame(&mut keys, KeyUse::Menus, &pasted), [pasted, vec![typed.clone()]].concat());
        }
    }
}
