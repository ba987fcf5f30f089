//! Unsaved work from the editor and the workshop, kept on disk in case of a crash.

use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Store, files, versioned};
use crate::host::{Lock, Storage};
use crate::mods::game::new_seed;
use crate::text::Problem;

const FORMAT: u32 = 1;

/// A kind of draft.
pub trait Draft: Serialize + DeserializeOwned {
    /// The folder that holds the drafts of this kind, within the data folder.
    const FOLDER: &str;
}

/// A level that has unsaved changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelDraft {
    /// The file that was being edited, if it had one.
    pub path: Option<PathBuf>,
    /// The level as it would have been saved.
    pub level: String,
    /// What that file held when the work began, which tells whether it has been changed since.
    pub based_on: Option<String>,
}

/// A file of a mod that has unsaved changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModDraft {
    pub name: String,
    /// The file that a save would have gone to.
    pub path: Option<PathBuf>,
    pub text: String,
    /// What that file held when the work began, if there was one.
    pub based_on: Option<String>,
}

/// The path, unless it is not Unicode. TOML could not hold it then, and the work matters more than its place.
fn storable(path: &Path) -> Option<PathBuf> {
    path.to_str().map(PathBuf::from)
}

impl LevelDraft {
    pub fn new(path: Option<&Path>, level: String, based_on: Option<String>) -> Self {
        Self { path: path.and_then(storable), level, based_on }
    }
}

impl ModDraft {
    pub fn new(name: &str, path: &Path, text: String, based_on: Option<String>) -> Self {
        Self { name: name.to_owned(), path: storable(&Storage::absolute(path)), text, based_on }
    }
}

impl Draft for LevelDraft {
    const FOLDER: &str = "drafts";
}

impl Draft for ModDraft {
    const FOLDER: &str = "drafts/scripts";
}

/// One editor's draft file. Its lock tells the draft of a running copy from one that a crash has left.
pub struct DraftSlot<D> {
    path: PathBuf,
    lock: Lock,
    kind: PhantomData<D>,
}

impl<D: Draft> DraftSlot<D> {
    /// Fails if a running editor holds the slot.
    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock = Lock::try_take(&files::lock_path(&path))?;
        Ok(Self { path, lock, kind: PhantomData })
    }

    /// A damaged draft is set aside, and one from a newer version is left alone.
    pub fn read(&self) -> Result<D, Problem> {
        let bytes = files::read_within(&self.path, usize::MAX)?;
        let draft = versioned::from_toml(&self.path.display().to_string(), &bytes, FORMAT);
        draft.map_err(|unreadable| unreadable.handle(&self.path))
    }

    pub fn write(&self, draft: &D) -> Result<(), Problem> {
        let bytes = versioned::to_toml(&self.path.display().to_string(), draft, FORMAT)?;
        files::write_any_size(&self.path, &bytes)
    }

    /// Deletes the draft. Merely dropping the slot leaves the draft to be offered back.
    pub fn discard(self) {
        // At worst, a draft that could not be deleted is offered once more.
        drop(Storage::remove_file(&self.path));
        drop(self.lock);
        drop(Storage::remove_file(&files::lock_path(&self.path)));
    }
}

impl Store {
    fn drafts_folder<D: Draft>(&self) -> PathBuf {
        self.home.join(D::FOLDER)
    }

    /// An empty slot under a new name.
    pub fn new_draft<D: Draft>(&self) -> Result<DraftSlot<D>, Problem> {
        let folder = self.drafts_folder::<D>();
        let path = folder.join(format!("draft-{}{}.toml", new_seed(), new_seed()));
        DraftSlot::claim(path).map_err(|error| files::failed("write to", &folder, &error))
    }

    /// The drafts that no running editor holds.
    pub fn orphaned_drafts<D: Draft>(&self) -> Vec<DraftSlot<D>> {
        let folder = self.drafts_folder::<D>();
        // A lock's file outlives a draft that was set aside, or never written.
        for lock in files::list(&folder, "lock", 1) {
            if !Storage::exists(&lock.with_extension("toml")) {
                Storage::remove_if_abandoned(&lock);
            }
        }
        let drafts = files::list(&folder, "toml", 1);
        drafts.into_iter().filter_map(|path| DraftSlot::claim(path).ok()).collect()
    }
}
