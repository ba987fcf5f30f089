//! Plays many chains side by side, four to a vector. Groups pop at four.
//!
//! A chain's length cannot be predicted, so playing boards one by one spends most of its time on mispredicted
//! branches. Here each pass plays one link of every board, and drops the boards whose chains have ended
//! without a branch.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x32};

use super::board::{Bitboard, Plane};
use super::chain::Physics;
use super::four::{BoardSet, apart, boards_with, has_board, repeated, together};
use super::groups::Joins;

/// The index of the plane of the cells that are about to pop, after the board's own three.
const POPPING: usize = 3;

/// Boards whose chains are still going, each with a tag of the caller's.
///
/// `SLOTS` is a power of two, and the batch holds up to four boards fewer: the last vector is filled up with
/// empty boards. The caller keeps the count of boards, so that it can stay in a register.
#[repr(C, align(64))]
pub struct Batch<T, const SLOTS: usize> {
    planes: [[Plane; SLOTS]; 4],
    tags: [T; SLOTS],
}

/// What one link has done to four boards.
pub struct FourLinks<S: Simd> {
    /// The boards after the link has settled.
    pub after: Bitboard<u16x32<S>>,
    /// The joins of `after`.
    pub joins: Joins<u16x32<S>>,
    /// The cells that went, garbage included.
    pub gone: u16x32<S>,
    /// The boards on which another link follows.
    pub going_on: BoardSet,
}

impl<T: Copy + Default, const SLOTS: usize> Batch<T, SLOTS> {
    pub const CAPACITY: usize = SLOTS - 4;

    pub fn new() -> Box<Self> {
        Box::new(Self { planes: [[Plane::default(); SLOTS]; 4], tags: [T::default(); SLOTS] })
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, slot: usize, board: Bitboard<u16x8<S>>, tag: T) {
        // The remainders here and below change no index. They spare the checks of bounds.
        for plane in 0..3 {
            self.planes[plane][slot % SLOTS] = *board.0[plane];
        }
        self.tags[slot % SLOTS] = tag;
    }

    /// Plays the next link of the first `len` boards, and shows each four of them to `inspect`, with their tags.
    ///
    /// `inspect` returns the boards to keep, which must be among those that go on. These move to the front, and
    /// their number is returned. It must be `#[inline(always)]`, to be compiled for the same instruction set.
    #[inline(always)]
    pub fn play_link<S: Simd>(
        &mut self,
        simd: S,
        len: usize,
        physics: &Physics,
        is_first_link: bool,
        mut inspect: impl FnMut(&FourLinks<S>, &mut [T; 4]) -> BoardSet,
    ) -> usize {
        let visible = repeated(simd, physics.visible);
        for plane in &mut self.planes {
            plane[len.min(Self::CAPACITY)..][..3].fill(Plane::default());
        }
        let mut kept = 0;
        for vector in 0..len.div_ceil(4) {
            let first = vector * 4 % SLOTS;
            let mut board =
                Bitboard([self.load(simd, 0, first), self.load(simd, 1, first), self.load(simd, 2, first)]);
            let popping =
                if is_first_link { board.joins(visible).in_fours() } else { self.load(simd, POPPING, first) };
            let gone = board.erase(popping, visible, physics.has_hard);
            // Among four boards, some column nearly always has more than two rows to fall.
            board.sink();
            board.settle();
            let joins = board.joins(visible);
            let popping_next = joins.in_fours();

            let links = FourLinks { after: board, joins, gone, going_on: boards_with(popping_next) };
            let mut tags: [T; 4] = std::array::from_fn(|index| self.tags[first + index]);
            let to_keep = inspect(&links, &mut tags);

            // Each board is written, and the next one overwrites it unless it is kept.
            let planes = [apart(board.0[0]), apart(board.0[1]), apart(board.0[2]), apart(popping_next)];
            for index in 0..4 {
                for (plane, of_each_board) in self.planes.iter_mut().zip(&planes) {
                    plane[kept % SLOTS] = of_each_board[index];
                }
                self.tags[kept % SLOTS] = tags[index];
                kept += usize::from(has_board(to_keep, index));
            }
        }
        kept
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, plane: usize, first: usize) -> u16x32<S> {
        together(simd, &self.planes[plane][first..])
    }
}
