//! Text for people: translations, error messages, and names and numbers as people write them.

pub mod file_names;
#[macro_use]
pub mod language;
mod problem;
pub mod words;

pub use problem::Problem;
