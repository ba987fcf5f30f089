//! What the browser offers in place of a desktop: a file picker, downloads, and its language.

use std::cell::RefCell;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use wasm_bindgen_futures::{JsFuture, spawn_local};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{js, storage};
use crate::host::Storage;
use crate::host::storage::PathKind;

/// The browser's dialog for choosing a file, while it is open.
pub struct PathDialog(Rc<RefCell<Option<Option<PathBuf>>>>);

impl PathDialog {
    pub const MAY_BE_MISSING: bool = false;

    pub fn open(_: PathKind, _: PathBuf) -> Self {
        let answer = Rc::new(RefCell::new(None));
        let dialog = Self(answer.clone());
        spawn_local(async move {
            let path = JsFuture::from(js::files::choose()).await.ok().and_then(|path| path.as_string());
            answer.replace(Some(path.map(PathBuf::from)));
        });
        dialog
    }

    /// `None` while the dialog is open, and then the path if one was chosen.
    pub fn poll(&self) -> Option<Option<PathBuf>> {
        self.0.take()
    }
}

/// Downloads a file, or a folder as a zip.
pub fn open_path(path: &Path) -> io::Result<()> {
    if Storage::is_file(path) {
        storage::download(path, &Storage::read(path, usize::MAX)?);
        return Ok(());
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in Storage::walk(path, usize::MAX, |_| true).filter(|entry| !entry.is_folder) {
        let name = file.path.strip_prefix(path).map_err(io::Error::other)?;
        zip.start_file_from_path(name, SimpleFileOptions::default())?;
        zip.write_all(&Storage::read(&file.path, usize::MAX)?)?;
    }
    storage::download(&path.with_added_extension("zip"), &zip.finish()?.into_inner());
    Ok(())
}

/// A page has no home folder.
pub fn expand_home(path: &Path) -> PathBuf {
    path.to_owned()
}

/// The browser's language, as a tag such as `ja-JP`.
pub fn language() -> Option<String> {
    Some(js::page::language())
}

/// The page that the game is running in, for publishing.
pub fn own_page() -> io::Result<String> {
    Ok(js::page::source())
}

/// The address of the page that the game is running in, with no fragment, if it is on a web host.
pub fn page_address() -> Option<String> {
    js::page::address()
}
