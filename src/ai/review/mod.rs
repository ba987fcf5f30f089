//! Judges each move of a recorded game, from what the player could see.
//!
//! [`judge_game`] goes through the game. `weighing` finds how much worse a move was than another, for good
//! players of every style, and `comparison` names the mistake. `summary` and `pace` sum the judged moves up.
//! `play::Review` runs all that as a job.

mod comparison;
mod course;
mod lesson;
mod mistake;
mod pace;
mod reviewer;
mod standing;
mod summary;
#[cfg(any(test, feature = "bench"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod variation;
mod weighing;

use std::collections::BTreeMap;

pub use mistake::Mistake;
pub use pace::Pace;
pub use reviewer::judge_game;
pub use standing::Measure;
pub use summary::{NoAccuracy, accuracy, advice, key_moments, mistakes};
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
    /// In versus, what the player could see of the match when each piece came, by the number of moves before it.
    pub match_views: BTreeMap<usize, MatchView>,
    /// A move to judge in place of the one that was played after this many moves. No other is judged then.
    pub trial: Option<(usize, Move)>,
}

impl PlayedGame {
    /// The moves, which end with the trial's if there is one.
    fn line(&self) -> Vec<Move> {
        match self.trial {
            Some((turn, tried)) => [&self.moves[..turn], &[tried]].concat(),
            None => self.moves.clone(),
        }
    }
}

/// What a player could see of a match, beside their own board.
#[derive(Clone, Serialize, Deserialize)]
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
    /// In versus, what the player could see of the other board.
    pub view: Option<MatchView>,
    pub played: Move,
    /// The frames since the player's last move. It is 0 in a game with no clock.
    pub frames: u32,
    /// How many of the player's own cells are on the board after it.
    pub cells_left: usize,
    /// How good it was, from 0 to [`Self::FULL_GRADE`]. `None` if the CPU cannot say.
    pub grade: Option<u32>,
    /// How well the board stands after it, by the review's [`Measure`].
    pub standing: i32,
    /// `None` if no move was clearly better.
    pub blame: Option<Blame>,
}

impl JudgedMove {
    /// The grade of a move that no other beats. A move with half of it or less is blamed.
    pub const FULL_GRADE: u32 = 1000;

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

impl Blame {
    /// The loss of a move that ends the game.
    const FATAL: i32 = 20_000;

    /// What to do with the hold, if the better move differs from the `played` one in that.
    pub fn hold_advice(&self, played: Move) -> Option<&'static str> {
        match (played.finesse().hold, self.best.finesse().hold) {
            (false, true) => Some(t!("It was better to hold this piece, and to play the other one.")),
            (true, false) => Some(t!("It was better not to hold, and to play this piece.")),
            _ => None,
        }
    }
}

/// Whether the player chose a move. Garbage, timers and the end of a game only happen to a player.
pub fn is_chosen(played: Move) -> bool {
    played.frame().is_some() && !matches!(played, Move::End(..) | Move::Timer(_) | Move::Opponent(_))
}
