//! The computer player. Its answer depends on what it has seen and on its style, never on a clock.
//!
//! [`Cpu::think`] takes an [`Observation`] and ranks the legal moves by one of three beam searches:
//!
//! - `pairs`, on bitboards, for `classic` and `tsu`;
//! - `blocks`, on bitboards, for `tetromino`;
//! - `lookahead`, by the real turn, for a game that fits neither.
//!
//! The bitboards know no mods. So the next moves, and the chains that the CPU means to fire, are also played
//! in a `sandbox` under the real rules and mods, which has the last word on what they do. Once a mod has left
//! another board there than the bitboards foresaw, they only `guide` the search by the real turn. They also
//! guide the choice of a mod's `actions`.

mod actions;
mod adviser;
mod appraisal;
mod blocks;
mod guide;
mod lookahead;
mod observation;
mod pairs;
mod rating;
mod sandbox;
mod style;
#[cfg(test)]
mod tests;

pub use adviser::Adviser;
pub use observation::{Observation, OpponentView};
pub(super) use rating::{RatedMove, is_lost};
pub use sandbox::GameMods;
pub use style::{Opponent, Pace, Style};

use self::sandbox::Sandbox;
use crate::mods::lua::Fault;
use crate::rules::{Move, RuleSet};

/// A slip plays one of this many moves after the best.
const MAX_SLIP_RANK: u64 = 4;

/// The computer player of one board. Keep it for a whole game, since it remembers its plan and what it has
/// learned of the mods.
pub struct Cpu {
    style: &'static Style,
    pairs: pairs::Memory,
    blocks: blocks::Memory,
    has_wrong_model: bool,
    first_fault: Option<Fault>,
}

impl Cpu {
    pub fn new(style: &'static Style) -> Self {
        Self {
            style,
            pairs: pairs::Memory::default(),
            blocks: blocks::Memory::default(),
            has_wrong_model: false,
            first_fault: None,
        }
    }

    /// Whether a mod has moved or changed cells in a way that the bitboards do not foresee. The CPU searches by
    /// the real turn from then on.
    pub fn has_wrong_model(&self) -> bool {
        self.has_wrong_model
    }

    /// Takes the first error that a mod has raised in a legal move that the CPU has tried. The CPU avoids such
    /// a move, so the game itself may never meet the error.
    pub fn take_fault(&mut self) -> Option<Fault> {
        self.first_fault.take()
    }

    /// Returns every legal move, best first. `mods` is `None` in a game with no mods.
    pub fn think(&mut self, observation: &Observation, mods: Option<GameMods<'_>>) -> Vec<Move> {
        let ranked = self.rank(observation, self.style, Sandbox::new(observation, mods, None));
        let mut moves: Vec<Move> = ranked.into_iter().map(|rated| rated.played).collect();
        let mut dice = observation.dice.clone();
        let slips = dice.up_to(99) < self.style.slips;
        if slips && !moves.is_empty() {
            let rank = 1 + dice.up_to(MAX_SLIP_RANK - 1) as usize;
            let rank = rank.min(moves.len() - 1);
            moves[..=rank].rotate_right(1);
        }
        moves
    }

    /// Rates the sandbox's first moves, best first.
    fn rank(&mut self, observation: &Observation, style: &Style, mut sandbox: Sandbox<'_>) -> Vec<RatedMove> {
        sandbox.has_wrong_model = self.has_wrong_model();
        let ranked = match self.rank_on_bitboards(observation, style, &mut sandbox) {
            Some(ranked) => ranked,
            None => lookahead::rank(observation, style, &mut sandbox),
        };
        self.has_wrong_model = sandbox.has_wrong_model;
        self.first_fault = self.first_fault.take().or(sandbox.fault);
        ranked
    }

    /// Returns `None` if the game does not fit on bitboards.
    fn rank_on_bitboards(
        &mut self,
        observation: &Observation,
        style: &Style,
        sandbox: &mut Sandbox<'_>,
    ) -> Option<Vec<RatedMove>> {
        if observation.game.offer().is_some() {
            // A card may change all that the CPU has learned of the mods.
            self.pairs = pairs::Memory::default();
            self.blocks = blocks::Memory::default();
            sandbox.has_wrong_model = false;
            return None;
        }
        if !observation.steps.first()?.is_piece() || lookahead::mods_rate_boards(observation, sandbox) {
            return None;
        }
        if sandbox.only_move.is_some_and(Move::is_mod_move) {
            return Some(Vec::new());
        }
        sandbox.try_next_timer();
        match observation.game.settings().rules {
            RuleSet::Classic | RuleSet::Tsu => pairs::rank(observation, style, &mut self.pairs, sandbox),
            RuleSet::Tetromino => blocks::rank(observation, style, &mut self.blocks, sandbox),
        }
    }
}
