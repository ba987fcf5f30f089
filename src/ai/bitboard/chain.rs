//! Plays a chain on one bitboard, link by link.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::board::{Bitboard, COLUMNS, Plane, ROWS};
use super::groups::Joins;
use super::squares::{Squares, size};
use crate::rules::puyo::link_score;
use crate::rules::{Cell, RuleSet};

/// As many as there are squares, since a group may be a single cell.
const MAX_GROUPS: usize = COLUMNS * ROWS;

/// What one link has popped, in the detail that scores and goals ask for.
pub struct Popped {
    /// Each group's color and size.
    groups: [(Cell, u8); MAX_GROUPS],
    group_count: usize,
    /// How many cells of garbage went with the groups.
    pub garbage: u32,
}

impl Popped {
    pub fn new() -> Self {
        Self { groups: [(Cell::EMPTY, 0); MAX_GROUPS], group_count: 0, garbage: 0 }
    }

    /// Each group's color and size.
    #[inline(always)]
    pub fn groups(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.groups[..self.group_count].iter().map(|&(color, size)| (color, size.into()))
    }

    /// How many different colors have popped.
    #[inline(always)]
    pub fn colors(&self) -> usize {
        let bit_for_each = self.groups().fold(0_u32, |seen, (color, _)| seen | 1 << color.number());
        bit_for_each.count_ones() as usize
    }

    /// The link's points, if it is link number `chain`.
    #[inline(always)]
    pub fn score(&self, rules: RuleSet, chain: usize) -> i64 {
        link_score(rules, chain, self.colors(), self.groups().map(|(_, size)| size))
    }

    /// Splits the popping `cells` of a board into their groups.
    #[inline(always)]
    fn find_groups<S: Simd>(
        &mut self,
        board: Bitboard<u16x8<S>>,
        joins: Joins<u16x8<S>>,
        mut cells: u16x8<S>,
        min_size: usize,
    ) {
        self.group_count = 0;
        let mut cells_left = size(cells) as usize;
        while cells_left > 0 {
            // Cells that are too few for two groups must be one, and need not be traced.
            let group = if cells_left < 2 * min_size { cells } else { joins.one_group(cells) };
            let bit = |plane: usize| usize::from(!(board.0[plane] & group).is_none()) << plane;
            let color = Cell::BLOBS[bit(0) | bit(1) | bit(2)];
            self.groups[self.group_count] = (color, size(group) as u8);
            self.group_count += 1;
            cells_left -= size(group) as usize;
            cells ^= group;
        }
    }
}

/// What a chain needs to know of the game.
#[derive(Clone, Copy)]
pub struct Physics {
    /// The squares where cells can pop.
    pub visible: Plane,
    /// The size of the smallest group that pops.
    pub erase_count: usize,
    /// Whether the board may have hard garbage.
    pub has_hard: bool,
}

impl Physics {
    /// Plays the next link, lets the board settle, and describes the link in `detail`. Returns false, and changes
    /// nothing, if nothing pops.
    #[inline(always)]
    pub fn link<S: Simd>(&self, board: &mut Bitboard<u16x8<S>>, detail: Option<&mut Popped>) -> bool {
        let visible = u16x8::load_array(board.0[0].simd, self.visible);
        let before = *board;
        let joins = before.joins(visible);
        let cells = joins.popping(self.erase_count);
        if cells.is_none() {
            return false;
        }
        let gone = board.erase(cells, visible, self.has_hard);
        board.settle();
        if let Some(popped) = detail {
            popped.find_groups(before, joins, cells, self.erase_count);
            popped.garbage = size(gone ^ cells);
        }
        true
    }
}
