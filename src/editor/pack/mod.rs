//! A pack that is being made, and the checks that say whether its levels are fit to be given away.

mod copying;
mod document;
mod examiner;
mod finding;
mod share_links;
mod survey;
#[cfg(test)]
mod tests;
mod texts;

pub use document::{Entry, PackDocument};
pub use examiner::Examiner;
pub use finding::{CheckStatus, Finding};
pub use share_links::levels_in_share_links;
pub use texts::PackTexts;
