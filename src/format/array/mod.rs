//! Boards as array literals in C#, JavaScript, C or Python source.

mod export;
mod import;
mod scan;
#[cfg(test)]
mod tests;

pub use export::{Language, export};
pub use import::import;

use crate::rules::Cell;
use crate::words::Named;

/// Which color each number stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    /// The teaching materials', which level files use.
    #[default]
    Standard,
    /// The printed guidebook's: green, red, yellow, blue, purple.
    Guidebook,
}

impl Named for Numbering {
    const WHAT: &'static str = "numbering";
    const NAMES: &'static [(Self, &'static str)] =
        &[(Self::Standard, "standard"), (Self::Guidebook, "guidebook")];
}

impl Numbering {
    /// The cell for each number from 0.
    fn cells(self) -> [Cell; Cell::KINDS] {
        let [a, b, c, d, e] = match self {
            Self::Standard => Cell::COLORS,
            Self::Guidebook => [Cell::GREEN, Cell::RED, Cell::YELLOW, Cell::BLUE, Cell::PURPLE],
        };
        [Cell::EMPTY, a, b, c, d, e, Cell::GARBAGE, Cell::HARD]
    }

    fn cell(self, number: i64) -> Option<Cell> {
        self.cells().get(usize::try_from(number).ok()?).copied()
    }

    fn number(self, cell: Cell) -> usize {
        self.cells().iter().take_while(|&&other| other != cell).count()
    }
}
