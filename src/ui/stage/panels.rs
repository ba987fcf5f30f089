//! The next pieces and the held one beside a board, and the score under it.

use egui::{Color32, Painter, Rangef, Rect, Vec2, pos2, vec2};

use crate::play::realtime::BoardLoop;
use crate::rules::Step;
use crate::rules::parts::PieceKind;
use crate::text::words::grouped;
use crate::ui::paint::drawn::Tip;
use crate::ui::paint::{self, Field, Lettering};
use crate::ui::theme;

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

/// The room that one piece takes in a panel, in units.
fn piece_room(board_loop: &BoardLoop) -> Vec2 {
    let content = board_loop.state.content();
    let (_, usual_piece) = &board_loop.state.family().facts().starter;
    let size = paint::step_size(usual_piece, content);
    let is_wide = |kind: &PieceKind| kind.squares.iter().any(|&(x, _)| x != 0);
    if size.x > 1.0 {
        vec2(size.x, 1.45)
    } else if content.pieces.iter().any(is_wide) {
        vec2(2.0, size.y)
    } else {
        size
    }
}

/// The width of a panel of pieces, in units.
pub fn panel_width(board_loop: &BoardLoop) -> f32 {
    piece_room(board_loop).x.max(1.2) + 0.3
}

/// The width, in units, of what stands on the side away from the next pieces: the held piece and the mods' readouts.
pub fn far_width(board_loop: &BoardLoop) -> Option<f32> {
    if board_loop.scene.overlay.needs_room {
        Some(paint::READOUTS_WIDTH)
    } else if board_loop.state.settings().hold {
        Some(panel_width(board_loop))
    } else {
        None
    }
}

/// Paints the next pieces on `next_side` of a board, and the held piece and the mods' readouts on the other side.
/// Returns the tooltips of the readouts.
pub fn paint(
    painter: &Painter,
    field: &Field,
    board_loop: &BoardLoop,
    unit: f32,
    next_side: Side,
    rim: Color32,
) -> Vec<Tip> {
    let gap = 0.55 * field.unit().min(1.25 * unit);
    let beside = |side: Side, units: f32| match side {
        Side::Left => Rangef::new(field.rect.left() - gap - units * unit, field.rect.left() - gap),
        Side::Right => Rangef::new(field.rect.right() + gap, field.rect.right() + gap + units * unit),
    };
    let far_side = match next_side {
        Side::Left => Side::Right,
        Side::Right => Side::Left,
    };
    let panel = Panel { painter, board_loop, top: field.rect.top(), unit, rim };
    let width = panel_width(board_loop);

    let hand = board_loop.hand();
    let previews = board_loop.state.settings().previews;
    let next: Vec<Step> =
        (hand.next..).take(previews).map_while(|number| board_loop.upcoming(number)).collect();
    if !next.is_empty() {
        panel.paint(beside(next_side, width).min, t!("NEXT"), &next);
    }

    let mut top = field.rect.top();
    if board_loop.state.settings().hold {
        let held = panel.paint(beside(far_side, width).min, t!("HOLD"), hand.held.as_slice());
        top = held.bottom() + 0.4 * unit;
    }
    let bottom = field.rect.bottom().max(top + 4.0 * unit);
    let room = Rect::from_x_y_ranges(beside(far_side, paint::READOUTS_WIDTH), top..=bottom);
    paint::readouts(painter, room, &board_loop.scene.overlay, unit, plate_rim(rim))
}

/// What a board's panels of pieces have in common.
struct Panel<'a> {
    painter: &'a Painter,
    board_loop: &'a BoardLoop,
    top: f32,
    unit: f32,
    rim: Color32,
}

impl Panel<'_> {
    /// Paints `steps` under a heading. Returns the place that they take.
    fn paint(&self, left: f32, heading: &str, steps: &[Step]) -> Rect {
        let Self { painter, board_loop, top, unit, rim } = *self;
        let pitch = piece_room(board_loop).y - 0.05;
        let size = unit * vec2(panel_width(board_loop), 0.85 + pitch * steps.len().max(1) as f32);
        let rect = Rect::from_min_size(pos2(left, top), size);
        paint::plate(painter, rect, unit, plate_rim(rim));

        let color = rim.lerp_to_gamma(Color32::WHITE, 0.6);
        let lay_out = |scale: f32| Lettering::new(painter, heading, 0.36 * unit * scale, color);
        let heading = lay_out(lay_out(1.0).scale_to_fit(rect.width() - 0.25 * unit));
        heading.paint(painter, rect.center_top() + vec2(-heading.size().x / 2.0, 0.18 * unit));
        for (index, step) in steps.iter().enumerate() {
            let center = rect.center_top() + unit * vec2(0.0, 0.75 + pitch * (index as f32 + 0.5));
            let scale = if index == 0 { 0.92 } else { 0.74 };
            paint::step(painter, step, board_loop.state.content(), center, scale * unit);
        }
        rect
    }
}

/// The rim of the plates around a board, which is a little darker than the board's own.
fn plate_rim(board_rim: Color32) -> Color32 {
    board_rim.lerp_to_gamma(theme::INK, 0.3)
}

/// The place of a plate under a board's floor.
pub fn strip_below(across: Rangef, floor: f32, unit: f32) -> Rect {
    Rect::from_x_y_ranges(across, floor + 0.55 * unit..=floor + 1.5 * unit)
}

/// Paints the score under a board.
pub fn score(painter: &Painter, field: &Field, board_loop: &BoardLoop, unit: f32, rim: Color32) {
    let strip = strip_below(field.rect.x_range().expand(0.15 * unit), field.rect.bottom(), unit);
    paint::plate(painter, strip, unit, plate_rim(rim));
    let score = Lettering::new(painter, &grouped(board_loop.scene.score), 0.74 * unit, theme::TEXT);
    score.paint_fitted(painter, strip.center() - vec2(0.0, 0.03 * unit), strip.width() - 0.4 * unit);
}
