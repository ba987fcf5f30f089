//! The frames that stand around a board.

use egui::{Color32, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};

use super::bursts::rays;
use super::canvas::{Canvas, STAR};
use crate::ui::theme;

/// Paints a dark panel with a colored rim and a shadow.
pub fn plate(painter: &Painter, rect: Rect, unit: f32, rim: Color32) {
    let radius = 0.3 * unit;
    let width = (0.07 * unit).max(1.0);
    let shadow = rect.expand(width).translate(vec2(0.0, 0.06 * unit));
    painter.rect_filled(shadow.expand(0.04 * unit), radius + width, theme::INK.gamma_multiply(0.7));
    let fill =
        if theme::looks().has_high_contrast { Color32::BLACK } else { theme::INK.lerp_to_gamma(rim, 0.1) };
    painter.rect(rect, radius, fill, (width, rim), StrokeKind::Outside);
}

/// Paints a plate with rays of light, turned by `angle`, as the ground for a portrait.
pub fn spotlight(painter: &Painter, rect: Rect, unit: f32, color: Color32, angle: f32) {
    plate(painter, rect, unit, color);
    if !theme::looks().has_high_contrast {
        painter.rect_filled(rect, 0.3 * unit, color.gamma_multiply(0.22));
        let mut canvas = Canvas::new(painter, rect.center(), rect.size().max_elem());
        canvas.glow(Vec2::ZERO, [0.65; 2], color.gamma_multiply(0.6));
        rays(
            &mut canvas,
            0.72,
            if theme::looks().has_reduced_motion { 0.0 } else { angle },
            color.gamma_multiply(0.6),
        );
        canvas.paint(&painter.with_clip_rect(rect));
    }
}

/// Paints the star for a round that has been won, or the empty place for one.
pub fn star(painter: &Painter, center: Pos2, radius: f32, is_earned: bool) {
    let mut canvas = Canvas::new(painter, center, radius);
    let (fill, rim) = if is_earned { (theme::ACCENT, theme::WARN) } else { (theme::CARD, theme::RIM) };
    canvas.stroke(STAR, 0.55, theme::INK);
    canvas.stroke(STAR, 0.26, rim);
    canvas.fill(STAR, fill);
    canvas.paint(painter);
}
