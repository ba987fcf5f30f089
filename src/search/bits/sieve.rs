//! Runs many chains side by side, two to a vector, to find the few that could win.
//!
//! A chain's length cannot be predicted, so resolving boards one by one spends most of its time
//! on mispredicted branches. Here each pass plays one link of every board, and drops the boards
//! whose chains have ended without a branch.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16, u64x4};

use super::aim::Demand;
use super::board::{Board, Plane};
use super::chain::Physics;

/// More than the placements of two pairs on eight columns, with room for one blank.
const ROOM: usize = 1024;

/// Which board this is, and what its chain has yet to do.
#[derive(Clone, Copy, Default)]
struct Ticket {
    name: u16,
    /// 0 once a link has been large enough.
    peak: u8,
    total: u8,
}

pub struct Sieve {
    /// Each board's three planes, then the cells about to pop.
    planes: Box<[[Plane; ROOM + 1]; 4]>,
    tickets: Box<[Ticket; ROOM + 1]>,
    len: usize,
}

impl Sieve {
    pub fn new() -> Self {
        Self {
            planes: Box::new([[Plane::default(); ROOM + 1]; 4]),
            tickets: Box::new([Ticket::default(); ROOM + 1]),
            len: 0,
        }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, board: Board<u16x8<S>>, name: u16, demand: &Demand) {
        let at = self.len % ROOM;
        [self.planes[0][at], self.planes[1][at], self.planes[2][at]] = board.store();
        self.tickets[at] =
            Ticket { name, peak: demand.peak.min(255) as u8, total: demand.total.min(255) as u8 };
        self.len += 1;
    }

    /// Empties the sieve, and names the boards whose chains have `links` links and do what their
    /// demands say. Groups pop at four.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, physics: &Physics, links: i64, passed: &mut Vec<u16>) {
        let visible = u16x16::block_splat(u16x8::load_array(simd, physics.visible));
        let mut played = 0;
        while self.len > 0 {
            let len = std::mem::take(&mut self.len) % ROOM;
            self.planes.iter_mut().for_each(|plane| plane[len] = Plane::default());
            self.tickets[len] = Ticket { name: 0, peak: 255, total: 255 };
            let mut kept = 0;
            for at in (0..len).step_by(2) {
                let load =
                    |plane: usize| u16x16::from_slice(simd, self.planes[plane][at..at + 2].as_flattened());
                let mut board = Board([load(0), load(1), load(2)]);
                let mut tickets = [self.tickets[at], self.tickets[at + 1]];
                if played > 0 {
                    let gone = sizes(board.erase(load(3), visible, physics.has_hard));
                    tickets = [tickets[0].paid(gone[0]), tickets[1].paid(gone[1])];
                    board.settle();
                }
                let popping = board.joins(visible).in_fours();
                let ended = popping.simd_eq(0).to_bitmask().to_le_bytes();
                let halves = [board.0[0].split(), board.0[1].split(), board.0[2].split(), popping.split()];
                for (half, ticket) in tickets.into_iter().enumerate() {
                    if played >= links && ticket.peak | ticket.total == 0 {
                        passed.push(ticket.name);
                        continue;
                    }
                    for (plane, (low, high)) in self.planes.iter_mut().zip(halves) {
                        plane[kept % ROOM] = if half == 0 { *low } else { *high };
                    }
                    self.tickets[kept % ROOM] = ticket;
                    kept += usize::from(ended[half] != 0xFF);
                }
            }
            (self.len, played) = (kept, played + 1);
        }
    }
}

impl Ticket {
    #[inline(always)]
    fn paid(self, cells: u8) -> Self {
        let peak = std::hint::select_unpredictable(cells >= self.peak, 0, self.peak);
        Self { name: self.name, peak, total: self.total.saturating_sub(cells) }
    }
}

#[inline(always)]
fn sizes<S: Simd>(squares: u16x16<S>) -> [u8; 2] {
    let [a, b, c, d] = *squares.bitcast::<u64x4<S>>();
    [(a.count_ones() + b.count_ones()) as u8, (c.count_ones() + d.count_ones()) as u8]
}
