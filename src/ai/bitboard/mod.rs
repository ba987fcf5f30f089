//! Boards as bits, on which the solver, the CPU and the generator play chains quickly.

pub mod board;
pub mod chain;
pub mod field;
