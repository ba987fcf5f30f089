//! A pair or a mod's piece, as the stacks of cells that each placement drops.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::board::{Codes, Planes, add};
use crate::ai::bitboard::board::{Bitboard, COLUMNS, Plane, Squares};
use crate::ai::bitboard::field::{Field, Places, place_of, placement_at};
use crate::rules::tetromino::Well;
use crate::rules::{Cell, Facing, Placement, State, Step};

#[derive(Default)]
pub struct Piece {
    is_pair: bool,
    places: Places,
    /// By place: its stacks, counted from each column's top square, and a bit for each of their columns.
    stamps: [Planes; 32],
    columns: [u8; 32],
}

impl Piece {
    pub fn new(step: &Step, game: &State, codes: &Codes) -> Option<Self> {
        let (mut piece, settings) = (Self::default(), game.settings());
        if let Step::Pair(pair) = *step {
            piece.is_pair = true;
            for placement in (0..32).map(placement_at).filter(|&it| pair.usual(it) == it) {
                let (pivot, satellite) =
                    ((placement.column, pair.pivot), (placement.satellite_column(), pair.satellite));
                let halves =
                    if placement.facing == Facing::South { [satellite, pivot] } else { [pivot, satellite] };
                if halves.iter().all(|(x, _)| *x < settings.width) {
                    piece.add(placement, &halves, codes);
                }
            }
        } else {
            Well::of_columns(&[0; COLUMNS], settings).each_lock(game.shape_of(step)?, |locked, _| {
                let mut parts: Vec<_> = locked.parts().collect();
                parts.sort_unstable_by_key(|&((_, y), _)| y);
                let cells: Vec<_> = parts.into_iter().map(|((x, _), cell)| (x as usize, cell)).collect();
                piece.add(Placement { column: locked.x as usize, facing: locked.facing }, &cells, codes);
            });
        }
        Some(piece)
    }

    /// `cells` come lowest first, each with its column.
    fn add(&mut self, placement: Placement, cells: &[(usize, Cell)], codes: &Codes) {
        let (place, mut heights) = (place_of(placement), [0; COLUMNS]);
        (self.stamps[place], self.places) = (Planes::default(), self.places | 1 << place);
        for &(x, cell) in cells {
            add(&mut self.stamps[place], x, 1 << heights[x], codes.of(cell));
            self.columns[place] |= 1 << x;
            heights[x] += 1;
        }
    }

    #[inline(always)]
    pub fn stamp(&self, place: usize) -> &Planes {
        &self.stamps[place % 32]
    }

    /// A mod's piece is only taken over columns that leave it plenty of room.
    #[inline(always)]
    pub fn legal<S: Simd>(&self, field: &Field, solid: u16x8<S>) -> Places {
        if self.is_pair {
            return self.places & field.legal(Bitboard([solid; 3]));
        }
        let open = field.legal(Bitboard([solid.up() | 1; 3])) as u8;
        (0..32).filter(|&place| self.columns[place] & !open == 0).fold(0, |all, place| all | 1 << place)
            & self.places
    }

    #[inline(always)]
    pub fn is_torn(&self, place: usize, tops: &Plane) -> bool {
        let placement = placement_at(place);
        self.is_pair && tops[placement.column] != tops[placement.satellite_column() % COLUMNS]
    }
}
