//! The level, pack or mod that is being edited, and what is worked out about it. Nothing here knows the window.

mod analysis;
mod document;
pub mod edits;
mod generation;
mod installed;
pub mod pack;
mod preview;
mod script_draft;
mod selection;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, spare_cores};
pub use document::{Document, OutsideChange, starter_level};
pub use generation::{Generation, PuzzleSpec};
pub use preview::{Chain, Preview, SolutionCheck};
pub use script_draft::ScriptDraft;
pub use selection::{CopiedCells, Offset, Selection};
