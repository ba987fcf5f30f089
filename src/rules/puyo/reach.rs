//! Which placements are legal on a board.

use std::ops::Range;

use crate::rules::{Facing, Grid, Illegal, Placement, Settings};

/// The columns that a new pair can get to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reach {
    heights: Vec<usize>,
    open: Range<usize>,
    /// The height of a column that is filled to the top visible row.
    full: usize,
}

impl Reach {
    pub fn new(grid: &Grid, settings: &Settings) -> Self {
        let heights: Vec<usize> = (0..settings.width).map(|x| grid.height(x)).collect();
        let spawn = settings.spawn_column();
        let full = settings.height;
        let direct = run_around(&heights, spawn, full - 1);
        // A floor kick off a nearly full column, or a quick turn between two full ones, lifts
        // the pair over full columns.
        let climbs = heights[direct.clone()].contains(&(full - 1))
            || (heights[spawn - 1] >= full && heights[spawn + 1] >= full);
        let open = if climbs { run_around(&heights, spawn, full) } else { direct };
        Self { heights, open, full }
    }

    pub fn check(&self, placement: Placement) -> Result<(), Illegal> {
        let columns = [placement.column, placement.satellite_column()];
        if columns.iter().any(|&x| x >= self.heights.len()) {
            return Err(Illegal::OffTheBoard);
        }
        let pivot_too_high = placement.facing == Facing::South && self.heights[placement.column] >= self.full;
        if pivot_too_high || !columns.iter().all(|x| self.open.contains(x)) {
            return Err(Illegal::OutOfReach);
        }
        Ok(())
    }

    pub fn allows(&self, placement: Placement) -> bool {
        self.check(placement).is_ok()
    }

    /// Every legal placement, by column and then by facing.
    pub fn placements(&self) -> impl Iterator<Item = Placement> + '_ {
        let all = self.open.clone().flat_map(|column| Facing::ALL.map(|facing| Placement { column, facing }));
        all.filter(|&placement| self.allows(placement))
    }

    pub fn open_columns(&self) -> Range<usize> {
        self.open.clone()
    }

    pub fn height(&self, column: usize) -> usize {
        self.heights[column]
    }

    /// The row where the pivot is when either half first touches the stack.
    pub fn resting_row(&self, placement: Placement) -> usize {
        let stack = self.heights[placement.column].max(self.heights[placement.satellite_column()]);
        stack + usize::from(placement.facing == Facing::South)
    }
}

/// The unbroken run of columns around `start` that are no higher than `limit`.
fn run_around(heights: &[usize], start: usize, limit: usize) -> Range<usize> {
    if heights[start] > limit {
        return start..start;
    }
    let low = |height: &&usize| **height <= limit;
    let left = heights[..start].iter().rev().take_while(low).count();
    let right = heights[start..].iter().take_while(low).count();
    start - left..start + right
}
