//! The text and the bars that mods put beside a board, stacked on a plate.

use std::sync::Arc;

use egui::{Color32, FontId, Galley, Painter, Rect, Vec2, pos2, vec2};

use super::drawn::{eased, gauge, presence};
use super::{modded, plate};
use crate::play::realtime::{Item, Overlay};
use crate::rules::drawing::Element;
use crate::text::language::tr;
use crate::text::words::grouped;
use crate::ui::theme;

// All in units.
pub const READOUTS_WIDTH: f32 = 4.4;
const PADDING: f32 = 0.25;
const GAP: f32 = 0.16;
const TEXT: f32 = 0.42;
const BAR: f32 = 0.3;

struct Row {
    words: Arc<Galley>,
    /// How full it is, in which color, and its figures.
    bar: Option<(f64, Color32, Arc<Galley>)>,
    /// Whether the figures have no room on the label's line.
    is_split: bool,
    height: f32,
}

fn figure(number: f64) -> String {
    if number.fract() == 0.0 { grouped(number as i64) } else { format!("{number:.1}") }
}

fn row(painter: &Painter, overlay: &Overlay, item: &Item, width: f32, unit: f32) -> Option<Row> {
    let set = |text: &str, size: f32, color: Color32| {
        let font = FontId::proportional((size * TEXT * unit).round().clamp(6.0, 100.0));
        painter.layout(text.to_owned(), font, color, width)
    };
    let color = modded::paint(item.drawn.color);
    match &item.drawn.element {
        Element::Text { at: None, text, size } => {
            // What is new lights up for a moment.
            let words = set(tr(text), *size, theme::ACCENT.lerp_to_gamma(color, presence(overlay, item)));
            Some(Row { height: words.size().y, words, bar: None, is_split: false })
        }
        Element::Bar { at: None, label, value, max, .. } => {
            let shown = eased(overlay, item, *value);
            let counted = figure(if value.fract() == 0.0 { shown.round() } else { shown });
            let figures = if *max == 1.0 { String::new() } else { format!("{counted} / {}", figure(*max)) };
            let (words, figures) = (set(tr(label), 0.9, theme::DIM), set(&figures, 0.9, theme::TEXT));
            let is_split = words.size().x + figures.size().x + GAP * unit > width;
            let height = words.size().y + f32::from(is_split) * figures.size().y + (BAR + GAP) * unit;
            Some(Row { words, bar: Some((shown / max, color, figures)), is_split, height })
        }
        _ => None,
    }
}

/// From the top of `room`. They shrink if they would not fit in it.
pub fn readouts(painter: &Painter, room: Rect, overlay: &Overlay, unit: f32, rim: Color32) {
    let inside = room.shrink(PADDING * unit);
    let lay_out = |unit: f32| {
        let rows: Vec<Row> = overlay
            .items
            .iter()
            .filter_map(|item| row(painter, overlay, item, inside.width(), unit))
            .collect();
        (rows.iter().map(|row| row.height + GAP * unit).sum::<f32>() - GAP * unit, rows, unit)
    };
    let layouts = [1.0, 0.85, 0.7].into_iter().map(|scale| lay_out(scale * unit));
    let fitting = { layouts }.find(|(height, ..)| *height <= inside.height());
    let (height, rows, small) = fitting.unwrap_or_else(|| lay_out(0.55 * unit));
    if rows.is_empty() {
        return;
    }
    plate(painter, room.with_max_y((inside.top() + height + PADDING * unit).min(room.bottom())), unit, rim);
    let (painter, mut top) = (&painter.with_clip_rect(room), inside.top());
    for Row { words, bar, is_split, height } in rows {
        if let Some((share, color, figures)) = bar {
            let corner = pos2(inside.right() - figures.size().x, top + f32::from(is_split) * words.size().y);
            painter.galley(corner, figures, theme::TEXT);
            let size: Vec2 = vec2(inside.width(), BAR * small);
            let corner = pos2(inside.left(), top + height - (BAR + GAP / 2.0) * small);
            gauge(painter, Rect::from_min_size(corner, size), share, color);
        }
        painter.galley(pos2(inside.left(), top), words, theme::TEXT);
        top += height + GAP * small;
    }
}
