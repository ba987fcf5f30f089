//! A state on bitboards, and the groups and links of a turn there.

use super::planes::{Planes, Squares};
use crate::mods::lua::ModState;
use crate::rules::{Cell, Filter, LinkFacts};
use crate::text::words::Named;

/// The kinds of cell whose removal is counted. All cells of mods count as one kind.
pub const COUNTED_KINDS: [Cell; 8] = {
    let mut cells = Cell::BLOBS;
    cells[0] = Cell::FIRST_MODDED;
    cells
};

/// How many cells have gone since the opening, of each of [`COUNTED_KINDS`]. All are 0 unless a goal asks.
pub type Removed = [u16; COUNTED_KINDS.len()];

/// How many different filters there are.
pub const MAX_FILTERS: usize = Filter::NAMES.len();

/// A whole [`crate::rules::State`] with its mods, small enough to copy.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackedState {
    pub board: Planes,
    pub score: i64,
    pub removed: Removed,
    pub mods: ModState,
    /// The number of the [`super::situations::Situation`] that holds all the rest of the state.
    pub situation: u32,
}

#[derive(Clone, Copy)]
pub struct PackedGroup {
    pub color: Cell,
    pub squares: Squares,
    /// What the mods have paid for it.
    pub points: i64,
}

impl PackedGroup {
    pub fn size(&self) -> usize {
        self.squares.count_ones() as usize
    }
}

/// A link that has been worked out, and not yet erased.
pub struct PackedLink<'a> {
    /// Its number in the chain, from 1.
    pub chain: usize,
    pub groups: Vec<PackedGroup>,
    /// The filters of the goals that measure one link.
    pub filters: &'a [Filter],
    /// How many of the cells that it removes pass each of those filters.
    pub removed: [u8; MAX_FILTERS],
}

impl LinkFacts for PackedLink<'_> {
    fn groups(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.groups.iter().map(|group| (group.color, group.size()))
    }

    fn count_removed(&self, filter: Filter) -> usize {
        let mut counts = self.filters.iter().zip(self.removed);
        counts.find(|(known, _)| **known == filter).map_or(0, |(_, count)| count.into())
    }
}
