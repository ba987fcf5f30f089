//! Lua mods behind [`crate::rules::Hooks`]. The only user of mlua.

mod answers;
mod api;
mod bind;
mod board;
mod cases;
mod declare;
mod events;
mod fields;
mod host;
mod keys;
mod manifest;
mod running;
mod sandbox;
#[cfg(test)]
mod tests;
mod trace;
mod watchdog;

use std::sync::Arc;

pub use cases::{Case, Suite};
pub use host::{Host, ModInfo};
pub use manifest::Manifest;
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
    /// Whether each call of a hook is to leave a [`Note::Call`].
    pub is_traced: bool,
}

impl Script {
    pub fn new(name: &str, file: String, text: &str) -> Self {
        Self { name: name.to_owned(), file, text: text.into(), is_traced: false }
    }

    /// A fault of the part of its `mod` table that these keys lead to.
    pub fn fault_in(&self, keys: &[&str], cause: impl std::fmt::Display) -> Fault {
        self.fault(self.line_along(keys.iter().copied()), cause)
    }

    fn fault(&self, line: Option<usize>, cause: impl std::fmt::Display) -> Fault {
        Fault::new(&self.name, Problem::new(&self.file, line, cause))
    }

    /// The line reached by finding each word in code, from the one before it on. Lua keeps no lines
    /// for what a file has defined, so this is the nearest thing.
    fn line_along<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Option<usize> {
        let find = |from: Option<usize>, word: &str| {
            let has_word = |line: &str| {
                let code = line.split("--").next().unwrap_or(line);
                code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|found| found == word)
            };
            let mut lines = self.text.lines().zip(1..).skip(from.map_or(0, |line| line - 1));
            lines.find(|(line, _)| has_word(line)).map(|(_, number)| number).or(from)
        };
        words.into_iter().filter(|word| !word.is_empty()).fold(None, find)
    }
}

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

impl Fault {
    pub fn new(name: &str, problem: Problem) -> Self {
        Self { name: name.to_owned(), problem, console: Box::default(), halts_at: None }
    }
}

#[cfg(test)]
impl Script {
    pub fn of(name: &str, text: &str) -> Self {
        Self::new(name, format!("{name}.lua"), text)
    }
}
