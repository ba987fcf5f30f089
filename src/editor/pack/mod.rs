//! A pack being made, and what stands in the way of its export.

mod finding;

pub use finding::{Examiner, Finding};
