//! The three places in which a file can be: the browser's storage, memory, or the user's downloads.
//!
//! Files in the data folder are in the browser's storage. They are never cached, since another tab may change
//! them. All others are in memory, and one that is written there is also downloaded, unless it is scratch.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::*;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use jiff::Timestamp;

use super::super::protocol::Files;
use super::super::{folder_watcher, js, serve};
use crate::host::clock;
use crate::host::storage::FileInfo;

pub const DATA_FOLDER: &str = "/data";

/// What is written here is only downloaded.
pub const DOWNLOADS_FOLDER: &str = "/downloads";

/// How the name of a scratch folder starts.
pub const SCRATCH_PREFIX: &str = ".scratch-";

#[derive(Clone, Serialize, Deserialize)]
pub struct File {
    modified: Timestamp,
    #[serde(with = "crate::host::wire::file_bytes")]
    pub bytes: Arc<[u8]>,
}

thread_local! {
    static MEMORY: RefCell<BTreeMap<PathBuf, File>> = RefCell::default();
    /// What this worker has written since it last told the page.
    static WRITTEN: RefCell<Files> = RefCell::default();
}

impl File {
    pub fn new(bytes: Arc<[u8]>) -> Self {
        Self { modified: clock::now(), bytes }
    }

    /// The text in the browser's storage: the time, the size and the bytes as gzip in Base64, with spaces between.
    fn to_stored(&self) -> io::Result<String> {
        let mut packed = Vec::new();
        GzEncoder::new(&*self.bytes, Compression::default()).read_to_end(&mut packed)?;
        Ok(format!("{} {} {}", self.modified, self.bytes.len(), BASE64_STANDARD.encode(packed)))
    }

    fn from_stored(text: &str) -> Option<Self> {
        let (modified, _, packed) = split_stored(text)?;
        let mut bytes = Vec::new();
        GzDecoder::new(&*BASE64_STANDARD.decode(packed).ok()?).read_to_end(&mut bytes).ok()?;
        Some(Self { modified, bytes: bytes.into() })
    }
}

fn split_stored(text: &str) -> Option<(Timestamp, u64, &str)> {
    let mut parts = text.splitn(3, ' ');
    Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?, parts.next()?))
}

fn is_scratch(path: &Path) -> bool {
    path.iter().any(|name| name.to_string_lossy().starts_with(SCRATCH_PREFIX))
}

/// The key of a file that belongs in the browser's storage.
fn stored_key(path: &Path) -> Option<&str> {
    path.to_str().filter(|_| path.starts_with(DATA_FOLDER) && !is_scratch(path))
}

pub fn info(path: &Path) -> Option<FileInfo> {
    let (modified, size) = match stored_key(path) {
        Some(key) => {
            let text = js::storage::get(key)?;
            split_stored(&text).map_or((Timestamp::UNIX_EPOCH, 0), |(modified, size, _)| (modified, size))
        }
        None => MEMORY
            .with_borrow(|files| files.get(path).map(|file| (file.modified, file.bytes.len() as u64)))?,
    };
    Some(FileInfo { is_file: true, is_folder: false, size, modified: Some(modified) })
}

pub fn read(path: &Path) -> io::Result<File> {
    let missing = || io::Error::new(io::ErrorKind::NotFound, t!("there is no such file"));
    let Some(key) = stored_key(path) else {
        return MEMORY.with_borrow(|files| files.get(path).cloned()).ok_or_else(missing);
    };
    let text = js::storage::get(key).ok_or_else(missing)?;
    File::from_stored(&text).ok_or_else(|| io::Error::other(t!("the browser's copy of it is damaged")))
}

pub fn write(path: &Path, file: File) -> io::Result<()> {
    if let Some(key) = stored_key(path) {
        match js::storage::set(key, &file.to_stored()?).as_deref() {
            None => {}
            Some("full") => {
                let cause =
                    t!("the browser's storage is full; export your data, and delete some replays or packs");
                return Err(io::Error::other(cause));
            }
            Some(_) => return Err(io::Error::other(t!("the browser does not let this page store anything"))),
        }
    } else {
        if serve::is_in_worker() {
            WRITTEN.with_borrow_mut(|written| written.push((path.to_owned(), file.clone())));
        } else if !is_scratch(path) {
            download(path, &file.bytes);
        }
        if path.starts_with(DOWNLOADS_FOLDER) {
            return Ok(());
        }
        add_to_memory(vec![(path.to_owned(), file)]);
    }
    folder_watcher::note_change(path);
    Ok(())
}

pub fn download(path: &Path, bytes: &[u8]) {
    js::files::download(&path.file_name().unwrap_or_default().to_string_lossy(), bytes.to_vec());
}

pub fn remove(path: &Path) {
    match stored_key(path) {
        Some(key) => js::storage::remove(key),
        None => drop(MEMORY.with_borrow_mut(|files| files.remove(path))),
    }
    folder_watcher::note_change(path);
}

/// The paths of all the files under `folder`, at any depth, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = MEMORY.with_borrow(|files| {
        let later = files.range(folder.to_owned()..).map(|(path, _)| path);
        later.take_while(|path| path.starts_with(folder)).filter(|&path| path != folder).cloned().collect()
    });
    if let Some(key) = stored_key(folder) {
        paths.extend(js::storage::paths(&format!("{key}/")).into_iter().map(PathBuf::from));
    }
    paths.sort();
    paths
}

pub fn files_in_memory() -> Files {
    MEMORY.with_borrow(|files| files.clone().into_iter().collect())
}

pub fn add_to_memory(files: Files) {
    MEMORY.with_borrow_mut(|memory| memory.extend(files));
}

pub fn clear_memory() {
    MEMORY.take();
}

pub fn take_written() -> Files {
    WRITTEN.take()
}
