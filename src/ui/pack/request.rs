//! What the pack screen's keys and buttons can ask for.

use egui::Key;

use crate::ui::input::keys::Stroke;
use crate::ui::screen::Navigation;

/// Something that a part of the pack screen wants done.
#[derive(Clone, Copy)]
pub enum Request {
    Exit(Exit),
    /// Select the level at this index, or the last one if there are fewer.
    Select(usize),
    Level(LevelRequest),
    NewLevel,
    CopyLevel,
    Generate,
    AddShareLinks,
    Sort,
    OpenFolder,
    PlayThrough,
    Sheet,
    Publish,
    Export,
}

/// Something to do with the selected level.
#[derive(Clone, Copy)]
pub enum LevelRequest {
    Play,
    Edit,
    Rename,
    Duplicate,
    Remove,
    Mend,
    /// Move it to this index, or to the end if there are fewer levels.
    MoveTo(usize),
}

/// A way to close the screen.
#[derive(Clone, Copy)]
pub enum Exit {
    Back,
    Quit,
}

impl Exit {
    pub fn go(self) -> Navigation {
        match self {
            Self::Back => Navigation::Back,
            Self::Quit => Navigation::Quit,
        }
    }
}

/// The keys for the key bar.
pub fn hints() -> [(&'static str, &'static str); 9] {
    [
        ("Up Down", t!("Choose")),
        ("Shift Up Down", t!("Reorder")),
        ("Enter", t!("Play")),
        ("E", t!("Edit")),
        ("F2", t!("Rename")),
        ("D", t!("Duplicate")),
        ("Del", t!("Remove")),
        ("N", t!("New level")),
        ("Ctrl+V", t!("Paste links")),
    ]
}

/// What a key asks for while the level at index `selected` is selected.
pub fn for_key(stroke: Stroke, selected: usize) -> Option<Request> {
    let go_to = |index| match stroke.modifiers.shift {
        true => Request::Level(LevelRequest::MoveTo(index)),
        false => Request::Select(index),
    };
    Some(match stroke.key {
        Key::ArrowUp => go_to(selected.saturating_sub(1)),
        Key::ArrowDown => go_to(selected + 1),
        Key::Home => go_to(0),
        Key::End => go_to(usize::MAX),
        _ if stroke.repeat || stroke.modifiers.command => return None,
        Key::Enter => Request::Level(LevelRequest::Play),
        Key::E => Request::Level(LevelRequest::Edit),
        Key::F2 => Request::Level(LevelRequest::Rename),
        Key::D => Request::Level(LevelRequest::Duplicate),
        Key::Delete => Request::Level(LevelRequest::Remove),
        Key::N => Request::NewLevel,
        _ => return None,
    })
}
