//! Runs many chains side by side, four to a vector, to find the few that could win.
//!
//! A chain's length cannot be predicted, so resolving boards one by one spends most of its time
//! on mispredicted branches. Here each pass plays one link of every board, and drops the boards
//! whose chains have ended without a branch.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x32, u64x8};

use super::goals::{ChainNeeds, Test, passing};
use crate::ai::bitboard::board::{Bitboard, COLUMNS, Plane, Squares, Stored};
use crate::ai::bitboard::chain::Physics;

/// Few enough to stay in the first-level cache.
pub const CAPACITY: usize = 252;
/// With room for empty boards to fill the last vector.
const SLOTS: usize = 256;
/// The plane of the cells about to pop, after the board's three.
const POPPING: usize = 3;

/// The cells that a chain has yet to remove: 0 once a link has been large enough, and once enough have gone.
#[derive(Clone, Copy, Default)]
pub struct CellsOwed {
    peak: u8,
    total: u8,
}

impl CellsOwed {
    pub fn of(needs: &ChainNeeds) -> Self {
        Self { peak: needs.peak.clamp(0, 255) as u8, total: needs.total.clamp(0, 255) as u8 }
    }

    /// Counts a link, and says whether enough cells have gone.
    #[inline(always)]
    fn pay(&mut self, gone: u8) -> bool {
        self.peak = std::hint::select_unpredictable(gone >= self.peak, 0, self.peak);
        self.total = self.total.saturating_sub(gone);
        self.peak | self.total == 0
    }
}

#[derive(Clone, Copy, Default)]
struct Tag {
    name: u16,
    owed: CellsOwed,
}

/// More than the placements of two pairs on eight columns.
const MOST_ENDED: usize = 1024;

/// What a chain that has failed the test has left.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Ended {
    pub board: Stored,
    pub name: u16,
}

pub struct Results {
    /// The names of the chains that pass the test, along with a few that pop nothing.
    pub passed: Vec<u16>,
    ended: Box<[Ended; MOST_ENDED]>,
    /// `None` if they are not wanted.
    ended_len: Option<usize>,
}

impl Results {
    pub fn new() -> Self {
        Self { passed: Vec::new(), ended: Box::new([Ended::default(); MOST_ENDED]), ended_len: None }
    }

    pub fn start(&mut self, keeps_ended: bool) {
        self.passed.clear();
        self.ended_len = keeps_ended.then_some(0);
    }

    pub fn ended(&self) -> &[Ended] {
        &self.ended[..self.ended_len.unwrap_or(0)]
    }
}

#[repr(C, align(64))]
pub struct ChainBatch {
    planes: [[Plane; SLOTS]; 4],
    tags: [Tag; SLOTS],
}

impl ChainBatch {
    pub fn new() -> Box<Self> {
        Box::new(Self { planes: [[[0; COLUMNS]; SLOTS]; 4], tags: [Tag::default(); SLOTS] })
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, slot: usize, board: Bitboard<u16x8<S>>, name: u16, owed: CellsOwed) {
        for plane in 0..3 {
            self.planes[plane][slot % SLOTS] = *board.0[plane];
        }
        self.tags[slot % SLOTS] = Tag { name, owed };
    }

    /// Runs the chains of the first `len` boards. Groups pop at four.
    ///
    /// It is kept out of line, which its length pays for: inlined, it takes minutes to compile.
    #[inline(never)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        mut len: usize,
        physics: &Physics,
        test: Test,
        results: &mut Results,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut links = 0;
                while len > 0 {
                    links += 1;
                    len = self.play_link(simd, len, physics, test, links, results);
                }
            },
        );
    }

    /// Plays link number `links` of each board, and returns how many chains go on.
    #[inline(always)]
    fn play_link<S: Simd>(
        &mut self,
        simd: S,
        len: usize,
        physics: &Physics,
        test: Test,
        links: i64,
        results: &mut Results,
    ) -> usize {
        let visible = u16x32::block_splat(u16x8::load_array(simd, physics.visible));
        for plane in &mut self.planes {
            plane[len.min(CAPACITY)..][..3].fill([0; COLUMNS]);
        }
        let mut kept = 0;
        for four in 0..len.div_ceil(4) {
            let first = four * 4 % SLOTS;
            let mut board =
                Bitboard([self.load(simd, 0, first), self.load(simd, 1, first), self.load(simd, 2, first)]);
            let popping =
                if links == 1 { board.joins(visible).in_fours() } else { self.load(simd, POPPING, first) };
            let gone = board.erase(popping, visible, physics.has_hard);
            // Among four boards, some column nearly always has more than two rows to fall.
            board.sink();
            board.settle();
            let next = board.joins(visible).in_fours();
            let mut tags: [Tag; 4] = std::array::from_fn(|block| self.tags[first + block]);

            // Each of these has the lowest bit of a byte for each board.
            let mut goes_on = boards_with(next);
            let mut passes = if links >= test.links { ALL_FOUR } else { 0 };
            if test.counts_cells {
                passes &= pay(&mut tags, gone);
            }
            if let Some(filter) = test.clears {
                passes &= !boards_with(passing(board, filter));
            }
            if passes != 0 {
                let blocks = (0..4.min(len - first)).filter(|block| passes >> (8 * block) & 1 == 1);
                results.passed.extend(blocks.map(|block| tags[block].name));
                goes_on &= !passes;
            }

            let planes = [blocks(board.0[0]), blocks(board.0[1]), blocks(board.0[2]), blocks(next)];
            if let Some(ended) = &mut results.ended_len {
                let fails = !(goes_on | passes) & ALL_FOUR >> (8 * (first + 4).saturating_sub(len));
                for block in 0..4 {
                    let board = [*planes[0][block], *planes[1][block], *planes[2][block]];
                    results.ended[*ended % MOST_ENDED] = Ended { board, name: tags[block].name };
                    *ended += (fails >> (8 * block) & 1) as usize;
                }
            }
            for block in 0..4 {
                for (plane, blocks) in self.planes.iter_mut().zip(&planes) {
                    plane[kept % SLOTS] = *blocks[block];
                }
                self.tags[kept % SLOTS] = tags[block];
                kept += (goes_on >> (8 * block) & 1) as usize;
            }
        }
        kept
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, plane: usize, first: usize) -> u16x32<S> {
        u16x32::from_slice(simd, self.planes[plane][first..first + 4].as_flattened())
    }
}

const ALL_FOUR: u32 = 0x0101_0101;

/// The boards that have any of `squares`.
#[inline(always)]
fn boards_with<S: Simd>(squares: u16x32<S>) -> u32 {
    let columns = squares.columns();
    // The sum carries into a byte's highest bit if any lower one is set.
    (((columns & 0x7F7F_7F7F) + 0x7F7F_7F7F) | columns) >> 7 & ALL_FOUR
}

/// Counts the cells that have gone, and returns the boards that owe no more.
#[inline(always)]
fn pay<S: Simd>(tags: &mut [Tag; 4], gone: u16x32<S>) -> u32 {
    let (halves, mut paid) = (*gone.bitcast::<u64x8<S>>(), 0);
    for (block, tag) in tags.iter_mut().enumerate() {
        let cells = halves[2 * block].count_ones() + halves[2 * block + 1].count_ones();
        paid |= u32::from(tag.owed.pay(cells as u8)) << (8 * block);
    }
    paid
}

#[inline(always)]
fn blocks<S: Simd>(squares: u16x32<S>) -> [u16x8<S>; 4] {
    let (low, high) = squares.split();
    let ((a, b), (c, d)) = (low.split(), high.split());
    [a, b, c, d]
}
