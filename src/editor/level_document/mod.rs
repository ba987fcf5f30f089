//! A level that is being edited, with its undo history and its file.

mod history;
mod source;

use std::path::Path;
use std::sync::Arc;

use self::history::History;
use self::source::Source;
use super::installed::check_not_installed;
use crate::rules::labels::parse_moves;
use crate::rules::level::{Level, Rows};
use crate::rules::parts::Parts;
use crate::rules::{Grid, ModContent, Move, Overrides, Settings};
use crate::store::{LevelDraft, LevelFile, Place, Store};
use crate::text::Problem;

/// A level that is being edited. The functions of [`super::edits`] change it.
pub struct LevelDocument {
    history: History,
    source: Source,
    /// The settings that the level's mods make. Whoever loads the mods keeps this up to date.
    pub mod_settings: Overrides,
    /// The cells, pieces, goals and actions that the level's mods declare, kept up to date in the same way.
    pub mod_parts: Vec<Parts>,
}

/// What has come of a change that another program made to a document's file.
#[derive(Debug, PartialEq)]
pub enum OutsideChange {
    /// The document now holds what the file holds.
    Loaded,
    /// The document has unsaved edits too, so the user has to choose.
    Conflict,
    Unreadable(Problem),
}

/// A new puzzle, which can be play-tested as soon as it has a few cells.
pub fn starter_level() -> Level {
    let mut level = Level::blank(t!("Untitled"));
    let (goal, step) = level.rules.facts().starter.clone();
    level.goals.push(goal);
    level.boards[0].queue.push(step);
    level
}

impl LevelDocument {
    /// A new puzzle that has no file yet.
    pub fn blank() -> Self {
        Self::new(LevelFile::unsaved(starter_level()))
    }

    /// Opens a level. One that is bundled, pasted or imported opens as a copy that has no file yet.
    pub fn open(file: LevelFile) -> Self {
        match (&file.place, &file.bytes) {
            (Place::File(_), Some(_)) => Self::new(file.as_written()),
            _ => Self::new(LevelFile { place: Place::Nowhere, ..file }),
        }
    }

    /// Brings back the work that a crash has left. A save asks first if the file has changed since then.
    pub fn restore(draft: &LevelDraft) -> Result<Self, Problem> {
        let (source, work) = Source::restore(draft, starter_level())?;
        Ok(Self::with_source(Arc::new(work), source))
    }

    fn new(saved: LevelFile) -> Self {
        Self::with_source(saved.level.clone(), Source::new(saved))
    }

    fn with_source(level: Arc<Level>, source: Source) -> Self {
        Self { history: History::new(level), source, mod_settings: Overrides::new(), mod_parts: Vec::new() }
    }

    /// Turns a level of an installed pack into a copy that carries its mods, since an update would replace its file.
    pub fn copy_if_installed(self, store: &Store) -> Self {
        if !self.source.path().is_some_and(|path| store.is_installed(path)) {
            return self;
        }
        let carrying_mods = |level: &Arc<Level>| match store.with_mods(level, self.place()) {
            Ok(level) => Arc::new(level),
            Err(_) => level.clone(),
        };
        let level = carrying_mods(self.level());
        let saved_level = carrying_mods(&self.source.saved.level);
        let saved = LevelFile { place: Place::Nowhere, level: saved_level, ..self.source.saved };
        Self::with_source(level, Source::new(saved))
    }

    /// The level with all of its edits.
    pub fn level(&self) -> &Arc<Level> {
        self.history.current()
    }

    /// The level as it was last read or saved.
    pub fn saved_level(&self) -> &Level {
        &self.source.saved.level
    }

    pub fn place(&self) -> &Place {
        &self.source.saved.place
    }

    /// The warnings about the file as it was last read or saved.
    pub fn warnings(&self) -> &[Problem] {
        &self.source.saved.warnings
    }

    pub fn is_dirty(&self) -> bool {
        *self.level() != self.source.saved.level
    }

    /// The level, if it has edits that are not saved.
    pub fn unsaved(&self) -> Option<&Arc<Level>> {
        self.is_dirty().then_some(self.level())
    }

    /// Whether it is a new level to which nothing has been done.
    pub fn is_untouched(&self) -> bool {
        self.source.saved.bytes.is_none() && !self.is_dirty() && **self.level() == starter_level()
    }

    /// A board's settings, with those that the mods make.
    pub fn settings(&self, board: usize) -> Settings {
        self.level().settings_of(board, &self.mod_settings)
    }

    /// The cells, pieces, goals and actions that a board can have.
    pub fn content(&self, board: usize) -> ModContent {
        ModContent::new(self.level().rules_of(board), &self.level().legend, &self.mod_parts)
    }

    /// A board's cells. The grid is larger than the board if they do not fit, as when a mod that sets the size is
    /// missing.
    pub fn grid(&self, board: usize) -> Grid {
        let settings = self.settings(board);
        let rows = self.level().boards[board].cells.occupied();
        let width = settings.width.max(rows.first().map_or(0, Vec::len));
        Grid::from_rows(width, settings.rows().max(rows.len()), rows)
    }

    /// The number of rows from a board's floor to its highest cell.
    pub fn stack_height(&self, board: usize) -> usize {
        self.level().boards[board].cells.occupied().len()
    }

    /// Makes a change that can be undone. Boards whose size it changes are cut or padded to fit.
    pub fn edit(&mut self, change: impl FnOnce(&mut Level)) {
        self.edit_with_mods(self.mod_settings.clone(), change);
    }

