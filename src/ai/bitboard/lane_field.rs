//! Where a pair can go on each of many boards, and how it lands there.

use fearless_simd::prelude::*;

use super::board::{Bitboard, COLUMNS};
use super::field::{Field, Piece};
use super::lanes::Lanes;
use super::squares::{ColumnSets, Squares};
use super::touch::firing_columns;
use crate::rules::Facing;

/// The [`Places`](super::field::Places) of each board: their low halves, and their high halves.
pub type LanePlaces<S> = [<S as Simd>::u16s; 2];

#[inline(always)]
fn lane_places<S: Simd>([north, east, south, west]: [S::u16s; 4]) -> LanePlaces<S> {
    [north | east << 8, south | west << 8]
}

impl Field {
    /// For each board, what [`Self::legal`] and [`Self::firing`] have in common. A board that is topped out has
    /// no places.
    #[inline(always)]
    pub fn firing_in_lanes<S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        board: Bitboard<Lanes<S, WIDTH>>,
        piece: &Piece,
    ) -> LanePlaces<S> {
        let firing =
            lane_places::<S>(firing_columns(board, piece.pair, Lanes::of_rows(simd, self.visible[0])));
        let legal = self.legal_in_lanes(simd, board);
        [firing[0] & legal[0] & piece.distinct as u16, firing[1] & legal[1] & (piece.distinct >> 16) as u16]
    }

    #[inline(always)]
    fn legal_in_lanes<S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        board: Bitboard<Lanes<S, WIDTH>>,
    ) -> LanePlaces<S> {
        let top_row = Lanes::of_rows(simd, self.top_row);
        let full = (board.filled() & top_row).column_set();
        let mut open = self.reachable_in_lanes::<S>(full);
        if full.simd_ne(0).any_true() {
            let has_a_step = (open & (board.tops() & top_row).column_set()).simd_ne(0);
            let beside_spawn = 0b101_u16 << (self.spawn_column - 1);
            let is_alive = (full & (1_u16 << self.spawn_column)).simd_eq(0);
            let climbs = has_a_step | (full & beside_spawn).simd_eq(beside_spawn) & is_alive;
            let overfull = (board.filled() & top_row.up()).column_set();
            open = climbs.select(self.reachable_in_lanes::<S>(overfull), open);
        }
        lane_places::<S>([open, open & open >> 1, open & !full, open & open << 1])
    }

    /// The columns that a pair can reach from the spawn column, past none that is `blocked`.
    #[inline(always)]
    fn reachable_in_lanes<S: Simd>(&self, blocked: S::u16s) -> S::u16s {
        let before_spawn = (1_u16 << self.spawn_column) - 1;
        let up_to_spawn = before_spawn << 1 | 1;
        let on_right = (blocked | (1_u16 << self.width)) & !before_spawn;
        let rightward = (on_right - 1) & !on_right & !before_spawn;
        // The spawn column has no more than three on its left.
        let on_left = blocked & up_to_spawn;
        let on_left = on_left | on_left >> 1;
        let leftward = !(on_left | on_left >> 2) & up_to_spawn;
        leftward | rightward
    }

    /// Each board with a pair on it, at that board's own place. Nothing pops yet.
    #[inline(always)]
    pub fn land_in_lanes<S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        board: Bitboard<Lanes<S, WIDTH>>,
        piece: &Piece,
        place: S::u16s,
    ) -> Bitboard<Lanes<S, WIDTH>> {
        let column = place & (COLUMNS as u16 - 1);
        let facing = place >> COLUMNS.ilog2();
        let to_right = facing.simd_eq(Facing::East as u16).select(column + 1, column);
        let satellite_column = facing.simd_eq(Facing::West as u16).select(column - 1, to_right);
        let on_floor = S::u16s::splat(simd, 1);
        let pivot_height = facing.simd_eq(Facing::South as u16).select(on_floor << 1, on_floor);
        let satellite_height = facing.simd_eq(Facing::North as u16).select(on_floor << 1, on_floor);

        let squares = Lanes::of_rows(simd, self.squares[0]);
        let pivot = board.tops().in_column(column, pivot_height) & squares;
        let satellite = board.tops().in_column(satellite_column, satellite_height) & squares;
        board
            .with_color(pivot, piece.pair.pivot.number())
            .with_color(satellite, piece.pair.satellite.number())
    }
}
