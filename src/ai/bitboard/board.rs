//! Boards as three planes of bits, one for each bit of a cell's number.
//!
//! A column is a 16-bit lane, floor first, so a plane fills 128 bits. The same code serves
//! wider vectors, which hold a plane of each of several boards.
//!
//! Everything here is inlined, so that it is compiled for the instruction set of its caller.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u64x2};

use crate::rules::{Cell, Grid};

pub const COLUMNS: usize = 8;
/// The lane's last bit is left for the row above a full column.
pub const ROWS: usize = 15;

pub type Plane = [u16; COLUMNS];

/// A board outside the registers.
pub type Stored = [Plane; 3];

pub const ONE_COLUMN: [Plane; COLUMNS] = {
    let (mut masks, mut x) = ([[0; COLUMNS]; COLUMNS], 0);
    while x < COLUMNS {
        masks[x][x] = u16::MAX;
        x += 1;
    }
    masks
};

pub fn store_grid(grid: &Grid) -> Stored {
    let mut planes = Stored::default();
    for (pos, cell) in grid.filled() {
        for (bit, plane) in planes.iter_mut().enumerate() {
            plane[pos.x] |= (cell.number() >> bit & 1) << pos.y;
        }
    }
    planes
}

/// A set of squares, of one board or of several.
pub trait Squares: SimdInt<<Self as Squares>::Simd, Element = u16> {
    type Simd: Simd;

    /// Each square moved one column left.
    #[inline(always)]
    fn left(self) -> Self {
        self.slide_within_blocks::<1>(0)
    }

    #[inline(always)]
    fn right(self) -> Self {
        Self::splat(self.token(), 0).slide_within_blocks::<7>(self)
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

    /// A bit for each lane that holds any square.
    #[inline(always)]
    fn columns(self) -> u32 {
        !self.simd_eq(0).to_bitmask() as u32 & (u32::MAX >> (32 - Self::LEN))
    }
}

impl<S: Simd> Squares for u16x8<S> {
    type Simd = S;
}

impl<S: Simd> Squares for fearless_simd::u16x16<S> {
    type Simd = S;
}

impl<S: Simd> Squares for fearless_simd::u16x32<S> {
    type Simd = S;
}

#[inline(always)]
pub fn size<S: Simd>(squares: u16x8<S>) -> u32 {
    let [low, high] = *squares.bitcast::<u64x2<S>>();
    low.count_ones() + high.count_ones()
}

#[derive(Clone, Copy)]
pub struct Bitboard<V>(pub [V; 3]);

impl<S: Simd> Bitboard<u16x8<S>> {
    #[inline(always)]
    pub fn load(simd: S, [a, b, c]: &Stored) -> Self {
        Self([u16x8::load_array_ref(simd, a), u16x8::load_array_ref(simd, b), u16x8::load_array_ref(simd, c)])
    }

