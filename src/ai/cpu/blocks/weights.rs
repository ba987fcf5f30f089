//! What a stack of blocks and a line clear are worth.

use serde::Deserialize;

use crate::rules::tetromino::{Feat, Spin};

/// The widest board that fits.
pub const MAX_WIDTH: usize = 12;

/// A board, with a bit for each filled square of each column, floor first.
pub type Columns = [u32; MAX_WIDTH];

/// What finishing the rival off is worth, in rows sent.
const WIN_IN_ROWS: i32 = 4;

/// The rows above which each of [`Weights::height`] starts to count.
const HEIGHT_THRESHOLDS: [i32; 3] = [0, 10, 15];

/// The most squares above a hole that count against a column.
const MAX_COVER: i32 = 6;

/// What each feature of a stack or a clear is worth. `weights.toml` has the figures.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    /// The gain for each row sent.
    pub attack: i32,
    /// The gain for a clear of one, two, three or four rows with no full spin. It is mostly negative.
    pub burn: [i32; 4],
    /// The gain for being ready for a back-to-back bonus.
    pub back_to_back: i32,
    /// The gain for having a T in the hold.
    pub held_t: i32,
    /// The gain for each row that an upright I would clear, up to four.
    pub well: i32,
    /// The gain for a place where a T can spin and clear no, one or two rows.
    pub slot: [i32; 3],
    /// The cost of playing a T without a spin that clears a row.
    pub wasted_t: i32,
    /// The cost of each row of the stack, of each above the tenth, and of each above the fifteenth.
    pub height: [i32; 3],
    /// The cost of each hole, which is an empty square under a filled one.
    pub hole: i32,
    /// The cost of each row that has a hole.
    pub holed_row: i32,
    /// The cost of each square above a column's highest hole.
    pub cover: i32,
    /// The cost of each filled square or wall beside an empty square.
    pub edge: i32,
    /// The cost of each row of difference between neighboring columns, apart from the well.
    pub step: i32,
    /// The cost of the square of that difference.
    pub steep: i32,
}

fn height_of(column: u32) -> i32 {
    (u32::BITS - column.leading_zeros()) as i32
}

/// The empty squares of a column that are lower than `row`.
fn empty_under(column: u32, row: i32) -> u32 {
    !column & ((1 << row) - 1)
}

impl Weights {
    /// What a clear of at least one row is worth. `wins` is whether its attack finishes the rival off.
    pub fn of_clear(&self, feat: &Feat, attack: u32, wins: bool) -> i32 {
        let rows_sent = attack as i32 + i32::from(wins) * WIN_IN_ROWS;
        let burn = match self.burn.get(feat.lines - 1) {
            Some(&burn) if feat.spin != Some(Spin::Full) => burn,
            _ => 0,
        };
        rows_sent * self.attack + burn
    }

    /// What a stack is worth, if it is taken to be `extra_height` rows higher than it is.
    pub fn of_board(&self, columns: &[u32], extra_height: i32) -> i32 {
        let mut heights = [0; MAX_WIDTH];
        let mut holed_rows = 0;
        let mut cost = 0;
        for (&column, height) in columns.iter().zip(&mut heights) {
            *height = height_of(column);
            let holes = empty_under(column, *height);
            holed_rows |= holes;
            let cover = if holes == 0 { 0 } else { (*height - height_of(holes)).min(MAX_COVER) };
            cost += holes.count_ones() as i32 * self.hole + cover * self.cover;
        }
        cost += holed_rows.count_ones() as i32 * self.holed_row;

        let heights = &heights[..columns.len()];
        let top = heights.iter().copied().max().unwrap_or(0);
        cost += count_edges(columns, top) * self.edge;
        for (threshold, cost_per_row) in HEIGHT_THRESHOLDS.into_iter().zip(self.height) {
            cost += (top + extra_height - threshold).max(0) * cost_per_row;
        }

        let well = (0..columns.len()).min_by_key(|&x| heights[x]).unwrap_or(0);
        let mut full_but_for_well = u32::MAX;
        let mut previous_height = heights[usize::from(well == 0)];
        for x in (0..columns.len()).filter(|&x| x != well) {
            let step = (heights[x] - previous_height).abs();
            cost += step * (self.step + step * self.steep);
            previous_height = heights[x];
            full_but_for_well &= columns[x];
        }
        let rows_for_an_i = (full_but_for_well >> heights[well]).trailing_ones().min(4) as i32;

        let mut gain = rows_for_an_i * self.well;
        if holed_rows != 0
            && let Some(rows) = best_t_slot(columns, heights)
        {
            gain += self.slot[rows];
        }
        gain - cost
    }
}

/// How often a filled square or a wall is beside an empty square, in the rows under `top`.
fn count_edges(columns: &[u32], top: i32) -> i32 {
    let between_columns: u32 = columns.windows(2).map(|pair| (pair[0] ^ pair[1]).count_ones()).sum();
    let at_left_wall = empty_under(columns[0], top).count_ones();
    let at_right_wall = empty_under(columns[columns.len() - 1], top).count_ones();
    (between_columns + at_left_wall + at_right_wall) as i32
}

/// The most rows that a T would clear by spinning in, point down, under a roof on one side.
fn best_t_slot(columns: &[u32], heights: &[i32]) -> Option<usize> {
    let mut best = None;
    for x in 1..columns.len() - 1 {
        for (open_side, roofed_side) in [(x - 1, x + 1), (x + 1, x - 1)] {
            if heights[x] >= heights[open_side] {
                continue;
            }
            // The row of the T's point. The roofed side must be filled there, empty above, and then filled.
            let floor = heights[open_side] - 1;
            if columns[roofed_side] >> floor & 0b111 != 0b101 {
                continue;
            }
            let other_columns = columns[..x - 1].iter().chain(&columns[x + 2..]);
            let full = other_columns.fold(u32::MAX, |full, column| full & column);
            best = best.max(Some((full >> floor & 0b11).count_ones() as usize));
        }
    }
    best
}
