//! Rates the outline of a board of blobs, apart from the chain that it holds.

use super::Weights;
use crate::ai::bitboard::board::{COLUMNS, Plane};
use crate::rules::Settings;

/// The height of each column, with a wall on either side. Column `x` is at index `x + 1`.
pub type Heights = [i32; COLUMNS + 2];

/// The height of a wall.
const WALL: i32 = 16;

/// The ideal outline is a bowl. This is how many rows higher a column is, by its distance from the nearer wall.
const BOWL: [i32; COLUMNS / 2] = [3, 1, 0, 0];

/// The ideal outline for a board of one size.
pub struct Shape {
    width: usize,
    /// How much higher than the average each column should be, times the width.
    bowl: [i32; COLUMNS],
    /// The squares where a blob would be in the way of new pairs.
    pub danger: Plane,
    /// The squares where a trigger may land: all visible ones but the one that loses the game.
    pub open: Plane,
}

impl Shape {
    pub fn new(settings: &Settings) -> Self {
        let Settings { width, height, .. } = *settings;
        let spawn = settings.spawn_column();
        let rise = |x: usize| BOWL[x.min(width - 1 - x)];
        let total_rise: i32 = (0..width).map(rise).sum();
        let mut shape = Self { width, bowl: [0; COLUMNS], danger: Plane::default(), open: Plane::default() };
        for x in 0..width {
            shape.bowl[x] = rise(x) * width as i32 - total_rise;
            let open_rows = if x == spawn { height - 1 } else { height };
            shape.open[x] = (1 << open_rows) - 1;
            if x == spawn || x == spawn + 1 {
                shape.danger[x] = u16::MAX << (height - 3);
            }
        }
        shape
    }

    /// The heights of a board with no gaps.
    #[inline(always)]
    pub fn heights(&self, filled: &Plane) -> Heights {
        let mut heights = [WALL; COLUMNS + 2];
        for x in 0..COLUMNS {
            heights[x + 1] = if x < self.width { filled[x].count_ones() as i32 } else { WALL };
        }
        heights
    }

    /// What the outline of a board with this many blobs costs.
    #[inline(always)]
    pub fn cost(&self, heights: &Heights, blobs: i32, weights: &Weights) -> i32 {
        let width = self.width as i32;
        let mut for_steps = 0;
        let mut for_bowl = 0;
        // A fixed count and no branch let the compiler do all columns at once.
        for x in 0..COLUMNS {
            let is_column = i32::from(x < self.width);
            let [left, here, right] = around(heights, x);
            let off_bowl = (here * width - blobs - self.bowl[x] * weights.bowl).abs();
            for_bowl += is_column * off_bowl * (weights.off_bowl * width + off_bowl * weights.far_off_bowl);
            let well_depth = (left.min(right) - here).max(0);
            let bump_height = (here - left.max(right)).max(0);
            for_steps += is_column * (well_depth * weights.well + bump_height * weights.bump);
        }
        for_steps + blobs * weights.blob + for_bowl / (width * width)
    }
}

/// The heights to the left of column `x`, of that column, and to its right.
#[inline(always)]
pub fn around(heights: &Heights, x: usize) -> [i32; 3] {
    [heights[x], heights[x + 1], heights[x + 2]]
}
