//! What mods have drawn on a board.

use egui::emath::easing::cubic_out;
use egui::{Color32, FontId, Painter, Pos2, Rect, StrokeKind, Vec2, lerp, vec2};

use super::canvas::{Canvas, STAR};
use super::{Field, Lettering, entrance_scale, modded, picture};
use crate::play::realtime::{Change, Item, Overlay, Scene};
use crate::rules::Pos;
use crate::rules::drawing::{Element, Picture, Sign};
use crate::text::language::tr;
use crate::ui::theme;

/// The usual height of text, in cells.
const TEXT_HEIGHT: f32 = 0.55;

/// The rows above the board in which a line is still shown, since a piece may wait there.
const LINE_HEADROOM: usize = 2;

const RING: &str = "M0-.4A.4.4 0 0 1 0 .4A.4.4 0 0 1 0-.4Z";
const CROSS: &str = "M-.22-.22L.22.22M.22-.22L-.22.22";
const FRAME: &str = "M-.44-.2V-.44H-.2M.2-.44H.44V-.2M.44.2V.44H.2M-.2.44H-.44V.2";

/// The tooltip of something that a mod has drawn, and the place that it belongs to.
pub struct Tip {
    pub rect: Rect,
    pub text: String,
}

impl Tip {
    /// `None` if the item has no tooltip, or is on its way out.
    pub(super) fn of(item: &Item, rect: Rect) -> Option<Self> {
        let is_there = !item.drawn.tip.is_empty() && item.change != Change::Goes;
        is_there.then(|| Self { rect, text: item.drawn.tip.clone() })
    }
}

/// The tooltips of all that is drawn on a board.
pub fn tips(painter: &Painter, field: &Field, overlay: &Overlay) -> Vec<Tip> {
    let tip = |item: &Item| {
        let rect = match &item.drawn.element {
            Element::Mark { at, .. } => field.square(*at),
            Element::Highlight { at, size, .. } => highlighted(field, *at, *size),
            Element::Line { ends: [from, to] } => field.square(*from).union(field.square(*to)),
            Element::Stroke { ends: [from, to] } => Rect::from_two_pos(field.at(*from), field.at(*to))
                .expand(0.3 * field.cell)
                .intersect(field.rect),
            Element::Text { at, text, size } => {
                let words = Lettering::new(painter, tr(text), TEXT_HEIGHT * size * field.cell, theme::TEXT);
                Rect::from_center_size(field.at((*at)?), words.size().min(field.rect.size()))
            }
            Element::Bar { at, width, .. } => {
                Rect::from_center_size(field.at((*at)?), field.cell * vec2(*width, 1.0))
            }
            Element::Picture(it) => picture::covered(it, square_of(field, it)?),
        };
        Tip::of(item, rect)
    };
    overlay.items.iter().filter(|item| !item.drawn.tip.is_empty()).filter_map(tip).collect()
}

/// The part of the board that a highlight covers.
fn highlighted(field: &Field, at: Pos, [width, height]: [usize; 2]) -> Rect {
    let far = field.square(Pos::new(at.x + width - 1, at.y + height - 1));
    field.square(at).union(far).intersect(field.rect)
}

/// The square that a picture is fitted to, if it is on the board.
fn square_of(field: &Field, picture: &Picture) -> Option<Rect> {
    Some(Rect::from_center_size(field.at(picture.at?), Vec2::splat(picture.size * field.cell)))
}

/// Paints the pictures that lie behind the cells, or else those in front. They are cut off at the board's edge.
fn paint_pictures(painter: &Painter, field: &Field, overlay: &Overlay, are_behind: bool) {
    for item in &overlay.items {
        if let Element::Picture(it) = &item.drawn.element
            && it.is_behind == are_behind
            && let Some(square) = square_of(field, it)
        {
            picture::paint(&painter.with_clip_rect(field.rect), overlay, item, it, square, field.cell);
            picture::paint_points(painter, overlay, it, square, field.cell);
        }
    }
}

