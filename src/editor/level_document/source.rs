//! The file that a level is edited from and saved to.

use std::path::Path;
use std::sync::Arc;

use crate::formats::level;
use crate::rules::Overrides;
use crate::rules::level::Level;
use crate::store::{LevelDraft, LevelFile, Place, files};
use crate::text::Problem;

/// What the editor knows of a level's file. A new level has one too, whose place is nowhere.
pub struct Source {
    /// The level as it was last read or saved.
    pub saved: LevelFile,
    /// The TOML whose comments and layout a save keeps.
    template: Option<Arc<[u8]>>,
    /// The text of the file that the user has seen in the editor, which a save may therefore replace.
    seen_text: Option<String>,
    /// A later text of the file, of which the user has already been told.
    reported_text: Option<String>,
}

impl Source {
    pub fn new(saved: LevelFile) -> Self {
        let has_file = saved.place.path().is_some();
        let seen_text = saved.bytes.as_deref().filter(|_| has_file).map(to_text);
        Self { template: saved.bytes.clone(), seen_text, reported_text: None, saved }
    }

    /// The source of the work in `draft`, and that work. If the file is gone, `blank` stands in for its level.
    pub fn restore(draft: &LevelDraft, blank: Level) -> Result<(Self, Level), Problem> {
        let (name, place) = match &draft.path {
            Some(path) => (path.display().to_string(), Place::File(files::absolute(path))),
            None => (t!("Untitled").to_owned(), Place::Nowhere),
        };
        // No size limit applies here: work that has grown too large to save must come back, to be cut down.
        let (work, _) = level::read(&name, &to_text(draft.level.as_bytes()))?;
        let on_disk = place.path().and_then(|path| read(path).ok());
        let mut source = Self::new(on_disk.unwrap_or(LevelFile { place, ..LevelFile::unsaved(blank) }));
        if level::decode(&name, draft.level.as_bytes()).is_ok() {
            source.template = Some(draft.level.as_bytes().into());
        }
        source.seen_text.clone_from(&draft.based_on);
        if draft.based_on.is_none() {
            // Nothing says that the file has changed, so the user is asked only when they save.
            source.reported_text = source.text_on_disk();
        }
        Ok((source, work))
    }

    /// All that [`Self::restore`] needs to bring back `level`.
    pub fn draft_of(&self, level: &Level, mod_settings: &Overrides) -> Result<LevelDraft, Problem> {
        let text = to_text(&self.to_bytes(level, mod_settings)?);
        Ok(LevelDraft::new(self.path(), text, self.seen_text.clone()))
    }

    pub fn path(&self) -> Option<&Path> {
        self.saved.place.path()
    }

    /// Whether a save would replace text that the user has not seen in the editor.
    pub fn has_changed_on_disk(&self) -> bool {
        let on_disk = self.text_on_disk();
        on_disk.is_some() && on_disk != self.seen_text
    }

    /// Reads the file, if it has changed in a way that this has not returned before.
    pub fn take_outside_change(&mut self) -> Option<Result<LevelFile, Problem>> {
        let on_disk = self.text_on_disk();
        if on_disk.is_none() || on_disk == self.seen_text || on_disk == self.reported_text {
            return None;
        }
        self.reported_text = on_disk;
        self.read_again()
    }

    /// Reads the file as it is now. `None` if the level has no file.
    pub fn read_again(&self) -> Option<Result<LevelFile, Problem>> {
        self.path().map(read)
    }

    /// Writes `level` to `path`, with this file's comments and layout. Returns it as it will be read.
    pub fn write(&self, level: &Level, mod_settings: &Overrides, path: &Path) -> Result<LevelFile, Problem> {
        let bytes = self.to_bytes(level, mod_settings)?;
        // Parsing first makes sure that the file can be opened again.
        let written = parse(path, &bytes)?;
        files::write_level(path, &bytes)?;
        Ok(written)
    }

    fn to_bytes(&self, level: &Level, mod_settings: &Overrides) -> Result<Vec<u8>, Problem> {
        match &self.template {
            Some(template) => level::rewrite(template, level, mod_settings),
            None => Ok(level::write(level, mod_settings).into_bytes()),
        }
    }

    fn text_on_disk(&self) -> Option<String> {
        let bytes = files::read_level(self.path()?).ok()?;
        Some(to_text(&bytes))
    }
}

/// Decodes any bytes, with the same line endings on every system.
fn to_text(bytes: &[u8]) -> String {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n")
}

fn parse(path: &Path, bytes: &[u8]) -> Result<LevelFile, Problem> {
    LevelFile::parse(&path.display().to_string(), Place::File(files::absolute(path)), bytes)
}

fn read(path: &Path) -> Result<LevelFile, Problem> {
    parse(path, &files::read_level(path)?)
}
