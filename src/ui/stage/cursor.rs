//! The cursor with which a mod's action is aimed.

use egui::{Color32, Painter, Rect, StrokeKind, vec2};

use crate::play::realtime::BoardSnapshot;
use crate::rules::{ActionKind, Pos, Target};
use crate::text::language::tr;
use crate::ui::paint::{Field, Lettering};
use crate::ui::theme;

/// The part of the board that an action covers. `None` for an action with no target.
pub fn covered(field: &Field, kind: &ActionKind, target: Target) -> Option<Rect> {
    let x = target.column()?;
    let y = target.row().unwrap_or(0);
    let squares = field.square(Pos::new(x, y)).union(field.square(Pos::new(x + kind.width - 1, y)));
    let is_whole_column = target.row().is_none();
    Some(if is_whole_column { squares.with_min_y(field.rect.top()) } else { squares })
}

pub fn paint(painter: &Painter, field: &Field, board: &BoardSnapshot) {
    let Some((kind, target)) = &board.aimed else { return };
    if let Some(rect) = covered(field, kind, *target) {
        let width = (0.09 * field.cell).max(2.0);
        let radius = 0.22 * field.cell;
        let fill = Color32::from_white_alpha(26);
        painter.rect(rect, radius, fill, (2.0 * width, theme::INK), StrokeKind::Middle);
        painter.rect_stroke(rect, radius, (width, Color32::WHITE), StrokeKind::Middle);
    }
    if !board.is_default_action {
        let name = Lettering::new(painter, tr(&kind.label), 0.6 * field.unit(), Color32::WHITE);
        let center = field.rect.center_top() + vec2(0.0, 1.5 * field.unit());
        name.paint_fitted(painter, center, field.rect.width());
    }
}
