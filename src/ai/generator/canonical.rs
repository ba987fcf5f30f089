//! Tells when two boards are the same puzzle.

use crate::rules::level::Board;
use crate::rules::{Cell, Grid, Step};

/// A key that is the same for boards that are recolorings or mirror images of each other.
pub fn canonical_key(board: &Board) -> Vec<u16> {
    let rows = board.cells.occupied();
    let width = rows.first().map_or(1, Vec::len);
    let grid = Grid::from_rows(width, rows.len(), rows);
    let mirrored_queue: Vec<Step> = board.queue.iter().map(Step::mirrored).collect();
    colorless_key(&grid, &board.queue).min(colorless_key(&grid.mirrored(), &mirrored_queue))
}

/// Lists the cells and the steps as numbers. Colors are numbered in the order in which they first appear.
fn colorless_key(grid: &Grid, queue: &[Step]) -> Vec<u16> {
    let mut colors = Vec::new();
    let mut number_of = |cell: Cell| {
        if cell.is_color() && !colors.contains(&cell) {
            colors.push(cell);
        }
        match colors.iter().position(|&color| color == cell) {
            Some(index) => index as u16 + 1,
            None => cell.number(),
        }
    };
    let mut key: Vec<u16> = grid.to_rows().concat().into_iter().map(&mut number_of).collect();
    for step in queue {
        let mut numbers: Vec<u16> = step.cells().into_iter().map(&mut number_of).collect();
        match step {
            Step::Pair(_) => numbers.sort_unstable(),
            Step::Tetromino(shape) => numbers.push(shape.cell().number()),
            Step::Modded(piece) => numbers.extend(piece.id.encode_utf16()),
            Step::Action(name) => numbers.extend(name.as_str().encode_utf16()),
            Step::Garbage(_) => {}
        }
        key.extend(numbers);
    }
    key
}
