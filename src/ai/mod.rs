//! All that looks ahead in a game: the solver, the CPU player, the puzzle generator and the review.

pub mod beam;
mod bitboard;
pub mod cpu;
pub mod generator;
pub mod impact;
mod portable_hash;
pub mod review;
pub mod solver;
#[cfg(test)]
mod tests;
mod trials;

pub use trials::Trials;
