//! What the generator is asked for.

use crate::mods::game::GameConfig;

/// The most pieces that a generated puzzle can have.
pub const MAX_PIECES: usize = 10;

/// The kind of puzzle to make.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The game that gives the rules, goals and mods. What is on its board and in its queue plays no part.
    pub config: GameConfig,
    /// Whether to leave out the mods' cells and pieces.
    pub is_plain: bool,
    pub pieces: usize,
    /// The most colors to use.
    pub colors: usize,
    /// How many cells of garbage the board has. `None` leaves it to chance.
    pub garbage: Option<usize>,
    /// The height of the tallest column. `None` leaves it to chance.
    pub height: Option<usize>,
    /// The same seed gives the same puzzles, on any number of threads.
    pub seed: String,
}

impl Request {
    /// Asks for puzzles of two pieces and up to four colors, under a game's rules, goals and mods.
    pub fn new(config: GameConfig) -> Self {
        Self {
            config,
            is_plain: false,
            pieces: 2,
            colors: 4,
            garbage: None,
            height: None,
            seed: String::new(),
        }
    }
}
