//! The editor's work, with no window: the level being edited, its edits, its chain and its solutions,
//! and a mod being edited.

mod analysis;
mod document;
mod edits;
pub mod pack;
mod preview;
mod reshape;
mod script_draft;
mod selection;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tool_tests;

pub use analysis::{Analysis, spare_cores};
pub use document::{Document, Outside};
pub use preview::{Preview, Verdict};
pub use script_draft::ScriptDraft;
pub use selection::{Clip, Selection};
