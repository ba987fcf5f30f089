//! Lua mods behind [`crate::rules::Hooks`]. The only user of mlua.

mod advice;
mod answers;
mod api;
mod bind;
mod board;
mod cases;
mod declare;
mod effect;
mod events;
mod fields;
mod host;
mod keys;
mod lengths;
mod manifest;
mod memo;
mod raw;
pub mod reads;
mod recording;
mod running;
#[cfg(test)]
mod sameness_tests;
mod sandbox;
mod scans;
mod snapshot;
#[cfg(test)]
mod tests;
mod trace;
mod watchdog;

use std::sync::Arc;

pub use cases::{Case, Suite};
pub use effect::{Answer, Effect, Found, Write};
pub use host::{Host, ModInfo};
pub use manifest::Manifest;
pub use memo::{Blocked, Callee, Memo, ModState, SAFE_COST};
pub use recording::Obstacle;
pub use watchdog::{Supervised, Watchdog};

use crate::problem::Problem;
use crate::rules::Note;
use crate::rules::parts::{CellKind, short_name};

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

    /// The warning for one of its cells that has the letter of `other`.
    pub fn shared_letter(&self, kind: &CellKind, other: &CellKind) -> Problem {
        let name = short_name(&kind.id);
        let cause = t!(
            "the cells `%{other}` and `%{name}` both have the letter `%{letter}`; give one another `letter`",
            other = short_name(&other.id),
            name,
            letter = kind.letter
        );
        self.fault_in(&["mod", "cells", name], cause).problem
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
