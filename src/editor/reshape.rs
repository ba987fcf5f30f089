//! The tools that work on many cells at once: fill, rows and columns, and swapping colors.

use std::ops::RangeInclusive;

use super::Document;
use crate::rules::level::Rows;
use crate::rules::{Cell, Filter, ModContent, Pos, Setting, Step};

impl Document {
    /// Paints the cells that are joined to `start` and like it. Empty space fills like water, up to that row.
    pub fn fill(&mut self, board: usize, start: Pos, brush: Cell) {
        self.edit_grid(board, |grid| {
            let Some(old) = grid.get(start).filter(|&old| old != brush) else { return };
            let mut open = vec![start];
            while let Some(pos) = open.pop() {
                if grid[pos] == old && (!old.is_empty() || pos.y <= start.y) {
                    grid[pos] = brush;
                    open.extend(grid.neighbors(pos));
                }
            }
        });
    }

    /// An empty row at `y`, under what was there. The board grows if a cell would be pushed out.
    pub fn insert_row(&mut self, board: usize, y: usize) {
        if self.level().boards[board].cells.occupied().len() >= self.settings(board).rows() {
            self.grow(board, Setting::Height);
        }
        self.edit_rows(board, |rows| {
            rows.insert(rows.len().saturating_sub(y), vec![Cell::EMPTY; rows[0].len()]);
            rows.remove(0);
        });
    }

    /// What is above them comes down.
    pub fn delete_rows(&mut self, board: usize, ys: RangeInclusive<usize>) {
        self.edit_rows(board, |rows| {
            let (count, blank) = (rows.len(), vec![Cell::EMPTY; rows[0].len()]);
            rows[..count - ys.start()].rotate_right(ys.clone().count());
            rows[..ys.count()].fill(blank);
        });
    }

    /// An empty column at `x`, left of what was there. The board grows if a cell would be pushed out.
    pub fn insert_column(&mut self, board: usize, x: usize) {
        let grid = self.grid(board);
        let drops_last = |step: &Step| matches!(step, Step::Garbage(counts) if counts.last() > Some(&0));
        if grid.height(grid.width() - 1) > 0 || self.level().boards[board].queue.iter().any(drops_last) {
            self.grow(board, Setting::Width);
        }
        self.edit_rows(board, |rows| rows.iter_mut().for_each(|row| open_at(row, x)));
        self.edit(|level| level.boards[board].drops().for_each(|counts| open_at(counts, x)));
    }

    /// What is right of them moves left.
    pub fn delete_columns(&mut self, board: usize, xs: RangeInclusive<usize>) {
        self.edit_rows(board, |rows| rows.iter_mut().for_each(|row| close_up(row, &xs)));
        self.edit(|level| level.boards[board].drops().for_each(|counts| close_up(counts, &xs)));
    }

    fn grow(&mut self, board: usize, side: Setting) {
        let size = self.settings(board).get(side) + 1;
        if side.range().contains(&size) {
            self.set_setting(board, side, size);
        }
    }

    /// The rows are top first.
    fn edit_rows(&mut self, board: usize, change: impl FnOnce(&mut Vec<Vec<Cell>>)) {
        let mut rows = self.grid(board).to_rows();
        change(&mut rows);
        self.edit(|level| level.boards[board].cells = Rows(rows));
    }

    /// On every board, in the queues and in the goals, so that the puzzle stays the same.
    pub fn swap_colors(&mut self, pair: [Cell; 2]) {
        let contents: Vec<_> = (0..self.level().boards.len()).map(|board| self.content(board)).collect();
        self.edit(|level| {
            for (board, content) in level.boards.iter_mut().zip(&contents) {
                let swap = |cell: &mut Cell| *cell = swapped(*cell, pair, content);
                board.cells.0.iter_mut().flatten().for_each(swap);
                for step in board.queue.iter_mut().chain(&mut board.held) {
                    if let Step::Pair(pair) = step {
                        [&mut pair.pivot, &mut pair.satellite].into_iter().for_each(swap);
                    } else if let Step::Modded(piece) = step {
                        std::sync::Arc::make_mut(piece).cells.iter_mut().for_each(swap);
                    }
                }
            }
            for goal in &mut level.goals {
                if let Filter::Color(color) = &mut goal.filter {
                    *color = swapped(*color, pair, &contents[0]);
                }
            }
        });
    }
}

fn open_at<T: Default>(row: &mut Vec<T>, x: usize) {
    row.insert(x.min(row.len()), T::default());
    row.pop();
}

fn close_up<T: Default + Clone>(row: &mut Vec<T>, xs: &RangeInclusive<usize>) {
    let (width, mut columns) = (row.len(), 0..);
    row.retain(|_| columns.next().is_none_or(|x| !xs.contains(&x)));
    row.resize(width, T::default());
}

/// A mod's cell that joins one of the colors, as `red_germ` does, becomes its namesake of the other.
fn swapped(cell: Cell, [one, other]: [Cell; 2], content: &ModContent) -> Cell {
    let color = content.counts_as(cell);
    let Some(new) = [(one, other), (other, one)].into_iter().find(|(old, _)| *old == color).map(|it| it.1)
    else {
        return cell;
    };
    if cell == color {
        return new;
    }
    content.find_cell(&content.form_name(cell).replacen(color.name(), new.name(), 1)).unwrap_or(cell)
}
