//! Lists a folder and the folders below it.

use std::path::Path;

use walkdir::WalkDir;

use crate::host::storage::Entry;

pub fn walk<F: FnMut(&Path) -> bool>(
    folder: &Path,
    max_depth: usize,
    mut should_enter: F,
) -> impl Iterator<Item = Entry> + use<F> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(max_depth).follow_links(true).sort_by_file_name();
    let mut entries = walk.into_iter();
    std::iter::from_fn(move || {
        loop {
            let Ok(entry) = entries.next()? else { continue };
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let is_folder = entry.file_type().is_dir();
            if is_folder && (is_hidden || !should_enter(entry.path())) {
                entries.skip_current_dir();
            }
            if !is_hidden && (is_folder || entry.file_type().is_file()) {
                return Some(Entry { path: entry.into_path(), is_folder });
            }
        }
    })
}
