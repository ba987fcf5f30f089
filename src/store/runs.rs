//! The runs that the player has left in the middle, one for each level.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Store, stored};
use crate::text::Problem;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRun {
    /// The time played.
    pub frames: u32,
    /// Whether the CPU's moves have been shown.
    pub coached: bool,
    /// The game so far. It names its mods, and does not carry them.
    pub replay: String,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    #[serde(default)]
    runs: BTreeMap<String, SavedRun>,
}

impl Store {
    pub fn runs_path(&self) -> PathBuf {
        self.home.join("runs.toml")
    }

    fn runs(&self) -> Result<BTreeMap<String, SavedRun>, Problem> {
        Ok(stored::read::<Stored>(&self.runs_path(), FORMAT)?.map(|stored| stored.runs).unwrap_or_default())
    }

    /// `key` is the level's in the player's progress.
    pub fn saved_run(&self, key: &str) -> Result<Option<SavedRun>, Problem> {
        Ok(self.runs()?.remove(key))
    }

    /// `None` forgets the level's run.
    pub fn save_run(&self, key: String, run: Option<SavedRun>) -> Result<(), Problem> {
        let _lock = stored::lock(&self.runs_path())?;
        let mut runs = self.runs()?;
        runs.remove(&key);
        runs.extend(run.map(|run| (key, run)));
        stored::write(&self.runs_path(), &Stored { format: FORMAT, runs })
    }
}