    /// Like [`Self::edit`], for a change after which the level's mods make `mod_settings`.
    pub fn edit_with_mods(&mut self, mod_settings: Overrides, change: impl FnOnce(&mut Level)) {
        let mut edited = Level::clone(self.level());
        change(&mut edited);
        edited.extend_legend(&self.content(0));
        self.fit_resized_boards(&mut edited, &mod_settings);
        self.mod_settings = mod_settings;
        // An edit that is taken back by hand, or a solution that is recorded once more, leaves nothing to save.
        if Meaning::of(&edited, &self.mod_settings) == Meaning::of(self.saved_level(), &self.mod_settings) {
            edited = self.saved_level().clone();
        }
        if edited != **self.level() {
            self.history.push(Arc::new(edited));
        }
    }

    /// Makes a change that is one step of the history by itself, even during a drag.
    pub fn edit_as_one_step(&mut self, change: impl FnOnce(&mut Level)) {
        self.end_gesture();
        self.edit(change);
        self.end_gesture();
    }

    /// Cuts or pads each board of `edited` that has a new size and is otherwise unchanged.
    fn fit_resized_boards(&self, edited: &mut Level, mod_settings: &Overrides) {
        // Dragging a size down and up again should lose nothing, so the cut is made from where the drag began.
        let originals = &self.history.before_gesture().boards;
        let count = edited.boards.len().min(originals.len()).min(self.level().boards.len());
        for (index, original) in originals.iter().enumerate().take(count) {
            let old = self.settings(index);
            let new = edited.settings_of(index, mod_settings);
            let current = &self.level().boards[index];
            let board = &mut edited.boards[index];
            let is_resized = old.width != new.width || old.rows() != new.rows();
            if is_resized && board.cells == current.cells && board.queue == current.queue {
                board.cells = Rows(Grid::from_rows(new.width, new.rows(), &original.cells.0).to_rows());
                board.queue.clone_from(&original.queue);
                board.fit_drops(new.width);
            }
        }
    }

    /// Makes the next edit a new step of the history. Until this is called, edits are undone together.
    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.history.undo();
    }

    pub fn redo(&mut self) {
        self.history.redo();
    }

    /// All that [`Self::restore`] needs.
    pub fn to_draft(&self) -> Result<LevelDraft, Problem> {
        self.source.draft_of(self.level(), &self.mod_settings)
    }

    /// Whether a save would replace text that the user has not seen here.
    pub fn has_changed_on_disk(&self) -> bool {
        self.source.has_changed_on_disk()
    }

    /// Loads what another program has written to the file, unless that would lose edits. Each change is reported once.
    pub fn follow_file(&mut self) -> Option<OutsideChange> {
        Some(match self.source.take_outside_change()? {
            Err(problem) => OutsideChange::Unreadable(problem),
            Ok(file) if self.is_dirty() && file.level != *self.level() => OutsideChange::Conflict,
            Ok(file) => {
                self.adopt(file);
                OutsideChange::Loaded
            }
        })
    }

    /// Replaces the level with what the file holds now. Like any edit, that can be undone.
    pub fn load(&mut self) -> Result<(), Problem> {
        if let Some(file) = self.source.read_again() {
            self.adopt(file?);
        }
        Ok(())
    }

    fn adopt(&mut self, file: LevelFile) {
        self.end_gesture();
        self.history.push(file.level.clone());
        self.end_gesture();
        self.source = Source::new(file);
    }

    /// Saves the level. From then on, `path` is its file.
    pub fn save_to(&mut self, store: &Store, path: &Path) -> Result<(), Problem> {
        check_not_installed(store, path)?;
        let saved = self.source.write(self.level(), &self.mod_settings, path)?;
        self.history.replace_current(saved.level.clone());
        self.source = Source::new(saved);
        Ok(())
    }

    /// Writes a copy that carries its mods. The document keeps its own file.
    pub fn export_to(&self, store: &Store, path: &Path) -> Result<(), Problem> {
        check_not_installed(store, path)?;
        let level = store.with_mods(self.level(), self.place())?;
        self.source.write(&level, &self.mod_settings, path)?;
        Ok(())
    }
}

/// A level without what differs only in how it is written.
#[derive(PartialEq)]
struct Meaning {
    /// The level without its settings, its solutions and the unused part of its legend.
    rest: Level,
    /// Each board's settings, wherever they come from.
    settings: Vec<Settings>,
    /// Each board's solution as moves, or as text if it cannot be read.
    solutions: Vec<Result<Vec<Move>, String>>,
}

impl Meaning {
    fn of(level: &Level, mod_settings: &Overrides) -> Self {
        let mut rest = Level { mode: Some(level.mode()), settings: Overrides::new(), ..level.clone() };
        rest.legend.retain(|cell, _| level.boards.iter().any(|board| board.mod_cells().contains(cell)));
        let mut settings = Vec::new();
        let mut solutions = Vec::new();
        for (index, board) in rest.boards.iter_mut().enumerate() {
            let board_settings = level.settings_of(index, mod_settings);
            let solution = std::mem::take(&mut board.solution);
            solutions.push(parse_moves(&solution, board_settings.width).map_err(|_| solution));
            settings.push(board_settings);
            board.rules = None;
            board.settings = Overrides::new();
        }
        Self { rest, settings, solutions }
    }
}
