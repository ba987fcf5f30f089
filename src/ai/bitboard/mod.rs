//! Boards as bits, on which the solver and the CPU play chains and line clears quickly.
//!
//! This is the one fast statement of what pops and falls. Property tests hold it to the rules.
//!
//! A column is 16 bits, floor first, so a set of squares fills 128 bits. A board is a few such sets, called
//! *planes*: one for each bit of a cell's number. The same code serves a `u128`, a SIMD vector of one board,
//! a wider vector that holds a plane of each of four boards, and `lanes` of up to 32 boards.
//!
//! Nearly everything here is inlined, so that it is compiled for the instruction set of its caller.

pub mod batch;
pub mod board;
pub mod chain;
pub mod field;
pub mod four;
pub mod groups;
pub mod lane_field;
pub mod lanes;
pub mod rows;
pub mod squares;
#[cfg(test)]
mod tests;
pub mod touch;
