//! The one way to keep a value in a file that other running copies, or a text editor, may also change.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use super::files;
use crate::host::Storage;
use crate::text::Problem;

/// What a [`StoredFile`] holds. The default value stands for a file that does not exist yet.
pub trait Content: Clone + Default + PartialEq {
    /// Whether running copies take turns to save, by a lock file beside the document.
    const USES_LOCK: bool = true;

    /// `file` is what messages call the file.
    fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Unreadable>;

    /// `old_bytes` is what the file holds now, if anything, for a format that keeps comments and unknown keys.
    fn to_bytes(&self, file: &str, old_bytes: &[u8]) -> Result<Vec<u8>, Problem>;

    /// Joins the changes that this copy (`ours`) and the file (`theirs`) have each made since both were `base`.
    fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self;
}

/// Why a file cannot be read. Either way, it is never written over.
pub enum Unreadable {
    /// It is renamed, so that a new file can take its place.
    Damaged(Problem),
    /// It stays where it is, because its author can mend it or a newer version can read it.
    Refused(Problem),
}

impl Unreadable {
    pub(super) fn into_problem(self) -> Problem {
        let (Self::Damaged(problem) | Self::Refused(problem)) = self;
        problem
    }

    /// Sets a damaged file aside, and returns what to tell the user.
    pub(super) fn handle(self, path: &Path) -> Problem {
        let Problem { line, cause, .. } = match self {
            Self::Refused(problem) => return problem,
            Self::Damaged(problem) => problem,
        };
        let mut names = (1_u32..).map(|number| path.with_extension(format!("damaged-{number}")));
        let aside = names.find(|name| !Storage::exists(name)).unwrap_or_default();
        if let Err(error) = Storage::rename(path, &aside) {
            return files::failed("set aside", path, &error);
        }
        let aside = aside.display();
        Problem::new(
            path.display(),
            line,
            t!("it is damaged (%{cause}), and was set aside as %{aside}", cause, aside),
        )
    }
}

/// A value and its file. It dereferences to the value, which may be changed freely and then saved.
///
/// A save merges with what others have written, and replaces the file in one step. If it fails, as on a full
/// disk, the changes stay in memory and the next save tries again.
#[derive(Clone, Debug)]
pub struct StoredFile<T> {
    path: PathBuf,
    value: T,
    /// What the file held when this copy last read or wrote it.
    base: T,
}

impl<T: Content> StoredFile<T> {
    /// Holds the default value until [`Self::load`] is called.
    pub fn new(path: PathBuf) -> Self {
        Self { path, value: T::default(), base: T::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether there are changes that the file does not have yet.
    pub fn is_unsaved(&self) -> bool {
        self.value != self.base
    }

    /// Takes in what the file holds now. Unsaved changes stay.
    pub fn load(&mut self) -> Result<(), Problem> {
        self.merge_file().map(drop)
    }

    /// Saves the changes, if there are any.
    pub fn save(&mut self) -> Result<(), Problem> {
        if !self.is_unsaved() {
            return Ok(());
        }
        let _lock = if T::USES_LOCK { Some(files::lock(&self.path)?) } else { None };
        let old_bytes = self.merge_file()?;
        let bytes = self.value.to_bytes(&self.path.display().to_string(), &old_bytes)?;
        files::write_any_size(&self.path, &bytes)?;
        self.base = self.value.clone();
        Ok(())
    }

    /// Merges in the bytes of the same file from another data folder, and saves. `file` is what messages call them.
    pub fn import(&mut self, file: &str, bytes: &[u8]) -> Result<(), Problem> {
        let theirs = T::from_bytes(file, bytes).map_err(Unreadable::into_problem)?;
        self.load()?;
        self.value = T::merge(&T::default(), &self.value, &theirs);
        self.save()
    }

    /// Merges the file into the value, and returns its bytes. A missing file changes nothing.
    fn merge_file(&mut self) -> Result<Vec<u8>, Problem> {
        let Some(bytes) = files::read_if_present(&self.path)? else { return Ok(Vec::new()) };
        let read = T::from_bytes(&self.path.display().to_string(), &bytes);
        let theirs = read.map_err(|unreadable| unreadable.handle(&self.path))?;
        self.value = T::merge(&self.base, &self.value, &theirs);
        self.base = theirs;
        Ok(bytes)
    }
}

impl<T> Deref for StoredFile<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for StoredFile<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

/// Merges one value: ours if this copy has changed it, and otherwise theirs.
pub fn merge_value<T: Clone + PartialEq>(base: &T, ours: &T, theirs: &T) -> T {
    if ours == base { theirs.clone() } else { ours.clone() }
}

/// Merges a map key by key, with removals. Where both sides have given a key a new value,
/// `resolve(ours, theirs)` picks the result. Where one has changed it and the other has removed it, it stays.
pub fn merge_maps<K: Ord + Clone, V: Clone + PartialEq>(
    base: &BTreeMap<K, V>,
    ours: &BTreeMap<K, V>,
    theirs: &BTreeMap<K, V>,
    resolve: impl Fn(&V, &V) -> V,
) -> BTreeMap<K, V> {
    let mut merged = theirs.clone();
    merged.retain(|key, their_value| ours.contains_key(key) || base.get(key) != Some(their_value));
    for (key, our_value) in ours {
        let base_value = base.get(key);
        if base_value == Some(our_value) {
            continue;
        }
        let value = match theirs.get(key) {
            Some(their_value) if base_value != Some(their_value) => resolve(our_value, their_value),
            _ => our_value.clone(),
        };
        merged.insert(key.clone(), value);
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_merge_keeps_the_changes_and_removals_of_both_sides() {
        let base = [("same", 1), ("ours", 1), ("theirs", 1), ("both", 1), ("we drop", 1), ("they drop", 1)];
        let ours = [("same", 1), ("ours", 2), ("theirs", 1), ("both", 2), ("they drop", 1), ("we add", 2)];
        let theirs = [("same", 1), ("ours", 1), ("theirs", 3), ("both", 3), ("we drop", 1), ("they add", 3)];
        let merged = merge_maps(&base.into(), &ours.into(), &theirs.into(), |ours, theirs| ours + theirs);
        let wanted = [("same", 1), ("ours", 2), ("theirs", 3), ("both", 5), ("we add", 2), ("they add", 3)];
        assert_eq!(merged, wanted.into());
    }

    #[test]
    fn a_change_outweighs_a_removal() {
        let base = [("a", 1), ("b", 1)].into();
        let merged = merge_maps(&base, &[("a", 2)].into(), &[("b", 3)].into(), |ours, _| *ours);
        assert_eq!(merged, [("a", 2), ("b", 3)].into());
    }
}
