//! Lua mods behind [`crate::rules::Hooks`]. The only user of mlua.

mod api;
mod bind;
mod host;
mod keys;
mod manifest;
mod sandbox;
#[cfg(test)]
mod tests;
mod watchdog;

use std::sync::Arc;

pub use host::{Host, ModInfo};
pub use manifest::{Manifest, OptionKind, OptionSpec};
pub use watchdog::{Supervised, Watchdog};

use crate::problem::Problem;
use crate::rules::Note;

/// One mod's source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// The file's name without `.lua`, by which levels ask for it.
    pub name: String,
    /// What messages call the file.
    pub file: String,
    pub text: Arc<str>,
}

impl Script {
    fn fault(&self, line: Option<usize>, cause: impl std::fmt::Display) -> Fault {
        Fault::new(&self.name, Problem::new(&self.file, line, cause))
    }

    /// The line where `word` first stands in code. Lua keeps no lines for what a file has
    /// defined, so this is the nearest thing.
    fn line_of(&self, word: &str) -> Option<usize> {
        let has_word = |line: &str| {
            let code = line.split("--").next().unwrap_or(line);
            code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|found| found == word)
        };
        self.text.lines().position(has_word).map(|index| index + 1)
    }
}

/// Why a mod had to stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The mod's name.
    pub name: String,
    pub problem: Problem,
    /// What the mods printed in the turn that failed.
    pub console: Vec<Note>,
}

impl Fault {
    pub fn new(name: &str, problem: Problem) -> Self {
        Self { name: name.to_owned(), problem, console: Vec::new() }
    }
}

#[cfg(test)]
impl Script {
    pub fn of(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), file: format!("{name}.lua"), text: text.into() }
    }
}
