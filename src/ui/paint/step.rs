//! One step of a queue, in small.

use egui::{Painter, Pos2, Rect, Vec2, vec2};

use super::{Blob, blobs, color_of};
use crate::rules::Cell;
use crate::rules::puyo::Step;
use crate::ui::theme;

/// Fills a space one cell wide and two high.
pub fn step(painter: &Painter, step: &Step, center: Pos2, cell: f32) {
    let half = vec2(0.0, cell / 2.0);
    match step {
        Step::Pair(pair) => {
            let joins = [false, pair.pivot == pair.satellite];
            let pivot = Blob { joins, ..Blob::new(pair.pivot, center + half, cell) };
            blobs(painter, &[pivot, Blob::new(pair.satellite, center - half, cell)]);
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
