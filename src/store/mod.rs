//! The user's data folder, with their levels, mods, packs, progress and drafts. Also the bundled levels and mods.

mod backup;
mod catalog;
mod cosmetic_mods;
mod drafts;
pub mod files;
mod history;
mod inspector;
mod level_mods;
mod levels;
pub mod mod_changes;
mod mod_data;
mod mod_finder;
mod mod_folder;
mod mod_package;
mod own_scripts;
mod packs;
mod preferences;
mod progress;
mod rated;
mod received;
mod replays;
mod runs;
mod scripts;
mod seen_answers;
mod sharing;
mod starters;
mod stored_file;
#[cfg(test)]
mod tests;
mod versioned;

use std::path::PathBuf;

use crate::host::{ScratchFolder, Storage};

pub use crate::formats::pack::Section;
pub use backup::{BACKUP_EXTENSION, Backup, Import, Imported};
pub use catalog::{CatalogEntry, ModCatalog};
pub use cosmetic_mods::CosmeticMods;
pub use drafts::{Draft, DraftSlot, LevelDraft, ModDraft};
pub use history::{Activity, ExportFormat, History, HistoryEntry, Reading};
pub use levels::{Input, LevelFile, Place};
pub use mod_data::ModData;
pub use mod_finder::ModFinder;
pub use mod_folder::{is_mod_folder, list_mods, write_mod, write_mod_at};
pub use mod_package::{ModPackage, Naming};
pub use own_scripts::ANNOTATIONS;
pub use packs::{Listed, Pack, PackKind, PublishedPack, Unpacked, is_pack_file, is_pack_info, order_name};
pub use preferences::Preferences;
pub use progress::{Best, Progress};
pub use rated::{RatedPuzzle, Stock};
pub use received::Received;
pub use replays::{REPLAY_EXTENSION, ReplayFile, played_at, write_replay};
pub use runs::{RunId, SavedRun, SavedRuns};
pub use scripts::{ScriptFile, check_mod_name};
pub use seen_answers::SeenAnswers;
pub use sharing::GamePage;
pub use starters::Starter;
pub use stored_file::{Content, StoredFile, Unreadable, merge_maps, merge_value};

/// How many folders deep the data folder is tidied.
const MAX_TIDY_DEPTH: usize = 5;

/// The user's data folder. Nothing in it exists until something is saved there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Store {
    home: PathBuf,
}

impl Store {
    pub fn at(home: impl Into<PathBuf>) -> Self {
        Self { home: Storage::absolute(&home.into()) }
    }

    /// The data folder of the user who runs the program.
    pub fn of_user() -> Self {
        Self::at(Storage::data_folder())
    }

    pub fn levels_folder(&self) -> PathBuf {
        self.home.join("levels")
    }

    pub fn scripts_folder(&self) -> PathBuf {
        self.home.join("scripts")
    }

    pub fn pictures_folder(&self) -> PathBuf {
        Storage::downloads_folder().unwrap_or_else(|| self.home.join("pictures"))
    }

    /// Where files that are meant for others go, until the user picks another folder.
    pub fn exports_folder(&self) -> PathBuf {
        Storage::downloads_folder().unwrap_or_else(|| self.home.join("exports"))
    }

    /// Deletes what killed saves and installs have left in the data folder.
    pub fn tidy(&self) {
        self.tidy_packs();
        ScratchFolder::remove_abandoned(&self.scripts_folder());
        Storage::remove_unfinished_saves(&self.home, MAX_TIDY_DEPTH);
    }
}
