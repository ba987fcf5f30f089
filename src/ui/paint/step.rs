//! The small picture of one step of a queue.

use egui::{Align2, FontId, Painter, Pos2, Rect, StrokeKind, Vec2, pos2, vec2};

use super::{Blob, blobs, color_of};
use crate::rules::{Cell, Facing, ModContent, Step};
use crate::text::language::tr;
use crate::ui::theme;

/// The side of a block, as a share of a blob's.
const BLOCK: f32 = 0.55;

/// The room for a rigid piece, in cells.
const ROOM: Vec2 = vec2(4.0 * BLOCK, 2.0);

/// The size of the tag that stands for an action, in cells.
const TAG: Vec2 = vec2(1.6, 0.9);

/// The space that a step takes, in cells.
pub fn step_size(step: &Step, content: &ModContent) -> Vec2 {
    if step.shape().is_some() {
        return ROOM;
    }
    if step.action().is_some() {
        return vec2(TAG.x, ROOM.y);
    }
    let squares = step_squares(step, content, Pos2::ZERO, 1.0);
    let half_width = squares.iter().map(|blob| blob.center.x + blob.size / 2.0).fold(0.5, f32::max);
    vec2(2.0 * half_width, ROOM.y)
}

/// A piece's cells, in the order in which its step names them.
pub fn step_squares(step: &Step, content: &ModContent, center: Pos2, cell: f32) -> Vec<Blob> {
    let half = vec2(0.0, cell / 2.0);
    match (step, content.piece_shape(step)) {
        (Step::Pair(pair), _) => {
            let joins = [false, pair.is_double() && pair.pivot.is_color()];
            let pivot = Blob { joins, ..Blob::of(content, pair.pivot, center + half, cell) };
            vec![pivot, Blob::of(content, pair.satellite, center - half, cell)]
        }
        (Step::Garbage(_), _) => vec![Blob::new(Cell::GARBAGE, center - half, cell)],
        (Step::Action(_), _) => Vec::new(),
        (_, Err(_)) => vec![Blob::new(Cell::FIRST_MODDED, center, cell)],
        (_, Ok(piece_shape)) => {
            let parts =
                piece_shape.parts(Facing::North).map(|((x, y), own)| (pos2(x as f32, -y as f32), own));
            let bounds = Rect::from_points(&parts.clone().map(|(at, _)| at).collect::<Vec<_>>()).expand(0.5);
            let max_scale = if parts.clone().any(|(_, own)| own.is_block()) { BLOCK } else { 1.0 };
            let size = cell * (ROOM / bounds.size()).min_elem().min(max_scale);
            parts
                .map(|(at, own)| Blob::of(content, own, center + size * (at - bounds.center()), size))
                .collect()
        }
    }
}

/// Paints a step around `center`, with blobs that are `cell` points wide.
pub fn step(painter: &Painter, step: &Step, content: &ModContent, center: Pos2, cell: f32) {
    blobs(painter, &step_squares(step, content, center, cell));
    if let Step::Garbage(counts) = step {
        bars(painter, counts, Rect::from_center_size(center + vec2(0.0, cell / 2.0), cell * vec2(1.1, 0.7)));
    }
    if let Some(name) = step.action() {
        let label = content.action(name).map_or(name.as_str(), |kind| tr(&kind.label));
        tag(painter, label, Rect::from_center_size(center, cell * TAG));
    }
}

fn tag(painter: &Painter, label: &str, rect: Rect) {
    painter.rect(rect, rect.height() / 3.0, theme::RAISED, (1.5, theme::DIM), StrokeKind::Inside);
    let size = 0.55 * rect.height();
    let width = painter.layout_no_wrap(label.to_owned(), FontId::proportional(size), theme::TEXT).size().x;
    let font = FontId::proportional((size * (0.85 * rect.width() / width).min(1.0)).floor().max(4.0));
    painter.text(rect.center(), Align2::CENTER_CENTER, label, font, theme::TEXT);
}

/// Paints a bar for each column, as high as the amount of garbage that falls in it.
fn bars(painter: &Painter, counts: &[u8], rect: Rect) {
    let tallest = counts.iter().copied().max().unwrap_or(0).max(3);
    let width = rect.width() / counts.len() as f32;
    for (column, &count) in counts.iter().enumerate() {
        let height = (rect.height() * f32::from(count) / f32::from(tallest)).max(1.5);
        let corner = rect.left_bottom() + vec2(column as f32 * width, -height);
        let color = if count == 0 { theme::RIM } else { color_of(Cell::GARBAGE) };
        painter.rect_filled(Rect::from_min_size(corner, Vec2::new(width * 0.8, height)), 1.0, color);
    }
}
