//! Lua mods behind [`crate::rules::Hooks`]. This is the only user of mlua.
//!
//! | Folder | Job |
//! |---|---|
//! | `sandbox` | One mod's Lua state, with its limits |
//! | `manifest` | Reads the `mod` table, in which a mod declares its options, cells, pieces and so on |
//! | `api` | The `game` object and its methods |
//! | `hooks` | Finds and calls a mod's hooks. Start there to add one |
//! | `draw` | The `draw` hook and its canvas |
//! | `slips` | Reads a mod's source for misspelled fields and comparisons that cannot hold |
//! | `memo` | Remembers calls of hooks, so that looking ahead seldom runs Lua |
//!
//! In these files "the host" has Lua's meaning: the program around a mod, with its own Lua scripts.

mod api;
mod draw;
mod encoding;
mod first_api;
mod hooks;
pub mod lexer;
mod manifest;
mod memo;
mod running_mod;
mod running_mods;
mod sandbox;
mod script;
mod slips;
mod test_file;
#[cfg(test)]
mod tests;

pub use draw::{OnDrawFault, stuck_drawer};
pub use encoding::decode_lua;
pub use hooks::effect::{Answer, Effect, Found, Write};
pub use manifest::Manifest;
pub use memo::{Blocked, Callee, Lessons, Memo, ModState, Obstacle, SAFE_COST, reads};
pub use running_mod::ModInfo;
pub use running_mods::RunningMods;
pub use script::Script;
pub use slips::find_slips;
pub use test_file::{TestCase, TestFile};

use crate::host::JobError;
use crate::rules::Note;
use crate::text::Problem;

/// Why a mod had to stop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// The mod's name.
    pub name: String,
    pub problem: Problem,
    /// What the mods printed in the turn that failed.
    pub console: Box<[Note]>,
    /// The number of the move that failed, from 1, if the game cannot go on without the mod.
    pub halts_at: Option<usize>,
}

impl From<JobError> for Fault {
    fn from(error: JobError) -> Self {
        let name = stuck_drawer(&error).unwrap_or(&error.culprit);
        Self::new(name, error.problem.clone())
    }
}

impl Fault {
    pub fn new(name: &str, problem: Problem) -> Self {
        Self { name: name.to_owned(), problem, console: Box::default(), halts_at: None }
    }
}
