//! A whole chain on one bitboard.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::board::{Bitboard, Joins, Squares, size};
use crate::rules::puyo::link_score;
use crate::rules::{Cell, RuleSet};

/// One link, in the detail that scores and goals ask for.
pub struct Popped {
    groups: [(Cell, u8); 120],
    count: usize,
    /// How much garbage went with them.
    pub garbage: u32,
}

impl Popped {
    pub fn new() -> Self {
        Self { groups: [(Cell::EMPTY, 0); 120], count: 0, garbage: 0 }
    }

    /// Each group's color and size.
    #[inline(always)]
    pub fn groups(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.groups[..self.count].iter().map(|&(color, size)| (color, size.into()))
    }

    #[inline(always)]
    pub fn colors(&self) -> usize {
        self.groups().fold(0_u32, |seen, (color, _)| seen | 1 << color.number()).count_ones() as usize
    }

    #[inline(always)]
    pub fn score(&self, rules: RuleSet, chain: usize) -> i64 {
        link_score(rules, chain, self.colors(), self.groups().map(|(_, size)| size))
    }

    #[inline(always)]
    fn read<S: Simd>(
        &mut self,
        board: Bitboard<u16x8<S>>,
        joins: Joins<u16x8<S>>,
        mut cells: u16x8<S>,
        least: usize,
    ) {
        self.count = 0;
        let mut left = size(cells) as usize;
        while left > 0 {
            // Too few for two groups are one, with no need to trace it.
            let group = if left < 2 * least { cells } else { joins.one_group(cells) };
            let has = |plane: usize| usize::from(!(board.0[plane] & group).is_none()) << plane;
            let color = Cell::BLOBS[has(0) | has(1) | has(2)];
            self.groups[self.count] = (color, size(group) as u8);
            self.count += 1;
            left -= size(group) as usize;
            cells ^= group;
        }
    }
}

/// What a chain needs to know of the game.
#[derive(Clone, Copy)]
pub struct Physics {
    pub visible: super::board::Plane,
    pub erase_count: usize,
    pub has_hard: bool,
}

impl Physics {
    /// Plays the next link and lets the board settle, or returns false if nothing pops.
    #[inline(always)]
    pub fn link<S: Simd>(&self, board: &mut Bitboard<u16x8<S>>, detail: Option<&mut Popped>) -> bool {
        let visible = u16x8::load_array(board.0[0].simd, self.visible);
        let (before, joins) = (*board, board.joins(visible));
        let cells = joins.popping(self.erase_count);
        if cells.is_none() {
            return false;
        }
        let gone = board.erase(cells, visible, self.has_hard);
        board.settle();
        if let Some(popped) = detail {
            popped.read(before, joins, cells, self.erase_count);
            popped.garbage = size(gone ^ cells);
        }
        true
    }
}
