//! Bitboards with room for the cells of mods, which they know by what they do.
//!
//! The first three planes are the solver's. A cell in the fourth is *sealed*: it joins nothing, and a pop
//! beside it leaves the cell of the first three. Sealed hard garbage never opens, and a sealed blank is a bomb.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use crate::ai::bitboard::board::{Bitboard, Plane, Squares};
use crate::rules::{Cell, Grid, ModContent, Pos, Settings};

pub const SEALED: usize = 3;
/// The cells that do not fall.
pub const FIXED: usize = 4;

pub type Planes = [Plane; 5];

const BOMB: u8 = 1 << SEALED;
const STONE: u8 = BOMB | 7;

/// Puts a cell with this code on `squares` of one column.
pub fn add(planes: &mut Planes, x: usize, squares: u16, code: u8) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        plane[x] |= squares * u16::from(code >> bit & 1);
    }
}

/// Each cell's bits.
pub struct Codes(Vec<(Cell, u8)>);

impl Codes {
    pub fn new(content: &ModContent, bombs: &[Cell]) -> Self {
        let code = |cell: Cell| {
            let kind = match (content.joins(cell), content.broken(cell, 1)) {
                _ if !cell.is_modded() => cell.number() as u8,
                _ if bombs.contains(&cell) => BOMB,
                (Some(color), _) if color.is_color() => color.number() as u8,
                (_, Some(Cell::EMPTY)) => Cell::GARBAGE.number() as u8,
                (_, Some(inner)) => {
                    let color = content.joins(inner).filter(|color| color.is_color());
                    1 << SEALED | color.unwrap_or(Cell::GARBAGE).number() as u8
                }
                (_, None) => STONE,
            };
            (cell, kind | u8::from(!content.falls(cell)) << FIXED)
        };
        Self(content.all_cells().into_iter().map(code).collect())
    }

    pub fn of(&self, cell: Cell) -> u8 {
        self.0.iter().find(|(known, _)| *known == cell).map_or(STONE, |(_, code)| *code)
    }

    pub fn planes(&self, grid: &Grid) -> Planes {
        let mut planes = Planes::default();
        grid.filled().for_each(|(pos, cell)| add(&mut planes, pos.x, 1 << pos.y, self.of(cell)));
        planes
    }

    /// Of cells that do the same, it has the first.
    pub fn grid(&self, planes: &Planes, settings: &Settings) -> Grid {
        let mut grid = Grid::new(settings.width, settings.rows());
        for (x, y) in (0..settings.width).flat_map(|x| (0..settings.rows()).map(move |y| (x, y))) {
            let code: u16 = (0..).zip(planes).map(|(bit, plane)| (plane[x] >> y & 1) << bit).sum();
            let found = self.0.iter().find(|(_, known)| u16::from(*known) == code);
            grid[Pos::new(x, y)] = found.map_or(Cell::GARBAGE, |(cell, _)| *cell);
        }
        grid
    }
}

/// One board or several, in the registers.
#[derive(Clone, Copy)]
pub struct Board<V>(pub [V; 5]);

impl<S: Simd> Board<u16x8<S>> {
    #[inline(always)]
    pub fn load(simd: S, [a, b, c, d, e]: &Planes) -> Self {
        let [a, b, c] = Bitboard::load(simd, &[*a, *b, *c]).0;
        Self([a, b, c, u16x8::load_array_ref(simd, d), u16x8::load_array_ref(simd, e)])
    }

    #[inline(always)]
    pub fn store(self) -> Planes {
        [*self.0[0], *self.0[1], *self.0[2], *self.0[3], *self.0[4]]
    }

    /// With cells of this color on `squares`.
    #[inline(always)]
    pub fn with_color(mut self, squares: u16x8<S>, color: u16) -> Self {
        for (bit, plane) in self.0[..SEALED].iter_mut().enumerate() {
            *plane |= squares & (color >> bit & 1).wrapping_neg();
        }
        self
    }

    /// With the stacks of `stamp` on `tops`, as far as they are within `squares`.
    #[inline(always)]
    pub fn with(mut self, stamp: &Planes, tops: u16x8<S>, squares: u16x8<S>) -> Self {
        for (plane, stacks) in self.0.iter_mut().zip(stamp) {
            *plane |= (u16x8::load_array_ref(tops.simd, stacks) * tops) & squares;
        }
        self
    }
}

/// `squares`, and all that are under them.
#[inline(always)]
fn and_under<V: Squares>(mut squares: V) -> V {
    for rows in [1, 2, 4, 8] {
        squares |= squares >> rows;
    }
    squares
}

impl<V: Squares> Board<V> {
    #[inline(always)]
    pub fn kinds(self) -> Bitboard<V> {
        Bitboard([self.0[0], self.0[1], self.0[2]])
    }

    #[inline(always)]
    pub fn unsealed(self) -> Bitboard<V> {
        let open = !self.0[SEALED];
        Bitboard([self.0[0] & open, self.0[1] & open, self.0[2] & open])
    }

    #[inline(always)]
    pub fn filled(self) -> V {
        self.kinds().filled() | self.0[SEALED]
    }

    /// The squares that no falling cell can get to.
    #[inline(always)]
    pub fn solid(self) -> V {
        and_under(self.filled())
    }

    #[inline(always)]
    pub fn bombs(self) -> V {
        self.0[SEALED] & !self.kinds().filled()
    }

    /// The cells over a fixed one that stand on a cell of another kind.
    #[inline(always)]
    pub fn changes_over_fixed(self) -> V {
        let [a, b, c, _, fixed] = self.0;
        let differ = (a ^ a.up()) | (b ^ b.up()) | (c ^ c.up());
        differ & self.filled() & self.filled().up() & !(fixed ^ (fixed - 1))
    }

    /// Takes away `popped`, breaks what is beside it, and lets the rest fall. Returns the cells that
    /// have fallen or been opened, or at least one of them on each board.
    #[inline(always)]
    pub fn erase(&mut self, popped: V, visible: V) -> V {
        let [a, b, c, sealed, fixed] = self.0;
        let (mut open, sealed) = (self.unsealed(), sealed & !popped);
        let gone = open.erase(popped, visible, true);
        let opened = sealed & beside(popped) & visible & (a | b | c) & !(a & b & c);
        let [x, y, z] = open.0;
        self.0 =
            [x | (a & sealed), y | (b & sealed), z | (c & sealed), sealed ^ opened, fixed & !(gone | opened)];
        let before = self.filled();
        self.settle();
        opened | (before ^ self.filled())
    }

    #[inline(always)]
    fn settle(&mut self) {
        loop {
            let loose = self.filled() & !self.0[FIXED];
            let over_gaps = loose & (!self.filled()).up();
            if over_gaps.is_none() {
                return;
            }
            // The carry runs up through each stack that stands over a gap.
            let falling = loose & !(loose + over_gaps);
            for plane in &mut self.0[..FIXED] {
                *plane = *plane - (*plane & falling).down();
            }
        }
    }
}

#[inline(always)]
pub fn beside<V: Squares>(squares: V) -> V {
    squares.up() | squares.down() | squares.left() | squares.right()
}
