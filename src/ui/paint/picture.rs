//! A mod's image, on a board, beside it, on a card or in a dialogue.

use std::f32::consts::PI;

use egui::emath::easing::cubic_out;
use egui::{Color32, Painter, Rect, Vec2, vec2};

use super::drawn::{badge, presence};
use super::images::Sprite;
use super::{Lettering, entrance_scale, modded};
use crate::mods::media::Image;
use crate::play::realtime::{Item, Overlay};
use crate::rules::drawing::Picture;
use crate::text::words::grouped;
use crate::ui::theme;

/// Paints an image as large as fits in a square.
pub fn image(painter: &Painter, image: &Image, square: Rect) {
    if let Some(sprite) = Sprite::of(painter, image, square.width()) {
        sprite.paint(painter, square.center(), square.size(), Color32::WHITE);
    }
}

/// The part of `square` that a picture covers.
pub(super) fn covered(picture: &Picture, square: Rect) -> Rect {
    let size = picture.image.as_ref().map_or(Vec2::ONE, |image| image.size().into());
    Rect::from_center_size(square.center(), square.width() * size / size.max_elem())
}

/// Paints the picture of an item around the middle of `square`. Its letters are sized by `unit`.
pub(super) fn paint(
    painter: &Painter,
    overlay: &Overlay,
    item: &Item,
    picture: &Picture,
    square: Rect,
    unit: f32,
) {
    let mut scale = entrance_scale(presence(overlay, item));
    if let Some((_, age)) = overlay.firing(picture) {
        let glow = theme::ACCENT.gamma_multiply(0.55 * (1.0 - age));
        painter.circle_filled(square.center(), 0.62 * square.width(), glow);
        if !theme::looks().has_reduced_motion {
            scale *= 1.0 + 0.35 * (PI * (2.5 * age).min(1.0)).sin();
        }
    }
    if let Some(sprite) = picture.image.as_ref().and_then(|image| Sprite::of(painter, image, square.width()))
    {
        sprite.paint(
            painter,
            square.center(),
            scale * square.size(),
            modded::color_of_paint(item.drawn.color),
        );
    }
    let corner = covered(picture, square).right_bottom() - unit * vec2(0.18, 0.14);
    badge(painter, corner, 0.7 * unit, &picture.text, theme::TEXT, 1.0);
}

/// Paints the points that a picture is firing at, which rise from it.
pub(super) fn paint_points(painter: &Painter, overlay: &Overlay, picture: &Picture, square: Rect, unit: f32) {
    let Some((points, age)) = overlay.firing(picture).filter(|&(points, _)| points != 0) else { return };
    let (sign, color) = if points > 0 { ("+", theme::ACCENT) } else { ("", theme::BAD) };
    let rise = if theme::looks().has_reduced_motion { 1.0 } else { cubic_out(age) };
    let words = Lettering::new(painter, &format!("{sign}{}", grouped(points)), 0.45 * unit, color);
    words.paint_outlined(painter, square.center_top() - vec2(0.0, 0.3 * unit * rise), 1.0);
}
