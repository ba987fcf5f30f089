//! What makes a board good to build on, apart from the chain that it holds.

use super::Weights;
use crate::ai::bitboard::board::{COLUMNS, Plane};
use crate::rules::Settings;

/// A figure for each column, with a wall on either side.
pub type Heights = [i32; COLUMNS + 2];

const WALL: i32 = 16;

pub struct Shape {
    width: usize,
    /// How much higher than the average each column should be, times the width.
    bowl: [i32; COLUMNS],
    pub danger: Plane,
    /// Where a trigger may land: anywhere visible but on the marked cell.
    pub open: Plane,
}

impl Shape {
    pub fn new(settings: &Settings) -> Self {
        let width = settings.width;
        let lift = |x: usize| [3, 1, 0, 0][x.min(width - 1 - x)];
        let mean: i32 = (0..width).map(lift).sum();
        let is_middle = |x: usize| x == settings.spawn_column() || x == settings.spawn_column() + 1;
        let open_rows = |x: usize| {
            if x < width { settings.height - usize::from(x == settings.spawn_column()) } else { 0 }
        };
        Self {
            open: std::array::from_fn(|x| (1 << open_rows(x)) - 1),
            width,
            bowl: std::array::from_fn(|x| if x < width { lift(x) * width as i32 - mean } else { 0 }),
            danger: std::array::from_fn(|x| if is_middle(x) { u16::MAX << (settings.height - 3) } else { 0 }),
        }
    }

    #[inline(always)]
    pub fn heights(&self, filled: &Plane) -> Heights {
        let mut heights = [WALL; COLUMNS + 2];
        for x in 0..COLUMNS {
            heights[x + 1] = if x < self.width { filled[x].count_ones() as i32 } else { WALL };
        }
        heights
    }

    #[inline(always)]
    pub fn cost(&self, heights: &Heights, blobs: i32, weights: &Weights) -> i32 {
        let (width, mut steps, mut off_bowl) = (self.width as i32, 0, 0);
        for x in 0..COLUMNS {
            let (left, here, right, is_column) =
                (heights[x], heights[x + 1], heights[x + 2], i32::from(x < self.width));
            let off = (here * width - blobs - self.bowl[x]).abs();
            off_bowl += is_column * off * (weights.off_bowl * width + off * weights.far_off_bowl);
            steps += is_column
                * ((left.min(right) - here).max(0) * weights.well
                    + (here - left.max(right)).max(0) * weights.bump);
        }
        steps + blobs * weights.blob + off_bowl / (width * width)
    }
}
