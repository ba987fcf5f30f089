//! Tetromino blocks. Each kind has its own mark, so that color is never the only difference.

use egui::{Color32, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::Blob;
use crate::ui::theme;

/// The least size, in pixels, at which a block is more than a plain square.
const MIN_DETAILED_SIZE: f32 = 13.0;

/// The strokes of each kind's mark, by cell number, in a square from -1 to 1.
const MARKS: [&[[f32; 4]]; 9] = [
    &[],
    &[[0.0, -1.0, 0.0, 1.0]],
    &[[-0.8, -0.8, 0.8, -0.8], [0.8, -0.8, 0.8, 0.8], [0.8, 0.8, -0.8, 0.8], [-0.8, 0.8, -0.8, -0.8]],
    &[[-1.0, 0.0, 1.0, 0.0], [0.0, -1.0, 0.0, 1.0]],
    &[[-0.8, 0.8, 0.8, -0.8]],
    &[[-0.8, -0.8, 0.8, 0.8]],
    &[[0.7, -0.9, 0.7, 0.7], [0.7, 0.7, -0.9, 0.7]],
    &[[-0.7, -0.9, -0.7, 0.7], [-0.7, 0.7, 0.9, 0.7]],
    &[],
];

fn square(block: &Blob) -> Rect {
    Rect::from_center_size(block.center, Vec2::splat(block.size)).shrink((0.03 * block.size).max(0.4))
}

/// Paints one block.
pub fn paint(painter: &Painter, block: &Blob) {
    let rect = square(block);
    let size = block.size;
    // A block does not squash when it lands. It glints.
    let color = block.color().lerp_to_gamma(Color32::WHITE, (2.2 * block.squash).clamp(0.0, 1.0));
    if size * painter.pixels_per_point() < MIN_DETAILED_SIZE {
        painter.rect_filled(rect, 0, color);
        return;
    }
    let dark = color.lerp_to_gamma(theme::SHADE, 0.38);
    painter.rect_filled(rect, 0.16 * size, dark);
    let face = rect.shrink(0.05 * size).with_max_y(rect.bottom() - 0.14 * size);
    painter.rect_filled(face, 0.12 * size, color);
    let gleam = Rect::from_min_size(face.min + size * vec2(0.08, 0.06), size * vec2(0.68, 0.09));
    painter.rect_filled(gleam, 0.05 * size, color.lerp_to_gamma(Color32::WHITE, 0.45));
    for &[x1, y1, x2, y2] in MARKS.get(usize::from(block.cell.number())).copied().unwrap_or_default() {
        let ends =
            [vec2(x1, y1), vec2(x2, y2)].map(|end| face.center() + size * (0.15 * end + vec2(0.0, 0.06)));
        painter.line_segment(ends, Stroke::new(0.07 * size, color.lerp_to_gamma(dark, 0.75)));
    }
    if block.marked {
        painter.rect_stroke(rect, 0.16 * size, (0.07 * size, Color32::WHITE), StrokeKind::Inside);
    }
}

/// Paints a block faintly, to show where it would land.
pub fn paint_ghost(painter: &Painter, block: &Blob) {
    let color = block.color();
    let size = block.size;
    let edge = ((0.06 * size).max(1.0), color.lerp_to_gamma(theme::INK, 0.2));
    painter.rect(square(block), 0.16 * size, color.lerp_to_gamma(theme::INK, 0.8), edge, StrokeKind::Inside);
}
