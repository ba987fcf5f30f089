//! Boards as array literals in C#, JavaScript, C or Python source.

mod export;
mod import;
mod scan;
#[cfg(test)]
mod tests;

pub use export::{Language, export};
pub use import::import;

use crate::rules::{Cell, RuleSet};
use crate::text::words::Named;

/// Which color each number stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    /// The numbers of the teaching game, which level files use too.
    #[default]
    Standard,
    /// The numbers of its printed guidebook: green, red, yellow, blue, purple.
    Guidebook,
}

impl Named for Numbering {
    const WHAT: &'static str = "numbering";
    const NAMES: &'static [(Self, &'static str)] =
        &[(Self::Standard, "standard"), (Self::Guidebook, "guidebook")];
}

impl Numbering {
    /// The cell for each number from 0. Only colors are ever numbered another way.
    fn cells(self, rules: RuleSet) -> impl Iterator<Item = Cell> {
        const GUIDEBOOK: [Cell; 5] = [Cell::GREEN, Cell::RED, Cell::YELLOW, Cell::BLUE, Cell::PURPLE];
        let is_renumbered = move |cell: Cell| self == Self::Guidebook && cell.is_color();
        rules
            .facts()
            .cells
            .iter()
            .map(move |&cell| if is_renumbered(cell) { GUIDEBOOK[cell.index() - 1] } else { cell })
    }

    fn cell(self, rules: RuleSet, number: i64) -> Option<Cell> {
        self.cells(rules).nth(usize::try_from(number).ok()?)
    }

    fn number(self, cell: Cell) -> usize {
        self.cells(RuleSet::Classic).position(|other| other == cell).unwrap_or(cell.number().into())
    }
}
