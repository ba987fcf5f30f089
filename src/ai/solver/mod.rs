//! Counts the lines of play that win.
//!
//! A [`Model`] says what a game's tree is, and a [`Search`] walks it on any number of threads. `choose.rs`
//! picks the quickest model that is exact for a puzzle:
//!
//! | Model | Plays |
//! |---|---|
//! | `bits` | Pairs with no mods, on SIMD bitboards |
//! | `stack` | Tetrominoes with no mods, on a word for each column |
//! | `plain` | Any other puzzle with no mods, by the game's own transition |
//! | `modded` | Any puzzle in which mods have a say, by the game's own turn |

mod bits;
mod cache;
mod choose;
pub(super) mod difficulty;
mod findings;
mod hint;
pub(super) mod job;
mod key;
mod modded;
mod model;
mod nearest;
mod plain;
mod probe;
mod renumber;
mod scores;
mod scout;
mod search;
mod shortest;
mod spare;
mod stack;
mod tally;
#[cfg(test)]
mod tests;
mod twins;
mod unique;
mod walk;

#[cfg(feature = "bench")]
pub use bits::resolver;
pub use choose::check_searchable;
pub use difficulty::{COUNT_FOR_DIFFICULTY, Difficulty};
pub use hint::{Advice, Hint, find_advice};
pub use job::Solver;
use model::{Model, Outcome};
pub use nearest::{FindNearest, Nearest};
pub use scores::find_scores;
use search::Search;
pub use shortest::{FindShortest, Shortest};
pub use spare::FindSpareCells;
pub use tally::{Limits, Tally, Verdict};
pub use unique::{Edit, Fix, find_fixes};

use crate::rules::Move;

/// A list of moves, first move first.
pub type Line = Vec<Move>;

/// How many of a line's moves are steps, which is all but its picks and timers.
fn steps_in(line: &[Move]) -> usize {
    line.iter().filter(|played| !matches!(played, Move::Pick { .. } | Move::Timer(_))).count()
}
