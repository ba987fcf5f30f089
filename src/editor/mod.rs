//! The level, pack or mod that is being edited, and what is worked out about it. Nothing here knows the window.

mod advice;
mod analysis;
pub mod edits;
mod generation;
mod installed;
mod level_document;
pub mod lua;
pub mod pack;
mod preview;
mod script_document;
mod selection;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, spare_cores};
pub use generation::{Generation, request_like};
pub use level_document::{LevelDocument, OutsideChange, starter_level};
pub use preview::{Chain, Preview, SolutionCheck};
pub use script_document::ScriptDocument;
pub use selection::{CopiedCells, Offset, Selection};
