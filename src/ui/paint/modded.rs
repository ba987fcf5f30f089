//! The looks that mods can give their cells.

use std::f32::consts::{FRAC_PI_3, FRAC_PI_6};
use std::sync::LazyLock;

use egui::{Color32, Painter, Rect, Stroke, Vec2, vec2};

use super::fills::Outline;
use super::{Blob, Lettering, blobs, color_of};
use crate::rules::parts::{Emblem, Figure, Look, Paint};
use crate::ui::theme;

/// The outline of each [`Figure`], in its order. A block has none, since it is painted as a square.
static OUTLINES: LazyLock<[Outline; 5]> = LazyLock::new(|| {
    [
        Outline::radial(|_| 0.435),
        Outline::radial(|angle| 0.365 + 0.125 * (0.5 + 0.5 * (10.0 * angle).cos()).powi(3)),
        Outline::radial(|angle| 0.405 / (angle.rem_euclid(FRAC_PI_3) - FRAC_PI_6).cos()),
        Outline::radial(|angle| 0.455 / (angle.sin().powi(12) + angle.cos().powi(12)).powf(1.0 / 12.0)),
        Outline::radial(|angle| 0.395 + 0.085 * (-((angle - 0.6) / 0.26).powi(8)).exp()),
    ]
});

/// The outline for each set of bonds, whose bits stand for up, right, down and left.
/// A cell is round, but square toward each side on which it has a bond.
static BONDED: LazyLock<[Outline; 16]> = LazyLock::new(|| {
    std::array::from_fn(|bonds| {
        Outline::radial(|angle| {
            let (right, up) = angle.sin_cos();
            let sides = [(if right > 0.0 { 1 } else { 3 }, right), (if up > 0.0 { 0 } else { 2 }, up)];
            let has_bond = |side: usize| bonds & (1 << side) != 0;
            let [across, along] =
                sides.map(|(side, way)| if has_bond(side) { 0.5 } else { 0.435 } / way.abs());
            if sides.iter().any(|&(side, _)| has_bond(side)) { across.min(along) } else { 0.435 }
        })
    })
});

/// The shape of a mod's cell.
pub fn outline(look: Look) -> &'static Outline {
    if look.links != 0 {
        return &BONDED[usize::from(look.links)];
    }
    OUTLINES.get(look.figure as usize).unwrap_or(&OUTLINES[0])
}

/// The color of a mod's cell.
pub fn color(look: Look) -> Color32 {
    color_of_paint(look.paint)
}

/// The color that a mod has named.
pub fn color_of_paint(paint: Paint) -> Color32 {
    match paint {
        Paint::Like(cell) => color_of(cell),
        Paint::Rgb([red, green, blue]) => Color32::from_rgb(red, green, blue),
    }
}

/// Paints the letter, the number or the smaller cell that a mod's cell shows in place of a face.
pub fn paint_emblem(painter: &Painter, blob: &Blob, emblem: Emblem) {
    let (center, _) = blob.squashed();
    let size = blob.size;
    match emblem {
        Emblem::Face => {}
        Emblem::Mark(mark) => Lettering::new(painter, &mark.to_string(), 0.5 * size, theme::TEXT)
            .paint_outlined(painter, center, 1.0),
        Emblem::Number(number) => {
            let height = if number < 100 { 0.5 } else { 0.36 } * size;
            Lettering::new(painter, &number.to_string(), height, theme::TEXT).paint_fitted(
                painter,
                center,
                0.9 * size,
            );
        }
        Emblem::Holds(cell) => {
            blobs(painter, &[Blob { mood: blob.mood, ..Blob::new(cell, center, 0.72 * size) }])
        }
    }
}

/// Paints what goes on top of the body and face of a mod's cell. Other cells have nothing there.
pub fn decorate(painter: &Painter, blob: &Blob) {
    let Some(look) = blob.look else { return };
    let (center, _) = blob.squashed();
    let size = blob.size;
    paint_emblem(painter, blob, look.emblem);
    let line = |ends: [[f32; 2]; 2], stroke: Stroke| {
        painter.line_segment(ends.map(|end| center + size * Vec2::from(end)), stroke);
    };
    match look.figure {
        Figure::Cube => {
            let pane = Rect::from_center_size(center, Vec2::splat(0.8 * size));
            painter.rect_filled(pane, 0.12 * size, color(look).gamma_multiply(0.3));
            let glint = Stroke::new(0.05 * size, Color32::WHITE.gamma_multiply(0.85));
            line([[-0.34, -0.12], [-0.12, -0.34]], glint);
            line([[0.2, 0.33], [0.33, 0.2]], glint);
        }
        Figure::Bomb => {
            line([[0.25, -0.37], [0.38, -0.43]], Stroke::new(0.06 * size, Color32::from_rgb(226, 200, 160)));
            let spark = center + size * vec2(0.4, -0.42);
            painter.circle_filled(spark, 0.1 * size, Color32::from_rgb(255, 130, 50));
            painter.circle_filled(spark, 0.055 * size, theme::ACCENT);
        }
        Figure::Round | Figure::Spiky | Figure::Gem | Figure::Block => {}
    }
}
