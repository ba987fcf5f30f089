//! Boards that wait in memory, laid out so that many of them load into [`Lanes`] at once.

use fearless_simd::prelude::*;

use crate::ai::bitboard::board::{Bitboard, COLUMNS, Stored};
use crate::ai::bitboard::lanes::{Lanes, MAX_LANES, Picks};

/// One number for each board of a list. The last [`MAX_LANES`] slots are only there to be overwritten.
///
/// `SLOTS` is an odd multiple of [`MAX_LANES`], so that rows do not compete for a place in the processor's cache.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Row<const SLOTS: usize>(pub [u16; SLOTS]);

impl<const SLOTS: usize> Row<SLOTS> {
    pub const EMPTY: Self = Self([0; SLOTS]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize) -> S::u16s {
        // The limit changes no index. It spares the check of bounds.
        S::u16s::from_slice(simd, &self.0[first.min(SLOTS - MAX_LANES)..][..S::u16s::LEN])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, first: usize, vector: S::u16s) {
        vector.store_slice(&mut self.0[first.min(SLOTS - MAX_LANES)..][..S::u16s::LEN]);
    }
}

/// A set of squares of each board of a list.
#[derive(Clone, Copy)]
struct PlaneRows<const SLOTS: usize>([Row<SLOTS>; COLUMNS]);

impl<const SLOTS: usize> PlaneRows<SLOTS> {
    const EMPTY: Self = Self([Row::EMPTY; COLUMNS]);

    #[inline(always)]
    fn load<S: Simd, const WIDTH: usize>(&self, simd: S, first: usize) -> Lanes<S, WIDTH> {
        let mut lanes = Lanes::of_rows(simd, 0);
        for x in 0..WIDTH {
            lanes.0[x] = self.0[x].load(simd, first);
        }
        lanes
    }

    #[inline(always)]
    fn store<S: Simd, const WIDTH: usize>(&mut self, first: usize, lanes: Lanes<S, WIDTH>) {
        for x in 0..WIDTH {
            self.0[x].store::<S>(first, lanes.0[x]);
        }
    }
}

/// What goes with a board. `T` is a number, a vector of them or a [`Row`].
#[derive(Clone, Copy)]
pub struct Tags<T> {
    /// How the board came about: five bits for the number of its start, and five for each place since.
    pub name: T,
    /// How many cells must still be removed.
    pub cells: T,
    /// The places that the bounds allow the last pair, in halves.
    pub last_places: [T; 2],
}

/// As many boards as a vector has lanes.
#[derive(Clone, Copy)]
pub struct Boards<S: Simd, const WIDTH: usize> {
    pub board: Bitboard<Lanes<S, WIDTH>>,
    pub tags: Tags<S::u16s>,
}

impl<S: Simd, const WIDTH: usize> Boards<S, WIDTH> {
    #[inline(always)]
    pub fn picked(self, picks: Picks<S>) -> Self {
        let Bitboard([a, b, c]) = self.board;
        let Tags { name, cells, last_places: [low, high] } = self.tags;
        Self {
            board: Bitboard([a.picked(picks), b.picked(picks), c.picked(picks)]),
            tags: Tags {
                name: picks.from(name),
                cells: picks.from(cells),
                last_places: [picks.from(low), picks.from(high)],
            },
        }
    }
}

/// A list of boards with their tags.
pub struct Pool<const SLOTS: usize> {
    planes: [PlaneRows<SLOTS>; 3],
    tags: Tags<Row<SLOTS>>,
    pub len: usize,
}

impl<const SLOTS: usize> Pool<SLOTS> {
    pub const EMPTY: Self = Self {
        planes: [PlaneRows::EMPTY; 3],
        tags: Tags { name: Row::EMPTY, cells: Row::EMPTY, last_places: [Row::EMPTY; 2] },
        len: 0,
    };

    /// Adds one board.
    #[inline(always)]
    pub fn push(&mut self, board: &Stored, tags: Tags<u16>) {
        let slot = self.len.min(SLOTS - 1);
        for (rows, plane) in self.planes.iter_mut().zip(board) {
            for (row, &column) in rows.0.iter_mut().zip(plane) {
                row.0[slot] = column;
            }
        }
        self.tags.name.0[slot] = tags.name;
        self.tags.cells.0[slot] = tags.cells;
        self.tags.last_places[0].0[slot] = tags.last_places[0];
        self.tags.last_places[1].0[slot] = tags.last_places[1];
        self.len += 1;
    }

    /// Adds the first `count` of `boards`.
    #[inline(always)]
    pub fn extend<S: Simd, const WIDTH: usize>(&mut self, boards: Boards<S, WIDTH>, count: usize) {
        let first = self.len;
        for plane in 0..3 {
            self.planes[plane].store(first, boards.board.0[plane]);
        }
        self.tags.name.store::<S>(first, boards.tags.name);
        self.tags.cells.store::<S>(first, boards.tags.cells);
        self.tags.last_places[0].store::<S>(first, boards.tags.last_places[0]);
        self.tags.last_places[1].store::<S>(first, boards.tags.last_places[1]);
        self.len = first + count;
    }

    /// The boards from the slot `first` on. Any lanes past the end hold boards of earlier lists.
    #[inline(always)]
    pub fn load<S: Simd, const WIDTH: usize>(&self, simd: S, first: usize) -> Boards<S, WIDTH> {
        let [a, b, c] = &self.planes;
        let Tags { name, cells, last_places: [low, high] } = &self.tags;
        Boards {
            board: Bitboard([a.load(simd, first), b.load(simd, first), c.load(simd, first)]),
            tags: Tags {
                name: name.load(simd, first),
                cells: cells.load(simd, first),
                last_places: [low.load(simd, first), high.load(simd, first)],
            },
        }
    }
}
