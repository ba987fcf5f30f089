//! Marks the mods that a replay of format 1 or 2 carries, so that they run as they did when it was recorded.
//!
//! The mark is a comment at the end of a mod's main file. So it moves no line, and it stays with the mod in any
//! level or replay that is saved from this one.

use crate::rules::level::Level;
use crate::rules::mod_files::{MAIN_FILE, ModFile, ModSource};

/// The last line of a marked mod.
pub const OLD_MOD_MARK: &str =
    "-- Ochimono runs this mod as in the old replay that it came from. Delete this line to end that.";

pub fn mark(level: &mut Level) {
    let last_line = format!("\n{OLD_MOD_MARK}\n");
    for source in level.scripts.values_mut() {
        match source {
            ModSource::File(text) => *text = format!("{text}{last_line}").into(),
            ModSource::Folder(files) => {
                *files = files.with_changes(|path, file| match file {
                    ModFile::Present(bytes) if path.eq_ignore_ascii_case(MAIN_FILE) => {
                        Some(ModFile::Present([bytes, last_line.as_bytes()].concat().into()))
                    }
                    _ => None,
                });
            }
        }
    }
}
