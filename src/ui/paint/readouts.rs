//! The texts, bars and pictures that mods put beside a board, stacked on a plate.

use std::sync::Arc;

use egui::{Color32, FontId, Galley, Painter, Rect, Vec2, pos2, vec2};

use super::drawn::{Tip, eased, gauge, presence};
use super::{modded, picture, plate};
use crate::play::realtime::{Item, Overlay};
use crate::rules::drawing::{Element, Picture};
use crate::text::language::tr;
use crate::text::words::grouped;
use crate::ui::theme;

/// The width of the plate, in the units of [`super::Field::unit`], as are the other sizes here.
pub const READOUTS_WIDTH: f32 = 4.4;
const PADDING: f32 = 0.25;
const GAP: f32 = 0.16;
const TEXT_HEIGHT: f32 = 0.42;
const BAR_HEIGHT: f32 = 0.3;

/// The room that a picture of size 1 takes with its gap, so that four fill a row.
const PICTURE_PITCH: f32 = (READOUTS_WIDTH - 2.0 * PADDING + GAP) / 4.0;

enum Readout<'a> {
    Text(Arc<Galley>),
    Bar {
        label: Arc<Galley>,
        figures: Arc<Galley>,
        /// How far down the figures are, if they have no room on the label's line.
        figures_top: f32,
        share: f64,
    },
    Picture(&'a Picture),
}

/// An item that has been laid out.
struct Placed<'a> {
    item: &'a Item,
    readout: Readout<'a>,
    rect: Rect,
}

fn number_text(number: f64) -> String {
    if number.fract() == 0.0 { grouped(number as i64) } else { format!("{number:.1}") }
}

/// Lays out an item and gives its size, if it is one that goes beside the board.
fn measure<'a>(
    painter: &Painter,
    overlay: &Overlay,
    item: &'a Item,
    width: f32,
    unit: f32,
) -> Option<(Readout<'a>, Vec2)> {
    let lay_out = |text: &str, size: f32, color: Color32| {
        let font = FontId::proportional((size * TEXT_HEIGHT * unit).round().clamp(6.0, 100.0));
        painter.layout(text.to_owned(), font, color, width)
    };
    match &item.drawn.element {
        Element::Text { at: None, text, size } => {
            // What is new lights up for a moment.
            let color = modded::color_of_paint(item.drawn.color);
            let words = lay_out(tr(text), *size, theme::ACCENT.lerp_to_gamma(color, presence(overlay, item)));
            let height = words.size().y;
            Some((Readout::Text(words), vec2(width, height)))
        }
        Element::Bar { at: None, label, value, max, .. } => {
            let shown = eased(overlay, item, *value);
            let counted = number_text(if value.fract() == 0.0 { shown.round() } else { shown });
            let figures =
                if *max == 1.0 { String::new() } else { format!("{counted} / {}", number_text(*max)) };
            let label = lay_out(tr(label), 0.9, theme::DIM);
            let figures = lay_out(&figures, 0.9, theme::TEXT);
            let is_split = label.size().x + figures.size().x + GAP * unit > width;
            let height = label.size().y + f32::from(is_split) * figures.size().y + (BAR_HEIGHT + GAP) * unit;
            let figures_top = f32::from(is_split) * label.size().y;
            Some((Readout::Bar { label, figures, figures_top, share: shown / max }, vec2(width, height)))
        }
        Element::Picture(it @ Picture { at: None, size, .. }) => {
            let side = (size * PICTURE_PITCH - GAP).max(GAP) * unit;
            let covered = picture::covered(it, Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(side)));
            Some((Readout::Picture(it), vec2(side, covered.height())))
        }
        _ => None,
    }
}

/// Places the items from the top of `inside`. Each goes beside the one before it if there is room.
fn lay_out<'a>(painter: &Painter, overlay: &'a Overlay, inside: Rect, unit: f32) -> Vec<Placed<'a>> {
    let mut placed = Vec::new();
    let mut corner = inside.left_top();
    let mut next_row = inside.top();
    for item in &overlay.items {
        let Some((readout, size)) = measure(painter, overlay, item, inside.width(), unit) else { continue };
        if corner.x + size.x > inside.right() + 0.5 {
            corner = pos2(inside.left(), next_row);
        }
        let rect = Rect::from_min_size(corner, size);
        corner.x = rect.right() + GAP * unit;
        next_row = next_row.max(rect.bottom() + GAP * unit);
        placed.push(Placed { item, readout, rect });
    }
    placed
}

/// Paints the items downward from the top of `room`, and returns their tooltips. They shrink if they would not fit.
pub fn readouts(painter: &Painter, room: Rect, overlay: &Overlay, unit: f32, rim: Color32) -> Vec<Tip> {
    let inside = room.shrink(PADDING * unit);
    let mut placed = Vec::new();
    let mut row_unit = unit;
    let mut bottom = inside.top();
    for scale in [1.0, 0.85, 0.7, 0.55] {
        row_unit = scale * unit;
        placed = lay_out(painter, overlay, inside, row_unit);
        bottom = placed.iter().map(|it| it.rect.bottom()).fold(inside.top(), f32::max);
        if bottom <= inside.bottom() {
            break;
        }
    }
    if placed.is_empty() {
        return Vec::new();
    }
    plate(painter, room.with_max_y((bottom + PADDING * unit).min(room.bottom())), unit, rim);
    let square = |rect: Rect| Rect::from_center_size(rect.center(), Vec2::splat(rect.width()));
    let clipped = &painter.with_clip_rect(room);
    for Placed { item, readout, rect } in &placed {
        match readout {
            Readout::Text(words) => clipped.galley(rect.min, words.clone(), theme::TEXT),
            Readout::Bar { label, figures, figures_top, share } => {
                let corner = rect.right_top() + vec2(-figures.size().x, *figures_top);
                clipped.galley(corner, figures.clone(), theme::TEXT);
                let corner = rect.left_bottom() - vec2(0.0, (BAR_HEIGHT + GAP / 2.0) * row_unit);
                let bar = Rect::from_min_size(corner, vec2(rect.width(), BAR_HEIGHT * row_unit));
                gauge(clipped, bar, *share, modded::color_of_paint(item.drawn.color));
                clipped.galley(rect.min, label.clone(), theme::TEXT);
            }
            Readout::Picture(it) => picture::paint(clipped, overlay, item, it, square(*rect), row_unit),
        }
    }
    for Placed { readout, rect, .. } in &placed {
        if let Readout::Picture(it) = readout {
            picture::paint_points(painter, overlay, it, square(*rect), unit);
        }
    }
    placed.iter().filter_map(|it| Tip::of(it.item, it.rect)).collect()
}
