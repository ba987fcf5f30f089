//! Boards that wait, each with the placements of one pair to try on it, to go through a [`ChainBatch`]
//! together.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::Puzzle;
use super::batch::{CAPACITY, CellsNeeded, ChainBatch, Results};
use super::goals::ChainFilter;
use crate::ai::bitboard::board::{Bitboard, Stored};
use crate::ai::bitboard::field::{Piece, Places};

/// The most boards in a lineup. It is more than the placements of two pairs on eight columns.
pub const MAX_BOARDS: usize = 1024;

/// A board, and the placements of one pair to try on it.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct WaitingBoard {
    pub board: Stored,
    pub places: Places,
    /// The caller's own number for how the board came about.
    pub origin: u16,
    pub needed: CellsNeeded,
}

/// The boards that are waiting.
pub struct Lineup {
    boards: Box<[WaitingBoard; MAX_BOARDS]>,
    len: usize,
    /// How many placements all the boards have together.
    chains: usize,
}

impl Lineup {
    pub fn new() -> Self {
        Self { boards: Box::new([WaitingBoard::default(); MAX_BOARDS]), len: 0, chains: 0 }
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.chains = 0;
    }

    /// Adds a board, unless it has no placements.
    #[inline(always)]
    pub fn add(&mut self, waiting: WaitingBoard) {
        self.boards[self.len % MAX_BOARDS] = waiting;
        self.len += usize::from(waiting.places != 0);
        self.chains += waiting.places.count_ones() as usize;
    }

    /// The board and the placement of a chain that the batch has named.
    #[inline(always)]
    pub fn named(&self, name: u16) -> (&WaitingBoard, usize) {
        (&self.boards[usize::from(name) / 32 % MAX_BOARDS], usize::from(name) % 32)
    }

    /// Lands `piece` in every placement of every board, and runs the chains.
    #[inline(never)]
    pub fn play<S: Simd>(
        &self,
        simd: S,
        puzzle: &Puzzle,
        piece: &Piece,
        batch: &mut ChainBatch,
        test: ChainFilter,
        results: &mut Results,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let boards = &*self.boards;
                // One loop runs over the placements of all the boards, since the end of an inner one could not be
                // predicted.
                let mut index = 0;
                let mut places = boards[0].places;
                let mut left = self.chains;
                while left > 0 {
                    let len = left.min(CAPACITY);
                    for slot in 0..len {
                        let waiting = &boards[index % MAX_BOARDS];
                        let place = places.trailing_zeros() as usize;
                        let board = puzzle.field.land(Bitboard::load(simd, &waiting.board), piece, place);
                        batch.set(slot, board, (index * 32 + place) as u16, waiting.needed);
                        let rest = places & places.wrapping_sub(1);
                        places =
                            select_unpredictable(rest == 0, boards[(index + 1) % MAX_BOARDS].places, rest);
                        index += usize::from(rest == 0);
                    }
                    batch.run(simd, len, &puzzle.physics, test, results);
                    left -= len;
                }
            },
        );
    }
}
