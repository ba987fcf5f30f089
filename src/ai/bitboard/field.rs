//! Where a pair can go on a bitboard, and which of those places may set something off.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16};

use super::board::{Bitboard, COLUMNS, Plane, Squares, Stored};
use crate::rules::puyo::Pair;
use crate::rules::{Facing, Placement, Settings};

/// A set of placements: a byte for each facing, with a bit for each column of the pivot.
pub type Places = u32;

pub const EVERYWHERE: Places = u32::MAX;

#[inline(always)]
pub fn places(north: u32, east: u32, south: u32, west: u32) -> Places {
    (north & 0xFF) | (east & 0xFF) << 8 | (south & 0xFF) << 16 | west << 24
}

pub fn place_of(placement: Placement) -> usize {
    placement.facing as usize * COLUMNS + placement.column
}

#[inline(always)]
pub fn placement_at(place: usize) -> Placement {
    Placement { column: place % COLUMNS, facing: Facing::ALL[place / COLUMNS % 4] }
}

/// Removes and returns the lowest of `places`.
#[inline(always)]
pub fn take_place(places: &mut Places) -> Option<usize> {
    let place = (*places != 0).then(|| places.trailing_zeros() as usize);
    *places &= places.wrapping_sub(1);
    place
}

/// A pair, with what each placement adds to each plane, counted in the column's top square.
pub struct Piece {
    pub pair: Pair,
    pub distinct: Places,
    stamps: [Stored; 32],
    /// For each plane, what turns the pivot's color to ones in the low half, and the satellite's in the high.
    flips: [[u16; 2 * COLUMNS]; 3],
}

impl Piece {
    pub fn new(pair: Pair) -> Self {
        let stamp = |place: usize| {
            let (placement, mut planes) = (placement_at(place), Stored::default());
            let halves = [
                (pair.pivot, placement.column, placement.facing == Facing::South),
                (pair.satellite, placement.satellite_column(), placement.facing == Facing::North),
            ];
            for (cell, x, on_top) in halves.into_iter().filter(|(_, x, _)| *x < COLUMNS) {
                for (bit, plane) in planes.iter_mut().enumerate() {
                    plane[x] |= (cell.number() >> bit & 1) << u8::from(on_top);
                }
            }
            planes
        };
        let distinct = if pair.is_double() { places(!0, !0, 0, 0) } else { EVERYWHERE };
        let flip = |bit: usize, lane: usize| {
            ([pair.pivot, pair.satellite][lane / COLUMNS].number() >> bit & 1).wrapping_sub(1)
        };
        let flips = std::array::from_fn(|bit| std::array::from_fn(|lane| flip(bit, lane)));
        Self { pair, distinct, stamps: std::array::from_fn(stamp), flips }
    }
}

/// A board's size, as masks.
pub struct Field {
    /// Every square, hidden ones included.
    pub squares: Plane,
    pub visible: Plane,
    /// The bit of the top visible row.
    brim: u16,
    spawn: usize,
    /// For each set of blocked columns, the run of free ones around the spawn column.
    runs: [u8; 256],
}

impl Field {
    pub fn new(settings: &Settings) -> Self {
        let rows =
            |count: usize| std::array::from_fn(|x| if x < settings.width { (1 << count) - 1 } else { 0 });
        let spawn = settings.spawn_column();
        let run = |blocked: usize| {
            let bits = |sum: u8, x: usize| sum | 1 << x;
            let free = |x: &usize| blocked >> x & 1 == 0;
            let left = (0..=spawn).rev().take_while(free).fold(0, bits);
            (spawn..settings.width).take_while(free).fold(left, bits)
        };
        Self {
            squares: rows(settings.rows()),
            visible: rows(settings.height),
            brim: 1 << (settings.height - 1),
            spawn,
            runs: std::array::from_fn(run),
        }
    }

    #[inline(always)]
    pub fn is_topped_out<S: Simd>(&self, board: Bitboard<u16x8<S>>) -> bool {
        (board.filled() & self.brim).columns() >> self.spawn & 1 == 1
    }

    /// What [`crate::rules::puyo::Reach`] allows.
    #[inline(always)]
    pub fn legal<S: Simd>(&self, board: Bitboard<u16x8<S>>) -> Places {
        let full = (board.filled() & self.brim).columns();
        let mut open = u32::from(self.runs[full as usize & 0xFF]);
        if full != 0 {
            let sides = 0b101 << (self.spawn - 1);
            if open & (board.tops() & self.brim).columns() != 0 || full & sides == sides {
                open = self.runs[(board.filled() & (self.brim << 1)).columns() as usize & 0xFF].into();
            }
        }
        places(open, open & open >> 1, open & !full, open & open << 1)
    }

    /// What an empty board allows.
    #[inline(always)]
    pub fn everywhere(&self) -> Places {
        let open = u32::from(self.runs[0]);
        places(open, open & open >> 1, open, open & open << 1)
    }

    /// Whether, after one more pair, another can still go everywhere and lose no half.
    #[inline(always)]
    pub fn is_low<S: Simd>(&self, board: Bitboard<u16x8<S>>) -> bool {
        (board.filled() & (self.brim >> 3)).is_none() && self.brim >> 3 != 0
    }

