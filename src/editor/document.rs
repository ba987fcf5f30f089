//! A level being edited: its history, and the file that it stands for.

use std::path::Path;
use std::sync::Arc;

use crate::format::level::{self, Level, Rows};
use crate::problem::Problem;
use crate::rules::parts::Parts;
use crate::rules::{Grid, ModContent, Overrides, Settings};
use crate::store::{Draft, Input, LevelFile, Place, Store, files};

pub struct Document {
    level: Arc<Level>,
    undo: Vec<Arc<Level>>,
    redo: Vec<Arc<Level>>,
    /// Whether the next edit is part of the last one: the same drag, or typing in the same field.
    in_gesture: bool,
    /// What would be left if the edits were thrown away.
    saved: LevelFile,
    /// The TOML whose comments and layout a save keeps.
    template: Option<Arc<[u8]>>,
    /// The settings of the level's mods, which whoever has loaded them keeps up to date.
    pub from_mods: Overrides,
    /// Likewise what they declare.
    pub parts: Vec<Parts>,
}

/// A puzzle that can be play-tested as soon as it has a few cells.
fn starter() -> Level {
    let mut level = Level::blank(t!("Untitled"));
    let (goal, step) = level.rules.facts().starter.clone();
    level.goals.push(goal);
    level.boards[0].queue.push(step);
    level
}

impl Document {
    pub fn blank() -> Self {
        Self::over(LevelFile::unsaved(starter()), None)
    }

    /// A bundled level opens as a copy, and imported boards as work that is not yet saved.
    pub fn open(file: LevelFile) -> Self {
        match (&file.place, &file.bytes) {
            (Place::File(_), Some(_)) => Self::over(file, None),
            (Place::Bundled(_), _) => Self::over(LevelFile { place: Place::Nowhere, ..file }, None),
            _ => Self::over(
                LevelFile { warnings: file.warnings.clone(), ..LevelFile::unsaved(starter()) },
                Some(file),
            ),
        }
    }

    pub fn restore(draft: &Draft) -> Result<Self, Problem> {
        let name = draft.path.as_ref().map_or(t!("Untitled").into(), |path| path.display().to_string());
        let work = LevelFile::parse(&name, Place::Nowhere, draft.level.as_bytes())?;
        let on_disk =
            draft.path.as_ref().and_then(|path| Input::read(path).and_then(|input| input.level()).ok());
        Ok(Self::over(on_disk.unwrap_or_else(|| LevelFile::unsaved(starter())), Some(work)))
    }

