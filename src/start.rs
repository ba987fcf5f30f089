//! What the command line asks of the window.

use crate::store::{LevelFile, ReplayFile, ScriptFile};

/// The screen that the window opens on.
pub enum Start {
    Home,
    Play(LevelFile, Vec<ScriptFile>),
    Watch(ReplayFile),
    Edit(Option<LevelFile>),
}
