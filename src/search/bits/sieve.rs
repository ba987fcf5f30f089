//! Runs many chains side by side, two to a vector, to find the few that could win.
//!
//! A chain's length cannot be predicted, so resolving boards one by one spends most of its time
//! on mispredicted branches. Here each pass plays one link of every board, and drops the boards
//! whose chains have ended without a branch.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16, u64x2};

use super::aim::Demand;
use super::board::{Board, Plane};
use super::chain::Physics;

/// More than the placements of two pairs on eight columns.
const ROOM: usize = 1024;

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Slot {
    board: [Plane; 3],
    /// The cells about to pop, and those that the last link removed.
    popping: [u64; 2],
    gone: [u64; 2],
    name: u16,
    /// What its chain has yet to do: 0 once a link has been large enough, and once enough has gone.
    peak: u32,
    total: u32,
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
        (slot.board, slot.name) = (board.store(), name);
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
        len = keep(live, len, |at| slots[at].popping[0] | slots[at].popping[1] != 0);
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
                    let gone = slot.gone[0].count_ones() + slot.gone[1].count_ones();
                    slot.peak = std::hint::select_unpredictable(gone >= slot.peak, 0, slot.peak);
                    slot.total = slot.total.saturating_sub(gone);
                    if slot.peak | slot.total == 0 && played >= links {
                        passed.push(slot.name);
                        return false;
                    }
                    slot.popping[0] | slot.popping[1] != 0
                },
            );
        }
    }
}

/// Finds what pops next on each board, after playing the link that was found last if `PLAY`.
#[inline(always)]
fn pass<S: Simd, const PLAY: bool>(simd: S, physics: &Physics, slots: &mut [Slot; ROOM], live: &[u16]) {
    let visible = u16x16::block_splat(u16x8::load_array(simd, physics.visible));
    for first in (0..live.len()).step_by(2) {
        // An odd one out is paired with itself.
        let (a, b) =
            (usize::from(live[first]) % ROOM, usize::from(live[(first + 1).min(live.len() - 1)]) % ROOM);
        let (Board(low), Board(high)) =
            (Board::load(simd, &slots[a].board), Board::load(simd, &slots[b].board));
        let mut board = Board([low[0].combine(high[0]), low[1].combine(high[1]), low[2].combine(high[2])]);
        if PLAY {
            let popping =
                u64x2::load_array(simd, slots[a].popping).combine(u64x2::load_array(simd, slots[b].popping));
            [slots[a].gone, slots[b].gone] = words(board.erase(popping.bitcast(), visible, physics.has_hard));
            board.settle();
            for plane in 0..3 {
                let (low, high) = board.0[plane].split();
                (slots[a].board[plane], slots[b].board[plane]) = (*low, *high);
            }
        }
        [slots[a].popping, slots[b].popping] = words(board.joins(visible).in_fours());
    }
}

#[inline(always)]
fn words<S: Simd>(squares: u16x16<S>) -> [[u64; 2]; 2] {
    let (low, high) = squares.split();
    [*low.bitcast::<u64x2<S>>(), *high.bitcast::<u64x2<S>>()]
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