    fn over(saved: LevelFile, work: Option<LevelFile>) -> Self {
        let LevelFile { level, bytes: template, .. } = work.unwrap_or_else(|| saved.clone());
        Self {
            level,
            undo: Vec::new(),
            redo: Vec::new(),
            in_gesture: false,
            saved,
            template,
            from_mods: Overrides::new(),
            parts: Vec::new(),
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn place(&self) -> &Place {
        &self.saved.place
    }

    /// About the file as it was last read or saved.
    pub fn warnings(&self) -> &[Problem] {
        &self.saved.warnings
    }

    pub fn is_dirty(&self) -> bool {
        self.level != self.saved.level
    }

    /// Whether it is a new level to which nothing has been done.
    pub fn is_untouched(&self) -> bool {
        self.saved.bytes.is_none() && !self.is_dirty()
    }

    pub fn settings(&self, board: usize) -> Settings {
        self.level.settings_of(board, &self.from_mods)
    }

    pub fn content(&self, board: usize) -> ModContent {
        ModContent::new(self.level.rules_of(board), &self.level.legend, &self.parts)
    }

    /// A board's cells. If there are more than fit, as when the mod that sets the size is
    /// missing, the grid grows to hold them.
    pub fn grid(&self, board: usize) -> Grid {
        let (settings, rows) = (self.settings(board), self.level.boards[board].cells.occupied());
        let width = settings.width.max(rows.first().map_or(0, Vec::len));
        Grid::from_rows(width, settings.rows().max(rows.len()), rows)
    }

    /// Makes one undoable change. Boards whose size it changes are cut or padded to fit.
    pub fn edit(&mut self, change: impl FnOnce(&mut Level)) {
        self.edit_with_mods(self.from_mods.clone(), change);
    }

    /// Like [`Self::edit`], for a change that gives the level mods with these settings.
    pub fn edit_with_mods(&mut self, from_mods: Overrides, change: impl FnOnce(&mut Level)) {
        let mut next = Level::clone(&self.level);
        change(&mut next);
        next.extend_legend(&self.content(0));
        self.refit(&mut next, &from_mods);
        self.from_mods = from_mods;
        if next == *self.level {
            return;
        }
        let before = std::mem::replace(&mut self.level, Arc::new(next));
        if !std::mem::replace(&mut self.in_gesture, true) {
            self.undo.push(before);
        }
        self.redo.clear();
    }

    fn refit(&self, next: &mut Level, from_mods: &Overrides) {
        // Dragging a size down and up again should lose nothing, so cut from where the drag began.
        let source = self.undo.last().filter(|_| self.in_gesture).unwrap_or(&self.level);
        for (index, (now, then)) in
            self.level.boards.iter().zip(&source.boards).enumerate().take(next.boards.len())
        {
            let (old, new) = (self.settings(index), next.settings_of(index, from_mods));
            let board = &mut next.boards[index];
            if (old.width, old.rows()) == (new.width, new.rows())
                || (&board.cells, &board.queue) != (&now.cells, &now.queue)
            {
                continue;
            }
            board.cells = Rows(Grid::from_rows(new.width, new.rows(), &then.cells.0).to_rows());
            board.queue.clone_from(&then.queue);
            board.fit_drops(new.width);
        }
    }

    /// The next edit will be a step of its own in the history.
    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.in_gesture = false;
        self.redo.extend(self.undo.pop().map(|level| std::mem::replace(&mut self.level, level)));
    }

    pub fn redo(&mut self) {
        self.in_gesture = false;
        self.undo.extend(self.redo.pop().map(|level| std::mem::replace(&mut self.level, level)));
    }

    fn to_bytes(&self, level: &Level) -> Result<Vec<u8>, Problem> {
        match &self.template {
            Some(template) => level::rewrite(template, level, &self.from_mods),
            None => Ok(level::write(level, &self.from_mods).into_bytes()),
        }
    }

    pub fn draft(&self) -> Result<Draft, Problem> {
        let bytes = self.to_bytes(&self.level)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        Ok(Draft::new(self.place().path(), text))
    }

    /// Whether something else has written to the file since it was read or saved.
    pub fn has_changed_on_disk(&self) -> bool {
        let on_disk = self.place().path().and_then(|path| files::read(path).ok());
        on_disk.is_some_and(|bytes| Some(&bytes[..]) != self.saved.bytes.as_deref())
    }

    fn write(&self, level: &Level, path: &Path) -> Result<LevelFile, Problem> {
        // Reading it back first means that what cannot be opened is never saved.
        let bytes = self.to_bytes(level)?;
        let saved =
            LevelFile::parse(&path.display().to_string(), Place::File(files::absolute(path)), &bytes)?;
        files::write(path, &bytes).map(|()| saved)
    }

    pub fn save_to(&mut self, path: &Path) -> Result<(), Problem> {
        let saved = self.write(&self.level, path)?;
        (self.level, self.template, self.saved) = (saved.level.clone(), saved.bytes.clone(), saved);
        Ok(())
    }

    /// Writes a copy that carries its mods. The document stays the file that it was.
    pub fn export_to(&self, store: &Store, path: &Path) -> Result<(), Problem> {
        self.write(&store.with_mods(&self.level, self.place())?, path).map(drop)
    }
}
