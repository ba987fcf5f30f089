//! Rated puzzles: the player's rating, a supply of puzzles to suit it, and the ways to play them.

mod attempt;
mod sitting;
mod standing;
mod supply;
mod training;

#[cfg(test)]
pub use attempt::Attempt;
pub use attempt::Stake;
pub(super) use sitting::Sitting;
pub use standing::Standing;
pub use supply::Supply;
pub use training::{Drill, Training};
