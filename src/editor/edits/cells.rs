//! Edits that paint, move and recolor cells.

use std::sync::Arc;

use crate::editor::{LevelDocument, Offset};
use crate::rules::level::Rows;
use crate::rules::{Cell, Filter, Grid, ModContent, Pos, Step};

/// Changes the cells of one board.
pub fn edit_grid(document: &mut LevelDocument, board: usize, change: impl FnOnce(&mut Grid)) {
    let mut grid = document.grid(board);
    change(&mut grid);
    document.edit(|level| level.boards[board].cells = Rows(grid.to_rows()));
}

/// Paints every square on the way between two, so that a fast drag leaves no gaps.
pub fn paint_line(document: &mut LevelDocument, board: usize, [from, to]: [Pos; 2], cell: Cell) {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)).max(1);
    edit_grid(document, board, |grid| {
        for step in 0..=steps {
            let between =
                |start: usize, end: usize| (start * (steps - step) + end * step + steps / 2) / steps;
            let pos = Pos::new(between(from.x, to.x), between(from.y, to.y));
            if grid.get(pos).is_some() {
                grid[pos] = cell;
            }
        }
    });
}

/// Paints the group of equal cells at `start`. Empty space fills like water, up to the row of `start`.
pub fn fill(document: &mut LevelDocument, board: usize, start: Pos, brush: Cell) {
    edit_grid(document, board, |grid| {
        let Some(old) = grid.get(start).filter(|&old| old != brush) else { return };
        let mut to_visit = vec![start];
        while let Some(pos) = to_visit.pop() {
            let is_above_water = old.is_empty() && pos.y > start.y;
            if grid[pos] == old && !is_above_water {
                grid[pos] = brush;
                to_visit.extend(grid.neighbors(pos));
            }
        }
    });
}

/// Moves all the cells of a board. Those that leave at one edge come back at the other.
pub fn shift(document: &mut LevelDocument, board: usize, by: Offset) {
    edit_grid(document, board, |grid| *grid = grid.shifted(by.right, by.up));
}

/// Lets the cells of a board fall.
pub fn settle(document: &mut LevelDocument, board: usize) {
    let content = document.content(board);
    edit_grid(document, board, |grid| {
        grid.settle(&content);
    });
}

/// Empties these squares of a board.
pub fn erase(document: &mut LevelDocument, board: usize, squares: &[Pos]) {
    edit_grid(document, board, |grid| squares.iter().for_each(|&pos| grid[pos] = Cell::EMPTY));
}

/// Removes all the cells of a board.
pub fn clear(document: &mut LevelDocument, board: usize) {
    document.edit(|level| level.boards[board].cells = Rows::default());
}

/// Swaps two colors on every board, in the queues and in the goals, so that the puzzle stays the same.
pub fn swap_colors(document: &mut LevelDocument, colors: [Cell; 2]) {
    let board_count = document.level().boards.len();
    let contents: Vec<ModContent> = (0..board_count).map(|board| document.content(board)).collect();
    document.edit(|level| {
        for (board, content) in level.boards.iter_mut().zip(&contents) {
            let in_pieces = board.queue.iter_mut().chain(&mut board.held).flat_map(colored_cells);
            for cell in board.cells.0.iter_mut().flatten().chain(in_pieces) {
                *cell = swapped(*cell, colors, content);
            }
        }
        for goal in &mut level.goals {
            if let Filter::Color(color) = &mut goal.filter {
                *color = swapped(*color, colors, &contents[0]);
            }
        }
    });
}

/// The cells of a step whose colors the author chooses.
fn colored_cells(step: &mut Step) -> Vec<&mut Cell> {
    match step {
        Step::Pair(pair) => vec![&mut pair.pivot, &mut pair.satellite],
        Step::Modded(piece) => Arc::make_mut(piece).cells.iter_mut().collect(),
        Step::Tetromino(_) | Step::Garbage(_) | Step::Action(_) => Vec::new(),
    }
}

/// The cell in the other color. A mod's cell is found by its name, so that `red_germ` becomes `blue_germ`.
fn swapped(cell: Cell, [one, other]: [Cell; 2], content: &ModContent) -> Cell {
    let old_color = content.counts_as(cell);
    let new_color = if old_color == one {
        other
    } else if old_color == other {
        one
    } else {
        return cell;
    };
    if cell == old_color {
        return new_color;
    }
    let new_name = content.form_name(cell).replacen(old_color.name(), new_color.name(), 1);
    content.find_cell(&new_name).unwrap_or(cell)
}