    /// The placements that lose a half above the board.
    #[inline(always)]
    pub fn overflowing<S: Simd>(&self, board: Bitboard<u16x8<S>>) -> Places {
        let room = u16x8::load_array(board.0[0].simd, self.squares) & !board.filled();
        let (none, under_two) = (!room.columns(), !(room & room.down()).columns());
        places(under_two, none | none >> 1, under_two, none | none << 1)
    }

    #[inline(always)]
    pub fn land<S: Simd>(
        &self,
        board: Bitboard<u16x8<S>>,
        piece: &Piece,
        place: usize,
    ) -> Bitboard<u16x8<S>> {
        let (simd, tops) = (board.0[0].simd, board.tops());
        let Bitboard([x, y, z]) = Bitboard::load(simd, &piece.stamps[place % 32]);
        let (Bitboard([a, b, c]), squares) = (board, u16x8::load_array(simd, self.squares));
        Bitboard([a | ((x * tops) & squares), b | ((y * tops) & squares), c | ((z * tops) & squares)])
    }

    #[inline(always)]
    pub fn land_garbage<S: Simd>(&self, board: Bitboard<u16x8<S>>, stacks: &Plane) -> Bitboard<u16x8<S>> {
        let (Bitboard([a, b, c]), simd) = (board, board.0[0].simd);
        let garbage =
            (u16x8::load_array_ref(simd, stacks) * board.tops()) & u16x8::load_array(simd, self.squares);
        Bitboard([a, b | garbage, c | garbage])
    }

    /// Includes every placement that makes a group of four, on a board that has none.
    #[inline(always)]
    pub fn firing<S: Simd>(&self, board: Bitboard<u16x8<S>>, piece: &Piece) -> Places {
        let (simd, Bitboard([a, b, c]), [x, y, z]) = (board.0[0].simd, board, piece.flips);
        let twice = u16x16::block_splat;
        // The pivot's color is in the low half of each of these, and the satellite's in the high half.
        let cells = (twice(a) ^ u16x16::load_array(simd, x))
            & (twice(b) ^ u16x16::load_array(simd, y))
            & (twice(c) ^ u16x16::load_array(simd, z))
            & twice(u16x8::load_array(simd, self.visible));
        let touch = Touch::of(cells);
        // A half that lands in the hidden row joins nothing.
        let visible = u16x8::load_array(simd, self.visible);
        let (first, second) = (twice(board.tops() & visible), twice(board.tops().up() & visible));
        let (low, high) = ((touch.three & first).columns(), (touch.three & second).columns());
        if !piece.pair.is_double() {
            let (pivot, satellite) = (low & 0xFF, low >> 8);
            return places(
                pivot | high >> 8,
                pivot | satellite >> 1,
                satellite | high,
                pivot | satellite << 1,
            );
        }
        let upright =
            touch.three | (second.down() & (touch.two | touch.two.down() | (touch.one & touch.one.down())));
        let level = touch.two | touch.two.left() | (touch.one & touch.one.left());
        // Halves that land apart may still join one group.
        let (one, two) = ((touch.one & first).columns() & 0xFF, (touch.two & first).columns() & 0xFF);
        let apart = low | (low & 0xFF) >> 1 | (one & two >> 1) | (two & one >> 1);
        let flat = apart | (level & first & first.left()).columns();
        places((upright & first).columns(), flat, 0, 0)
    }
}

/// The squares where a new cell would join at least one, two or three others. A group that
/// touches a square twice counts twice, which only ever adds placements.
struct Touch<V> {
    one: V,
    two: V,
    three: V,
}

impl<V: Squares> Touch<V> {
    #[inline(always)]
    pub fn of(cells: V) -> Self {
        let (left, right, under, over) = (cells.right(), cells.left(), cells.up(), cells.down());
        let (one, two_sides) = (left | right | under, (left & right) | (under & (left | right)));
        let in_twos = cells & (one | over);
        let middles = cells & (two_sides | (one & over));
        let in_threes = cells & (middles | around(middles) | middles.down());
        let three = around(in_threes) | (around(in_twos) & two_sides) | (left & right & under);
        Self { one, two: around(in_twos) | two_sides, three }
    }
}

/// The squares beside or above `cells`.
#[inline(always)]
fn around<V: Squares>(cells: V) -> V {
    cells.left() | cells.right() | cells.up()
}

/// For each column, the shortest stack of up to three that seems to make a group of four with `cells`.
#[inline(always)]
pub fn triggers<V: Squares>(cells: V, first: V, open: V) -> V {
    let Touch { one, two, three } = Touch::of(cells);
    let by_one = three;
    let by_two = by_one | two | two.down() | (one & one.down());
    let by_three = by_two | one | one.down() | one.down().down();
    // Each of these is at the height of the stack's lowest blob.
    let fits = first & by_three & open & (by_one | open.down()) & (by_two | open.down().down());
    fits | (fits & !by_one).up() | (fits & !by_two).up().up()
}
