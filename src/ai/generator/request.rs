//! What the generator is asked for.

use crate::mods::game::GameConfig;
use crate::rules::{ActionUses, Aim, ModContent};

/// The most pieces and actions, together, that a generated puzzle can have.
pub const MAX_PIECES: usize = 10;

/// The kind of puzzle to make.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The game that gives the rules, goals and mods. What is on its board and in its queue plays no part.
    pub config: GameConfig,
    /// Whether to leave out the mods' cells and pieces.
    pub is_plain: bool,
    pub pieces: usize,
    /// How often the solution plays each of the mods' actions. With pieces they are steps of the queue, and with
    /// none the player may use them in any order.
    pub actions: ActionUses,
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
            actions: ActionUses::new(),
            colors: 4,
            garbage: None,
            height: None,
            seed: String::new(),
        }
    }

    /// How many moves the solution has.
    pub fn steps(&self) -> usize {
        self.actions.values().fold(self.pieces, |steps, &uses| steps.saturating_add(uses.into()))
    }

    /// Under mods that deal no pieces, turns the pieces into uses of an action, unless actions are asked for. It
    /// takes the first action that has a target, since that leaves the player a choice.
    pub fn replace_pieces(&mut self, content: &ModContent) {
        let action = content.actions.iter().min_by_key(|action| action.aim == Aim::None);
        if let Some(action) = action.filter(|_| content.deals_no_pieces && self.actions.is_empty()) {
            self.actions.insert(action.name, self.pieces.try_into().unwrap_or(u16::MAX));
            self.pieces = 0;
        }
    }
}
