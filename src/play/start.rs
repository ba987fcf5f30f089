//! What the command line, or the page in a browser, asks of the window.

use std::path::PathBuf;

use crate::play::PendingPack;
use crate::store::{LevelFile, PublishedPack, Received, ReplayFile, ScriptFile};
use crate::text::Problem;

/// The screen that the window opens on.
pub enum Start {
    Home,
    Play(LevelFile, Vec<ScriptFile>),
    Watch(ReplayFile),
    /// A race against this recorded game.
    Race(ReplayFile),
    /// The level list, on a pack that is not installed.
    PublishedPack(PublishedPack),
    Edit(Option<LevelFile>),
    PendingPack(Box<PendingPack>),
    /// The pack screen, on this folder.
    Pack(PathBuf),
}

impl Start {
    /// What a page opens on. `content` is the text of its content element, and `fragment` is what follows `#` in
    /// its address. Either may be empty, and a fragment goes first.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a browser has a page"))]
    pub fn of_page(content: &str, fragment: &str) -> Result<Self, Problem> {
        if !fragment.is_empty() {
            Received::of_fragment(t!("This link"), fragment).map(Self::from)
        } else if !content.trim().is_empty() {
            Received::of_content(t!("This page"), content).map(Self::from)
        } else {
            Ok(Self::Home)
        }
    }
}

impl From<Received> for Start {
    fn from(received: Received) -> Self {
        match received {
            Received::Level(file) => Self::Play(file, Vec::new()),
            Received::Race(replay) => Self::Race(replay),
            Received::Pack(pack) => Self::PublishedPack(pack),
        }
    }
}
