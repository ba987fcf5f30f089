//! The next pieces and the held one, beside a board.

use egui::{Painter, Pos2, Rect, Vec2, pos2, vec2};

use crate::realtime::BoardLoop;
use crate::rules::parts::PieceKind;
use crate::ui::paint::{self, Field, Lettering};
use crate::ui::theme;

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

/// Paints a panel with room for `slots` pieces, and returns the middle of each.
fn side_panel(
    painter: &Painter,
    board_loop: &BoardLoop,
    (left, top, unit): (f32, f32, f32),
    name: &str,
    slots: usize,
) -> Vec<Pos2> {
    let step = slot(board_loop).y - 0.05;
    let panel = Rect::from_min_size(
        pos2(left, top),
        unit * vec2(panel_width(board_loop), 0.75 + step * slots as f32),
    );
    painter.rect_filled(panel, 0.3 * unit, theme::INK.gamma_multiply(0.7));
    let heading = Lettering::new(painter, name, 0.33 * unit, theme::DIM);
    heading.paint(painter, panel.center_top() + vec2(-heading.size().x / 2.0, 0.18 * unit));
    (0..slots).map(|index| panel.center_top() + unit * vec2(0.0, 0.7 + step * (index as f32 + 0.5))).collect()
}

pub fn next_steps(painter: &Painter, field: &Field, board_loop: &BoardLoop, unit: f32) {
    let place = (field.rect.right() + 0.2 * field.cell + 0.3 * unit, field.rect.top(), unit);
    let first = board_loop.hand().next;
    for (ahead, center) in
        side_panel(painter, board_loop, place, t!("NEXT"), board_loop.state.family().facts().previews)
            .into_iter()
            .enumerate()
    {
        if let Some(step) = board_loop.upcoming(first + ahead) {
            paint::step(
                painter,
                &step,
                board_loop.state.content(),
                center,
                if ahead == 0 { 0.92 } else { 0.74 } * unit,
            );
        }
    }
}

pub fn held_piece(painter: &Painter, field: &Field, board_loop: &BoardLoop, unit: f32) {
    if !board_loop.state.settings().hold {
        return;
    }
    let place = (
        field.rect.left() - 0.2 * field.cell - (0.3 + panel_width(board_loop)) * unit,
        field.rect.top(),
        unit,
    );
    for (center, step) in
        side_panel(painter, board_loop, place, t!("HOLD"), 1).into_iter().zip(board_loop.hand().held)
    {
        paint::step(painter, &step, board_loop.state.content(), center, 0.92 * unit);
    }
}