/// How far the change from the last drawing to this one has come, from 0 to 1.
fn progress(overlay: &Overlay) -> f32 {
    if theme::looks().has_reduced_motion { 1.0 } else { overlay.progress() }
}

/// How much of an item is there: from 0 to 1 as it appears, and back to 0 as it disappears.
pub fn presence(overlay: &Overlay, item: &Item) -> f32 {
    match item.change {
        Change::Comes => progress(overlay),
        Change::Goes => 1.0 - progress(overlay),
        Change::Stays | Change::Moves(_) => 1.0,
    }
}

/// The value that a bar shows while it moves toward `value`.
pub fn eased(overlay: &Overlay, item: &Item, value: f64) -> f64 {
    match item.change {
        Change::Moves(from) if progress(overlay) < 1.0 => {
            lerp(from..=value, f64::from(cubic_out(progress(overlay))))
        }
        _ => value,
    }
}

/// Paints the highlights and the pictures that lie behind the cells.
pub fn paint_behind(painter: &Painter, field: &Field, overlay: &Overlay) {
    paint_pictures(painter, field, overlay, true);
    for item in &overlay.items {
        let Element::Highlight { at, size, pulses, covers: false } = item.drawn.element else { continue };
        let rect = highlighted(field, at, size);
        let pulse = if pulses && !theme::looks().has_reduced_motion { overlay.pulse() } else { 0.0 };
        let color = modded::color_of_paint(item.drawn.color).gamma_multiply(presence(overlay, item));
        let edge = ((0.04 * field.cell).max(1.0), color.gamma_multiply(0.8));
        if rect.height() > 0.0 {
            painter.rect(
                rect,
                0.14 * field.cell,
                color.gamma_multiply(0.26 + 0.34 * pulse),
                edge,
                StrokeKind::Inside,
            );
        }
    }
}

/// Paints the marks, lines, texts and bars, which lie in front of the cells.
pub fn paint(painter: &Painter, field: &Field, scene: &Scene) {
    let overlay = &scene.overlay;
    for item in &overlay.items {
        if let Element::Highlight { at, size, covers: true, .. } = item.drawn.element {
            let color = modded::color_of_paint(item.drawn.color).gamma_multiply(presence(overlay, item));
            let rect = highlighted(field, at, size);
            if rect.is_positive() {
                painter.rect_filled(rect, 0.0, color);
            }
        }
    }
    paint_pictures(painter, field, overlay, false);
    // All the signs share one mesh, whose place under the words is reserved now.
    let mut canvas = Canvas::new(painter, Pos2::ZERO, field.cell);
    let signs = painter.add(egui::Shape::Noop);
    let mut has_signs = false;
    for item in &overlay.items {
        let center = |pos: Pos| {
            let flight = scene.falling.iter().find(|falling| item.is_on_cells && falling.to == pos);
            match flight {
                Some(falling) => field.at(falling.at),
                None => field.center(pos),
            }
        };
        let color = modded::color_of_paint(item.drawn.color);
        let presence = presence(overlay, item);
        let scale = if item.change == Change::Comes { entrance_scale(presence) } else { presence };
        match &item.drawn.element {
            Element::Mark { at, sign, text } => {
                if let Some(sign) = *sign {
                    has_signs = true;
                    let at = center(*at).to_vec2() / field.cell;
                    canvas.placed(at, scale.max(0.01), 0.0, |canvas| draw_sign(canvas, sign, color));
                }
                badge(painter, center(*at), field.cell, text, color, scale);
            }
            Element::Line { ends } => line(painter, ends.map(center), field.cell * presence, color),
            Element::Stroke { ends } => {
                let clipped = painter.with_clip_rect(field.with_headroom(LINE_HEADROOM));
                line(&clipped, ends.map(|end| field.at(end)), field.cell * presence, color);
            }
            Element::Text { at: Some(at), text, size } => {
                let words = Lettering::new(painter, tr(text), TEXT_HEIGHT * size * field.cell, color);
                words.paint_outlined(painter, field.at(*at), scale * words.scale_to_fit(field.rect.width()));
            }
            Element::Bar { at: Some(at), width, label, value, max } => {
                let rect = Rect::from_center_size(field.at(*at), field.cell * vec2(width - 0.1, 0.22));
                gauge(painter, rect, eased(overlay, item, *value) / max, color);
                let label = Lettering::new(painter, tr(label), 0.36 * field.cell, theme::TEXT);
                label.paint_fitted(painter, rect.center() - vec2(0.0, 0.38 * field.cell), field.rect.width());
            }
            Element::Highlight { .. } | Element::Text { .. } | Element::Bar { .. } | Element::Picture(_) => {}
        }
    }
    if has_signs {
        painter.set(signs, canvas.into_mesh());
    }
}

