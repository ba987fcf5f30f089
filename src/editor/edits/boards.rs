//! Edits that add, remove, mirror and replace whole boards.

use crate::editor::LevelDocument;
use crate::rules::level::{Board, Level, MAX_BOARDS, Rows};
use crate::rules::{Overrides, Setting, Step};

/// Flips a board and its queue from left to right. Its recorded solution stays as it is.
pub fn mirror(document: &mut LevelDocument, board: usize) {
    let solution = document.level().boards[board].solution.clone();
    let flipped = Board { solution, ..mirrored(document, board) };
    document.edit(|level| level.boards[board] = flipped);
}

/// Makes the second board a mirror of the first. It is added if the level has only one.
pub fn mirror_first_to_second(document: &mut LevelDocument) {
    let flipped = mirrored(document, 0);
    document.edit(|level| match level.boards.get_mut(1) {
        Some(second) => *second = flipped,
        None => level.boards.push(flipped),
    });
}

/// A board flipped from left to right, with no solution.
fn mirrored(document: &LevelDocument, index: usize) -> Board {
    let content = document.content(index);
    let mut board = document.level().boards[index].clone();
    board.cells = Rows(document.grid(index).mirrored().to_rows());
    for cell in board.cells.0.iter_mut().flatten() {
        *cell = content.mirrored(*cell);
    }
    board.solution.clear();
    board.queue = board.queue.iter().map(Step::mirrored).collect();
    board.held = board.held.as_ref().map(Step::mirrored);
    board
}

/// Adds an empty board that has the first board's queue.
pub fn add_board(document: &mut LevelDocument) {
    document.edit(|level| {
        if level.boards.len() < MAX_BOARDS {
            let empty = Board { cells: Rows::default(), solution: String::new(), ..level.boards[0].clone() };
            level.boards.push(empty);
        }
    });
}

/// Removes a board, unless it is the only one.
pub fn remove_board(document: &mut LevelDocument, board: usize) {
    document.edit(|level| {
        if level.boards.len() > 1 {
            level.boards.remove(board);
        }
    });
}

/// Puts the cells of `source` on `board`, or on the boards from the first on if it has several.
///
/// Each board is resized to hold its cells. The queues and the goals stay.
pub fn paste_boards(document: &mut LevelDocument, board: usize, source: &Level) {
    let first = if source.boards.len() == 1 { board } else { 0 };
    let mod_settings = document.mod_settings.clone();
    document.edit(|level| {
        level.boards.resize(level.boards.len().max(source.boards.len()), Board::default());
        for (index, pasted) in source.boards.iter().enumerate() {
            let width = source.settings_of(index, &Overrides::new()).width;
            paste_cells(level, first + index, &pasted.cells, width, &mod_settings);
        }
    });
}

fn paste_cells(level: &mut Level, index: usize, cells: &Rows, width: usize, mod_settings: &Overrides) {
    let settings = level.settings_of(index, mod_settings);
    let needed_height = cells.0.len().saturating_sub(settings.rules.hidden_rows());
    let height = settings.height.max(needed_height).min(*Setting::Height.range().end());
    let is_only_board = level.boards.len() == 1;
    let board = &mut level.boards[index];
    for (setting, value) in [(Setting::Width, width), (Setting::Height, height)] {
        if settings.get(setting) == value {
            continue;
        }
        if is_only_board && !board.settings.contains_key(&setting) {
            level.settings.insert(setting, value);
        } else {
            board.settings.insert(setting, value);
        }
    }
    board.cells = cells.clone();
    board.fit_drops(width);
}
