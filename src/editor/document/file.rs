//! The file that a document stands for: saving it, following it, and the draft of what is not saved.

use std::path::Path;
use std::sync::Arc;

use super::{Document, starter};
use crate::formats::level;
use crate::formats::text::MAX_BYTES;
use crate::rules::level::Level;
use crate::store::{LevelDraft, LevelFile, Place, Store, files};
use crate::text::Problem;

/// What has come of a change that something else made to the file.
#[derive(Debug, PartialEq)]
pub enum Outside {
    /// The document is now what the file holds.
    Loaded,
    /// There are edits here too, so the user has to choose.
    Conflict,
    Unreadable(Problem),
}

fn text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n")
}

pub(super) fn text_of(file: &LevelFile) -> Option<String> {
    file.place.path().and(file.bytes.as_deref()).map(text)
}

fn parse(path: &Path, bytes: &[u8]) -> Result<LevelFile, Problem> {
    LevelFile::parse(&path.display().to_string(), Place::File(files::absolute(path)), bytes)
}

fn read(path: &Path) -> Result<LevelFile, Problem> {
    parse(path, &files::read(path)?)
}

impl Document {
    pub fn restore(draft: &LevelDraft) -> Result<Self, Problem> {
        let name = draft.path.as_ref().map_or(t!("Untitled").into(), |path| path.display().to_string());
        // Work that has grown too large to save must still come back, to be cut down.
        let (work, _) = level::read(&name, &text(draft.level.as_bytes()))?;
        let place = draft.path.as_deref().map_or(Place::Nowhere, |path| Place::File(files::absolute(path)));
        let on_disk = place.path().and_then(|path| read(path).ok());
        let mut document =
            Self::over(on_disk.unwrap_or(LevelFile { place, ..LevelFile::unsaved(starter()) }));
        if draft.level.len() <= MAX_BYTES {
            document.template = Some(draft.level.as_bytes().into());
        }
        // A draft of release 0.1.0 does not say what it was based on, so any file may have changed.
        (document.level, document.based_on) = (Arc::new(work), draft.based_on.clone());
        document.noticed = document.text_on_disk().filter(|_| draft.based_on.is_none());
        Ok(document)
    }

    /// An installed pack's level opens as a copy that carries its mods, since an update would replace its file.
    pub fn apart_from_installed(self, store: &Store) -> Self {
        if store.installed_name(self.place()).is_none() {
            return self;
        }
        let level = store.with_mods(&self.level, self.place()).map_or(self.level, Arc::new);
        Self::over(LevelFile { place: Place::Nowhere, level, ..self.saved })
    }

    pub fn draft(&self) -> Result<LevelDraft, Problem> {
        Ok(LevelDraft::new(self.place().path(), text(&self.to_bytes(&self.level)?), self.based_on.clone()))
    }

    fn to_bytes(&self, level: &Level) -> Result<Vec<u8>, Problem> {
        match &self.template {
            Some(template) => level::rewrite(template, level, &self.from_mods),
            None => Ok(level::write(level, &self.from_mods).into_bytes()),
        }
    }

    fn text_on_disk(&self) -> Option<String> {
        files::read(self.place().path()?).ok().as_deref().map(text)
    }

    /// Whether a save would replace text that the user has not seen here.
    pub fn has_changed_on_disk(&self) -> bool {
        self.text_on_disk().is_some_and(|text| Some(text) != self.based_on)
    }

    /// Takes on a change made outside, unless there are edits here to lose. Each change is reported once.
    pub fn follow(&mut self) -> Option<Outside> {
        let on_disk = Some(self.text_on_disk()?);
        if on_disk == self.based_on || on_disk == self.noticed {
            return None;
        }
        self.noticed = on_disk;
        Some(match read(self.place().path()?) {
            Err(problem) => Outside::Unreadable(problem),
            Ok(file) if self.is_dirty() && file.level != self.level => Outside::Conflict,
            Ok(file) => {
                self.adopt(file);
                Outside::Loaded
            }
        })
    }

    /// Goes over to what the file now holds. Like any edit, that can be undone.
    pub fn load(&mut self) -> Result<(), Problem> {
        let Some(path) = self.place().path() else { return Ok(()) };
        read(path).map(|file| self.adopt(file))
    }

    fn adopt(&mut self, file: LevelFile) {
        if file.level != self.level {
            self.undo.push(self.level.clone());
            self.redo.clear();
        }
        self.end_gesture();
        self.stand_for(file);
    }

    fn stand_for(&mut self, file: LevelFile) {
        (self.based_on, self.noticed) = (text_of(&file), None);
        (self.level, self.template, self.saved) = (file.level.clone(), file.bytes.clone(), file);
    }

    fn write(&self, level: &Level, path: &Path) -> Result<LevelFile, Problem> {
        // Reading it back first means that what cannot be opened is never saved.
        let bytes = self.to_bytes(level)?;
        let saved = parse(path, &bytes)?;
        files::write(path, &bytes).map(|()| saved)
    }

    pub fn save_to(&mut self, path: &Path) -> Result<(), Problem> {
        self.write(&self.level, path).map(|saved| self.stand_for(saved))
    }

    /// Writes a copy that carries its mods. The document stays the file that it was.
    pub fn export_to(&self, store: &Store, path: &Path) -> Result<(), Problem> {
        self.write(&store.with_mods(&self.level, self.place())?, path).map(drop)
    }
}
