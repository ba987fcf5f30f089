//! Runs many chains side by side, four to a vector, to find the few that could win.
//!
//! A chain's length cannot be predicted, so resolving boards one by one spends most of its time
//! on mispredicted branches. Here each pass plays one link of every board, and drops the boards
//! whose chains have ended without a branch.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x32, u64x2, u64x8};

use super::aim::Demand;
use super::board::Board;
use super::chain::Physics;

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
    #[inline(always)]
    fn goes_on(&self) -> bool {
        self.planes[POPPING][0] | self.planes[POPPING][1] != 0
    }
}

pub struct Sieve {
    slots: Box<[Slot; ROOM]>,
    /// The slots whose chains go on.
    live: Box<[u16; ROOM]>,
    len: usize,
}

impl Sieve {
    pub fn new() -> Self {
        Self { slots: Box::new([Slot::default(); ROOM]), live: Box::new([0; ROOM]), len: 0 }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, board: Board<u16x8<S>>, name: u16, demand: &Demand) {
        let at = self.len % ROOM;
        let slot = &mut self.slots[at];
        for plane in 0..3 {
            slot.planes[plane] = *board.0[plane].bitcast::<u64x2<S>>();
        }
        slot.name = name;
        (slot.peak, slot.total) = (demand.peak.min(255) as u32, demand.total.min(255) as u32);
        self.live[at] = at as u16;
        self.len += 1;
    }

    /// Empties the sieve, and names the boards whose chains have `links` links and do what their
    /// demands say. Groups pop at four.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, physics: &Physics, links: i64, passed: &mut Vec<u16>) {
        let (slots, live) = (&mut *self.slots, &mut *self.live);
        let mut len = std::mem::take(&mut self.len) % ROOM;
        pass::<S, false>(simd, physics, slots, &live[..len]);
        len = keep(live, len, |at| slots[at].goes_on());
        let mut played = 0;
        while len > 0 {
            pass::<S, true>(simd, physics, slots, &live[..len]);
            played += 1;
            len = keep(
                live,
                len,
                #[inline(always)]
                |at| {
                    let slot = &mut slots[at];
                    let gone = slot.planes[GONE][0].count_ones() + slot.planes[GONE][1].count_ones();
                    slot.peak = std::hint::select_unpredictable(gone >= slot.peak, 0, slot.peak);
                    slot.total = slot.total.saturating_sub(gone);
                    if slot.peak | slot.total == 0 && played >= links {
                        passed.push(slot.name);
                        return false;
                    }
                    slot.goes_on()
                },
            );
        }
    }
}

/// Finds what pops next on each board, after playing the link that was found last if `PLAY`.
#[inline(always)]
fn pass<S: Simd, const PLAY: bool>(simd: S, physics: &Physics, slots: &mut [Slot; ROOM], live: &[u16]) {
    let visible = u16x32::block_splat(u16x8::load_array(simd, physics.visible));
    for first in (0..live.len()).step_by(4) {
        // Where there are fewer than four, the last one is played more than once.
        let at = |block: usize| usize::from(live[(first + block).min(live.len() - 1)]) % ROOM;
        let at = [at(0), at(1), at(2), at(3)];
        let mut board =
            Board([gather(simd, slots, at, 0), gather(simd, slots, at, 1), gather(simd, slots, at, 2)]);
        if PLAY {
            let gone = board.erase(gather(simd, slots, at, POPPING), visible, physics.has_hard);
            scatter(gone, slots, at, GONE);
            board.settle();
            for plane in 0..3 {
                scatter(board.0[plane], slots, at, plane);
            }
        }
        scatter(board.joins(visible).in_fours(), slots, at, POPPING);
    }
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
