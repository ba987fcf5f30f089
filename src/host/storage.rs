//! The files that the program reads and writes. Each platform adds the rest of [`Storage`].

use std::path::{Path, PathBuf};

use jiff::Timestamp;

/// What [`Storage::info`] knows of a file or a folder.
#[derive(Clone, Copy, Debug)]
pub struct FileInfo {
    pub is_file: bool,
    pub is_folder: bool,
    /// In bytes.
    pub size: u64,
    pub modified: Option<Timestamp>,
}

/// A file or a folder that [`Storage::walk`] has found. A symbolic link counts as what it leads to.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub is_folder: bool,
}

/// The host's files and folders, by path. Each operation that writes also creates the folders that it needs.
pub struct Storage;

impl Storage {
    pub fn exists(path: &Path) -> bool {
        Self::info(path).is_some()
    }

    pub fn is_file(path: &Path) -> bool {
        Self::info(path).is_some_and(|info| info.is_file)
    }

    pub fn is_folder(path: &Path) -> bool {
        Self::info(path).is_some_and(|info| info.is_folder)
    }
}

/// What a file dialog asks the user to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PathKind {
    File,
    Folder,
}
