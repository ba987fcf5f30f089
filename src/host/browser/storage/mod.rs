//! [`Storage`] in a browser. It has no links, and a folder exists while there is a file in it.

mod places;

use std::io::{self, Cursor, Read, Seek};
use std::path::{Component, Path, PathBuf};

use places::{DATA_FOLDER, DOWNLOADS_FOLDER, SCRATCH_PREFIX, files_under};
pub(super) use places::{File, add_to_memory, clear_memory, download, files_in_memory, take_written};

use super::{js, random_number};
use crate::host::storage::{Entry, FileInfo, Storage};

impl Storage {
    pub fn data_folder() -> PathBuf {
        DATA_FOLDER.into()
    }

    /// The folder in which a written file becomes a download.
    pub fn downloads_folder() -> Option<PathBuf> {
        Some(DOWNLOADS_FOLDER.into())
    }

    /// The same path from the root, with no `.` or `..` in it.
    pub fn absolute(path: &Path) -> PathBuf {
        let mut absolute = PathBuf::from("/");
        for component in path.components() {
            match component {
                Component::Normal(name) => absolute.push(name),
                Component::ParentDir => drop(absolute.pop()),
                _ => {}
            }
        }
        absolute
    }

    pub fn real_path(path: &Path) -> io::Result<PathBuf> {
        if Self::exists(path) { Ok(Self::absolute(path)) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    pub fn info(path: &Path) -> Option<FileInfo> {
        let path = Self::absolute(path);
        let folder = FileInfo { is_file: false, is_folder: true, size: 0, modified: None };
        places::info(&path).or_else(|| (!files_under(&path).is_empty()).then_some(folder))
    }

    pub fn list(folder: &Path) -> Vec<PathBuf> {
        entries(folder, 1).into_iter().map(|entry| entry.path).collect()
    }

    pub fn walk<F: FnMut(&Path) -> bool>(
        folder: &Path,
        max_depth: usize,
        mut should_enter: F,
    ) -> impl Iterator<Item = Entry> + use<F> {
        let mut skipped: Option<PathBuf> = None;
        entries(folder, max_depth).into_iter().filter(move |entry| {
            if skipped.as_ref().is_some_and(|skipped| entry.path.starts_with(skipped)) {
                return false;
            }
            let is_hidden =
                entry.path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
            if entry.is_folder && (is_hidden || !should_enter(&entry.path)) {
                skipped = Some(entry.path.clone());
            }
            !is_hidden
        })
    }

    pub fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        let bytes = places::read(&Self::absolute(path))?.bytes;
        Ok(bytes[..bytes.len().min(max_bytes.saturating_add(1))].to_vec())
    }

    pub fn open(path: &Path) -> io::Result<impl Read + Seek + use<>> {
        Ok(Cursor::new(places::read(&Self::absolute(path))?.bytes))
    }

    pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
        places::write(&Self::absolute(path), File::new(bytes.into()))
    }

    pub fn write_scratch(path: &Path, bytes: &[u8]) -> io::Result<()> {
        Self::replace(path, bytes)
    }

    pub fn create(path: &Path, bytes: &[u8]) -> io::Result<bool> {
        if Self::exists(path) { Ok(false) } else { Self::replace(path, bytes).map(|()| true) }
    }

    pub fn append_lines(path: &Path, lines: &[u8]) -> io::Result<()> {
        let mut text = if Self::is_file(path) { Self::read(path, usize::MAX)? } else { Vec::new() };
        if text.last().is_some_and(|&last| last != b'\n') {
            text.push(b'\n');
        }
        text.extend(lines);
        Self::replace(path, &text)
    }

    pub fn create_folder(_: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Moves a file or a folder. If there is no room for all of it, nothing moves.
    pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
        let from = Self::real_path(from)?;
        let to = Self::absolute(to);
        if Self::is_file(&from) {
            places::write(&to, places::read(&from)?)?;
            return Self::remove_file(&from);
        }
        let copy = |path: &PathBuf| {
            let inner_path = path.strip_prefix(&from).map_err(io::Error::other)?;
            places::write(&to.join(inner_path), places::read(path)?)
        };
        let copied = files_under(&from).iter().try_for_each(copy);
        Self::remove_folder(if copied.is_ok() { &from } else { &to })?;
        copied
    }

    pub fn remove_file(path: &Path) -> io::Result<()> {
        places::remove(&Self::real_path(path)?);
        Ok(())
    }

    pub fn remove_folder(path: &Path) -> io::Result<()> {
        for file in files_under(&Self::absolute(path)) {
            places::remove(&file);
        }
        Ok(())
    }

    /// A save is one step here, so none is left unfinished.
    pub fn remove_unfinished_saves(_: &Path, _: usize) {}

    /// Locks have no files here.
    pub fn remove_if_abandoned(_: &Path) {}
}

/// All that is under `folder`, to `max_depth` levels, by name. A folder comes before its contents.
fn entries(folder: &Path, max_depth: usize) -> Vec<Entry> {
    let root = Storage::absolute(folder);
    let mut entries = Vec::new();
    for file in files_under(&root) {
        let names: Vec<_> = file.iter().skip(root.iter().count()).collect();
        let mut path = folder.to_owned();
        for (depth, name) in names.iter().enumerate().take(max_depth) {
            path.push(name);
            if !entries.last().is_some_and(|last: &Entry| last.path.starts_with(&path)) {
                entries.push(Entry { path: path.clone(), is_folder: depth + 1 < names.len() });
            }
        }
    }
    entries
}

/// A lock that only one tab can hold at a time. Dropping it frees it.
pub struct Lock(Option<String>);

impl Lock {
    /// A page cannot wait. But it reads, merges and writes a file in one go, in which no other tab gets a key press.
    pub fn wait_for(_: &Path) -> io::Result<Self> {
        Ok(Self(None))
    }

    /// Takes the lock that has this path, and fails if it is held.
    pub fn try_take(path: &Path) -> io::Result<Self> {
        let name = path.display().to_string();
        if js::storage::lock(&name) { Ok(Self(Some(name))) } else { Err(io::ErrorKind::WouldBlock.into()) }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(name) = &self.0 {
            js::storage::unlock(name);
        }
    }
}

/// A hidden folder in memory. It is deleted when this is dropped.
pub struct ScratchFolder(PathBuf);

impl ScratchFolder {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        Ok(Self(parent.join(format!("{SCRATCH_PREFIX}{:08x}/contents", random_number()))))
    }

    pub fn path(&self) -> PathBuf {
        self.0.clone()
    }

    pub fn remove_at(path: &Path) {
        drop(Storage::remove_folder(path));
    }

    /// Memory does not outlive its page.
    pub fn remove_abandoned(_: &Path) {}
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        Self::remove_at(&self.0);
    }
}
