//! Boards that wait, each with the placements of one pair to try on it, to go through a [`ChainBatch`]
//! together.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::Puzzle;
use super::batch::{CAPACITY, CellsOwed, ChainBatch, Results};
use super::goals::Test;
use crate::ai::bitboard::board::{Bitboard, Stored};
use crate::ai::bitboard::field::{Piece, Places};

/// The most boards in a lineup. It is more than the placements of two pairs on eight columns.
pub const MAX_PARENTS: usize = 1024;

/// A board, and the placements of one pair to try on it.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Parent {
    pub board: Stored,
    pub places: Places,
    /// The caller's own number for how the board came about.
    pub past: u16,
    pub owed: CellsOwed,
}

/// The parents that are waiting.
pub struct Lineup {
    parents: Box<[Parent; MAX_PARENTS]>,
    len: usize,
    /// How many placements all the parents have together.
    chains: usize,
}

impl Lineup {
    pub fn new() -> Self {
        Self { parents: Box::new([Parent::default(); MAX_PARENTS]), len: 0, chains: 0 }
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.chains = 0;
    }

    /// Adds a parent, unless it has no placements.
    #[inline(always)]
    pub fn add(&mut self, parent: Parent) {
        self.parents[self.len % MAX_PARENTS] = parent;
        self.len += usize::from(parent.places != 0);
        self.chains += parent.places.count_ones() as usize;
    }

    /// The parent and the placement of a chain that the batch has named.
    #[inline(always)]
    pub fn named(&self, name: u16) -> (&Parent, usize) {
        (&self.parents[usize::from(name) / 32 % MAX_PARENTS], usize::from(name) % 32)
    }

    /// Lands `piece` in every place of every parent, and runs the chains.
    #[inline(never)]
    pub fn play<S: Simd>(
        &self,
        simd: S,
        puzzle: &Puzzle,
        piece: &Piece,
        batch: &mut ChainBatch,
        test: Test,
        results: &mut Results,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let parents = &*self.parents;
                // One loop runs over every parent's places, since the end of an inner one could not be
                // predicted.
                let mut index = 0;
                let mut places = parents[0].places;
                let mut left = self.chains;
                while left > 0 {
                    let len = left.min(CAPACITY);
                    for slot in 0..len {
                        let parent = &parents[index % MAX_PARENTS];
                        let place = places.trailing_zeros() as usize;
                        let board = puzzle.field.land(Bitboard::load(simd, &parent.board), piece, place);
                        batch.set(slot, board, (index * 32 + place) as u16, parent.owed);
                        let rest = places & places.wrapping_sub(1);
                        places =
                            select_unpredictable(rest == 0, parents[(index + 1) % MAX_PARENTS].places, rest);
                        index += usize::from(rest == 0);
                    }
                    batch.run(simd, len, &puzzle.physics, test, results);
                    left -= len;
                }
            },
        );
    }
}
