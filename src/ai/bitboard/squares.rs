//! Sets of squares as bits, and how they move.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16, u16x32, u64x2};

/// A set of squares, of one board or of several. Each column is 16 bits, floor first.
///
/// `+` and `-` work on each column by itself, as long as nothing carries out of the column's last bit.
pub trait Squares:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    /// A set of the same type, which has these rows of every column.
    fn in_every_column(self, rows: u16) -> Self;

    /// Moves each square one column to the left. What leaves the board is lost, as in all four moves.
    fn left(self) -> Self;

    fn right(self) -> Self;

    fn up(self) -> Self;

    fn down(self) -> Self;

    /// Whether the set is empty.
    fn is_none(self) -> bool;

    /// A bit for each column that has any square.
    fn columns(self) -> u32;

    /// The squares that touch one of these.
    #[inline(always)]
    fn neighbors(self) -> Self {
        self.up() | self.down() | self.left() | self.right()
    }

    /// The squares that touch at least two of these.
    #[inline(always)]
    fn neighbors_of_two(self) -> Self {
        in_at_least_two([self.up(), self.down(), self.left(), self.right()])
    }
}

/// Squares that can tell the columns of each of their boards apart.
pub trait ColumnSets: Squares {
    /// A bit for each column, of each board.
    type Set: Copy
        + BitAnd<Output = Self::Set>
        + BitOr<Output = Self::Set>
        + Shl<u32, Output = Self::Set>
        + Shr<u32, Output = Self::Set>;

    /// The columns that have any square.
    fn column_set(self) -> Self::Set;
}

impl<S: Simd> ColumnSets for u16x8<S> {
    type Set = u32;

    #[inline(always)]
    fn column_set(self) -> u32 {
        self.columns()
    }
}

/// The squares that are in at least two of four sets.
#[inline(always)]
pub fn in_at_least_two<V: Squares>([a, b, c, d]: [V; 4]) -> V {
    (a & b) | (c & d) | ((a | b) & (c | d))
}

macro_rules! impl_squares_for_vector {
    ($vector:ident) => {
        impl<S: Simd> Squares for $vector<S> {
            #[inline(always)]
            fn in_every_column(self, rows: u16) -> Self {
                Self::splat(self.simd, rows)
            }

            #[inline(always)]
            fn left(self) -> Self {
                self.slide_within_blocks::<1>(0)
            }

            #[inline(always)]
            fn right(self) -> Self {
                self.in_every_column(0).slide_within_blocks::<7>(self)
            }

            #[inline(always)]
            fn up(self) -> Self {
                self + self
            }

            #[inline(always)]
            fn down(self) -> Self {
                self >> 1
            }

            #[inline(always)]
            fn is_none(self) -> bool {
                self.simd_eq(0).all_true()
            }

            #[inline(always)]
            fn columns(self) -> u32 {
                let all_columns = u32::MAX >> (32 - Self::LEN);
                !self.simd_eq(0).to_bitmask() as u32 & all_columns
            }
        }
    };
}

impl_squares_for_vector!(u16x8);
impl_squares_for_vector!(u16x16);
impl_squares_for_vector!(u16x32);

/// One board in ordinary registers, for code that is not compiled for each instruction set.
impl Squares for u128 {
    #[inline(always)]
    fn in_every_column(self, rows: u16) -> Self {
        Self::MAX / 0xFFFF * Self::from(rows)
    }

    #[inline(always)]
    fn left(self) -> Self {
        self >> 16
    }

    #[inline(always)]
    fn right(self) -> Self {
        self << 16
    }

    #[inline(always)]
    fn up(self) -> Self {
        (self << 1) & self.in_every_column(u16::MAX << 1)
    }

    #[inline(always)]
    fn down(self) -> Self {
        (self >> 1) & self.in_every_column(u16::MAX >> 1)
    }

    #[inline(always)]
    fn is_none(self) -> bool {
        self == 0
    }

    #[inline(always)]
    fn columns(self) -> u32 {
        (0..8).map(|x| u32::from((self >> (16 * x)) as u16 != 0) << x).sum()
    }
}

/// How many squares a set of one board has.
#[inline(always)]
pub fn size<S: Simd>(squares: u16x8<S>) -> u32 {
    let [low, high] = *squares.bitcast::<u64x2<S>>();
    low.count_ones() + high.count_ones()
}

/// Lets the `loose` cells of `planes` fall, until each rests on the floor, on a `fixed` cell or on another.
#[inline(always)]
pub fn settle_around<V: Squares>(planes: &mut [V], mut loose: V, fixed: V) {
    loop {
        let over_gaps = loose & (!(loose | fixed)).up();
        if over_gaps.is_none() {
            return;
        }
        // The carry runs up through each stack that stands over a gap, and clears it.
        let falling = loose & !(loose + over_gaps);
        for plane in planes.iter_mut() {
            *plane = lowered(*plane, falling);
        }
        loose = lowered(loose, falling);
    }
}

/// `squares`, with those that are among `falling` moved down into empty squares.
#[inline(always)]
pub fn lowered<V: Squares>(squares: V, falling: V) -> V {
    // Moving bits down by one halves their value, which is the same as taking half of it away.
    squares - (squares & falling).down()
}
