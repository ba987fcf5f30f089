//! The computer player. Its answer depends on what it has seen and on its style, never on a clock.
//!
//! It plans far ahead on a fast model of the rules, and plays its next moves and the chains that it
//! means to fire through a [`Stepper`], which has the last word on what they do.

mod blocks;
mod lookahead;
mod observation;
mod pairs;
mod stepper;
mod style;
#[cfg(test)]
mod tests;

pub use observation::{Observation, Rival};
pub use stepper::{ModState, Stepper};
pub use style::{Opponent, Pace, Style};

use self::stepper::Trials;
use crate::rules::{Move, RuleSet};

/// The player of one board for one game.
pub struct Cpu {
    style: &'static Style,
    pairs: pairs::Memory,
    blocks: blocks::Memory,
}

impl Cpu {
    pub fn new(style: &'static Style) -> Self {
        Self { style, pairs: pairs::Memory::default(), blocks: blocks::Memory::default() }
    }

    /// Every legal move, best first. `mods` stands at the observed position, and is `None` in a game with no mods.
    pub fn think(&mut self, observation: &Observation, mods: Option<&mut dyn Stepper>) -> Vec<Move> {
        let mut trials = Trials::new(observation, mods);
        let planned = match observation.game.settings().rules {
            RuleSet::Classic | RuleSet::Tsu => {
                pairs::rank(observation, self.style, &mut self.pairs, &mut trials)
            }
            RuleSet::Tetromino => blocks::rank(observation, self.style, &mut self.blocks, &mut trials),
        };
        let mut moves = planned.unwrap_or_else(|| lookahead::rank(observation, self.style, &mut trials));
        let mut dice = observation.dice.clone();
        if dice.up_to(99) < self.style.slips && !moves.is_empty() {
            let slip = (1 + dice.up_to(3) as usize).min(moves.len() - 1);
            moves[..=slip].rotate_right(1);
        }
        moves
    }
}
