//! The editor's work, with no window: the level being edited, its edits and its chain.

mod document;
mod edits;
mod preview;
#[cfg(test)]
mod tests;

pub use document::Document;
pub use preview::{Preview, Verdict};
