//! The computer player. Its answer depends on what it sees and on its strength, never on a clock.

mod blocks;
mod observation;
mod opponent;
mod pairs;
mod plain;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

pub use observation::{Observation, Rival};
pub use opponent::{Opponent, Pace};

use crate::rules::{Move, RuleSet};

/// How hard it thinks. A search keeps `width` boards at each of `depth` pieces ahead.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
pub struct Strength {
    pub width: usize,
    pub depth: usize,
    /// How many queues it makes up for the pairs that it cannot see.
    pub guesses: usize,
    /// The points of a chain that is worth setting off with no other reason.
    pub enough: i64,
    /// The chance in percent that it takes one of its next best moves.
    pub slips: u64,
    /// Whether it watches the other board and its own tray.
    pub is_watchful: bool,
}

const STRENGTHS: [Strength; 4] = [
    Strength { width: 2, depth: 1, guesses: 0, enough: 40, slips: 25, is_watchful: false },
    Strength { width: 3, depth: 2, guesses: 0, enough: 1000, slips: 6, is_watchful: false },
    Strength { width: 8, depth: 5, guesses: 2, enough: 8000, slips: 2, is_watchful: true },
    Strength { width: 100, depth: 14, guesses: 6, enough: 130_000, slips: 0, is_watchful: true },
];

impl Strength {
    pub const TOP: Self = STRENGTHS[3];

    /// From 1 to 4.
    pub fn of(number: u8) -> Option<Self> {
        STRENGTHS.get(usize::from(number).checked_sub(1)?).copied()
    }
}

/// Every legal move, best first. It plans by the rule set alone, whatever mods are on.
pub fn think(observation: &Observation, strength: &Strength) -> Vec<Move> {
    let quickly = match observation.game.settings().rules {
        _ if !observation.game.is_standard() => None,
        RuleSet::Classic | RuleSet::Tsu => pairs::rank(observation, strength, &pairs::WEIGHTS),
        RuleSet::Tetromino => blocks::rank(observation, strength, &blocks::WEIGHTS),
    };
    let mut moves = quickly.unwrap_or_else(|| plain::rank(observation, strength));
    let mut dice = observation.dice.clone();
    if dice.up_to(99) < strength.slips && !moves.is_empty() {
        let slip = (1 + dice.up_to(3) as usize).min(moves.len() - 1);
        moves[..=slip].rotate_right(1);
    }
    moves
}

/// [`think`] on a thread of its own.
pub struct Thinker(Receiver<Vec<Move>>);

impl Thinker {
    pub fn start(observation: Observation, strength: Strength) -> Self {
        let (sender, answer) = mpsc::channel();
        // If the thread cannot start, its sender is dropped, and the answer is to do nothing.
        drop(
            std::thread::Builder::new()
                .name("cpu".into())
                .spawn(move || sender.send(think(&observation, &strength))),
        );
        Self(answer)
    }

    /// The answer, if it comes within `patience`.
    pub fn poll(&self, patience: Duration) -> Option<Vec<Move>> {
        match self.0.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => None,
            answer => Some(answer.unwrap_or_default()),
        }
    }
}
