mod documents;
mod finding;
mod mods;
mod replays;
mod saving;
mod sharing;
mod shortcuts;
mod stored_data;

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;

/// A data folder that holds these files.
pub(super) fn home(contents: &[(&str, &str)]) -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    for (name, text) in contents {
        files::write(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    let store = Store::at(folder.path());
    (folder, store)
}

/// A copy of a data folder in `tests/data`.
pub(super) fn stored_home(name: &str) -> (TempDir, Store) {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name);
    let (folder, store) = home(&[]);
    for entry in Storage::walk(&stored, usize::MAX, |_| true).filter(|entry| !entry.is_folder) {
        let copy = folder.path().join(entry.path.strip_prefix(&stored).unwrap());
        files::write_any_size(&copy, &fs::read(&entry.path).unwrap()).unwrap();
    }
    (folder, store)
}

fn load_preferences(store: &Store) -> StoredFile<Preferences> {
    let mut preferences = store.preferences_document();
    preferences.load().unwrap();
    preferences
}
