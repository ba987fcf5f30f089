//! What makes a board good to build on, apart from the chain that it holds.

use crate::rules::Settings;
use crate::search::bits::board::{COLUMNS, Plane};

/// Fitted by the cross-entropy method, for the score of the best chain that a narrow beam finds.
/// The costs of garbage, tears and waste, which that does not measure, are set by hand.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// For each link of the best chain that a few more blobs of one color would set off.
    pub link: i32,
    /// For each row that those blobs land on, each of them, and each column beside them that is no higher.
    pub trigger_row: i32,
    pub trigger_blob: i32,
    pub trigger_room: i32,
    /// For each blob that the chain leaves in a group of at least two, and of three.
    pub left_in_twos: i32,
    pub left_in_threes: i32,
    /// The same before the chain.
    pub in_twos: i32,
    pub in_threes: i32,
    /// The rest are costs. For each row that a column is off a bowl's shape, and for the square of that.
    pub off_bowl: i32,
    pub far_off_bowl: i32,
    /// For each row that a column is below both its neighbors, or above them.
    pub well: i32,
    pub bump: i32,
    /// For each blob in the three rows from the marked cell down, in the columns that pairs come through.
    pub danger: i32,
    pub garbage: i32,
    /// For a pair that lands apart, and for each blob that is popped early.
    pub tear: i32,
    pub waste: i32,
}

pub const WEIGHTS: Weights = Weights {
    link: 1000,
    trigger_row: 222,
    trigger_blob: -40,
    trigger_room: 78,
    left_in_twos: 52,
    left_in_threes: 43,
    in_twos: 67,
    in_threes: 18,
    off_bowl: 26,
    far_off_bowl: 5,
    well: 165,
    bump: 79,
    danger: 105,
    garbage: 270,
    tear: 10,
    waste: 40,
};

/// A figure for each column, with a wall on either side.
pub type Heights = [i32; COLUMNS + 2];

const WALL: i32 = 16;

pub struct Shape {
    width: usize,
    /// How much higher than the average each column should be, times the width.
    bowl: [i32; COLUMNS],
    pub danger: Plane,
}

impl Shape {
    pub fn new(settings: &Settings) -> Self {
        let width = settings.width;
        let lift = |x: usize| [3, 1, 0, 0][x.min(width - 1 - x)];
        let mean: i32 = (0..width).map(lift).sum();
        let is_middle = |x: usize| x == settings.spawn_column() || x == settings.spawn_column() + 1;
        Self {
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
        steps + off_bowl / (width * width)
    }
}
