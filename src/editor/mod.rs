//! The editor's work, with no window: the level being edited, its edits, its chain and its solutions.

mod analysis;
mod document;
mod edits;
mod preview;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, spare_cores};
pub use document::Document;
pub use preview::{Preview, Verdict};
