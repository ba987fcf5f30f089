//! Questions about a puzzle under its own mods, answered on background threads: its solutions,
//! a hint, edits that make it unique, and new puzzles like it.

mod daily;
mod difficulty;
mod generate;
mod hint;
mod modded;
mod renumber;
mod scores;
mod solver;
#[cfg(test)]
mod tests;
mod themed;
mod trials;
mod unique;

pub use daily::{daily, today};
pub use difficulty::Difficulty;
pub use generate::{Generator, MAX_PIECES, Request};
pub use hint::{Advice, Hint};
pub use scores::find_scores;
pub use solver::{Solver, check_searchable};
pub use themed::{THEME_MODS, Theme, ThemedPuzzle, make_themed, missed_chain};
pub use trials::Trials;
pub use unique::{Edit, Fix, find_fixes};

/// Each thread reserves a stack for Lua.
pub const MAX_THREADS: usize = 64;

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS)
}
