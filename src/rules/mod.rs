//! What a move does. Nothing here has a clock, does I/O or draws hidden randomness.

mod cell;
mod event;
mod goal;
mod grid;
mod hooks;
mod option;
pub mod puyo;
mod rng;
mod settings;
mod state;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod transition;

pub use cell::Cell;
pub use event::{Change, Event, Fall, Group, Link, Note, Payment, Turn};
pub use goal::{Count, Filter, Goal, GoalKind};
pub use grid::{Grid, Pos};
pub use hooks::{Cue, Hook, Hooks, NoMods};
pub use option::{OptionValue, OptionValues};
pub use rng::Rng;
pub use settings::{Mode, Opening, Overrides, RuleSet, Setting, Settings};
pub use state::{Illegal, Loss, Setup, State, Status};
pub use transition::Refusal;
