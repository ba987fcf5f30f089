//! Guesses how near a board is to its goal, for the scout.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::Puzzle;
use super::goals::passing;
use crate::ai::bitboard::board::{Bitboard, ONE_COLUMN};
use crate::ai::bitboard::squares::size;
use crate::ai::bitboard::touch::triggers;

/// What counts for a board, or against it.
mod weight {
    /// For each link, under a goal of a chain.
    pub const LINK: i32 = 1000;
    /// For each cell that is left, under any other goal.
    pub const LEFT: i32 = -200;
    /// For each cell that is left and that a goal wants cleared.
    pub const TO_CLEAR: i32 = -50;
    /// For each blob that it takes to set a chain off.
    pub const TRIGGER_BLOB: i32 = -250;
    /// For each blob in a group of at least two and of three: now, and after the chain.
    pub const GROUPED: [i32; 2] = [50, 20];
    pub const GROUPED_AFTER: [i32; 2] = [50, 40];
}

impl Puzzle {
    /// Rates a board by its groups, and by the best chain that a few more blobs of one color would set off.
    /// `to_come` says how many of each color are left in the queue.
    #[inline(always)]
    pub(super) fn promise<S: Simd>(&self, simd: S, board: Bitboard<u16x8<S>>, to_come: [u32; 6]) -> i32 {
        let visible = u16x8::load_array(simd, self.physics.visible);
        let mut best = None;
        for ((color, cells), to_come) in (1_u16..).zip(board.colors()).zip(to_come) {
            let stacks = triggers(cells & visible, board.tops(), visible);
            for column in ONE_COLUMN {
                let stack = stacks & u16x8::load_array(simd, column);
                if (1..=to_come).contains(&size(stack)) {
                    let bit = |plane: u16| stack & (color >> plane & 1).wrapping_neg();
                    let Bitboard([a, b, c]) = board;
                    let chain = self.worth_of_chain(Bitboard([a | bit(0), b | bit(1), c | bit(2)]));
                    best = best.max(Some(chain + size(stack) as i32 * weight::TRIGGER_BLOB));
                }
            }
        }
        self.grouped(board, weight::GROUPED) + best.unwrap_or(self.worth_of_rest(board))
    }

    #[inline(always)]
    fn worth_of_chain<S: Simd>(&self, mut board: Bitboard<u16x8<S>>) -> i32 {
        let mut links = 0;
        while self.physics.link(&mut board, None) {
            links += 1;
        }
        i32::from(self.wants_a_chain) * links * weight::LINK + self.worth_of_rest(board)
    }

    #[inline(always)]
    fn worth_of_rest<S: Simd>(&self, board: Bitboard<u16x8<S>>) -> i32 {
        let to_clear = self.goals.chain_filter.clears.map_or(0, |(filter, _)| size(passing(board, filter)));
        self.grouped(board, weight::GROUPED_AFTER)
            + i32::from(!self.wants_a_chain) * size(board.filled()) as i32 * weight::LEFT
            + to_clear as i32 * weight::TO_CLEAR
    }

    #[inline(always)]
    fn grouped<S: Simd>(&self, board: Bitboard<u16x8<S>>, [two, three]: [i32; 2]) -> i32 {
        let joins = board.joins(u16x8::load_array(board.0[0].simd, self.physics.visible));
        size(joins.in_twos()) as i32 * two + size(joins.in_threes()) as i32 * three
    }
}
