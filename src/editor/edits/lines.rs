//! Edits that insert and delete rows and columns.

use std::ops::RangeInclusive;

use super::set_setting;
use crate::editor::LevelDocument;
use crate::rules::level::Rows;
use crate::rules::{Cell, Setting, Step};

/// Inserts an empty row at `y`, and lifts the rows above. The board grows if a cell would be pushed out.
pub fn insert_row(document: &mut LevelDocument, board: usize, y: usize) {
    if document.stack_height(board) >= document.settings(board).rows() {
        grow(document, board, Setting::Height);
    }
    edit_rows(document, board, |rows| {
        let empty = vec![Cell::EMPTY; rows[0].len()];
        rows.insert(rows.len().saturating_sub(y), empty);
        rows.remove(0);
    });
}

/// Deletes rows, and lowers the rows above.
pub fn delete_rows(document: &mut LevelDocument, board: usize, ys: RangeInclusive<usize>) {
    edit_rows(document, board, |rows| {
        let empty = vec![Cell::EMPTY; rows[0].len()];
        let moving = rows.len() - ys.start();
        let deleted = ys.count();
        rows[..moving].rotate_right(deleted);
        rows[..deleted].fill(empty);
    });
}

/// Inserts an empty column at `x`, in the queue's garbage too. The board grows if anything would be pushed out.
pub fn insert_column(document: &mut LevelDocument, board: usize, x: usize) {
    let grid = document.grid(board);
    let drops_in_last_column =
        |step: &Step| matches!(step, Step::Garbage(counts) if counts.last() > Some(&0));
    let queue = &document.level().boards[board].queue;
    if grid.height(grid.width() - 1) > 0 || queue.iter().any(drops_in_last_column) {
        grow(document, board, Setting::Width);
    }
    edit_rows(document, board, |rows| rows.iter_mut().for_each(|row| insert_gap(row, x)));
    document.edit(|level| level.boards[board].drops().for_each(|counts| insert_gap(counts, x)));
}

/// Deletes columns, in the queue's garbage too. The columns to their right move left.
pub fn delete_columns(document: &mut LevelDocument, board: usize, xs: RangeInclusive<usize>) {
    edit_rows(document, board, |rows| rows.iter_mut().for_each(|row| remove_range(row, &xs)));
    document.edit(|level| level.boards[board].drops().for_each(|counts| remove_range(counts, &xs)));
}

/// Adds one to a board's width or height, unless it is at its limit.
fn grow(document: &mut LevelDocument, board: usize, side: Setting) {
    let size = document.settings(board).get(side) + 1;
    if side.range().contains(&size) {
        set_setting(document, board, side, size);
    }
}

/// Changes the rows of one board. The top row comes first.
fn edit_rows(document: &mut LevelDocument, board: usize, change: impl FnOnce(&mut Vec<Vec<Cell>>)) {
    let mut rows = document.grid(board).to_rows();
    change(&mut rows);
    document.edit(|level| level.boards[board].cells = Rows(rows));
}

/// Inserts an empty item at `x`. The row keeps its length.
fn insert_gap<T: Default>(row: &mut Vec<T>, x: usize) {
    row.insert(x.min(row.len()), T::default());
    row.pop();
}

/// Removes the items in `xs`. The row keeps its length.
fn remove_range<T: Default + Clone>(row: &mut Vec<T>, xs: &RangeInclusive<usize>) {
    let width = row.len();
    let start = width.min(*xs.start());
    let end = width.min(xs.end() + 1);
    row.drain(start..end);
    row.resize(width, T::default());
}
