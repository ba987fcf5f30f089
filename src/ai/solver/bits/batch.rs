//! Runs many chains side by side, to find the few that could win.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x32};

use super::goals::{ChainFilter, ChainNeeds, passing};
use crate::ai::bitboard::batch::{Batch, FourLinks};
use crate::ai::bitboard::board::{Bitboard, Stored};
use crate::ai::bitboard::chain::Physics;
use crate::ai::bitboard::four::{BoardSet, apart, boards_with, has_board, sizes};

/// The size of a batch, which is small enough to stay in the first-level cache.
const SLOTS: usize = 256;

/// The most boards that a batch holds.
pub const CAPACITY: usize = Batch::<Tag, SLOTS>::CAPACITY;

/// How many cells a chain still has to remove in order to win: in one link (`peak`), and in all (`total`).
#[derive(Clone, Copy, Default)]
pub struct CellsNeeded {
    peak: u8,
    total: u8,
}

impl CellsNeeded {
    pub fn of(needs: &ChainNeeds) -> Self {
        Self { peak: needs.peak.clamp(0, 255) as u8, total: needs.total.clamp(0, 255) as u8 }
    }

    /// Counts a link, and says whether enough cells have gone.
    #[inline(always)]
    fn subtract(&mut self, gone: u8) -> bool {
        self.peak = std::hint::select_unpredictable(gone >= self.peak, 0, self.peak);
        self.total = self.total.saturating_sub(gone);
        self.peak | self.total == 0
    }
}

/// What a batch keeps with each board.
#[derive(Clone, Copy, Default)]
struct Tag {
    name: u16,
    needed: CellsNeeded,
}

/// The most chains that can end in one run. It is more than the placements of two pairs on eight columns.
const MAX_ENDED: usize = 1024;

/// The board that a chain has left after failing the test.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Ended {
    pub board: Stored,
    pub name: u16,
}

/// What has become of the chains of one or more batches.
pub struct Results {
    /// The names of the chains that pass the test, along with a few that pop nothing.
    pub passed: Vec<u16>,
    ended: Box<[Ended; MAX_ENDED]>,
    /// How many entries of `ended` are in use. `None` if those boards are not wanted.
    ended_len: Option<usize>,
}

impl Results {
    pub fn new() -> Self {
        Self { passed: Vec::new(), ended: Box::new([Ended::default(); MAX_ENDED]), ended_len: None }
    }

    pub fn start(&mut self, keeps_ended: bool) {
        self.passed.clear();
        self.ended_len = keeps_ended.then_some(0);
    }

    pub fn ended(&self) -> &[Ended] {
        &self.ended[..self.ended_len.unwrap_or(0)]
    }
}

/// Boards whose chains are to be tested.
pub struct ChainBatch(Box<Batch<Tag, SLOTS>>);

impl ChainBatch {
    pub fn new() -> Self {
        Self(Batch::new())
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, slot: usize, board: Bitboard<u16x8<S>>, name: u16, needed: CellsNeeded) {
        self.0.set(slot, board, Tag { name, needed });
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
        test: ChainFilter,
        results: &mut Results,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut link = 0;
                while len > 0 {
                    link += 1;
                    len = self.0.play_link(
                        simd,
                        len,
                        physics,
                        link == 1,
                        #[inline(always)]
                        |links: &FourLinks<S>, tags: &mut [Tag; 4]| {
                            test_link(links, tags, link, test, results)
                        },
                    );
                }
            },
        );
    }
}

/// Notes which of four chains pass the test, or end without passing, at link number `link`. Returns the
/// others.
#[inline(always)]
fn test_link<S: Simd>(
    links: &FourLinks<S>,
    tags: &mut [Tag; 4],
    link: i64,
    test: ChainFilter,
    results: &mut Results,
) -> BoardSet {
    let mut passed = if link >= test.links { links.present } else { 0 };
    if test.counts_cells {
        passed &= subtract(tags, links.gone);
    }
    if let Some(filter) = test.clears {
        let left = passing(links.after, filter);
        passed &=
            if test.may_leave == 0 { !boards_with(left) } else { boards_with_at_most(left, test.may_leave) };
    }
    if passed != 0 {
        let indices = (0..4).filter(|&index| has_board(passed, index));
        results.passed.extend(indices.map(|index| tags[index].name));
    }
    if let Some(ended_len) = &mut results.ended_len {
        let failed = links.present & !(links.going_on | passed);
        let Bitboard([a, b, c]) = links.after;
        let planes = [apart(a), apart(b), apart(c)];
        for (index, tag) in tags.iter().enumerate() {
            let board = [planes[0][index], planes[1][index], planes[2][index]];
            results.ended[*ended_len % MAX_ENDED] = Ended { board, name: tag.name };
            *ended_len += usize::from(has_board(failed, index));
        }
    }
    links.going_on & !passed
}

/// The boards on which `squares` has no more than `most`.
#[inline(always)]
fn boards_with_at_most<S: Simd>(squares: u16x32<S>, most: u16) -> BoardSet {
    let mut boards = 0;
    for (index, size) in sizes(squares).into_iter().enumerate() {
        boards |= u32::from(size as u16 <= most) << (8 * index);
    }
    boards
}

/// Subtracts the cells that have gone from what each chain needs, and returns the boards that need no more.
#[inline(always)]
fn subtract<S: Simd>(tags: &mut [Tag; 4], gone: u16x32<S>) -> BoardSet {
    let mut satisfied = 0;
    for (index, (tag, cells)) in tags.iter_mut().zip(sizes(gone)).enumerate() {
        satisfied |= u32::from(tag.needed.subtract(cells as u8)) << (8 * index);
    }
    satisfied
}
