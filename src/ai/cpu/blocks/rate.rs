//! What a stack and a clear are worth.

use serde::Deserialize;

use crate::rules::tetromino::{Feat, Spin};

pub const WIDEST: usize = 12;

/// A bit for each filled square, floor first.
pub type Columns = [u32; WIDEST];

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    /// For each row sent.
    pub attack: i32,
    /// For a clear of one to four rows with no full spin, by its rows.
    pub burn: [i32; 4],
    pub back_to_back: i32,
    pub held_t: i32,
    /// For each row that an upright I would clear, up to four.
    pub well: i32,
    /// For a place where a T can spin, by the rows that it would clear.
    pub slot: [i32; 3],
    /// The rest are costs. For a T that clears nothing with a spin.
    pub wasted_t: i32,
    /// For each row of the stack, each above the tenth, and each above the fifteenth.
    pub height: [i32; 3],
    /// For each empty square under a filled one, each row that has one, and each square above one.
    pub hole: i32,
    pub holed_row: i32,
    pub cover: i32,
    /// For each filled square beside an empty one.
    pub edge: i32,
    /// For each row between two columns' heights, the well aside, and for the square of that.
    pub step: i32,
    pub steep: i32,
}

/// What finishing the rival off is worth, in rows sent.
const KILL: i32 = 4;

fn height(column: u32) -> i32 {
    (u32::BITS - column.leading_zeros()) as i32
}

fn under(row: i32) -> u32 {
    (1 << row) - 1
}

impl Weights {
    pub fn of_clear(&self, feat: &Feat, attack: u32, kills: bool) -> i32 {
        let burn = self.burn.get(feat.lines - 1).filter(|_| feat.spin != Some(Spin::Full));
        (attack as i32 + i32::from(kills) * KILL) * self.attack + burn.unwrap_or(&0)
    }

    /// `pressure` is how many rows higher it is to be taken for.
    pub fn of_board(&self, columns: &[u32], pressure: i32) -> i32 {
        let (mut heights, mut holed_rows, mut cost) = ([0; WIDEST], 0, 0);
        for (&column, top) in columns.iter().zip(&mut heights) {
            *top = height(column);
            let holes = !column & under(*top);
            holed_rows |= holes;
            let cover = if holes == 0 { 0 } else { (*top - height(holes)).min(6) };
            cost += holes.count_ones() as i32 * self.hole + cover * self.cover;
        }
        let heights = &heights[..columns.len()];
        let top = heights.iter().copied().max().unwrap_or(0);
        let inner: u32 = columns.windows(2).map(|pair| (pair[0] ^ pair[1]).count_ones()).sum();
        let outer =
            (!columns[0] & under(top)).count_ones() + (!columns[columns.len() - 1] & under(top)).count_ones();
        cost += (inner + outer) as i32 * self.edge + holed_rows.count_ones() as i32 * self.holed_row;
        cost += [0, 10, 15]
            .iter()
            .zip(self.height)
            .map(|(from, each)| (top + pressure - from).max(0) * each)
            .sum::<i32>();

        let well = (0..columns.len()).min_by_key(|&x| heights[x]).unwrap_or(0);
        let (mut full, mut last) = (u32::MAX, heights[usize::from(well == 0)]);
        for x in (0..columns.len()).filter(|&x| x != well) {
            let step = (heights[x] - std::mem::replace(&mut last, heights[x])).abs();
            cost += step * (self.step + step * self.steep);
            full &= columns[x];
        }
        let slot = t_slot(columns, heights, holed_rows).map_or(0, |rows| self.slot[rows]);
        (full >> heights[well]).trailing_ones().min(4) as i32 * self.well + slot - cost
    }
}

/// The most rows that a T would clear by spinning in, point down, under a roof on one side.
fn t_slot(columns: &[u32], heights: &[i32], holed_rows: u32) -> Option<usize> {
    if holed_rows == 0 {
        return None;
    }
    let sides = (1..columns.len() - 1).flat_map(|x| [(x, x - 1, x + 1), (x, x + 1, x - 1)]);
    let slots = sides.filter(|&(x, open, roofed)| {
        heights[x] < heights[open] && columns[roofed] >> (heights[open] - 1) & 0b111 == 0b101
    });
    let rows = |(x, open, _): (usize, usize, usize)| {
        let others = columns.iter().enumerate().filter(|(other, _)| other.abs_diff(x) > 1);
        (others.fold(u32::MAX, |full, (_, column)| full & column) >> (heights[open] - 1) & 0b11).count_ones()
            as usize
    };
    slots.map(rows).max()
}
