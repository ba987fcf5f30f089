//! The cursor with which a mod's action is aimed.

use egui::{Color32, Painter, Rect, StrokeKind, vec2};

use crate::play::realtime::PlayerSlot;
use crate::rules::{ActionKind, Pos, Target};
use crate::text::language::tr;
use crate::ui::paint::{Field, Lettering};
use crate::ui::theme;

/// What an action covers. `None` for one with no target.
pub fn covered(field: &Field, kind: &ActionKind, target: Target) -> Option<Rect> {
    let (x, y) = (target.column()?, target.row().unwrap_or(0));
    let squares = field.square(Pos::new(x, y)).union(field.square(Pos::new(x + kind.width - 1, y)));
    Some(if target.row().is_some() { squares } else { squares.with_min_y(field.rect.top()) })
}

pub fn paint(painter: &Painter, field: &Field, slot: &PlayerSlot) {
    let Some((kind, target)) = slot.aimed() else { return };
    if let Some(rect) = covered(field, kind, target) {
        let (width, radius) = ((0.09 * field.cell).max(2.0), 0.22 * field.cell);
        painter.rect(
            rect,
            radius,
            Color32::from_white_alpha(26),
            (2.0 * width, theme::INK),
            StrokeKind::Middle,
        );
        painter.rect_stroke(rect, radius, (width, Color32::WHITE), StrokeKind::Middle);
    }
    // The action that is out by default needs no name.
    if slot.can_put_cursor_away()
        || slot.usable_actions().first().is_some_and(|first| first.name != kind.name)
    {
        let name = Lettering::new(painter, tr(&kind.label), 0.6 * field.unit(), Color32::WHITE);
        name.paint_fitted(
            painter,
            field.rect.center_top() + vec2(0.0, 1.5 * field.unit()),
            field.rect.width(),
        );
    }
}
