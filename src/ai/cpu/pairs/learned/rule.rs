//! What pops in a game, as far as the CPU has learned it.

use crate::ai::bitboard::board::Plane;
use crate::rules::Cell;
use crate::rules::tetromino::Offset;

/// How many shapes four joined squares can have, if each turn of a shape counts.
const SHAPES_OF_FOUR: usize = 19;

/// Cells of one color that pop, though no fewer of them would.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// The offset of each cell from the first, which is the lowest and then the leftmost.
    pub cells: Vec<Offset>,
    /// A bit for each of [`Cell::COLORS`] that it pops in.
    pub colors: u8,
    /// The squares where its first cell may be.
    pub anchors: Plane,
    /// Whether it pops wherever it fits.
    pub is_anywhere: bool,
}

impl Pattern {
    /// Whether its cells, of which there are at least three, lie in one straight line.
    fn is_a_line(&self) -> bool {
        let [_, (right, up), _, ..] = self.cells[..] else { return false };
        self.cells.iter().all(|&(x, y)| x * up == y * right)
    }

    /// Whether it is four joined cells that pop in every color and place.
    fn is_usual(&self) -> bool {
        let touches = |&(x, y): &Offset| {
            let is_beside = |&&(other_x, other_y): &&Offset| x.abs_diff(other_x) + y.abs_diff(other_y) == 1;
            self.cells.iter().filter(is_beside).count()
        };
        // Four squares that share three edges are in one piece.
        let shared_edges = self.cells.iter().map(touches).sum::<usize>() / 2;
        let has_all_colors = self.colors.count_ones() as usize == Cell::COLORS.len();
        self.cells.len() == 4 && shared_edges >= 3 && self.is_anywhere && has_all_colors
    }
}

/// A rule about what pops.
#[derive(Clone, Debug, Default)]
pub struct PopRule {
    pub patterns: Vec<Pattern>,
    /// Whether a pattern takes along all cells of its color that are joined to it.
    pub takes_group: bool,
    /// The cells that a pop beside them sets off.
    pub bombs: Vec<Cell>,
    /// The offsets from a bomb of the squares that go with it.
    pub blast: Vec<Offset>,
}

/// Sorts cells as a [`Pattern`] has them, and makes them relative to the first.
pub fn anchored(cells: impl IntoIterator<Item = Offset>) -> Vec<Offset> {
    let mut cells: Vec<Offset> = cells.into_iter().collect();
    cells.sort_unstable_by_key(|&(x, y)| (y, x));
    let (first_x, first_y) = cells.first().copied().unwrap_or_default();
    cells.into_iter().map(|(x, y)| (x - first_x, y - first_y)).collect()
}

impl PopRule {
    /// The fewest cells that pop.
    pub fn min_size(&self) -> usize {
        self.patterns.iter().map(|pattern| pattern.cells.len()).min().unwrap_or(1)
    }

    /// Whether the patterns are those of the rule set itself.
    pub fn is_groups_of_four(&self) -> bool {
        self.patterns.len() == SHAPES_OF_FOUR && self.patterns.iter().all(Pattern::is_usual)
    }

    /// Whether all its patterns are straight lines.
    pub fn is_of_lines(&self) -> bool {
        self.patterns.iter().all(Pattern::is_a_line)
    }

    /// The offsets at which two cells are next to each other under this rule. Each points up, or else right.
    pub fn joins(&self) -> Vec<Offset> {
        let mut joins = Vec::new();
        for Pattern { cells, .. } in &self.patterns {
            for &(x, y) in cells {
                let offsets = cells.iter().map(|&(other_x, other_y)| (other_x - x, other_y - y));
                let to_others = offsets.filter(|&offset| offset != (0, 0));
                if let Some((right, up)) = to_others.min_by_key(|(right, up)| right * right + up * up) {
                    joins.push(if (up, right) > (0, 0) { (right, up) } else { (-right, -up) });
                }
            }
        }
        joins.sort_unstable();
        joins.dedup();
        joins
    }
}
