//! The keys that open a screen from the home screen and from the level list.

use egui::{Context, Key};

use crate::editor::LevelDocument;
use crate::host::clock::today;
use crate::store::Section;
use crate::ui::calendar::play_daily;
use crate::ui::input::keys;
use crate::ui::replay::ReplayList;
use crate::ui::screen::Navigation;
use crate::ui::shell::Shell;
use crate::ui::statistics::StatisticsScreen;

/// A destination that has a key of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
    Continue,
    Daily,
    Replays,
    Statistics,
    NewLevel,
    Settings,
}

impl Shortcut {
    /// The shortcut whose key has been pressed in this frame.
    pub fn pressed(ctx: &Context, shell: &Shell) -> Option<Self> {
        let mut strokes =
            keys::presses(ctx).filter(|stroke| shell.has_keys && !stroke.repeat && !stroke.modifiers.command);
        strokes.find_map(|stroke| match stroke.key {
            Key::C => Some(Self::Continue),
            Key::D => Some(Self::Daily),
            Key::R => Some(Self::Replays),
            Key::T => Some(Self::Statistics),
            Key::N => Some(Self::NewLevel),
            Key::S => Some(Self::Settings),
            _ => None,
        })
    }

    /// Follows the shortcut.
    pub fn go(self, shell: &mut Shell) -> Option<Navigation> {
        Some(match self {
            Self::Continue => match shell.campaign.to_continue(&shell.records.progress) {
                Some(file) => Navigation::Play(file.clone()),
                None => Navigation::Browse(Section::Puzzles),
            },
            Self::Daily => play_daily(today()),
            Self::Replays => Navigation::open(ReplayList::new(shell)),
            Self::Statistics => Navigation::open(StatisticsScreen::new(shell)),
            Self::NewLevel => Navigation::edit(LevelDocument::blank()),
            Self::Settings => {
                shell.wants_settings = true;
                return None;
            }
        })
    }
}
