//! A pair or a mod's piece, prepared for landing on the learned model's boards.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::board::{Codes, Planes};
use crate::ai::bitboard::board::{Bitboard, COLUMNS, Plane, add_cells};
use crate::ai::bitboard::field::{Field, PLACE_COUNT, Places, place_of, placement_at};
use crate::ai::bitboard::squares::Squares;
use crate::rules::puyo::Pair;
use crate::rules::tetromino::{PieceShape, Well};
use crate::rules::{Cell, Facing, Placement, Settings, State, Step};

/// The stacks of cells that a piece drops at each place.
#[derive(Default)]
pub struct Piece {
    is_pair: bool,
    /// The places that it has on an empty board.
    places: Places,
    /// For each place, the piece as it would land on an empty board.
    stamps: [Planes; PLACE_COUNT],
    /// For each place, a bit for each column that it covers.
    columns: [u8; PLACE_COUNT],
}

impl Piece {
    /// Returns `None` for a step that is no piece.
    pub fn new(step: &Step, game: &State, codes: &Codes) -> Option<Self> {
        match *step {
            Step::Pair(pair) => Some(Self::of_pair(pair, game.settings(), codes)),
            _ => Some(Self::of_shape(game.shape_of(step)?, game.settings(), codes)),
        }
    }

    fn of_pair(pair: Pair, settings: &Settings, codes: &Codes) -> Self {
        let mut piece = Self { is_pair: true, ..Self::default() };
        for placement in (0..PLACE_COUNT).map(placement_at) {
            let pivot = (placement.column, pair.pivot);
            let satellite = (placement.satellite_column(), pair.satellite);
            let halves =
                if placement.facing == Facing::South { [satellite, pivot] } else { [pivot, satellite] };
            if pair.usual(placement) == placement && halves.iter().all(|&(x, _)| x < settings.width) {
                piece.add_placement(placement, &halves, codes);
            }
        }
        piece
    }

    fn of_shape(shape: PieceShape, settings: &Settings, codes: &Codes) -> Self {
        let mut piece = Self::default();
        Well::of_columns(&[0; COLUMNS], settings).each_lock(shape, |locked, _| {
            let mut parts: Vec<_> = locked.parts().collect();
            parts.sort_unstable_by_key(|&((_, y), _)| y);
            let cells: Vec<_> = parts.into_iter().map(|((x, _), cell)| (x as usize, cell)).collect();
            piece.add_placement(
                Placement { column: locked.x as usize, facing: locked.facing },
                &cells,
                codes,
            );
        });
        piece
    }

    /// `cells` come lowest first, each with its column.
    fn add_placement(&mut self, placement: Placement, cells: &[(usize, Cell)], codes: &Codes) {
        let place = place_of(placement);
        self.places |= 1 << place;
        self.stamps[place] = Planes::default();
        let mut heights = [0; COLUMNS];
        for &(x, cell) in cells {
            add_cells(&mut self.stamps[place], x, 1 << heights[x], codes.of(cell));
            self.columns[place] |= 1 << x;
            heights[x] += 1;
        }
    }

    /// The piece as it would land at `place` on an empty board.
    #[inline(always)]
    pub fn stamp(&self, place: usize) -> &Planes {
        &self.stamps[place % PLACE_COUNT]
    }

    /// The places that it can get to, over a board with these `solid` squares.
    #[inline(always)]
    pub fn legal<S: Simd>(&self, field: &Field, solid: u16x8<S>) -> Places {
        if self.is_pair {
            return self.places & field.legal(Bitboard([solid; 3]));
        }
        // To be safe, a mod's piece goes only where an upright pair could go if the stack were a row higher.
        let open_columns = field.legal(Bitboard([solid.up() | 1; 3])) as u8;
        let open_places = (0..PLACE_COUNT).filter(|&place| self.columns[place] & !open_columns == 0);
        self.places & open_places.fold(0, |all, place| all | 1 << place)
    }

    /// Whether it is a pair whose halves land at different heights.
    #[inline(always)]
    pub fn is_torn(&self, place: usize, tops: &Plane) -> bool {
        let placement = placement_at(place);
        self.is_pair && tops[placement.column] != tops[placement.satellite_column() % COLUMNS]
    }
}
