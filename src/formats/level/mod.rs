//! Reads and writes a level's TOML file.

mod carried;
mod identity;
pub(super) mod node;
pub(super) mod patch;
mod practice;
mod read;
mod steps;
#[cfg(test)]
mod tests;
mod write;

pub use read::{mod_name, read};
pub use write::{rewrite, write};

/// The newest format of a level's file.
pub const FORMAT: i64 = 2;
