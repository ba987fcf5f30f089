//! Where a pair can go on a bitboard, and which of those places may set off a chain.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::board::{Bitboard, COLUMNS, Plane, Stored, add_cells};
use super::squares::Squares;
use super::touch::firing_columns;
use crate::rules::puyo::Pair;
use crate::rules::{Facing, Placement, Settings};

/// How many places there are. A *place* is a placement as a number: its facing, then its pivot's column.
pub const PLACE_COUNT: usize = 4 * COLUMNS;

/// A set of places: a byte for each facing, with a bit for each column of the pivot.
pub type Places = u32;

pub const EVERYWHERE: Places = u32::MAX;

/// Makes a set of places from the pivot's columns in each facing. Bits beyond the eighth column are ignored.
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

/// A pair, prepared for landing on bitboards.
pub struct Piece {
    pub pair: Pair,
    /// The places that differ. Turning a pair of one color upside down changes nothing.
    pub distinct: Places,
    /// For each place, the pair as it would land on an empty board.
    stamps: [Stored; PLACE_COUNT],
}

impl Piece {
    pub fn new(pair: Pair) -> Self {
        let stamp = |place: usize| {
            let placement = placement_at(place);
            let halves = [
                (pair.pivot, placement.column, placement.facing == Facing::South),
                (pair.satellite, placement.satellite_column(), placement.facing == Facing::North),
            ];
            let mut planes = Stored::default();
            for (cell, x, is_on_top) in halves {
                if x < COLUMNS {
                    add_cells(&mut planes, x, 1 << u8::from(is_on_top), cell.number());
                }
            }
            planes
        };
        Self {
            pair,
            distinct: if pair.is_double() { places(!0, !0, 0, 0) } else { EVERYWHERE },
            stamps: std::array::from_fn(stamp),
        }
    }
}

/// The size of a board, as masks.
pub struct Field {
    /// Every square, hidden ones included.
    pub squares: Plane,
    pub visible: Plane,
    /// The bit of the top visible row.
    pub(super) top_row: u16,
    pub(super) spawn_column: usize,
    pub width: usize,
    /// For each set of blocked columns, the columns that a pair can reach from the spawn column.
    reachable: [u8; 256],
}

impl Field {
    pub fn new(settings: &Settings) -> Self {
        let lowest_rows =
            |count: usize| std::array::from_fn(|x| if x < settings.width { (1 << count) - 1 } else { 0 });
        let spawn_column = settings.spawn_column();
        let reachable = |blocked: usize| {
            let is_free = |x: &usize| blocked >> x & 1 == 0;
            let leftward = (0..=spawn_column).rev().take_while(is_free);
            let rightward = (spawn_column..settings.width).take_while(is_free);
            leftward.chain(rightward).fold(0, |columns, x| columns | 1 << x)
        };
        Self {
            squares: lowest_rows(settings.rows()),
            visible: lowest_rows(settings.height),
            top_row: 1 << (settings.height - 1),
            spawn_column,
            width: settings.width,
            reachable: std::array::from_fn(reachable),
        }
    }

    /// Whether a cell is on the square that loses the game.
    #[inline(always)]
    pub fn is_topped_out<S: Simd>(&self, board: Bitboard<u16x8<S>>) -> bool {
        (board.filled() & self.top_row).columns() >> self.spawn_column & 1 == 1
    }

    /// The places that a pair can get to. It gives the same as [`crate::rules::puyo::Reach`].
    #[inline(always)]
    pub fn legal<S: Simd>(&self, board: Bitboard<u16x8<S>>) -> Places {
        let full = (board.filled() & self.top_row).columns();
        let mut open = self.reachable_past(full);
        if full != 0 {
            // A pair climbs over full columns from one that is a row lower, or from between two of them.
            let has_a_step = open & (board.tops() & self.top_row).columns() != 0;
            let beside_spawn = 0b101 << (self.spawn_column - 1);
            if has_a_step || full & beside_spawn == beside_spawn {
                let overfull = (board.filled() & (self.top_row << 1)).columns();
                open = self.reachable_past(overfull);
            }
        }
        places(open, open & open >> 1, open & !full, open & open << 1)
    }

    #[inline(always)]
    fn reachable_past(&self, blocked_columns: u32) -> u32 {
        self.reachable[blocked_columns as usize & 0xFF].into()
    }

    /// The places that a pair can get to on an empty board.
    #[inline(always)]
    pub fn everywhere(&self) -> Places {
        let open = self.reachable_past(0);
        places(open, open & open >> 1, open, open & open << 1)
    }

    /// Whether, after one more pair, another can still go everywhere and lose no half.
    #[inline(always)]
    pub fn is_low<S: Simd>(&self, board: Bitboard<u16x8<S>>) -> bool {
        let fourth_row_from_top = self.top_row >> 3;
        (board.filled() & fourth_row_from_top).is_none() && fourth_row_from_top != 0
    }

    /// The places at which a pair loses a half above the board.
    #[inline(always)]
    pub fn overflowing<S: Simd>(&self, board: Bitboard<u16x8<S>>) -> Places {
        let free = u16x8::load_array(board.0[0].simd, self.squares) & !board.filled();
        let no_room = !free.columns();
        let no_room_for_two = !(free & free.down()).columns();
        places(no_room_for_two, no_room | no_room >> 1, no_room_for_two, no_room | no_room << 1)
    }

    /// The board with a pair on it. Nothing pops yet.
    #[inline(always)]
    pub fn land<S: Simd>(
        &self,
        board: Bitboard<u16x8<S>>,
        piece: &Piece,
        place: usize,
    ) -> Bitboard<u16x8<S>> {
        let Bitboard([a, b, c]) = board;
        let tops = board.tops();
        let [stamp_a, stamp_b, stamp_c] = &piece.stamps[place % PLACE_COUNT];
        Bitboard([
            a | self.stacked(stamp_a, tops),
            b | self.stacked(stamp_b, tops),
            c | self.stacked(stamp_c, tops),
        ])
    }

    /// The board with garbage on it. `stacks` is that garbage as it would land on an empty board.
    #[inline(always)]
    pub fn land_garbage<S: Simd>(&self, board: Bitboard<u16x8<S>>, stacks: &Plane) -> Bitboard<u16x8<S>> {
        let Bitboard([a, b, c]) = board;
        let garbage = self.stacked(stacks, board.tops());
        Bitboard([a, b | garbage, c | garbage])
    }

    /// Raises each column of `stacks` from the floor to its square of `tops`. What leaves the board is lost.
    #[inline(always)]
    pub fn stacked<S: Simd>(&self, stacks: &Plane, tops: u16x8<S>) -> u16x8<S> {
        // To multiply by a single bit is to shift by its row.
        (u16x8::load_array_ref(tops.simd, stacks) * tops) & u16x8::load_array(tops.simd, self.squares)
    }

    /// The places at which a pair may make a group of four, on a board that has none. It leaves out no such
    /// place, but may have a few others.
    #[inline(always)]
    pub fn firing<S: Simd>(&self, board: Bitboard<u16x8<S>>, piece: &Piece) -> Places {
        let visible = u16x8::load_array(board.0[0].simd, self.visible);
        let [north, east, south, west] = firing_columns(board, piece.pair, visible);
        places(north, east, south, west) & piece.distinct
    }
}
