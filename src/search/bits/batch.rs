//! Runs many chains side by side, four to a vector, to find the few that could win.
//!
//! A chain's length cannot be predicted, so resolving boards one by one spends most of its time
//! on mispredicted branches. Here each pass plays one link of every board, and drops the boards
//! whose chains have ended without a branch.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x32, u64x2, u64x8};

use super::board::Bitboard;
use super::chain::Physics;
use super::goals::ChainNeeds;

/// More than the placements of two pairs on eight columns.
const ROOM: usize = 1024;

/// The planes of the cells about to pop, and of those that the last link removed.
const POPPING: usize = 3;
const GONE: usize = 4;

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Slot {
    /// The board's three, then [`POPPING`] and [`GONE`].
    planes: [[u64; 2]; 5],
    name: u16,
    /// What its chain has yet to do: 0 once a link has been large enough, and once enough has gone.
    peak: u32,
    total: u32,
}

impl Slot {
    /// Counts the last link, and says whether enough cells have gone.
    #[inline(always)]
    fn pay(&mut self) -> bool {
        let gone = self.planes[GONE][0].count_ones() + self.planes[GONE][1].count_ones();
        self.peak = std::hint::select_unpredictable(gone >= self.peak, 0, self.peak);
        self.total = self.total.saturating_sub(gone);
        self.peak | self.total == 0
    }

    #[inline(always)]
    fn goes_on(&self) -> bool {
        self.planes[POPPING][0] | self.planes[POPPING][1] != 0
    }
}

pub struct ChainBatch {
    slots: Box<[Slot; ROOM]>,
    /// The slots whose chains go on.
    live: Box<[u16; ROOM]>,
    len: usize,
    /// Whether any demand is about more than links.
    counts_cells: bool,
}

impl ChainBatch {
    pub fn new() -> Self {
        Self {
            slots: Box::new([Slot::default(); ROOM]),
            live: Box::new([0; ROOM]),
            len: 0,
            counts_cells: false,
        }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, board: Bitboard<u16x8<S>>, name: u16, demand: &ChainNeeds) {
        let at = self.len % ROOM;
        let slot = &mut self.slots[at];
        for plane in 0..3 {
            slot.planes[plane] = *board.0[plane].bitcast::<u64x2<S>>();
        }
        slot.name = name;
        (slot.peak, slot.total) = (demand.peak.min(255) as u32, demand.total.min(255) as u32);
        self.counts_cells |= slot.peak | slot.total != 0;
        self.live[at] = at as u16;
        self.len += 1;
    }

    /// Empties the batch, and names every board whose chain has `links` links and does what its
    /// demand says, along with a few that pop nothing. Groups pop at four.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, physics: &Physics, links: i64, passed: &mut Vec<u16>) {
        let (slots, live) = (&mut *self.slots, &mut *self.live);
        let mut len = std::mem::take(&mut self.len) % ROOM;
        let mut played = 0;
        while len > 0 {
            pass(simd, physics, slots, &live[..len], played == 0);
            played += 1;
            len = if played < links && !self.counts_cells {
                keep(live, len, |at| slots[at].goes_on())
            } else {
                keep(
                    live,
                    len,
                    #[inline(always)]
                    |at| {
                        let is_through = slots[at].pay() && played >= links;
                        if is_through {
                            passed.push(slots[at].name);
                        }
                        !is_through & slots[at].goes_on()
                    },
                )
            };
        }
    }
}

/// Plays one link of each board, and finds what pops next.
///
/// It is kept out of line, which its length pays for: inlined, it takes minutes to compile.
#[inline(never)]
fn pass<S: Simd>(simd: S, physics: &Physics, slots: &mut [Slot; ROOM], live: &[u16], is_first: bool) {
    simd.vectorize(
        #[inline(always)]
        || {
            let visible = u16x32::block_splat(u16x8::load_array(simd, physics.visible));
            for first in (0..live.len()).step_by(4) {
                // Where there are fewer than four, the last one is played more than once.
                let at = |block: usize| usize::from(live[(first + block).min(live.len() - 1)]) % ROOM;
                let at = [at(0), at(1), at(2), at(3)];
                let mut board = Bitboard([
                    gather(simd, slots, at, 0),
                    gather(simd, slots, at, 1),
                    gather(simd, slots, at, 2),
                ]);
                let popping =
                    if is_first { board.joins(visible).in_fours() } else { gather(simd, slots, at, POPPING) };
                scatter(board.erase(popping, visible, physics.has_hard), slots, at, GONE);
                board.settle();
                for plane in 0..3 {
                    scatter(board.0[plane], slots, at, plane);
                }
                scatter(board.joins(visible).in_fours(), slots, at, POPPING);
            }
        },
    );
}

#[inline(always)]
fn gather<S: Simd>(simd: S, slots: &[Slot; ROOM], [a, b, c, d]: [usize; 4], plane: usize) -> u16x32<S> {
    let low = u64x2::load_array(simd, slots[a].planes[plane])
        .combine(u64x2::load_array(simd, slots[b].planes[plane]));
    let high = u64x2::load_array(simd, slots[c].planes[plane])
        .combine(u64x2::load_array(simd, slots[d].planes[plane]));
    low.combine(high).bitcast()
}

#[inline(always)]
fn scatter<S: Simd>(squares: u16x32<S>, slots: &mut [Slot; ROOM], at: [usize; 4], plane: usize) {
    let (low, high) = squares.bitcast::<u64x8<S>>().split();
    let ((a, b), (c, d)) = (low.split(), high.split());
    for (at, block) in [(at[0], a), (at[1], b), (at[2], c), (at[3], d)] {
        slots[at].planes[plane] = *block;
    }
}

/// Like `Vec::retain`, but with no branch. Returns the new length.
#[inline(always)]
fn keep(live: &mut [u16; ROOM], len: usize, mut goes_on: impl FnMut(usize) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..len {
        let at = live[index % ROOM];
        live[kept % ROOM] = at;
        kept += usize::from(goes_on(usize::from(at) % ROOM));
    }
    kept
}
