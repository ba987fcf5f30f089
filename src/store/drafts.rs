//! Unsaved work from the editor, kept on disk in case of a crash.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Store, files, stored};
use crate::problem::Problem;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    format: u32,
    /// The file that was being edited, if it had one.
    pub path: Option<PathBuf>,
    /// The level as it would have been saved.
    pub level: String,
}

impl Draft {
    pub fn new(path: Option<&Path>, level: String) -> Self {
        // TOML cannot hold a path that is not Unicode; the work matters more than its place.
        Self { format: FORMAT, path: path.filter(|path| path.to_str().is_some()).map(Path::to_owned), level }
    }
}

/// One editor's draft file. The system frees its lock when the process ends, however it ends,
/// which is how a crash's draft is told from that of another running copy.
pub struct DraftSlot {
    path: PathBuf,
    lock: File,
}

impl DraftSlot {
    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, lock })
    }

    pub fn read(&self) -> Result<Draft, Problem> {
        stored::read(&self.path, FORMAT)?
            .ok_or_else(|| files::failed("read", &self.path, &io::ErrorKind::NotFound.into()))
    }

    pub fn write(&self, draft: &Draft) -> Result<(), Problem> {
        stored::write(&self.path, draft)
    }

    /// Deletes the draft. Merely dropping the slot leaves it to be offered back.
    pub fn discard(self) {
        // At worst, a draft that could not be deleted is offered once more.
        let _ = fs::remove_file(&self.path);
        drop(self.lock);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

impl Store {
    fn drafts_folder(&self) -> PathBuf {
        self.home.join("drafts")
    }

    pub fn new_draft(&self) -> Result<DraftSlot, Problem> {
        let folder = self.drafts_folder();
        let claim = || {
            fs::create_dir_all(&folder)?;
            let (_, lock) =
                tempfile::Builder::new().prefix("draft-").suffix(".lock").tempfile_in(&folder)?.keep()?;
            DraftSlot::claim(lock.with_extension("toml"))
        };
        claim().map_err(|error| files::failed("write to", &folder, &error))
    }

    /// The drafts that no running editor holds.
    pub fn orphaned_drafts(&self) -> Vec<DraftSlot> {
        let paths = files::list(&self.drafts_folder(), "toml", 1);
        paths.into_iter().filter_map(|path| DraftSlot::claim(path).ok()).collect()
    }
}
