//! Bitboards with room for the cells of mods, which they know only by what those cells do.
//!
//! The first three planes are those of a [`Bitboard`]. A cell in the fourth plane is *sealed*: it joins
//! nothing, and a pop beside it opens it, which leaves the cell of the first three planes. Sealed hard garbage
//! never opens, and a sealed empty square is a bomb. A cell in the fifth plane does not fall.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use crate::ai::bitboard::board::{Bitboard, Plane, add_cells, to_grid};
use crate::ai::bitboard::field::Field;
use crate::ai::bitboard::squares::{Squares, settle_around};
use crate::rules::{Cell, Grid, ModContent, Settings};

/// The index of the plane of sealed cells.
const SEALED: usize = 3;

/// The index of the plane of the cells that do not fall.
const FIXED: usize = 4;

/// A board in memory. [`Board`] is the same in the registers.
pub type Planes = [Plane; 5];

/// A cell's bits, one for each plane.
type Code = u16;

const BOMB: Code = 1 << SEALED;

/// A cell that nothing removes.
const STONE: Code = 1 << SEALED | 7;

/// The code of each cell of a game.
pub struct Codes(Vec<(Cell, Code)>);

impl Codes {
    /// `bombs` are the cells that a pop beside them sets off.
    pub fn new(content: &ModContent, bombs: &[Cell]) -> Self {
        let with_code = |cell: Cell| {
            let kind = if bombs.contains(&cell) { BOMB } else { kind_of(cell, content) };
            (cell, kind | Code::from(!content.falls(cell)) << FIXED)
        };
        Self(content.all_cells().into_iter().map(with_code).collect())
    }

    pub fn of(&self, cell: Cell) -> Code {
        match self.0.iter().find(|(known, _)| *known == cell) {
            Some(&(_, code)) => code,
            None => STONE,
        }
    }

    pub fn planes(&self, grid: &Grid) -> Planes {
        let mut planes = Planes::default();
        for (pos, cell) in grid.filled() {
            add_cells(&mut planes, pos.x, 1 << pos.y, self.of(cell));
        }
        planes
    }

    /// The grid that `planes` stand for. Where several cells have one code, it takes the first.
    pub fn grid(&self, planes: &Planes, settings: &Settings) -> Grid {
        to_grid(planes, settings, |code| match self.0.iter().find(|(_, known)| *known == code) {
            Some(&(cell, _)) => cell,
            None => Cell::GARBAGE,
        })
    }
}

/// The code of a cell that is no bomb, without the bit that says whether it falls.
fn kind_of(cell: Cell, content: &ModContent) -> Code {
    if !cell.is_modded() {
        return cell.number();
    }
    let color_of = |cell: Cell| content.joins(cell).filter(|color| color.is_color());
    if let Some(color) = color_of(cell) {
        return color.number();
    }
    match content.broken(cell, 1) {
        Some(Cell::EMPTY) => Cell::GARBAGE.number(),
        Some(inner) => 1 << SEALED | color_of(inner).unwrap_or(Cell::GARBAGE).number(),
        None => STONE,
    }
}

/// One board or several, in the registers.
#[derive(Clone, Copy)]
pub struct Board<V>(pub [V; 5]);

impl<S: Simd> Board<u16x8<S>> {
    #[inline(always)]
    pub fn load(simd: S, [a, b, c, sealed, fixed]: &Planes) -> Self {
        let [a, b, c] = Bitboard::load(simd, &[*a, *b, *c]).0;
        Self([a, b, c, u16x8::load_array_ref(simd, sealed), u16x8::load_array_ref(simd, fixed)])
    }

    #[inline(always)]
    pub fn store(self) -> Planes {
        [*self.0[0], *self.0[1], *self.0[2], *self.0[3], *self.0[4]]
    }

    /// The board with cells that have the number `color` on some empty `squares`.
    #[inline(always)]
    pub fn with_color(self, squares: u16x8<S>, color: u16) -> Self {
        let [a, b, c] = self.ignoring_seals().with_color(squares, color).0;
        Self([a, b, c, self.0[SEALED], self.0[FIXED]])
    }

    /// The board with a piece on `tops`. `stamp` is that piece as it would land on an empty board.
    #[inline(always)]
    pub fn with_piece(mut self, stamp: &Planes, tops: u16x8<S>, field: &Field) -> Self {
        for (plane, stacks) in self.0.iter_mut().zip(stamp) {
            *plane |= field.stacked(stacks, tops);
        }
        self
    }

    /// The squares that no falling cell can get to: the filled ones, and all that are under them.
    #[inline(always)]
    pub fn solid(self) -> u16x8<S> {
        let mut squares = self.filled();
        for rows in [1, 2, 4, 8] {
            squares |= squares >> rows;
        }
        squares
    }

    /// The cells that are above a fixed cell, and stand on a cell of another kind.
    #[inline(always)]
    pub fn changes_over_fixed(self) -> u16x8<S> {
        let [a, b, c, _, fixed] = self.0;
        let differs_below = (a ^ a.up()) | (b ^ b.up()) | (c ^ c.up());
        let above_lowest_fixed = !(fixed ^ (fixed - 1));
        differs_below & self.filled() & self.filled().up() & above_lowest_fixed
    }
}

impl<V: Squares> Board<V> {
    /// The board as it would be if every sealed cell were opened.
    #[inline(always)]
    pub fn ignoring_seals(self) -> Bitboard<V> {
        Bitboard([self.0[0], self.0[1], self.0[2]])
    }

    /// The board without its sealed cells.
    #[inline(always)]
    pub fn unsealed(self) -> Bitboard<V> {
        let open = !self.0[SEALED];
        Bitboard([self.0[0] & open, self.0[1] & open, self.0[2] & open])
    }

    #[inline(always)]
    pub fn filled(self) -> V {
        self.ignoring_seals().filled() | self.0[SEALED]
    }

    /// The cells that do not fall.
    #[inline(always)]
    pub fn fixed(self) -> V {
        self.0[FIXED]
    }

    #[inline(always)]
    pub fn bombs(self) -> V {
        self.0[SEALED] & !self.ignoring_seals().filled()
    }

    /// Takes away `popped`, breaks what is beside it, and lets the rest fall. Returns some squares of each board
    /// on which a cell has fallen or been opened.
    #[inline(always)]
    pub fn erase(&mut self, popped: V, visible: V) -> V {
        let [a, b, c, sealed, fixed] = self.0;
        let sealed = sealed & !popped;
        let mut unsealed = self.unsealed();
        let gone = unsealed.erase(popped, visible, true);
        let can_open = (a | b | c) & !(a & b & c);
        let opened = sealed & can_open & popped.neighbors() & visible;
        let fixed = fixed & !(gone | opened);
        let [open_a, open_b, open_c] = unsealed.0;
        self.0 =
            [open_a | (a & sealed), open_b | (b & sealed), open_c | (c & sealed), sealed ^ opened, fixed];

        let before_falling = self.filled();
        settle_around(&mut self.0[..FIXED], before_falling & !fixed, fixed);
        opened | (before_falling ^ self.filled())
    }
}
