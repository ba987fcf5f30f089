//! What the command line asks of the window.

use std::path::PathBuf;

use crate::play::PendingPack;
use crate::store::{LevelFile, ReplayFile, ScriptFile};

/// The screen that the window opens on.
pub enum Start {
    Home,
    Play(LevelFile, Vec<ScriptFile>),
    Watch(ReplayFile),
    Edit(Option<LevelFile>),
    PendingPack(Box<PendingPack>),
    /// The pack screen, on this folder.
    Pack(PathBuf),
}
