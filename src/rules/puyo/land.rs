//! Where new cells come to rest. Any that would lie above the last row are lost.

use super::Pair;
use crate::rules::bonds::{bond_together, drop_piece};
use crate::rules::{Cell, Facing, Fall, Grid, ModContent, Placement, Pos};

/// Where the pivot and then the satellite land. `placement` must be on the board.
pub fn land_pair(grid: &Grid, pair: Pair, placement: Placement, content: &ModContent) -> Vec<Fall> {
    let stays_whole = content.lands_whole || content.can_bond(pair.pivot) && content.can_bond(pair.satellite);
    let pivot_x = placement.column;
    let satellite_x = placement.satellite_column();
    let first_touch = grid.height(pivot_x).max(grid.height(satellite_x));
    let half = |cell, x, stacked_on_the_other: bool| {
        let lift = usize::from(stacked_on_the_other);
        let floor = if stays_whole { first_touch } else { grid.height(x) };
        Fall { cell, from: first_touch + lift, to: Pos::new(x, floor + lift) }
    };
    let halves = [
        half(pair.pivot, pivot_x, placement.facing == Facing::South),
        half(pair.satellite, satellite_x, placement.facing == Facing::North),
    ];
    let mut halves: Vec<Fall> = halves.into_iter().filter(|fall| fall.to.y < grid.rows()).collect();
    bond_together(&mut halves, content);
    halves
}

/// Where garbage lands, given how much each column gets.
pub fn land_garbage(grid: &Grid, counts: &[u8]) -> Vec<Fall> {
    let mut falls = Vec::new();
    for (x, &count) in counts.iter().enumerate() {
        let free_rows = grid.height(x)..grid.rows();
        for (above_board, y) in free_rows.take(count.into()).enumerate() {
            falls.push(Fall { cell: Cell::GARBAGE, from: grid.rows() + above_board, to: Pos::new(x, y) });
        }
    }
    falls
}

/// Lets each cell of a mod's piece fall on from where the piece has locked. They come lowest first.
pub fn break_up(grid: &Grid, content: &ModContent, mut cells: Vec<Fall>) -> Vec<Fall> {
    if content.has_bonds {
        return drop_piece(grid, content, &cells);
    }
    let mut grid = grid.clone();
    cells.retain_mut(|Fall { cell, to, .. }| {
        let is_free = |y: usize| grid.get(Pos::new(to.x, y)).is_none_or(Cell::is_empty);
        if content.falls(*cell) && !content.lands_whole {
            to.y -= (0..to.y).rev().take_while(|&y| is_free(y)).count();
        }
        let is_on_board = grid.get(*to).is_some();
        if is_on_board {
            grid[*to] = *cell;
        }
        is_on_board
    });
    cells
}