fn draw_sign(canvas: &mut Canvas, sign: Sign, color: Color32) {
    let mut outlined = |path: &'static str, width: f32| {
        canvas.stroke(path, width + 0.06, theme::INK);
        canvas.stroke(path, width, color);
    };
    match sign {
        Sign::Ring => outlined(RING, 0.08),
        Sign::Cross => outlined(CROSS, 0.12),
        Sign::Frame => outlined(FRAME, 0.08),
        Sign::Dot => {
            canvas.disc(Vec2::ZERO, 0.18, theme::INK);
            canvas.disc(Vec2::ZERO, 0.14, color);
        }
        Sign::Star => {
            canvas.placed(Vec2::ZERO, 0.4, 0.0, |canvas| canvas.fill(STAR, theme::INK));
            canvas.placed(Vec2::ZERO, 0.3, 0.0, |canvas| canvas.fill(STAR, color));
        }
    }
}

/// Paints a few letters on a dark ground, which can be read on any cell.
pub(super) fn badge(painter: &Painter, center: Pos2, cell: f32, text: &str, color: Color32, scale: f32) {
    let size = match text.chars().count() {
        0 => return,
        1 | 2 => 0.5,
        _ => 0.34,
    };
    let font = FontId::proportional((size * cell).round().clamp(4.0, 100.0));
    let galley = painter.layout_no_wrap(text.to_owned(), font, color);
    let ground = vec2((galley.size().x + 0.16 * cell).max(0.56 * cell), 0.56 * cell);
    painter.rect_filled(
        Rect::from_center_size(center, scale * ground),
        0.28 * cell,
        theme::INK.gamma_multiply(0.85),
    );
    let corner = center - galley.size() / 2.0;
    // The font is a light one, and gains weight from a second stamp.
    painter.galley(corner + vec2(0.5, 0.0), galley.clone(), color);
    painter.galley(corner - vec2(0.5, 0.0), galley, color);
}

fn line(painter: &Painter, ends: [Pos2; 2], cell: f32, color: Color32) {
    for (width, color) in [(0.19 * cell, theme::INK), (0.11 * cell, color)] {
        painter.line_segment(ends, (width, color));
        for end in ends {
            painter.circle_filled(end, 0.7 * width, color);
        }
    }
}

/// Paints a bar that is filled to `share`, from 0 to 1.
pub fn gauge(painter: &Painter, rect: Rect, share: f64, color: Color32) {
    let radius = rect.height() / 2.0;
    painter.rect(rect, radius, theme::RAISED, (0.3 * radius, theme::INK), StrokeKind::Outside);
    if share > 0.0 {
        let full = rect.with_max_x(rect.left() + (rect.width() * share.min(1.0) as f32).max(radius));
        painter.rect_filled(full, radius, color);
        let gleam = full.shrink2(vec2(0.5 * radius, 0.7 * radius)).translate(vec2(0.0, -0.4 * radius));
        painter.rect_filled(gleam, radius, color.lerp_to_gamma(Color32::WHITE, 0.5));
    }
}
