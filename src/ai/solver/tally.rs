//! How much a search is asked to find, and what it has found.

use std::fmt;

use super::Line;
use crate::text::words::grouped;

/// How many solutions a search looks for, and how many of them it lists.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// The search stops on finding this many solutions.
    pub stop_after: u64,
    /// How many solutions to list.
    pub list: usize,
}

impl Limits {
    /// Counts every solution, and lists the first `list` of them.
    pub fn all(list: usize) -> Self {
        Self { stop_after: u64::MAX, list }
    }

    /// Finds and lists the first `count` solutions.
    pub fn first(count: usize) -> Self {
        Self { stop_after: count as u64, list: count }
    }
}

/// The result of a search, finished or not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// How many solutions were found.
    pub count: u64,
    /// Whether `count` is the whole count.
    pub complete: bool,
    /// The first solutions.
    pub lines: Vec<Line>,
}

/// What a search has proved about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Unsolvable,
    Unique,
    Multiple,
    /// One solution was found, and the search did not finish.
    Solvable,
    /// No solution was found, and the search did not finish.
    Unknown,
}

impl Tally {
    pub fn verdict(&self) -> Verdict {
        match (self.count, self.complete) {
            (0, true) => Verdict::Unsolvable,
            (0, false) => Verdict::Unknown,
            (1, true) => Verdict::Unique,
            (1, false) => Verdict::Solvable,
            _ => Verdict::Multiple,
        }
    }
}

/// The verdict in plain words.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = grouped(self.count.try_into().unwrap_or(i64::MAX));
        match self.verdict() {
            Verdict::Unsolvable => f.write_str(t!("Unsolvable")),
            Verdict::Unknown => f.write_str(t!("No solution found so far")),
            Verdict::Unique => f.write_str(t!("One solution")),
            Verdict::Solvable => f.write_str(t!("At least one solution")),
            Verdict::Multiple if self.complete => f.write_str(&t!("%{count} solutions", count)),
            Verdict::Multiple => f.write_str(&t!("At least %{count} solutions", count)),
        }
    }
}

impl Verdict {
    /// The verdict as `solve --json` writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unsolvable => "unsolvable",
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solvable => "solvable",
            Self::Unknown => "unknown",
        }
    }
}
