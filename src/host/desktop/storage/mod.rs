//! [`Storage`] on a file system.

mod lock;
mod replace;
mod retry;
mod walk;

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

pub use lock::{Lock, ScratchFolder};
use retry::retry_while_busy;

use crate::host::storage::{Entry, FileInfo, Storage};

impl Storage {
    /// The folder of the user's data: `OCHIMONO_HOME`, or else the platform's place for it.
    pub fn data_folder() -> PathBuf {
        if let Some(chosen) = std::env::var_os("OCHIMONO_HOME").filter(|home| !home.is_empty()) {
            return chosen.into();
        }
        match directories::ProjectDirs::from("", "", "Ochimono") {
            Some(folders) => folders.data_dir().to_owned(),
            None => "ochimono-data".into(),
        }
    }

    /// The folder in which a written file becomes a download. Only a browser has one.
    pub fn downloads_folder() -> Option<PathBuf> {
        None
    }

    /// The user's home folder, which a typed `~` stands for.
    pub fn home_folder() -> Option<PathBuf> {
        std::env::home_dir()
    }

    /// The same path, made independent of the working folder. It need not exist.
    pub fn absolute(path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    /// The absolute path of something that exists, with every symbolic link followed.
    pub fn real_path(path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    /// What is at the path, with symbolic links followed, or `None` if nothing is.
    pub fn info(path: &Path) -> Option<FileInfo> {
        let metadata = fs::metadata(path).ok()?;
        let modified = metadata.modified().ok().and_then(|time| Timestamp::try_from(time).ok());
        Some(FileInfo {
            is_file: metadata.is_file(),
            is_folder: metadata.is_dir(),
            size: metadata.len(),
            modified,
        })
    }

    /// The paths of all that is directly in a folder, hidden files included, in no order.
    pub fn list(folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).collect()
    }

    /// The files and folders under `folder`, to `max_depth` levels, by name. A folder comes before its
    /// contents, which are left out unless `should_enter` accepts it. Hidden names are left out too.
    pub fn walk<F: FnMut(&Path) -> bool>(
        folder: &Path,
        max_depth: usize,
        should_enter: F,
    ) -> impl Iterator<Item = Entry> + use<F> {
        walk::walk(folder, max_depth, should_enter)
    }

    /// Reads a file. It stops one byte past `max_bytes`, so that the caller can tell that the file is too large.
    pub fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        retry_while_busy(|| {
            let mut bytes = Vec::new();
            File::open(path)?.take((max_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)?;
            Ok(bytes)
        })
    }

    /// Opens a file that is too large to be read at once.
    pub fn open(path: &Path) -> io::Result<impl Read + Seek + use<>> {
        retry_while_busy(|| File::open(path)).map(BufReader::new)
    }

    /// Writes a file in one step, so that a crash leaves the old file or the new one, whole.
    pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
        // Through a symbolic link, it is the file behind it that is replaced.
        let target = Self::real_path(path).unwrap_or_else(|_| Self::absolute(path));
        replace::replace(&target, bytes)
    }

    /// Writes a file in a [`ScratchFolder`]. This is far quicker than a write that has to survive a crash.
    pub fn write_scratch(path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::write(path, bytes).or_else(|_| {
            create_parent(path)?;
            fs::write(path, bytes)
        })
    }

    /// Writes a new file in one step. Returns `false` if the name is taken, even by another running copy.
    pub fn create(path: &Path, bytes: &[u8]) -> io::Result<bool> {
        replace::create(&Self::absolute(path), bytes)
    }

    /// Adds whole lines to the end of a file. If that fails, none of them is added.
    pub fn append_lines(path: &Path, lines: &[u8]) -> io::Result<()> {
        create_parent(path)?;
        let open = || File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = retry_while_busy(open)?;
        let old_size = file.metadata()?.len();
        let mut last_byte = Vec::new();
        file.seek(SeekFrom::Start(old_size.saturating_sub(1)))?;
        file.read_to_end(&mut last_byte)?;
        // A line that a crash has cut short must not swallow the next one.
        let is_line_open = !last_byte.is_empty() && last_byte != b"\n";
        let separator: &[u8] = if is_line_open { b"\n" } else { b"" };
        let written = file.write_all(&[separator, lines].concat());
        if written.is_err() {
            drop(file.set_len(old_size));
        }
        written
    }

    pub fn create_folder(path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    /// Moves a file or a folder in one step.
    pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
        create_parent(to)?;
        retry_while_busy(|| fs::rename(from, to))
    }

    pub fn remove_file(path: &Path) -> io::Result<()> {
        retry_while_busy(|| fs::remove_file(path))
    }

    /// Deletes a folder and all that it holds.
    pub fn remove_folder(path: &Path) -> io::Result<()> {
        fs::remove_dir_all(path)
    }

    /// Deletes the temporary files that killed saves have left in a folder and in those below it.
    pub fn remove_unfinished_saves(folder: &Path, max_depth: usize) {
        for entry in walkdir::WalkDir::new(folder).max_depth(max_depth).into_iter().flatten() {
            if entry.file_type().is_dir() {
                replace::sweep(entry.path());
            }
        }
    }

    /// Deletes a temporary file or a lock's file, unless a running program is using it.
    pub fn remove_if_abandoned(path: &Path) {
        if lock::is_abandoned(path).unwrap_or(false) {
            // What cannot be deleted now is tried again at the next start.
            drop(fs::remove_file(path));
        }
    }
}

fn create_parent(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
}
