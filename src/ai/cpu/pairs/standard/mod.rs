//! The model for the rule set's own pairs and groups of four.

mod rater;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8};

use self::rater::Rater;
use super::Weights;
use super::model::{Model, Node, Placed};
use crate::ai::bitboard::board::{Bitboard, COLUMNS, Stored, store_grid, to_grid};
use crate::ai::bitboard::chain::{Physics, Popped};
use crate::ai::bitboard::field::{Field, Piece, placement_at, take_place};
use crate::ai::bitboard::squares::{Squares, size};
use crate::rules::{Cell, Grid, Settings, Step};

/// Plays pairs on the solver's bitboards.
pub struct StandardModel {
    /// The SIMD instructions that this processor has.
    simd_level: Level,
    settings: Settings,
    field: Field,
    physics: Physics,
    rater: Rater,
    /// Room for the details of one link.
    popped: Popped,
}

/// The links of the best chain that a board holds. The cells of mods are taken for garbage.
pub fn longest_chain(settings: &Settings, grid: &Grid, weights: &Weights) -> usize {
    let mut plain = grid.clone();
    for (pos, cell) in grid.filled() {
        if cell.is_modded() {
            plain[pos] = Cell::GARBAGE;
        }
    }
    let mut nodes = [Node::without_line(store_grid(&plain))];
    StandardModel::new(settings, &plain).rate(&mut nodes, weights);
    nodes[0].links.into()
}

impl StandardModel {
    /// A model for a game that stands at `grid`.
    pub fn new(settings: &Settings, grid: &Grid) -> Self {
        let field = Field::new(settings);
        let has_hard = grid.filled().any(|(_, cell)| cell == Cell::HARD);
        let physics = Physics { visible: field.visible, erase_count: 4, has_hard };
        let rater = Rater::new(settings, physics);
        Self { simd_level: Level::new(), settings: *settings, field, physics, rater, popped: Popped::new() }
    }

    #[inline(always)]
    fn place_everywhere<S: Simd>(
        &mut self,
        simd: S,
        parents: &[Node<Stored>],
        piece: &Piece,
        weights: &Weights,
        found: &mut impl FnMut(&Node<Stored>, Placed<Stored>),
    ) {
        for parent in parents {
            let before = Bitboard::load(simd, &parent.board);
            let tops = *before.tops();
            let firing = self.field.firing(before, piece);
            let overflowing = self.field.overflowing(before);
            let mut places = self.field.legal(before) & piece.distinct;
            while let Some(place) = take_place(&mut places) {
                let placement = placement_at(place);
                let is_torn = tops[placement.column] != tops[placement.satellite_column() % COLUMNS];
                let mut wasted_blobs = overflowing >> place & 1;
                let mut board = self.field.land(before, piece, place);
                let mut links = 0;
                let mut points = 0;
                if firing >> place & 1 == 1 {
                    let blobs_before = colored_blobs(board);
                    while self.physics.link(&mut board, Some(&mut self.popped)) {
                        links += 1;
                        points += self.popped.score(self.settings.rules, links);
                    }
                    wasted_blobs += blobs_before - colored_blobs(board);
                }
                if !self.field.is_topped_out(board) {
                    let cost = i32::from(is_torn) * weights.tear + wasted_blobs as i32 * weights.waste;
                    let is_all_clear = links > 0 && board.filled().is_none();
                    found(parent, Placed { place, board: board.store(), cost, links, points, is_all_clear });
                }
            }
        }
    }
}

#[inline(always)]
fn colored_blobs<S: Simd>(board: Bitboard<u16x8<S>>) -> u32 {
    size(board.filled() & !board.garbage())
}

impl Model for StandardModel {
    type Board = Stored;
    type Piece = Piece;

    fn board(&self, grid: &Grid) -> Stored {
        store_grid(grid)
    }

    fn grid(&self, board: &Stored) -> Grid {
        to_grid(board, &self.settings, |number| Cell::BLOBS[usize::from(number)])
    }

    fn piece(&self, step: &Step) -> Option<Piece> {
        if let Step::Pair(pair) = *step { Some(Piece::new(pair)) } else { None }
    }

    fn expand(
        &mut self,
        parents: &[Node<Stored>],
        piece: &Piece,
        weights: &Weights,
        mut found: impl FnMut(&Node<Stored>, Placed<Stored>),
    ) {
        dispatch!(self.simd_level, simd => self.place_everywhere(simd, parents, piece, weights, &mut found));
    }

    fn rate(&mut self, nodes: &mut [Node<Stored>], weights: &Weights) {
        self.rater.rate(self.simd_level, nodes, weights);
    }
}
