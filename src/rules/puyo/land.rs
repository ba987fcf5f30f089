//! Where new cells come to rest. Any that would lie above the last row are lost.

use super::Pair;
use crate::rules::linked::{drop_piece, link_up};
use crate::rules::{Cell, Facing, Fall, Grid, ModContent, Placement, Pos};

/// The pivot, then the satellite. `placement` must be on the board.
pub fn land_pair(grid: &Grid, pair: Pair, placement: Placement, content: &ModContent) -> Vec<Fall> {
    let stays_whole = content.lands_whole || content.can_link(pair.pivot) && content.can_link(pair.satellite);
    let (pivot_x, satellite_x) = (placement.column, placement.satellite_column());
    let touch = grid.height(pivot_x).max(grid.height(satellite_x));
    let half = |cell, x, stacked_on_the_other: bool| {
        let lift = usize::from(stacked_on_the_other);
        let floor = if stays_whole { touch } else { grid.height(x) };
        Fall { cell, from: touch + lift, to: Pos::new(x, floor + lift) }
    };
    let halves = [
        half(pair.pivot, pivot_x, placement.facing == Facing::South),
        half(pair.satellite, satellite_x, placement.facing == Facing::North),
    ];
    let mut halves: Vec<Fall> = halves.into_iter().filter(|fall| fall.to.y < grid.rows()).collect();
    link_up(&mut halves, content);
    halves
}

pub fn land_garbage(grid: &Grid, counts: &[u8]) -> Vec<Fall> {
    let columns = counts.iter().enumerate().flat_map(|(x, &count)| {
        let stack = (grid.height(x)..grid.rows()).zip(grid.rows()..).take(count.into());
        stack.map(move |(y, from)| Fall { cell: Cell::GARBAGE, from, to: Pos::new(x, y) })
    });
    columns.collect()
}

/// Lets each cell of a mod's piece fall on from where the piece has locked. They come lowest first.
pub fn break_up(grid: &Grid, content: &ModContent, mut cells: Vec<Fall>) -> Vec<Fall> {
    if content.has_links {
        return drop_piece(grid, content, &cells);
    }
    let mut grid = grid.clone();
    cells.retain_mut(|Fall { cell, to, .. }| {
        let is_free = |y: usize| grid.get(Pos::new(to.x, y)).is_none_or(Cell::is_empty);
        let falls = content.falls(*cell) && !content.lands_whole;
        to.y -= (0..to.y).rev().take_while(|&y| falls && is_free(y)).count();
        grid.get(*to).map(|_| grid[*to] = *cell).is_some()
    });
    cells
}
