//! Share links: the web addresses by which players pass puzzles and boards to each other.
//!
//! Each site has a module that turns its links into [`contents::Contents`] and back. `read` and `write` turn
//! those into a level and back. The game's own links hold a whole level or a replay, and are in [`page_link`].

mod cells;
mod contents;
mod digits;
mod fumen;
mod ishikawa;
mod nexus;
pub mod page_link;
mod pasted;
mod pndsng;
mod pon2;
mod puyop;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use pasted::is_link;
pub use read::read;
pub use write::{Written, write, write_any};

use crate::rules::{Opening, RuleSet};
use crate::text::words::Named;

/// What messages call a share link that is in no file.
pub const FILE: &str = "Shared link";

/// A kind of share link that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Ishikawa,
    Pon2,
    Puyop,
    Nexus,
    Fumen,
}

impl Named for Site {
    const WHAT: &'static str = "link format";
    const NAMES: &'static [(Self, &'static str)] = &[
        (Self::Ishikawa, "ishikawa"),
        (Self::Pon2, "pon2"),
        (Self::Puyop, "puyop"),
        (Self::Nexus, "nexus"),
        (Self::Fumen, "fumen"),
    ];
}

impl Site {
    /// Its name as people know it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Ishikawa => "Ishikawa",
            Self::Pon2 => "Pon2",
            Self::Puyop => "puyop.com",
            Self::Nexus => "Puyo Nexus",
            Self::Fumen => "Fumen",
        }
    }

    /// The rule set that its boards are played under.
    pub fn rules(self) -> RuleSet {
        if self == Self::Fumen { RuleSet::Tetromino } else { RuleSet::Tsu }
    }

    /// The sites whose links can hold the cells of this rule set.
    pub fn all_for(rules: RuleSet) -> impl Iterator<Item = Self> {
        Self::all().filter(move |site| site.rules().is_like(rules))
    }

    /// A puzzle site's board waits for the first piece, while a bare board is there to be set off.
    fn opening(self) -> Opening {
        match self {
            Self::Ishikawa | Self::Pon2 | Self::Fumen => Opening::Wait,
            Self::Puyop | Self::Nexus => Opening::Resolve,
        }
    }
}
