//! The picture of the puzzle that has been generated.

use egui::{Painter, Rect, Sense, Ui, vec2};

use super::HEIGHT;
use crate::rules::level::Board;
use crate::rules::{Grid, ModContent, Settings, Step};
use crate::ui::paint::{self, Field};
use crate::ui::theme;

/// The side of a cell of the queue, unless the queue is too long for that.
const QUEUE_CELL_SIZE: f32 = 16.0;

/// Shows the puzzle's board with its queue under it, or an empty well.
pub fn show(ui: &mut Ui, puzzle: Option<&Board>, settings: &Settings, content: &ModContent) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let above_queue = rect.with_max_y(rect.bottom() - 2.5 * QUEUE_CELL_SIZE);
    let field = Field::arrange(above_queue, &[[settings.width, settings.height]], [vec2(0.4, 0.2); 2])[0];
    field.paint_well(ui.painter(), settings, theme::RIM);
    if let Some(puzzle) = puzzle {
        let grid = Grid::from_rows(settings.width, settings.rows(), &puzzle.cells.0);
        field.paint_grid(ui.painter(), &grid, content);
        paint_queue(ui.painter(), rect, &puzzle.queue, content);
    }
}

/// Paints the queue in a centered row, at the bottom of `rect`.
fn paint_queue(painter: &Painter, rect: Rect, queue: &[Step], content: &ModContent) {
    let widths = queue.iter().map(|step| paint::step_size(step, content).x + 0.2);
    let cells_per_step = widths.fold(0.0, f32::max);
    let count = queue.len() as f32;
    let cell_size = QUEUE_CELL_SIZE.min(rect.width() / (cells_per_step * count));
    for (index, step) in queue.iter().enumerate() {
        let steps_from_middle = index as f32 - (count - 1.0) / 2.0;
        let offset = vec2(steps_from_middle * cells_per_step * cell_size, -QUEUE_CELL_SIZE);
        paint::step(painter, step, content, rect.center_bottom() + offset, cell_size);
    }
}
