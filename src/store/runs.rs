//! The runs that the player has left in the middle, one for each level.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Content, Document, Store, Unreadable, merge_maps, versioned};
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

/// What `runs.toml` holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct SavedRuns {
    #[serde(default)]
    runs: BTreeMap<String, SavedRun>,
}

impl Content for SavedRuns {
    fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Unreadable> {
        versioned::from_toml(file, bytes, FORMAT)
    }

    fn to_bytes(&self, file: &str, _: &[u8]) -> Result<Vec<u8>, Problem> {
        versioned::to_toml(file, self, FORMAT)
    }

    fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        Self { runs: merge_maps(&base.runs, &ours.runs, &theirs.runs, |ours, _| ours.clone()) }
    }
}

impl Store {
    pub fn runs_path(&self) -> PathBuf {
        self.home.join("runs.toml")
    }

    fn load_runs(&self) -> Result<Document<SavedRuns>, Problem> {
        let mut document = Document::<SavedRuns>::new(self.runs_path());
        document.load().map(|()| document)
    }

    /// `key` is the level's in the player's progress.
    pub fn saved_run(&self, key: &str) -> Result<Option<SavedRun>, Problem> {
        Ok(self.load_runs()?.runs.remove(key))
    }

    /// `None` forgets the level's run.
    pub fn save_run(&self, key: String, run: Option<SavedRun>) -> Result<(), Problem> {
        let mut document = self.load_runs()?;
        document.runs.remove(&key);
        document.runs.extend(run.map(|run| (key, run)));
        document.save()
    }
}
