//! Help for the player, which several modes share: hints in a puzzle, and the coach in an endless level.

mod coach;
mod hints;
mod shape_plan;

pub use coach::{Coach, CoachedShape, Coaching};
pub use hints::{Clue, Hints, Trigger};
