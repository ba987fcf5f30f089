//! A board of the rule set's own blobs, as three planes: one for each bit of a cell's number.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::groups::Joins;
use super::squares::{Squares, lowered};
use crate::rules::{Cell, Grid, Pos, Settings};

/// The widest board that fits.
pub const COLUMNS: usize = 8;

/// The most rows that fit, hidden ones included. A column's last bit is left for the square above a full column.
pub const ROWS: usize = 15;

/// A set of squares, in memory.
pub type Plane = [u16; COLUMNS];

/// A board in memory. [`Bitboard`] is the same in the registers.
pub type Stored = [Plane; 3];

/// For each column, the set of all its squares.
pub const ONE_COLUMN: [Plane; COLUMNS] = {
    let mut masks = [[0; COLUMNS]; COLUMNS];
    let mut x = 0;
    while x < COLUMNS {
        masks[x][x] = u16::MAX;
        x += 1;
    }
    masks
};

/// Puts cells with the number `code` on some empty `rows` of column `x`.
pub fn add_cells(planes: &mut [Plane], x: usize, rows: u16, code: u16) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        plane[x] |= rows * (code >> bit & 1);
    }
}

/// The planes of a grid that has no cell of a mod.
pub fn store_grid(grid: &Grid) -> Stored {
    let mut planes = Stored::default();
    for (pos, cell) in grid.filled() {
        add_cells(&mut planes, pos.x, 1 << pos.y, cell.number());
    }
    planes
}

/// The grid that `planes` stand for. `cell_of` gives the cell that has a number.
pub fn to_grid(planes: &[Plane], settings: &Settings, cell_of: impl Fn(u16) -> Cell) -> Grid {
    let mut grid = Grid::new(settings.width, settings.rows());
    for x in 0..settings.width {
        for y in 0..settings.rows() {
            let bits = planes.iter().enumerate().map(|(bit, plane)| (plane[x] >> y & 1) << bit);
            grid[Pos::new(x, y)] = cell_of(bits.sum());
        }
    }
    grid
}

/// One board or several, in the registers.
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

    /// The lowest empty square of each column, if the board has no gaps.
    #[inline(always)]
    pub fn tops(self) -> V {
        let filled = self.filled();
        filled + filled.in_every_column(1)
    }

    /// Garbage and hard garbage, which are the cells 6 and 7.
    #[inline(always)]
    pub fn garbage(self) -> V {
        self.0[1] & self.0[2]
    }

    /// The squares that hold `cell`.
    #[inline(always)]
    pub fn cells(self, cell: Cell) -> V {
        let [a, b, c] = self.0;
        let number = cell.number();
        !((a ^ spread_bit(a, number, 0)) | (b ^ spread_bit(b, number, 1)) | (c ^ spread_bit(c, number, 2)))
    }

    /// The squares of each of [`Cell::COLORS`].
    #[inline(always)]
    pub fn colors(self) -> [V; 5] {
        let [a, b, c] = self.0;
        [a & !(b | c), b & !(a | c), a & b & !c, c & !(a | b), a & c & !b]
    }

    /// The board with cells that have the number `color` on some empty `squares`.
    #[inline(always)]
    pub fn with_color(self, squares: V, color: u16) -> Self {
        let [a, b, c] = self.0;
        Self([
            a | (squares & spread_bit(a, color, 0)),
            b | (squares & spread_bit(b, color, 1)),
            c | (squares & spread_bit(c, color, 2)),
        ])
    }

    /// Finds which of the `visible` cells touch their own color.
    #[inline(always)]
    pub fn joins(self, visible: V) -> Joins<V> {
        Joins::new(self.0, self.filled() & !self.garbage(), visible)
    }

    /// Takes away `popped` and the garbage beside it, and returns all that went. Nothing falls yet.
    ///
    /// It saves time if `has_hard` says that the board has no hard garbage.
    #[inline(always)]
    pub fn erase(&mut self, popped: V, visible: V, has_hard: bool) -> V {
        let mut hit = self.garbage() & visible & popped.neighbors();
        if has_hard {
            // Hard garbage that is hit only once loses its lowest bit, and so becomes ordinary garbage.
            let cracked = hit & self.0[0] & !popped.neighbors_of_two();
            self.0[0] = self.0[0] ^ cracked;
            hit = hit ^ cracked;
        }
        let gone = popped | hit;
        self.0 = [self.0[0] & !gone, self.0[1] & !gone, self.0[2] & !gone];
        gone
    }

    /// Closes the lowest gap of every column by one row.
    #[inline(always)]
    pub fn sink(&mut self) {
        // Adding one clears the cells that stand on the floor, and leaves those over the gap.
        let falling = self.tops();
        let [a, b, c] = self.0;
        self.0 = [lowered(a, falling), lowered(b, falling), lowered(c, falling)];
    }

    /// Lets all cells fall.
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

/// All squares if `number` has this bit, and none if not. The set is of the same type as `like`.
#[inline(always)]
fn spread_bit<V: Squares>(like: V, number: u16, bit: u32) -> V {
    like.in_every_column((number >> bit & 1).wrapping_neg())
}
