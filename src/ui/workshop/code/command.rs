//! What the code editor can be asked to do, by a key or from its menu.

use egui::{Button, Event, Key, Ui};

use super::find::FindCommand;
use crate::editor::lua::reference::Entry;
use crate::ui::device::Device;

#[derive(Clone, Copy)]
pub enum Command {
    Indent,
    Unindent,
    Comment,
    NewLine,
    AddHook(&'static Entry),
    /// Open the list of completions.
    Suggest,
    /// Move through that list by so many rows.
    Step(isize),
    Accept,
    Dismiss,
    OpenFind,
    Find(FindCommand),
    /// Look the word at the cursor up.
    Explain,
}

/// What the keys are for at the moment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Elsewhere,
    Text,
    /// The list of completions. If it `takes_enter`, its selected row has not been typed in full.
    List {
        takes_enter: bool,
    },
}

impl Command {
    pub fn of_event(event: &Event, focus: Focus) -> Option<Self> {
        let &Event::Key { key, modifiers, pressed: true, .. } = event else { return None };
        Some(match (key, focus) {
            (Key::F1, _) => Self::Explain,
            (Key::F | Key::H, _) if modifiers.command => Self::OpenFind,
            (Key::F3, _) if modifiers.shift => Self::Find(FindCommand::Previous),
            (Key::F3, _) => Self::Find(FindCommand::Next),
            (_, Focus::Elsewhere) => return None,
            (Key::Slash, _) if modifiers.command => Self::Comment,
            (Key::Space, _) if modifiers.ctrl || modifiers.command => Self::Suggest,
            (Key::Tab, _) if modifiers.shift => Self::Unindent,
            (Key::Tab, Focus::List { .. }) | (Key::Enter, Focus::List { takes_enter: true }) => Self::Accept,
            (Key::ArrowDown, Focus::List { .. }) if modifiers.is_none() => Self::Step(1),
            (Key::ArrowUp, Focus::List { .. }) if modifiers.is_none() => Self::Step(-1),
            (Key::Escape, Focus::List { .. }) => Self::Dismiss,
            (Key::Tab, _) => Self::Indent,
            (Key::Enter, _) => Self::NewLine,
            _ => return None,
        })
    }

    /// Shows the items of the menu, and returns the one that was chosen.
    pub fn menu(ui: &mut Ui) -> Option<Self> {
        let items = [
            (Self::OpenFind, t!("Find and replace"), "Ctrl+F"),
            (Self::Suggest, t!("Complete the word"), "Ctrl+Space"),
            (Self::Comment, t!("Comment out or in"), "Ctrl+/"),
            (Self::Indent, t!("Indent"), "Tab"),
            (Self::Unindent, t!("Unindent"), "Shift+Tab"),
        ];
        let shows_keys = !Device::of(ui.ctx()).is_touch();
        let mut chosen = None;
        for (command, name, keys) in items {
            if ui.add(Button::new(name).shortcut_text(if shows_keys { keys } else { "" })).clicked() {
                chosen = Some(command);
            }
        }
        chosen
    }
}
