//! The user's levels, scripts, progress and drafts, and the bundled levels and scripts.

mod catalog;
mod drafts;
pub mod files;
mod levels;
mod own_scripts;
mod preferences;
mod progress;
mod replays;
mod scripts;
mod stored;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use catalog::{CatalogEntry, ModCatalog};
pub use drafts::{Draft, DraftSlot};
pub use levels::{Input, LevelFile, Listed, Place};
pub use preferences::Preferences;
pub use progress::{Best, Progress};
pub use replays::{REPLAY_EXTENSION, ReplayFile};
pub use scripts::ScriptFile;

/// The user's data folder. Nothing in it exists until something is saved there.
#[derive(Clone, Debug)]
pub struct Store {
    home: PathBuf,
}

impl Store {
    pub fn at(home: impl Into<PathBuf>) -> Self {
        Self { home: files::absolute(&home.into()) }
    }

    /// `OCHIMONO_HOME`, or else the platform's place for it.
    pub fn of_user() -> Self {
        let chosen = std::env::var_os("OCHIMONO_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let usual =
            || directories::ProjectDirs::from("", "", "Ochimono").map(|dirs| dirs.data_dir().to_owned());
        Self::at(chosen.or_else(usual).unwrap_or_else(|| "ochimono-data".into()))
    }

    pub fn levels_folder(&self) -> PathBuf {
        self.home.join("levels")
    }

    pub fn scripts_folder(&self) -> PathBuf {
        self.home.join("scripts")
    }
}
