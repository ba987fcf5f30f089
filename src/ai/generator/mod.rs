//! Makes new puzzles. Each has one solution, which uses every piece and action.
//!
//! A [`Request`] says what is wanted, and a [`Generator`] answers it in the background with numbered
//! `attempts`. Where the plain rules for blobs hold, an attempt draws a `plan` of a chain and builds it
//! `backward`. Everywhere else it makes a `climb`: it changes a sketch and plays it under the mods, again and
//! again.
//!
//! The daily puzzles come from `plan` and `backward`, and must never change. So those two must go on drawing
//! the same random numbers for the goals of `daily`. Any other seed is free to give other puzzles.

mod attempts;
mod backward;
mod blob_sketch;
mod block_sketch;
mod brief;
mod canonical;
mod climb;
mod daily;
mod dice;
mod draft;
mod effect;
mod job;
mod judge;
mod plan;
mod request;
mod themed;
mod usage;

pub use brief::Brief;
#[cfg(test)]
pub(super) use canonical::canonical_key;
pub use daily::{MakeDaily, daily};
pub use job::Generator;
pub use request::{MAX_PIECES, Request};
pub use themed::{THEME_MODS, Theme, ThemedPuzzle, make_themed, missed_chain};
