//! What the window shows at one time, and the ways from one such screen to another.

use std::any::Any;
use std::path::PathBuf;

use egui::{Context, Ui};

use super::paint::Backdrop;
use super::shell::Shell;
use super::sound::Track;
use crate::editor::LevelDocument;
use crate::mods::media::Skin;
use crate::play::Playthrough;
use crate::rules::Mode;
use crate::store::{LevelFile, Place, ReplayFile, ScriptFile, Section};

/// A screen's request to open or close screens.
pub enum Navigation {
    /// Closes this screen.
    Back,
    /// Lays another screen over this one.
    Open(Box<dyn Screen>),
    /// Plays a level, in place of any game that is showing.
    Play(LevelFile),
    /// Plays a game that is already set up, in place of any game that is showing.
    Begin(Box<Playthrough>),
    /// Opens the editor, in place of any game that is showing.
    Edit(Box<LevelDocument>),
    /// Shows a replay.
    Watch(ReplayFile),
    /// Opens the level list at a section.
    Browse(Section),
    /// Closes this screen, and selects a level in the list.
    Reveal(Place),
    /// Plays the editor's level, over the editor.
    PlayTest,
    /// Opens a mod's code beside a game.
    Workshop(ScriptFile),
    /// Asks for a file of any kind, and opens it.
    ChooseFile,
    /// Closes the window, unless there is unsaved work.
    Quit,
}

impl Navigation {
    pub fn edit(document: LevelDocument) -> Self {
        Self::Edit(Box::new(document))
    }

    pub fn open(screen: impl Screen) -> Self {
        Self::Open(Box::new(screen))
    }
}

/// A page that fills the window. The app keeps a stack of them, and shows the top one.
pub trait Screen: Any {
    /// Runs one frame.
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation>;

    /// The scene behind the screen.
    fn backdrop(&self) -> Backdrop;

    /// The skin that the mods of its level give. It lies over the player's own skin.
    fn skin(&self) -> Skin {
        Skin::default()
    }

    /// The track to play, and whether the player is in danger.
    fn music(&self) -> (Track, bool) {
        (Track::Menu, false)
    }

    /// Whether keys move a piece, so that none of them may mean anything else.
    fn is_steering(&self) -> bool {
        false
    }

    /// The folders in which a change calls for [`Self::reload`]. The user's scripts folder always does.
    fn folders(&self, shell: &Shell) -> Vec<PathBuf> {
        shell.campaign.folders()
    }

    /// Called when files or the language have changed, and when the screen over this one has closed.
    fn reload(&mut self, shell: &mut Shell) {
        shell.read_levels();
    }

    /// Called in each frame in which another screen, or a dialog of the app, covers this one.
    fn while_covered(&mut self, _: &Context, _: &mut Shell) {}

    /// Whether it holds a game in progress, which the player would lose if the screen were closed.
    fn has_game_to_lose(&self) -> bool {
        false
    }

    /// Whether it holds edits that have not been saved.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// Asks the user about unsaved work. If the window may close after all, `show` returns [`Navigation::Quit`].
    fn ask_before_quitting(&mut self, _: &mut Shell) {}

    /// Whether a move has been made whose result has not come yet. Closing the screen would lose it.
    fn is_resolving(&self) -> bool {
        false
    }

    /// Called when the screen is closed.
    fn leave(&mut self, _: &mut Shell) {}

    /// Saves unsaved work as drafts, when the process is about to end and nobody can be asked.
    fn keep_drafts(&mut self, _: &mut Shell) {}
}

impl dyn Screen {
    /// This screen as a `T`, if it is one.
    pub fn as_a<T: Screen>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    /// This screen as a mutable `T`, if it is one.
    pub fn as_a_mut<T: Screen>(&mut self) -> Option<&mut T> {
        (self as &mut dyn Any).downcast_mut()
    }
}

/// The scene behind a section of the level list.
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

/// The scene and the music for a game whose section has no scene of its own.
pub fn scenery_of(mode: Mode) -> (Backdrop, Track) {
    match mode {
        Mode::Puzzle => (Backdrop::Puzzles, Track::Puzzle),
        Mode::Endless => (Backdrop::Solo, Track::Match),
        Mode::Versus => (Backdrop::Versus, Track::Match),
    }
}
