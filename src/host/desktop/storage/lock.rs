//! Locks between running copies of the program. The system frees a lock when its process ends, however it
//! ends, so a lock also tells work that is under way from what a crash has left.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::create_parent;
use super::retry::retry_while_busy;

/// How the name of a [`ScratchFolder`] starts.
const SCRATCH_PREFIX: &str = ".ochimono-unpacking-";

/// Something empty that is younger than this may be about to be locked by the program that made it.
const MIN_ABANDONED_AGE: Duration = Duration::from_secs(60);

/// A lock that only one running copy can hold at a time. Dropping it frees it.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Takes the lock that has this path, and waits while another copy holds it.
    pub fn wait_for(path: &Path) -> io::Result<Self> {
        let file = open_lock_file(path)?;
        file.lock()?;
        Ok(Self { _file: file })
    }

    /// Takes the lock that has this path, and fails if it is held.
    pub fn try_take(path: &Path) -> io::Result<Self> {
        let file = open_lock_file(path)?;
        file.try_lock()?;
        Ok(Self { _file: file })
    }
}

fn open_lock_file(path: &Path) -> io::Result<File> {
    create_parent(path)?;
    // On Windows, a file that another copy has locked cannot be truncated.
    retry_while_busy(|| File::options().create(true).write(true).truncate(false).open(path))
}

/// Whether this is a file that no running program holds, or is about to hold.
pub fn is_abandoned(path: &Path) -> io::Result<bool> {
    let metadata = fs::symlink_metadata(path)?;
    let is_settled = metadata.len() > 0 || is_old(path);
    Ok(metadata.is_file() && is_settled && File::open(path)?.try_lock().is_ok())
}

fn is_old(path: &Path) -> bool {
    let modified = fs::metadata(path).and_then(|metadata| metadata.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > MIN_ABANDONED_AGE))
}

/// A hidden place for a folder on its way in or out. It is deleted when this is dropped.
pub struct ScratchFolder {
    // Windows deletes no folder with an open file in it, so this is dropped first.
    _lock: File,
    outer: TempDir,
}

impl ScratchFolder {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        let outer = tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir_in(parent)?;
        let lock = File::create(outer.path().join("lock"))?;
        // Where there are no locks, nothing is taken for abandoned either.
        drop(lock.lock());
        Ok(Self { _lock: lock, outer })
    }

    /// The folder's path. Nothing is there at first, so another folder can be renamed to it.
    pub fn path(&self) -> PathBuf {
        self.outer.path().join("contents")
    }

    /// Deletes what is left of a dropped scratch folder that had this [`Self::path`].
    pub fn remove_at(path: &Path) {
        drop(path.parent().map(fs::remove_dir_all));
    }

    /// Deletes the scratch folders that killed programs have left in `parent`.
    pub fn remove_abandoned(parent: &Path) {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let folder = entry.path();
            if !entry.file_name().as_encoded_bytes().starts_with(SCRATCH_PREFIX.as_bytes()) {
                continue;
            }
            let is_settled = folder.join("contents").exists() || is_old(&folder);
            if is_settled && !File::open(folder.join("lock")).is_ok_and(|lock| lock.try_lock().is_err()) {
                drop(fs::remove_dir_all(folder));
            }
        }
    }
}
