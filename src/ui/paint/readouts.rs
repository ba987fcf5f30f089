//! The text and the bars that mods put beside a board, stacked on a plate.

use std::sync::Arc;

use egui::{Color32, FontId, Galley, Painter, Rect, pos2, vec2};

use super::drawn::{eased, gauge, presence};
use super::{modded, plate};
use crate::play::realtime::{Item, Overlay};
use crate::rules::drawing::Element;
use crate::text::language::tr;
use crate::text::words::grouped;
use crate::ui::theme;

/// The width of the plate, in the units of [`super::Field::unit`], as are the other sizes here.
pub const READOUTS_WIDTH: f32 = 4.4;
const PADDING: f32 = 0.25;
const GAP: f32 = 0.16;
const TEXT_HEIGHT: f32 = 0.42;
const BAR_HEIGHT: f32 = 0.3;

/// One text or bar, laid out.
struct Row {
    words: Arc<Galley>,
    /// If it is a bar: how full it is, its color, and its figures.
    bar: Option<(f64, Color32, Arc<Galley>)>,
    /// Whether the figures have no room on the label's line.
    is_split: bool,
    height: f32,
}

fn number_text(number: f64) -> String {
    if number.fract() == 0.0 { grouped(number as i64) } else { format!("{number:.1}") }
}

/// Lays out an item, if it is one that goes beside the board.
fn lay_out_row(painter: &Painter, overlay: &Overlay, item: &Item, width: f32, unit: f32) -> Option<Row> {
    let lay_out = |text: &str, size: f32, color: Color32| {
        let font = FontId::proportional((size * TEXT_HEIGHT * unit).round().clamp(6.0, 100.0));
        painter.layout(text.to_owned(), font, color, width)
    };
    let color = modded::color_of_paint(item.drawn.color);
    match &item.drawn.element {
        Element::Text { at: None, text, size } => {
            // What is new lights up for a moment.
            let words = lay_out(tr(text), *size, theme::ACCENT.lerp_to_gamma(color, presence(overlay, item)));
            Some(Row { height: words.size().y, words, bar: None, is_split: false })
        }
        Element::Bar { at: None, label, value, max, .. } => {
            let shown = eased(overlay, item, *value);
            let counted = number_text(if value.fract() == 0.0 { shown.round() } else { shown });
            let figures =
                if *max == 1.0 { String::new() } else { format!("{counted} / {}", number_text(*max)) };
            let words = lay_out(tr(label), 0.9, theme::DIM);
            let figures = lay_out(&figures, 0.9, theme::TEXT);
            let is_split = words.size().x + figures.size().x + GAP * unit > width;
            let height = words.size().y + f32::from(is_split) * figures.size().y + (BAR_HEIGHT + GAP) * unit;
            Some(Row { words, bar: Some((shown / max, color, figures)), is_split, height })
        }
        _ => None,
    }
}

/// Paints the texts and bars downward from the top of `room`. They shrink if they would not fit in it.
pub fn readouts(painter: &Painter, room: Rect, overlay: &Overlay, unit: f32, rim: Color32) {
    let inside = room.shrink(PADDING * unit);
    let mut rows: Vec<Row> = Vec::new();
    let mut row_unit = unit;
    let mut height = 0.0;
    for scale in [1.0, 0.85, 0.7, 0.55] {
        row_unit = scale * unit;
        let lay_out = |item| lay_out_row(painter, overlay, item, inside.width(), row_unit);
        rows = overlay.items.iter().filter_map(lay_out).collect();
        height = rows.iter().map(|row| row.height + GAP * row_unit).sum::<f32>() - GAP * row_unit;
        if height <= inside.height() {
            break;
        }
    }
    if rows.is_empty() {
        return;
    }
    plate(painter, room.with_max_y((inside.top() + height + PADDING * unit).min(room.bottom())), unit, rim);
    let painter = &painter.with_clip_rect(room);
    let mut top = inside.top();
    for Row { words, bar, is_split, height } in rows {
        if let Some((share, color, figures)) = bar {
            let corner = pos2(inside.right() - figures.size().x, top + f32::from(is_split) * words.size().y);
            painter.galley(corner, figures, theme::TEXT);
            let size = vec2(inside.width(), BAR_HEIGHT * row_unit);
            let corner = pos2(inside.left(), top + height - (BAR_HEIGHT + GAP / 2.0) * row_unit);
            gauge(painter, Rect::from_min_size(corner, size), share, color);
        }
        painter.galley(pos2(inside.left(), top), words, theme::TEXT);
        top += height + GAP * row_unit;
    }
}
