//! One step of a queue, in small.

use egui::{Painter, Pos2, Rect, Vec2, vec2};

use super::{Blob, blobs, color_of};
use crate::rules::{Cell, Facing, Step};
use crate::ui::theme;

/// The side of a block, beside that of a blob.
const BLOCK: f32 = 0.55;

/// The space that a step takes, in cells.
pub fn step_size(step: &Step) -> Vec2 {
    match step {
        Step::Tetromino(_) => vec2(4.0 * BLOCK, 2.0),
        Step::Pair(_) | Step::Garbage(_) => vec2(1.0, 2.0),
    }
}

pub fn step(painter: &Painter, step: &Step, center: Pos2, cell: f32) {
    let half = vec2(0.0, cell / 2.0);
    match step {
        Step::Pair(pair) => {
            let joins = [false, pair.pivot == pair.satellite];
            let pivot = Blob { joins, ..Blob::new(pair.pivot, center + half, cell) };
            blobs(painter, &[pivot, Blob::new(pair.satellite, center - half, cell)]);
        }
        Step::Tetromino(shape) => {
            let places = shape.cells(Facing::North).map(|(x, y)| BLOCK * cell * vec2(x as f32, -y as f32));
            let middle = Rect::from_points(&places.map(Vec2::to_pos2)).center().to_vec2();
            blobs(
                painter,
                &places.map(|place| Blob::new(shape.cell(), center + place - middle, BLOCK * cell)),
            );
        }
        Step::Garbage(counts) => {
            blobs(painter, &[Blob::new(Cell::GARBAGE, center - half, cell)]);
            bars(painter, counts, Rect::from_center_size(center + half, cell * vec2(1.1, 0.7)));
        }
    }
}

/// A bar for each column, as high as its share of the drop.
fn bars(painter: &Painter, counts: &[u8], rect: Rect) {
    let most = counts.iter().copied().max().unwrap_or(0).max(3);
    let width = rect.width() / counts.len() as f32;
    for (column, &count) in counts.iter().enumerate() {
        let height = (rect.height() * f32::from(count) / f32::from(most)).max(1.5);
        let corner = rect.left_bottom() + vec2(column as f32 * width, -height);
        let color = if count == 0 { theme::RIM } else { color_of(Cell::GARBAGE) };
        painter.rect_filled(Rect::from_min_size(corner, Vec2::new(width * 0.8, height)), 1.0, color);
    }
}
