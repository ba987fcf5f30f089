//! The next pieces and the held one beside a board, and the score under it.

use egui::{Color32, Painter, Rangef, Rect, Vec2, pos2, vec2};

use crate::play::realtime::BoardLoop;
use crate::rules::Step;
use crate::rules::parts::PieceKind;
use crate::text::words::grouped;
use crate::ui::paint::{self, Field, Lettering};
use crate::ui::theme;

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

/// The space that one of the rule set's pieces takes in a side panel, in units.
fn slot(board_loop: &BoardLoop) -> Vec2 {
    let content = board_loop.state.content();
    let size = paint::step_size(&board_loop.state.family().facts().starter.1, content);
    let is_wide = |kind: &PieceKind| kind.squares.iter().any(|&(x, _)| x != 0);
    if size.x > 1.0 {
        vec2(size.x, 1.45)
    } else if content.pieces.iter().any(is_wide) {
        vec2(2.0, size.y)
    } else {
        size
    }
}

pub fn panel_width(board_loop: &BoardLoop) -> f32 {
    slot(board_loop).x.max(1.2) + 0.3
}

/// On the side away from the next pieces, in units: for the held piece, and what mods put there.
pub fn far_width(board_loop: &BoardLoop) -> Option<f32> {
    let hold = board_loop.state.settings().hold.then(|| panel_width(board_loop));
    board_loop.scene.overlay.needs_room.then_some(paint::READOUTS_WIDTH).or(hold)
}

/// The next pieces on one side of a board, and the held one and the mods' figures on the other.
pub fn paint(
    painter: &Painter,
    field: &Field,
    board_loop: &BoardLoop,
    unit: f32,
    next_side: Side,
    rim: Color32,
) {
    let (width, gap) = (unit * panel_width(board_loop), 0.55 * field.unit().min(1.25 * unit));
    let (left, right) = (field.rect.left() - gap - width, field.rect.right() + gap);
    let (next_at, held_at) = match next_side {
        Side::Left => (left, right),
        Side::Right => (right, left),
    };
    let panel = |left: f32, name: &str, steps: &[Step]| {
        let stride = slot(board_loop).y - 0.05;
        let height = unit * (0.85 + stride * steps.len().max(1) as f32);
        let rect = Rect::from_min_size(pos2(left, field.rect.top()), vec2(width, height));
        paint::plate(painter, rect, unit, rim.lerp_to_gamma(theme::INK, 0.3));
        let heading = Lettering::new(painter, name, 0.36 * unit, rim.lerp_to_gamma(Color32::WHITE, 0.6));
        heading.paint(painter, rect.center_top() + vec2(-heading.size().x / 2.0, 0.18 * unit));
        for (index, step) in steps.iter().enumerate() {
            let center = rect.center_top() + unit * vec2(0.0, 0.75 + stride * (index as f32 + 0.5));
            paint::step(
                painter,
                step,
                board_loop.state.content(),
                center,
                unit * if index == 0 { 0.92 } else { 0.74 },
            );
        }
        rect.bottom()
    };
    let (hand, previews) = (board_loop.hand(), board_loop.state.family().facts().previews);
    let next: Vec<Step> =
        (hand.next..).take(previews).map_while(|number| board_loop.upcoming(number)).collect();
    if !next.is_empty() {
        panel(next_at, t!("NEXT"), &next);
    }
    let mut top = field.rect.top();
    if board_loop.state.settings().hold {
        top = panel(held_at, t!("HOLD"), hand.held.as_slice()) + 0.4 * unit;
    }
    let wide = paint::READOUTS_WIDTH * unit;
    let start = if held_at == left { left + width - wide } else { right };
    let room = Rect::from_x_y_ranges(start..=start + wide, top..=field.rect.bottom().max(top + 4.0 * unit));
    paint::readouts(painter, room, &board_loop.scene.overlay, unit, rim.lerp_to_gamma(theme::INK, 0.3));
}

/// The place of a plate under a board's floor.
pub fn strip_below(across: Rangef, floor: f32, unit: f32) -> Rect {
    Rect::from_x_y_ranges(across, floor + 0.55 * unit..=floor + 1.5 * unit)
}

pub fn score(painter: &Painter, field: &Field, board_loop: &BoardLoop, unit: f32, rim: Color32) {
    let strip = strip_below(field.rect.x_range().expand(0.15 * unit), field.rect.bottom(), unit);
    paint::plate(painter, strip, unit, rim.lerp_to_gamma(theme::INK, 0.3));
    let score = Lettering::new(painter, &grouped(board_loop.scene.score), 0.74 * unit, theme::TEXT);
    score.paint_fitted(painter, strip.center() - vec2(0.0, 0.03 * unit), strip.width() - 0.4 * unit);
}
