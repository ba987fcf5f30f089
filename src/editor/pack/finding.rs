//! What the check of a level has found.

use crate::ai::solver::{Difficulty, Tally};
use crate::text::Problem;

/// How fit a level is to be given away, from good to bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CheckStatus {
    /// It is an endless game or a match, so there is nothing to solve.
    NoPuzzle,
    Solvable,
    /// It can be won with pieces left unused.
    Wasteful,
    /// The search ran out of time.
    Unknown,
    /// Its recorded solution does not win.
    LostSolution,
    Unsolvable,
    /// It cannot be read, or one of its mods fails.
    Broken,
}

/// The result of checking a level. If it has several boards, this is the result of the worst one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub status: CheckStatus,
    /// What is wrong or unsure, in words.
    pub problem: Option<Problem>,
    /// The index of a board that has no winning solution recorded, and a winning line that was found for it.
    pub repair: Option<(usize, String)>,
    /// The mods of which the pack will hold a copy that differs from the one that the author works on.
    pub stale_mods: Vec<String>,
}

impl Finding {
    pub(super) fn new(status: CheckStatus, problem: Option<Problem>) -> Self {
        Self { status, problem, repair: None, stale_mods: Vec::new() }
    }

    pub fn broken(problem: Problem) -> Self {
        Self::new(CheckStatus::Broken, Some(problem))
    }

    /// Whether a winning line was found that can replace a solution that does not win.
    pub fn can_be_mended(&self) -> bool {
        self.status == CheckStatus::LostSolution && self.repair.is_some()
    }

    /// Whether something is known to be wrong with the level.
    pub fn is_faulty(&self) -> bool {
        self.status > CheckStatus::Unknown
    }

    /// A sentence for each of the [`Self::stale_mods`] mods.
    pub fn stale_notes(&self) -> impl Iterator<Item = String> {
        self.stale_mods.iter().map(|name| t!("its copy of the mod `%{name}` differs from yours", name))
    }
}

/// The solutions and the difficulty of a level's first board. The count may have been cut short.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rating {
    pub tally: Tally,
    pub difficulty: Difficulty,
}
