//! Putting levels in a pack.

use std::path::{Path, PathBuf};

use super::PackDraft;
use crate::formats::{level, link};
use crate::mods::lua::Script;
use crate::rules::Overrides;
use crate::rules::level::Level;
use crate::store::{LevelFile, Place, files};
use crate::text::Problem;

/// The level of each line that has a link, or why it has none. Other lines are taken for comments.
pub fn levels_in_links(text: &str) -> Vec<Result<LevelFile, Problem>> {
    let lines = text
        .trim_start_matches('\u{feff}')
        .lines()
        .zip(1..)
        .filter(|(line, _)| line.contains("://") || link::is_link(line));
    let read = |(line, number): (&str, usize)| match link::read(link::FILE, line) {
        Ok((level, warnings)) => Ok(LevelFile { warnings, ..LevelFile::unsaved(level) }),
        Err(problem) => Err(Problem::new(t!("Pasted text"), Some(number), problem.cause)),
    };
    lines.map(read).collect()
}

impl PackDraft {
    /// Copies of these go at the end. Those before one that fails stay.
    pub fn add(&mut self, files: &[LevelFile]) -> Result<(), Problem> {
        let folder = self.pack.folder.clone();
        let added = files.iter().try_for_each(|file| {
            let mut level = Level::clone(&file.as_written().level);
            if level.title.trim().is_empty() && file.place == Place::Nowhere {
                level.title = t!("Level %{number}", number = self.entries.len() + 1);
            }
            self.write_copy(&folder, file, level).map(|path| self.insert(self.entries.len(), &path))
        });
        added.and(self.save())
    }

    /// The copy follows the original.
    pub fn duplicate(&mut self, index: usize) -> Result<(), Problem> {
        let file = self.entries[index].file.clone()?;
        let level =
            Level { title: t!("%{name} (copy)", name = file.level.name()), ..Level::clone(&file.level) };
        let path = self.write_copy(file.place.folder().unwrap_or(&self.pack.folder), &file, level)?;
        self.insert(index + 1, &path);
        self.save()
    }

    /// The copy carries its mods if their names would find others, or none, from `folder`.
    fn write_copy(&self, folder: &Path, original: &LevelFile, mut level: Level) -> Result<PathBuf, Problem> {
        let sources = |place: &Place| {
            let scripts = self.store.scripts_of(&level, place).ok()?;
            Some(scripts.iter().map(Script::source).collect::<Vec<_>>())
        };
        let theirs = sources(&original.place);
        if theirs.is_some() && theirs != sources(&Place::File(folder.join("copy"))) {
            level = self.store.with_mods(&level, &original.place)?;
        }
        let bytes = match &original.bytes {
            Some(bytes) => level::rewrite(bytes, &level, &Overrides::new())?,
            None => level::write(&level, &size_of(&level)).into_bytes(),
        };
        // What cannot be opened is never saved.
        LevelFile::parse(level.name(), Place::Nowhere, &bytes)?;
        let name =
            Some(files::slug(level.name())).filter(|name| name != "pack").unwrap_or("pack-level".into());
        files::write_new(folder, &name, "toml", &bytes)
    }
}

/// What a mod may have set, going by the rows of a board that was made under it.
fn size_of(level: &Level) -> Overrides {
    let row = level.boards[0].cells.0.first();
    row.map(|row| (crate::rules::Setting::Width, row.len())).into_iter().collect()
}
