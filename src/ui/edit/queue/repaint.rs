//! What a click with the brush does to a piece of the queue.

use std::sync::Arc;

use egui::{Pos2, Vec2};

use super::CELL_SIZE;
use crate::rules::parts::PieceKind;
use crate::rules::tetromino::Shape;
use crate::rules::{Cell, ModContent, Step};
use crate::text::words::Named;
use crate::ui::edit::palette::next_after;
use crate::ui::paint;

/// Recolors the cell nearest to the click, or changes the whole piece if its colors are fixed.
///
/// `click` is measured from the middle of the piece.
pub fn repaint(step: &mut Step, click: Vec2, brush: Cell, content: &ModContent) {
    let nearest = nearest_cell(step, click, content);
    match step {
        Step::Pair(pair) if nearest == 0 => recolor(&mut pair.pivot, brush, content),
        Step::Pair(pair) => recolor(&mut pair.satellite, brush, content),
        Step::Modded(piece) if nearest < piece.cells.len() => {
            recolor(&mut Arc::make_mut(piece).cells[nearest], brush, content);
        }
        Step::Tetromino(_) | Step::Modded(_) => *step = other_piece(Some(step), brush, content),
        Step::Garbage(_) | Step::Action(_) => {}
    }
}

fn nearest_cell(step: &Step, click: Vec2, content: &ModContent) -> usize {
    let squares = paint::step_squares(step, content, Pos2::ZERO, CELL_SIZE);
    let distances = squares.into_iter().map(|square| square.center.distance(click.to_pos2()));
    let nearest = distances.enumerate().min_by(|(_, one), (_, other)| one.total_cmp(other));
    nearest.map_or(0, |(index, _)| index)
}

/// Gives the cell the brush's color, or the next color if the brush would change nothing.
fn recolor(cell: &mut Cell, brush: Cell, content: &ModContent) {
    let mut colors = content.all_cells();
    colors.retain(|color| !color.is_empty() && !color.is_garbage());
    if colors.contains(&brush) && brush != *cell {
        *cell = brush;
    } else if let Some(next) = next_after(&colors, cell) {
        *cell = *next;
    }
}

/// The tetromino of the brush's color, or the piece after `current` if the brush would change nothing.
pub fn other_piece(current: Option<&Step>, brush: Cell, content: &ModContent) -> Step {
    let cells = content.all_cells();
    let shapes: Vec<Shape> = Shape::all().filter(|shape| cells.contains(&shape.cell())).collect();
    let is_mod_piece = current.is_some_and(|step| step.shape().is_none());
    if !is_mod_piece
        && let Some(&shape) = shapes.iter().find(|shape| shape.cell() == brush)
        && current != Some(&Step::Tetromino(shape))
    {
        return Step::Tetromino(shape);
    }
    let mut pieces: Vec<Step> = shapes.into_iter().map(Step::Tetromino).collect();
    pieces.extend(content.pieces.iter().map(|kind| mod_piece(kind, brush, content)));
    let next = match current {
        Some(current) => next_after(&pieces, current).or(Some(current)),
        None => pieces.first(),
    };
    next.cloned().unwrap_or(Step::Tetromino(Shape::I))
}

/// A mod's piece as a step. If the mod does not say what it is made of, it is made of the brush's cell.
pub fn mod_piece(kind: &PieceKind, brush: Cell, content: &ModContent) -> Step {
    if kind.cell.is_some() {
        return Step::modded(&kind.id, Vec::new());
    }
    let cell = if brush.is_empty() { content.all_cells()[1] } else { brush };
    Step::modded(&kind.id, vec![cell; kind.squares.len()])
}
