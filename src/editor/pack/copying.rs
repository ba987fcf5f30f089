//! Writes copies of levels and of whole packs.

use std::path::{Path, PathBuf};

use crate::formats::level;
use crate::host::Storage;
use crate::mods::lua::Script;
use crate::rules::level::Level;
use crate::rules::{Overrides, Setting};
use crate::store::{LevelFile, Place, Store, files};
use crate::text::Problem;

/// Writes `level`, which was made from `original`, to a new file in `folder`. Returns the file's path.
///
/// The copy carries its mods if their names would find other mods, or none, from that folder.
pub fn write_level(
    store: &Store,
    folder: &Path,
    original: &LevelFile,
    mut level: Level,
) -> Result<PathBuf, Problem> {
    let mods_from = |place: &Place| {
        let scripts = store.scripts_of(&level, place).ok()?;
        Some(scripts.iter().map(Script::source).collect::<Vec<_>>())
    };
    let original_mods = mods_from(&original.place);
    if original_mods.is_some() && original_mods != mods_from(&Place::File(folder.join("copy"))) {
        level = store.with_mods(&level, &original.place)?;
    }
    let bytes = match &original.bytes {
        Some(bytes) => level::rewrite(bytes, &level, &Overrides::new())?,
        None => level::write(&level, &width_of(&level)).into_bytes(),
    };
    // Parsing first makes sure that the file can be opened again.
    LevelFile::parse(level.name(), Place::Nowhere, &bytes)?;
    let mut name = files::slug(level.name());
    if name == "pack" {
        // `pack.toml` describes the pack.
        name.push_str("-level");
    }
    files::write_new(folder, &name, "toml", &bytes)
}

/// The width of the first board's rows, as a setting. A mod that is not loaded here may have set it.
fn width_of(level: &Level) -> Overrides {
    let mut settings = Overrides::new();
    if let Some(row) = level.boards[0].cells.0.first() {
        settings.insert(Setting::Width, row.len());
    }
    settings
}

/// Copies all that is in `from` to the new folder `to`. If that fails, no part of the copy is left.
pub fn copy_folder(from: &Path, to: &Path) -> Result<(), Problem> {
    let copied = copy_files(from, to);
    if copied.is_err() {
        // The first problem is the one to report.
        drop(Storage::remove_folder(to));
    }
    copied
}

fn copy_files(from: &Path, to: &Path) -> Result<(), Problem> {
    for entry in Storage::walk(from, usize::MAX, |_| true) {
        if !entry.is_folder
            && let Ok(path_in_folder) = entry.path.strip_prefix(from)
            && let Some(bytes) = files::read_if_present(&entry.path)?
        {
            files::write_any_size(&to.join(path_in_folder), &bytes)?;
        }
    }
    Ok(())
}
