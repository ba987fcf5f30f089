//! What the window shows at one time, and the ways from one such screen to another.

use std::any::Any;
use std::path::PathBuf;

use egui::{Context, Ui};

use super::paint::Backdrop;
use super::shell::Shell;
use super::sound::Track;
use crate::editor::Document;
use crate::mods::media::Skin;
use crate::play::Playthrough;
use crate::rules::Mode;
use crate::store::{LevelFile, Place, ReplayFile, ScriptFile, Section};

/// Where a screen wants to go.
pub enum Go {
    Back,
    /// Lays another screen over this one.
    Open(Box<dyn Screen>),
    /// A game that is showing gives way to it, as it does to the editor.
    Play(LevelFile),
    /// The same, for a sitting that has been set up already.
    Begin(Box<Playthrough>),
    Edit(Box<Document>),
    Watch(ReplayFile),
    Browse(Section),
    /// The screen gives way to the list, with this level selected.
    Reveal(Place),
    PlayTest,
    Workshop(ScriptFile),
    Quit,
}

impl Go {
    pub fn edit(document: Document) -> Self {
        Self::Edit(Box::new(document))
    }

    pub fn open(screen: impl Screen) -> Self {
        Self::Open(Box::new(screen))
    }
}

/// The window is a stack of these, of which it shows the top one.
pub trait Screen: Any {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go>;

    fn backdrop(&self) -> Backdrop;

    /// That of its level's mods, which lies over the player's own.
    fn skin(&self) -> Skin {
        Skin::default()
    }

    /// With whether the player is in danger.
    fn music(&self) -> (Track, bool) {
        (Track::Menu, false)
    }

    /// Whether keys move a piece, so that none of them may mean anything else.
    fn is_steering(&self) -> bool {
        false
    }

    /// Beside the user's scripts, those in which a change calls for [`Self::reload`].
    fn folders(&self, shell: &Shell) -> Vec<PathBuf> {
        shell.campaign.folders()
    }

    /// Files or the language have changed, or the screen over this one has closed.
    fn reload(&mut self, shell: &mut Shell) {
        shell.read_levels();
    }

    /// In each frame in which the settings or another screen lie over it.
    fn wait(&mut self, _: &Context, _: &mut Shell) {}

    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// Asks what is to become of that work, and answers later with [`Go::Quit`] or not at all.
    fn ask_before_quitting(&mut self, _: &mut Shell) {}

    /// The screen is being closed.
    fn leave(&mut self, _: &mut Shell) {}

    /// The process is about to end, and nobody can be asked anything.
    fn keep_drafts(&mut self, _: &mut Shell) {}
}

impl dyn Screen {
    pub fn as_a<T: Screen>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn as_a_mut<T: Screen>(&mut self) -> Option<&mut T> {
        (self as &mut dyn Any).downcast_mut()
    }
}

pub fn backdrop_of(section: Section) -> Backdrop {
    match section {
        Section::Learn => Backdrop::Learn,
        Section::Puzzles | Section::Mods => Backdrop::Puzzles,
        Section::Practice => Backdrop::Practice,
        Section::Solo => Backdrop::Solo,
        Section::Versus => Backdrop::Versus,
        Section::Own => Backdrop::Create,
    }
}

/// For a game that belongs to no section of its own.
pub fn scenery_of(mode: Mode) -> (Backdrop, Track) {
    match mode {
        Mode::Puzzle => (Backdrop::Puzzles, Track::Puzzle),
        Mode::Endless => (Backdrop::Solo, Track::Match),
        Mode::Versus => (Backdrop::Versus, Track::Match),
    }
}
