//! What the workshop knows of Lua as text: its brackets, its indentation, and what may be typed where.
//!
//! Every position is a byte offset. All knowledge of the mod API is read from `scripts/ochimono.d.lua`.

pub mod brackets;
pub mod completion;
pub mod indent;
pub mod reference;
mod scope;
pub mod search;
#[cfg(test)]
mod tests;
mod types;

/// The two ends of a selection: where it began, and the cursor. They are equal if nothing is selected.
pub type Selection = [usize; 2];
