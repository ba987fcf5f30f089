//! What makes a level a practice board: pieces that wait, and perhaps a shape to build.

use crate::rules::Pos;

/// A level's `[practice]` table. Its ghost is the outline of a shape for the player to build.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Practice {
    /// Rows of one length, top first: a capital letter for each square of the shape, and dots for the rest.
    pub ghost: Vec<String>,
    /// How faint the ghost is, in percent.
    pub fade: u8,
    /// Whether a tetromino that is placed with more keys than it needs comes back for another try.
    pub finesse: bool,
}

impl Practice {
    /// Each square of the ghost, with its letter.
    pub fn squares(&self) -> Vec<(Pos, char)> {
        let rows = self.ghost.iter().rev().enumerate();
        let all = rows
            .flat_map(|(y, row)| row.chars().enumerate().map(move |(x, letter)| (Pos::new(x, y), letter)));
        all.filter(|(_, letter)| *letter != '.').collect()
    }
}
