//! Questions about a whole board that the host answers for a mod. The solver can then remember a
//! hook by the answer, and need not take it to depend on every square.

use crate::rules::{Cell, Grid, Pos};

/// The directions of a run, in columns right and rows up. The last two are the diagonals.
pub const DIRECTIONS: [(isize, usize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// Which runs `game:runs` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunRule {
    /// The length of the shortest.
    pub least: u8,
    pub diagonals: bool,
}

/// A straight line of one kind of cell.
pub struct Run {
    pub cell: Cell,
    /// An index into [`DIRECTIONS`].
    pub direction: usize,
    pub squares: Vec<Pos>,
}

impl RunRule {
    pub fn directions(self) -> &'static [(isize, usize)] {
        &DIRECTIONS[..if self.diagonals { 4 } else { 2 }]
    }

    /// Each whole run under row `height`, in the order of their first squares.
    pub fn find(self, grid: &Grid, height: usize) -> Vec<Run> {
        let mut runs = Vec::new();
        for (start, cell) in grid.filled() {
            let is_alike = |pos: &Pos| pos.y < height && grid.get(*pos) == Some(cell);
            for (direction, &(right, up)) in self.directions().iter().enumerate() {
                let before = Pos::new(start.x.wrapping_add_signed(-right), start.y.wrapping_sub(up));
                let next = |pos: &Pos| Some(Pos::new(pos.x.wrapping_add_signed(right), pos.y + up));
                let squares = std::iter::successors(Some(start), next).take_while(is_alike);
                if !is_alike(&before) && squares.clone().count() >= self.least.into() {
                    runs.push(Run { cell, direction, squares: squares.collect() });
                }
            }
        }
        runs
    }
}

/// How many cells of one kind the board has, or with `None`, of any kind.
pub fn count(grid: &Grid, wanted: Option<Cell>) -> usize {
    grid.filled().filter(|&(_, cell)| wanted.is_none_or(|wanted| cell == wanted)).count()
}
