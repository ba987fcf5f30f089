//! A level being edited, and its history.

mod file;

use std::sync::Arc;

pub use self::file::Outside;
use crate::rules::labels::parse_moves;
use crate::rules::level::{Level, Rows};
use crate::rules::parts::Parts;
use crate::rules::{Grid, ModContent, Overrides, Settings};
use crate::store::{LevelFile, Place};
use crate::text::Problem;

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
    /// The text of its file that the user has seen here, and that a save may therefore replace.
    based_on: Option<String>,
    /// Another text of its file, which the user has been told of.
    noticed: Option<String>,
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
        Self::over(LevelFile::unsaved(starter()))
    }

    /// A bundled level, a link or imported boards open as a copy, which has nothing to lose until it is edited.
    pub fn open(file: LevelFile) -> Self {
        match (&file.place, &file.bytes) {
            (Place::File(_), Some(_)) => Self::over(file.as_written()),
            _ => Self::over(LevelFile { place: Place::Nowhere, ..file }),
        }
    }

    fn over(saved: LevelFile) -> Self {
        Self {
            level: saved.level.clone(),
            undo: Vec::new(),
            redo: Vec::new(),
            in_gesture: false,
            template: saved.bytes.clone(),
            based_on: file::text_of(&saved),
            noticed: None,
            saved,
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

    /// What would be left if the edits were thrown away.
    pub fn saved_level(&self) -> &Level {
        &self.saved.level
    }

    pub fn is_dirty(&self) -> bool {
        self.level != self.saved.level
    }

    /// The level, if it has edits that are not saved.
    pub fn unsaved(&self) -> Option<&Arc<Level>> {
        self.is_dirty().then_some(&self.level)
    }

    /// Whether it is a new level to which nothing has been done.
    pub fn is_untouched(&self) -> bool {
        self.saved.bytes.is_none() && !self.is_dirty() && *self.level == starter()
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
        if self.bare(&next) == self.bare(&self.saved.level) {
            next = Level::clone(&self.saved.level);
        }
        if next == *self.level {
            return;
        }
        let before = std::mem::replace(&mut self.level, Arc::new(next));
        if !std::mem::replace(&mut self.in_gesture, true) {
            self.undo.push(before);
        }
        self.redo.clear();
    }

    /// The level without what differs only in how it is written. So an edit that is taken back by
    /// hand, or a solution that is recorded once more, leaves nothing to save.
    fn bare(&self, level: &Level) -> impl PartialEq + use<> {
        let mut bare = Level { mode: Some(level.mode()), settings: Overrides::new(), ..level.clone() };
        bare.legend.retain(|cell, _| level.boards.iter().any(|board| board.mod_cells().contains(cell)));
        let boards = bare.boards.iter_mut().enumerate().map(|(index, board)| {
            let (settings, solution) =
                (level.settings_of(index, &self.from_mods), std::mem::take(&mut board.solution));
            (board.rules, board.settings) = (None, Overrides::new());
            (settings, parse_moves(&solution, settings.width).map_err(|_| solution))
        });
        (boards.collect::<Vec<_>>(), bare)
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
}