    #[inline(always)]
    pub fn store(self) -> Stored {
        [*self.0[0], *self.0[1], *self.0[2]]
    }
}

impl<V: Squares> Bitboard<V> {
    #[inline(always)]
    pub fn filled(self) -> V {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// The lowest empty square of each column of a settled board.
    #[inline(always)]
    pub fn tops(self) -> V {
        self.filled() + 1
    }

    /// Both kinds: cells 6 and 7.
    #[inline(always)]
    pub fn garbage(self) -> V {
        self.0[1] & self.0[2]
    }

    #[inline(always)]
    pub fn cells(self, cell: Cell) -> V {
        let flip = |bit: u8| (cell.number() >> bit & 1).wrapping_sub(1);
        (self.0[0] ^ flip(0)) & (self.0[1] ^ flip(1)) & (self.0[2] ^ flip(2))
    }

    /// In the order of [`Cell::COLORS`].
    #[inline(always)]
    pub fn colors(self) -> [V; 5] {
        let [a, b, c] = self.0;
        [a & !(b | c), b & !(a | c), a & b & !c, c & !(a | b), a & c & !b]
    }

    /// Which cells touch one of their own color.
    #[inline(always)]
    pub fn joins(self, visible: V) -> Joins<V> {
        let [a, b, c] = self.0;
        let colored = self.filled() & !self.garbage() & visible;
        let above = colored & visible.down() & !((a ^ a.down()) | (b ^ b.down()) | (c ^ c.down()));
        let to_right = colored & !((a ^ a.left()) | (b ^ b.left()) | (c ^ c.left()));
        Joins { colored, above, below: above.up(), to_right, to_left: to_right.right() }
    }

    /// Takes away `popped` and the garbage beside it, and returns all that went. Nothing falls yet.
    #[inline(always)]
    pub fn erase(&mut self, popped: V, visible: V, has_hard: bool) -> V {
        let (over, under, left, right) = (popped.up(), popped.down(), popped.left(), popped.right());
        let mut hit = self.garbage() & visible & (over | under | left | right);
        if has_hard {
            let twice = (over & under) | (left & right) | ((over | under) & (left | right));
            let cracked = hit & self.0[0] & !twice;
            self.0[0] ^= cracked;
            hit ^= cracked;
        }
        let gone = popped | hit;
        self.0 = [self.0[0] & !gone, self.0[1] & !gone, self.0[2] & !gone];
        gone
    }

    /// Closes the lowest gap of every column by one row.
    #[inline(always)]
    pub fn sink(&mut self) {
        // Adding one clears the cells that stand on the floor, and leaves those over the gap.
        let loose = self.tops();
        let [a, b, c] = self.0;
        self.0 = [a - (a & loose).down(), b - (b & loose).down(), c - (c & loose).down()];
    }

    #[inline(always)]
    pub fn settle(&mut self) {
        loop {
            // A wasted round costs less than a mispredicted branch.
            self.sink();
            self.sink();
            if (self.filled() & self.tops()).is_none() {
                return;
            }
        }
    }
}

/// The visible colored cells, and those that have one of their color on each side.
#[derive(Clone, Copy)]
pub struct Joins<V> {
    colored: V,
    above: V,
    below: V,
    to_right: V,
    to_left: V,
}

impl<V: Squares> Joins<V> {
    /// The cells that are joined to one of `cells`.
    #[inline(always)]
    pub fn beside(self, cells: V) -> V {
        (cells.down() & self.above)
            | (cells.up() & self.below)
            | (cells.left() & self.to_right)
            | (cells.right() & self.to_left)
    }

    #[inline(always)]
    pub fn in_twos(self) -> V {
        self.above | self.below | self.to_right | self.to_left
    }

    /// The cells with at least two joins.
    #[inline(always)]
    fn middles(self) -> V {
        let Self { above, below, to_right, to_left, .. } = self;
        (above & below) | (to_right & to_left) | ((above | below) & (to_right | to_left))
    }

    #[inline(always)]
    pub fn in_threes(self) -> V {
        self.middles() | self.beside(self.middles())
    }

    /// A group of four or more has a cell with three joins, or two middles that are joined.
    /// Every other cell of the group is beside such a cell.
    #[inline(always)]
    pub fn in_fours(self) -> V {
        let Self { above, below, to_right, to_left, .. } = self;
        let forks = (above & below & (to_right | to_left)) | (to_right & to_left & (above | below));
        let core = forks | (self.middles() & self.beside(self.middles()));
        core | self.beside(core)
    }
}

impl<S: Simd> Joins<u16x8<S>> {
    /// The whole group of one of `cells`, of which there must be some.
    #[inline(always)]
    pub fn one_group(self, cells: u16x8<S>) -> u16x8<S> {
        let [low, high] = *cells.bitcast::<u64x2<S>>();
        let seed = [low & low.wrapping_neg(), if low == 0 { high & high.wrapping_neg() } else { 0 }];
        let mut group: u16x8<S> = u64x2::load_array(cells.simd, seed).bitcast();
        loop {
            let grown = group | self.beside(group);
            if (grown ^ group).is_none() {
                return group;
            }
            group = grown | self.beside(grown);
        }
    }

    /// The cells of groups of at least `least`.
    #[inline(always)]
    pub fn popping(self, least: usize) -> u16x8<S> {
        let mut cells = match least {
            4.. => self.in_fours(),
            3 => self.in_threes(),
            2 => self.in_twos(),
            _ => self.colored,
        };
        let mut unmeasured = cells;
        while least > 4 && !unmeasured.is_none() {
            let group = self.one_group(unmeasured);
            unmeasured ^= group;
            if (size(group) as usize) < least {
                cells ^= group;
            }
        }
        cells
    }
}
