//! A pack being made, and what stands in the way of its export.

mod adding;
mod draft;
mod finding;
mod survey;
#[cfg(test)]
mod tests;

pub use adding::levels_in_links;
pub use draft::{Entry, PackDraft};
pub use finding::{Examiner, Finding, Standing};
