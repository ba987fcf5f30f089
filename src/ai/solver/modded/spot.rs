//! A position on bitboards, and the groups that pop in it.

use super::planes::{Planes, Squares};
use crate::mods::lua::ModState;
use crate::rules::Cell;

/// How many cells have gone since the opening, of each of [`COUNTED`]. All 0 unless a goal asks.
pub type Removed = [u16; 8];

pub const COUNTED: [Cell; 8] = {
    let mut cells = Cell::BLOBS;
    cells[0] = Cell::FIRST_MODDED;
    cells
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot {
    pub board: Planes,
    pub score: i64,
    pub removed: Removed,
    pub mods: ModState,
    /// The number of the next step.
    pub next: u32,
    /// A number for the list of steps to come that mods have changed.
    pub changed: u32,
}

#[derive(Clone, Copy)]
pub struct Group {
    pub color: Cell,
    pub squares: Squares,
    pub points: i64,
}

impl Group {
    pub fn size(&self) -> usize {
        self.squares.count_ones() as usize
    }
}

pub fn colors_in(groups: &[Group]) -> usize {
    let colors = groups.iter().filter(|group| group.color.is_color());
    colors.fold(0_u32, |seen, group| seen | 1 << group.color.index()).count_ones() as usize
}
