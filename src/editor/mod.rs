//! The editor's work, with no window: the level being edited, its edits, its chain and its solutions,
//! and a mod being edited.

mod analysis;
mod document;
mod edits;
pub mod pack;
mod preview;
mod script_draft;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, spare_cores};
pub use document::{Document, Outside};
pub use preview::{Preview, Verdict};
pub use script_draft::ScriptDraft;
