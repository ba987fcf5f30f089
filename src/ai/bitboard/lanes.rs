//! Holds a plane of many boards, with a vector for each column and a *lane* of that vector for each board.
//!
//! A step sideways then costs nothing, no work is spent on columns that the board lacks, and whatever is known
//! of each board is one more vector.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use fearless_simd::prelude::*;

use super::board::Bitboard;
use super::squares::{ColumnSets, Squares};

/// The most lanes that a vector has, on any processor.
pub const MAX_LANES: usize = 32;

/// The numbers from 0 up, to load into lanes.
pub const NUMBERS: [u16; MAX_LANES] = {
    let mut numbers = [0; MAX_LANES];
    let mut lane = 0;
    while lane < MAX_LANES {
        numbers[lane] = lane as u16;
        lane += 1;
    }
    numbers
};

/// Each lane's own number.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> S::u16s {
    S::u16s::from_slice(simd, &NUMBERS[..S::u16s::LEN])
}

/// The first `count` lanes, or all if there are fewer.
#[inline(always)]
pub fn first_lanes<S: Simd>(simd: S, count: usize) -> S::mask16s {
    lane_numbers(simd).simd_lt(count as u16)
}

/// For each lane, the lane of another vector that is to be copied to it.
#[derive(Clone, Copy)]
pub struct Picks<S: Simd>(S::u8s);

impl<S: Simd> Picks<S> {
    #[inline(always)]
    pub fn of_numbers(lanes: S::u16s) -> Self {
        // A lane is two bytes, and it is bytes that are copied.
        Self((lanes * 0x0202 + 0x0100).to_bytes())
    }

    /// Moves the `kept` lanes to the front. The others get copies of the first lane.
    #[inline(always)]
    pub fn to_front(simd: S, kept: S::mask16s) -> Self {
        Self::of_numbers(lane_numbers(simd).compress(kept))
    }

    #[inline(always)]
    pub fn from(self, vector: S::u16s) -> S::u16s {
        vector.swizzle_dyn(self.0)
    }
}

/// A set of squares of each of many boards, which have no more than `WIDTH` columns.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd, const WIDTH: usize>(pub [S::u16s; WIDTH]);

/// The set whose column `x` is given by an expression. A closure might not be inlined, and would then be
/// compiled for another instruction set.
macro_rules! each_column {
    ($like:expr, $x:ident => $column:expr) => {{
        let mut lanes = $like;
        for $x in 0..WIDTH {
            lanes.0[$x] = $column;
        }
        lanes
    }};
}

macro_rules! impl_operator {
    ($operator:ident, $method:ident) => {
        impl<S: Simd, const WIDTH: usize> $operator for Lanes<S, WIDTH> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_column!(self, x => self.0[x].$method(other.0[x]))
            }
        }
    };
}

impl_operator!(BitAnd, bitand);
impl_operator!(BitOr, bitor);
impl_operator!(BitXor, bitxor);
impl_operator!(Add, add);
impl_operator!(Sub, sub);

impl<S: Simd, const WIDTH: usize> Not for Lanes<S, WIDTH> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        each_column!(self, x => !self.0[x])
    }
}

impl<S: Simd, const WIDTH: usize> Lanes<S, WIDTH> {
    /// The set that has these rows of every column.
    #[inline(always)]
    pub fn of_rows(simd: S, rows: u16) -> Self {
        Self([S::u16s::splat(simd, rows); WIDTH])
    }

    /// The boards that have any square.
    #[inline(always)]
    pub fn boards(self) -> S::mask16s {
        let mut rows = self.0[0];
        for x in 1..WIDTH {
            rows |= self.0[x];
        }
        rows.simd_ne(0)
    }

    /// How many squares each board has.
    #[inline(always)]
    pub fn sizes(self) -> S::u16s {
        let mut sizes = self.0[0].count_ones();
        for x in 1..WIDTH {
            sizes += self.0[x].count_ones();
        }
        sizes
    }

    #[inline(always)]
    pub fn picked(self, picks: Picks<S>) -> Self {
        each_column!(self, x => picks.from(self.0[x]))
    }

    /// The squares in one column of each board, raised by a factor of 1 for no row or 2 for one.
    #[inline(always)]
    pub fn in_column(self, column: S::u16s, factor: S::u16s) -> Self {
        let none = S::u16s::splat(column.token(), 0);
        each_column!(self, x => column.simd_eq(x as u16).select(self.0[x] * factor, none))
    }
}

impl<S: Simd, const WIDTH: usize> Squares for Lanes<S, WIDTH> {
    #[inline(always)]
    fn in_every_column(self, rows: u16) -> Self {
        Self::of_rows(self.0[0].token(), rows)
    }

    #[inline(always)]
    fn left(self) -> Self {
        let none = self.in_every_column(0);
        each_column!(self, x => if x + 1 < WIDTH { self.0[x + 1] } else { none.0[x] })
    }

    #[inline(always)]
    fn right(self) -> Self {
        let none = self.in_every_column(0);
        each_column!(self, x => if x > 0 { self.0[x - 1] } else { none.0[x] })
    }

    #[inline(always)]
    fn up(self) -> Self {
        self + self
    }

    #[inline(always)]
    fn down(self) -> Self {
        each_column!(self, x => self.0[x] >> 1)
    }

    #[inline(always)]
    fn is_none(self) -> bool {
        self.boards().all_false()
    }

    #[inline(always)]
    fn columns(self) -> u32 {
        (0..WIDTH).map(|x| u32::from(self.0[x].simd_ne(0).any_true()) << x).sum()
    }
}

impl<S: Simd, const WIDTH: usize> ColumnSets for Lanes<S, WIDTH> {
    type Set = S::u16s;

    #[inline(always)]
    fn column_set(self) -> S::u16s {
        let mut set = self.in_every_column(0).0[0];
        for x in 0..WIDTH {
            set = self.0[x].simd_ne(0).select(set | (1_u16 << x), set);
        }
        set
    }
}

impl<S: Simd, const WIDTH: usize> Bitboard<Lanes<S, WIDTH>> {
    /// Lets all cells fall, as [`Self::settle`] does. Among so many boards, some nearly always have far to fall.
    #[inline(always)]
    pub fn settle_lanes(&mut self) {
        // Only the processors with the widest vectors can shift each lane by a count of its own.
        if S::u16s::LEN < MAX_LANES {
            self.sink();
            return self.settle();
        }
        self.close_lowest_gaps();
        loop {
            self.close_lowest_gaps();
            if (self.filled() & self.tops()).is_none() {
                return;
            }
        }
    }

    #[inline(always)]
    fn close_lowest_gaps(&mut self) {
        for x in 0..WIDTH {
            let filled = self.0[0].0[x] | self.0[1].0[x] | self.0[2].0[x];
            let standing = filled & !(filled + 1);
            let gap = (((filled ^ standing) - 1) & !filled).count_ones() & 15;
            for plane in &mut self.0 {
                plane.0[x] = (plane.0[x] & standing) | ((plane.0[x] >> gap) & !standing);
            }
        }
    }
}
