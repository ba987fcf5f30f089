//! What pops, as far as it has been learned.

use crate::ai::bitboard::board::Plane;
use crate::rules::Cell;
use crate::rules::tetromino::Offset;

/// The tetrominoes, in each of their turns.
const SHAPES_OF_FOUR: usize = 19;

/// Cells of one color that pop, though no fewer of them would.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// From its lowest, then leftmost, cell, which comes first.
    pub cells: Vec<Offset>,
    /// A bit for each of [`Cell::COLORS`] that it pops in.
    pub colors: u8,
    /// Where its first cell may be.
    pub anchors: Plane,
    pub is_anywhere: bool,
}

#[derive(Clone, Debug, Default)]
pub struct PopRule {
    pub patterns: Vec<Pattern>,
    /// Whether a pattern takes along all of its color that is joined to it.
    pub takes_group: bool,
    /// The cells that a pop beside them sets off, and the squares that go with one.
    pub bombs: Vec<Cell>,
    pub blast: Vec<Offset>,
}

/// `cells` in order, and counted from the first.
pub fn anchored(cells: impl IntoIterator<Item = Offset>) -> Vec<Offset> {
    let mut cells: Vec<Offset> = cells.into_iter().collect();
    cells.sort_unstable_by_key(|&(x, y)| (y, x));
    let (left, under) = cells.first().copied().unwrap_or_default();
    cells.into_iter().map(|(x, y)| (x - left, y - under)).collect()
}

impl PopRule {
    /// The fewest cells that pop.
    pub fn smallest(&self) -> usize {
        self.patterns.iter().map(|pattern| pattern.cells.len()).min().unwrap_or(1)
    }

    /// Whether it is the rule set's own.
    pub fn is_groups_of_four(&self) -> bool {
        let is_usual = |pattern: &Pattern| {
            let cells = &pattern.cells;
            let touches =
                |(x, y): &Offset| cells.iter().filter(|it| (it.0 - x).abs() + (it.1 - y).abs() == 1).count();
            // Four squares with three shared edges are in one piece.
            let is_joined = cells.len() == 4 && cells.iter().map(touches).sum::<usize>() >= 6;
            is_joined && pattern.is_anywhere && pattern.colors.count_ones() as usize == Cell::COLORS.len()
        };
        self.patterns.len() == SHAPES_OF_FOUR && self.patterns.iter().all(is_usual)
    }

    /// The ways in which cells are next to each other under this rule, each pointing up or else right.
    pub fn joins(&self) -> Vec<Offset> {
        let mut joins = Vec::new();
        for Pattern { cells, .. } in &self.patterns {
            for &(x, y) in cells {
                let others = cells.iter().map(|other| (other.0 - x, other.1 - y)).filter(|&to| to != (0, 0));
                let nearest = others.min_by_key(|(right, up)| right * right + up * up);
                joins.extend(
                    nearest.map(|(right, up)| if (up, right) > (0, 0) { (right, up) } else { (-right, -up) }),
                );
            }
        }
        joins.sort_unstable();
        joins.dedup();
        joins
    }
}
