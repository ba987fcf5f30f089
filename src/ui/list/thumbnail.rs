//! The small picture of a level.

use std::sync::Arc;

use egui::{Painter, Rect, vec2};

use crate::mods::lua::Manifest;
use crate::rules::level::{Level, Practice};
use crate::rules::{Cell, Grid, ModContent, Mode, Overrides, Pos, Settings, Step};
use crate::ui::paint::Field;

/// The cells and pieces that `mods` add to one board of a level.
pub(super) fn content_of(level: &Level, board: usize, mods: &[Arc<Manifest>]) -> ModContent {
    ModContent::new(level.rules_of(board), &level.legend, mods.iter().map(|manifest| &manifest.parts))
}

/// Paints the occupied rows of a level's first two boards, side by side at the bottom of `rect`.
pub fn thumbnail(painter: &Painter, rect: Rect, level: &Level, mods: &[Arc<Manifest>]) {
    let grids: Vec<Grid> = level.sides().into_iter().take(2).map(|board| grid_of(level, board)).collect();
    let columns = grids.iter().map(|grid| grid.width() + 1).sum::<usize>() - 1;
    let rows = grids.iter().map(Grid::rows).max().unwrap_or(0);
    let cell = (rect.size() / vec2(columns as f32, rows as f32)).min_elem().min(24.0);
    let mut corner = rect.center_bottom() - vec2(cell * columns as f32 / 2.0, 0.0);
    for (board, grid) in level.sides().into_iter().zip(&grids) {
        let field = Field::new(corner, cell, grid.width(), grid.rows());
        field.paint_grid(painter, grid, &content_of(level, board, mods));
        corner.x += cell * (grid.width() + 1) as f32;
    }
}

/// The cells that stand for a board. A board that starts empty, outside a puzzle, gets some to look at.
fn grid_of(level: &Level, board: usize) -> Grid {
    let settings = level.settings_of(board, &Overrides::new());
    let has_cells = level.boards.iter().any(|board| !board.cells.occupied().is_empty());
    if level.mode() == Mode::Puzzle || has_cells {
        let rows = level.boards[board].cells.occupied();
        let width = rows.first().map(Vec::len).unwrap_or(settings.width);
        return Grid::from_rows(width, rows.len(), rows);
    }
    match &level.practice {
        Some(practice) if !practice.ghost.is_empty() => filled_ghost(practice, &settings),
        _ => sample_heap(&settings, level.name()),
    }
}

/// A low heap of the cells that a level deals.
fn sample_heap(settings: &Settings, seed: &str) -> Grid {
    let dealer = settings.family().dealer(settings, seed);
    let mut heap = Grid::new(settings.width, 4);
    for x in 0..settings.width {
        let distance_from_middle = (2 * x + 1).abs_diff(settings.width).div_ceil(2);
        for y in 0..distance_from_middle.clamp(1, 3) + x % 2 {
            heap[Pos::new(x, y)] = match dealer.step(4 * x + y) {
                Step::Pair(pair) => pair.pivot,
                Step::Tetromino(shape) => shape.cell(),
                Step::Garbage(_) | Step::Modded(_) | Step::Action(_) => settings.rules.facts().garbage,
            };
        }
    }
    heap
}

/// The shape that a practice level asks for, with a cell for each of its letters.
fn filled_ghost(practice: &Practice, settings: &Settings) -> Grid {
    let facts = settings.rules.facts();
    let cell_of = |letter: char| {
        if letter == '.' {
            Cell::EMPTY
        } else if facts.attack_rules.is_rows {
            facts.cells.iter().copied().find(|cell| cell.letter() == letter).unwrap_or(facts.garbage)
        } else {
            Cell::COLORS[letter as usize % Cell::COLORS.len()]
        }
    };
    let rows: Vec<Vec<Cell>> = practice.ghost.iter().map(|row| row.chars().map(cell_of).collect()).collect();
    Grid::from_rows(settings.width, rows.len(), &rows)
}
