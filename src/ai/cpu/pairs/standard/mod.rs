//! The rule set's own pairs and groups of four, on the solver's bitboards.

mod potential;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8};

use self::potential::Potential;
use super::Weights;
use super::model::{Model, Node, Placed};
use crate::ai::bitboard::board::{Bitboard, Squares, Stored, size, store_grid};
use crate::ai::bitboard::chain::{Physics, Popped};
use crate::ai::bitboard::field::{Field, Piece, placement_at, take_place};
use crate::rules::{Cell, Grid, Pos, Settings, Step};

pub struct StandardModel {
    level: Level,
    settings: Settings,
    field: Field,
    physics: Physics,
    potential: Potential,
    popped: Popped,
}

/// The links of the best chain on one board, with the cells of mods taken for garbage.
pub fn longest_chain(settings: &Settings, grid: &Grid, weights: &Weights) -> usize {
    let mut plain = grid.clone();
    grid.filled().filter(|(_, cell)| cell.is_modded()).for_each(|(pos, _)| plain[pos] = Cell::GARBAGE);
    let mut nodes = [Node::of(store_grid(&plain))];
    StandardModel::new(settings, &plain).rate(&mut nodes, weights);
    nodes[0].links.into()
}

impl StandardModel {
    pub fn new(settings: &Settings, grid: &Grid) -> Self {
        let field = Field::new(settings);
        let has_hard = grid.filled().any(|(_, cell)| cell == Cell::HARD);
        let physics = Physics { visible: field.visible, erase_count: 4, has_hard };
        let potential = Potential::new(settings, physics);
        Self { level: Level::new(), settings: *settings, field, physics, potential, popped: Popped::new() }
    }

    #[inline(always)]
    fn place_everywhere<S: Simd>(
        &mut self,
        simd: S,
        layer: &[Node<Stored>],
        piece: &Piece,
        weights: &Weights,
        found: &mut impl FnMut(&Node<Stored>, Placed<Stored>),
    ) {
        for node in layer {
            let board = Bitboard::load(simd, &node.board);
            let mut places = self.field.legal(board) & piece.distinct;
            let firing = self.field.firing(board, piece);
            let (tops, overflowing) = (*board.tops(), self.field.overflowing(board));
            while let Some(place) = take_place(&mut places) {
                let (mut board, placement) = (self.field.land(board, piece, place), placement_at(place));
                let is_torn = tops[placement.column] != tops[placement.satellite_column() % 8];
                let mut cost =
                    i32::from(is_torn) * weights.tear + (overflowing >> place & 1) as i32 * weights.waste;
                let (mut links, mut points, mut is_all_clear) = (0, 0, false);
                if firing >> place & 1 == 1 {
                    let before = size(board.filled() & !board.garbage());
                    (links, points) = self.resolve(&mut board);
                    cost += (before - size(board.filled() & !board.garbage())) as i32 * weights.waste;
                    is_all_clear = board.filled().is_none();
                }
                if !self.field.is_topped_out(board) {
                    found(node, Placed { place, board: board.store(), cost, links, points, is_all_clear });
                }
            }
        }
    }

    #[inline(always)]
    fn resolve<S: Simd>(&mut self, board: &mut Bitboard<u16x8<S>>) -> (usize, i64) {
        let (mut links, mut points) = (0, 0);
        while self.physics.link(board, Some(&mut self.popped)) {
            links += 1;
            points += self.popped.score(self.settings.rules, links);
        }
        (links, points)
    }
}

impl Model for StandardModel {
    type Board = Stored;
    type Piece = Piece;

    fn board(&self, grid: &Grid) -> Stored {
        store_grid(grid)
    }

    fn grid(&self, board: &Stored) -> Grid {
        let mut grid = Grid::new(self.settings.width, self.settings.rows());
        for (x, y) in (0..self.settings.width).flat_map(|x| (0..self.settings.rows()).map(move |y| (x, y))) {
            let number: u16 = (0..3).map(|plane| (board[plane][x] >> y & 1) << plane).sum();
            grid[Pos::new(x, y)] = Cell::BLOBS[usize::from(number)];
        }
        grid
    }

    fn piece(&self, step: &Step) -> Option<Piece> {
        if let Step::Pair(pair) = *step { Some(Piece::new(pair)) } else { None }
    }

    fn expand(
        &mut self,
        layer: &[Node<Stored>],
        piece: &Piece,
        weights: &Weights,
        mut found: impl FnMut(&Node<Stored>, Placed<Stored>),
    ) {
        dispatch!(self.level, simd => self.place_everywhere(simd, layer, piece, weights, &mut found));
    }

    fn rate(&mut self, nodes: &mut [Node<Stored>], weights: &Weights) {
        self.potential.rate(self.level, nodes, weights);
    }
}
