//! The part of the system's clipboard that the window library does not read.

use std::path::PathBuf;

/// The files that have been copied in a file manager. Windows' Explorer offers them in no other form.
pub fn copied_files() -> Vec<PathBuf> {
    arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get().file_list()).unwrap_or_default()
}
