//! Reads and writes a level's TOML file.

mod carried;
mod identity;
pub(super) mod node;
pub(super) mod patch;
mod practice;
mod read;
mod read_board;
mod read_goal;
mod size;
mod steps;
#[cfg(test)]
mod tests;
mod write;

pub use read::{mod_name, read};
pub use size::{MAX_LEVEL_BYTES, decode};
pub(super) use write::patched;
pub use write::{rewrite, write, write_compact};

/// The format that is written. Each only adds to the one before, so all are read by the same code.
pub const FORMAT: i64 = 3;
