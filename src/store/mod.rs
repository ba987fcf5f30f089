//! The user's levels, scripts, progress and drafts, and the bundled levels and scripts.

mod catalog;
mod drafts;
pub mod files;
mod history;
mod kept_looks;
mod level_mods;
mod levels;
mod mod_finder;
mod mod_folder;
mod own_scripts;
mod packs;
mod pictures;
mod preferences;
mod progress;
mod rated;
mod replace;
mod replays;
mod runs;
mod scripts;
mod stored;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use crate::formats::pack::Section;
pub use catalog::{CatalogEntry, ModCatalog};
pub use drafts::{Draft, DraftSlot, LevelDraft, ModDraft};
pub use history::{Activity, ExportFormat, History, HistoryEntry, Reading};
pub use kept_looks::KeptLooks;
pub use levels::{Input, LevelFile, Place};
pub use mod_finder::ModFinder;
pub use mod_folder::{is_mod_folder, list_mods, write_mod, write_mod_at};
pub use packs::{Listed, Pack, PackKind, Unpacked, is_pack_file, is_pack_info, order_name};
pub use preferences::Preferences;
pub use progress::{Best, Progress};
pub use rated::{RatedPuzzle, Stock};
pub use replays::{REPLAY_EXTENSION, ReplayFile, played_at, write_replay};
pub use runs::SavedRun;
pub use scripts::{ScriptFile, check_mod_name};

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

    /// Where files that are meant for others go, until the user picks another folder.
    pub fn exports_folder(&self) -> PathBuf {
        self.home.join("exports")
    }

    /// Deletes what saves that were killed have left in the data folder.
    pub fn tidy(&self) {
        self.tidy_packs();
        let folders = walkdir::WalkDir::new(&self.home).max_depth(5).into_iter().flatten();
        folders.filter(|entry| entry.file_type().is_dir()).for_each(|entry| replace::sweep(entry.path()));
        // Release 0.1.0 gave them names that any program might, so they go only where no other writes.
        for folder in [self.home.clone(), self.drafts_folder::<LevelDraft>(), self.replays_folder()] {
            replace::sweep_named(&folder, |name| name.len() == 10 && name.starts_with(".tmp"));
        }
    }
}
