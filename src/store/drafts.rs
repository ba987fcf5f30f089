//! Unsaved work from the editor and the workshop, kept on disk in case of a crash.

use std::fs::{self, File};
use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::replace::{patiently, sweep_named};
use super::{Store, files, stored};
use crate::text::Problem;

const FORMAT: u32 = 1;

/// A kind of draft.
pub trait Draft: Serialize + DeserializeOwned {
    /// Within the data folder. Each kind has its own, so that no version meets one that it cannot read.
    const FOLDER: &str;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelDraft {
    format: u32,
    /// The file that was being edited, if it had one.
    pub path: Option<PathBuf>,
    /// The level as it would have been saved.
    pub level: String,
    /// What that file held when the work began, which tells whether it has been changed since.
    pub based_on: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModDraft {
    format: u32,
    pub name: String,
    /// The file that a save would have gone to.
    pub path: Option<PathBuf>,
    pub text: String,
    /// What that file held when the work began, if there was one.
    pub based_on: Option<String>,
}

/// TOML cannot hold a path that is not Unicode; the work matters more than its place.
fn storable(path: Option<&Path>) -> Option<PathBuf> {
    path.filter(|path| path.to_str().is_some()).map(Path::to_owned)
}

impl LevelDraft {
    pub fn new(path: Option<&Path>, level: String, based_on: Option<String>) -> Self {
        Self { format: FORMAT, path: storable(path), level, based_on }
    }
}

impl ModDraft {
    pub fn new(name: &str, path: &Path, text: String, based_on: Option<String>) -> Self {
        Self {
            format: FORMAT,
            name: name.to_owned(),
            path: storable(Some(&files::absolute(path))),
            text,
            based_on,
        }
    }
}

impl Draft for LevelDraft {
    const FOLDER: &str = "drafts";
}

impl Draft for ModDraft {
    const FOLDER: &str = "drafts/scripts";
}

/// One editor's draft file. The system frees its lock when the process ends, however it ends,
/// which is how a crash's draft is told from that of another running copy.
pub struct DraftSlot<D> {
    path: PathBuf,
    lock: File,
    kind: PhantomData<D>,
}

impl<D: Draft> DraftSlot<D> {
    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock = stored::lock_file(&path)?;
        lock.try_lock()?;
        Ok(Self { path, lock, kind: PhantomData })
    }

    pub fn read(&self) -> Result<D, Problem> {
        stored::read(&self.path, FORMAT)?
            .ok_or_else(|| files::failed("read", &self.path, &io::ErrorKind::NotFound.into()))
    }

    pub fn write(&self, draft: &D) -> Result<(), Problem> {
        stored::write(&self.path, draft)
    }

    /// Deletes the draft. Merely dropping the slot leaves it to be offered back.
    pub fn discard(self) {
        // At worst, a draft that could not be deleted is offered once more.
        let _ = patiently(|| fs::remove_file(&self.path));
        drop(self.lock);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

impl Store {
    pub(super) fn drafts_folder<D: Draft>(&self) -> PathBuf {
        self.home.join(D::FOLDER)
    }

    pub fn new_draft<D: Draft>(&self) -> Result<DraftSlot<D>, Problem> {
        let folder = self.drafts_folder::<D>();
        let claim = || {
            fs::create_dir_all(&folder)?;
            let (_, lock) =
                tempfile::Builder::new().prefix("draft-").suffix(".lock").tempfile_in(&folder)?.keep()?;
            DraftSlot::claim(lock.with_extension("toml"))
        };
        claim().map_err(|error| files::failed("write to", &folder, &error))
    }

    /// The drafts that no running editor holds.
    pub fn orphaned_drafts<D: Draft>(&self) -> Vec<DraftSlot<D>> {
        let folder = self.drafts_folder::<D>();
        // A lock outlives a draft that was set aside, or never written.
        let is_alone = |name: &str| !folder.join(name).with_extension("toml").exists();
        sweep_named(&folder, |name| name.ends_with(".lock") && is_alone(name));
        files::list(&folder, "toml", 1).into_iter().filter_map(|path| DraftSlot::claim(path).ok()).collect()
    }
}
