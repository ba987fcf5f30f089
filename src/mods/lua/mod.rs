//! Lua mods behind [`crate::rules::Hooks`]. The only user of mlua.

mod advice;
mod answers;
mod api;
mod bind;
mod board;
mod canvas;
mod cases;
mod cell_data;
mod declare;
mod declare_data;
mod draw;
mod effect;
mod events;
mod fields;
mod host;
mod keys;
mod lengths;
mod manifest;
mod memo;
mod moves;
mod orders;
mod raw;
pub mod reads;
mod recording;
mod require;
mod rollback;
mod running;
#[cfg(test)]
mod sameness_tests;
mod sandbox;
mod scans;
mod skin;
mod snapshot;
mod source;
mod supervised;
#[cfg(test)]
mod tests;
mod trace;

pub use cases::{Case, Suite};
pub use effect::{Answer, Effect, Found, Write};
pub use host::{Host, ModInfo};
pub use manifest::Manifest;
pub use memo::{Blocked, Callee, Memo, ModState, SAFE_COST};
pub use recording::Obstacle;
pub use source::Script;
pub use supervised::Supervised;

use crate::host::JobError;
use crate::rules::Note;
use crate::text::Problem;

/// Why a mod had to stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The mod's name.
    pub name: String,
    pub problem: Problem,
    /// What the mods printed in the turn that failed.
    pub console: Box<[Note]>,
    /// The move that failed, from 1, if the game cannot do without the mod.
    pub halts_at: Option<usize>,
}

impl From<JobError> for Fault {
    fn from(error: JobError) -> Self {
        Self::new(&error.culprit, error.problem)
    }
}

impl Fault {
    pub fn new(name: &str, problem: Problem) -> Self {
        Self { name: name.to_owned(), problem, console: Box::default(), halts_at: None }
    }
}
