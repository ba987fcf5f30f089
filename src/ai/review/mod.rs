//! Judges each move of a recorded game against the CPU's best, from what the player could see.
//!
//! [`judge_game`] does the work. `play::Review` runs it as a job, and collects the results.

mod comparison;
mod mistake;
mod reviewer;
mod standing;
#[cfg(any(test, feature = "bench"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod variation;

use std::collections::BTreeMap;

pub use mistake::Mistake;
pub use reviewer::judge_game;
pub use standing::Measure;
pub use variation::Variation;

use crate::ai::cpu::OpponentView;
use crate::mods::game::GameConfig;
use crate::rules::level::Level;
use crate::rules::{Move, State};

/// One side of one round, as the review needs to know it.
pub struct PlayedGame {
    pub config: GameConfig,
    /// All of its moves, also those that the player did not choose.
    pub moves: Vec<Move>,
    pub is_won: bool,
    /// In versus, what the player could see of the match when each piece came, by the number of moves before it.
    pub match_views: BTreeMap<usize, MatchView>,
}

/// What a player could see of a match, beside their own board.
#[derive(Clone)]
pub struct MatchView {
    pub rival: OpponentView,
    /// The points that sent one piece of garbage at that time.
    pub target: i64,
}

/// A move of the player's, with the review's opinion of it.
#[derive(Serialize, Deserialize)]
pub struct JudgedMove {
    /// Its number among the moves that the player chose, from 1.
    pub number: usize,
    pub before: State,
    pub played: Move,
    /// How well the board stands after it, by the review's [`Measure`].
    pub standing: i32,
    /// `None` if no move was clearly better.
    pub blame: Option<Blame>,
}

impl JudgedMove {
    /// The move that should have been played, which is the played one unless that is blamed.
    pub fn best(&self) -> Move {
        self.blame.as_ref().map_or(self.played, |blame| blame.best)
    }
}

/// Why a move was a mistake, and what would have been better.
#[derive(Serialize, Deserialize)]
pub struct Blame {
    pub best: Move,
    /// How much worse the played move was, in thousandths of a link.
    pub loss: i32,
    pub mistake: Mistake,
    /// Where the played move led, and where the best one would have.
    pub variations: [Variation; 2],
    /// The position as a puzzle that the best move solves, with its solution.
    pub puzzle: Option<Level>,
}

/// Whether the player chose a move. Garbage, timers and the end of a game only happen to a player.
pub fn is_chosen(played: Move) -> bool {
    played.frame().is_some() && !matches!(played, Move::End(..) | Move::Timer(_) | Move::Opponent(_))
}
