//! The puzzles whose answers the player has been shown.
//!
//! A puzzle is known here by a board's cells and pieces and by its goals. So an answer that is read in one copy
//! of it, such as a replay or a share link, also counts for the level itself.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Content, Store, StoredFile, Unreadable, versioned};
use crate::rules::level::{Board, Level};
use crate::text::Problem;

const FORMAT: u32 = 1;

/// What `seen-answers.toml` holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct BoardIds {
    #[serde(default)]
    boards: BTreeSet<String>,
}

impl Content for BoardIds {
    fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Unreadable> {
        versioned::from_toml(file, bytes, FORMAT)
    }

    fn to_bytes(&self, file: &str, _: &[u8]) -> Result<Vec<u8>, Problem> {
        versioned::to_toml(file, self, FORMAT)
    }

    fn merge(_: &Self, ours: &Self, theirs: &Self) -> Self {
        Self { boards: &ours.boards | &theirs.boards }
    }
}

/// An id for each board of the level, which leaves out the rule set, the settings and the mods.
fn board_ids(level: &Level) -> impl Iterator<Item = String> {
    level.boards.iter().map(|board| {
        let bare_board = Board { cells: board.cells.clone(), queue: board.queue.clone(), ..Board::default() };
        Level { goals: level.goals.clone(), boards: vec![bare_board], ..Level::blank("") }.puzzle_id()
    })
}

/// The set of puzzles whose answers have been seen. What the disk refuses stays in memory for another try.
pub struct SeenAnswers {
    document: StoredFile<BoardIds>,
}

impl SeenAnswers {
    pub fn new(store: &Store) -> Self {
        Self { document: StoredFile::new(store.home.join("seen-answers.toml")) }
    }

    pub fn add(&mut self, level: &Level) -> Result<(), Problem> {
        self.document.boards.extend(board_ids(level));
        self.document.save()
    }

    /// Whether the answer to any board of the level has been seen, in any running copy.
    pub fn contains(&self, level: &Level) -> bool {
        let mut current = self.document.clone();
        // If the file cannot be read, the player gets the benefit of the doubt.
        drop(current.load());
        board_ids(level).any(|id| current.boards.contains(&id))
    }

    /// Merges in the same file from another data folder, as [`StoredFile::import`] does.
    pub(super) fn import(&mut self, file: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.document.import(file, bytes)
    }

    /// Saves what an earlier try could not.
    pub fn retry(&mut self) -> Result<(), Problem> {
        self.document.save()
    }
}
