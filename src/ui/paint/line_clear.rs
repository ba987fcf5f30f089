//! How full rows disappear: they flash, and then vanish from the middle outward.
//! Four rows at once also shake the board and send up beams.

use std::f32::consts::TAU;

use egui::ecolor::Hsva;
use egui::emath::easing::cubic_out;
use egui::{Color32, Direction, Painter, Rect, Shape, Vec2, vec2};

use super::Field;
use crate::play::realtime::Scene;
use crate::rules::tetromino::Feat;
use crate::rules::{Link, Pos};

/// The share of the time that the flash takes.
const FLASH: f32 = 0.45;

/// The line clear that is being shown, with its age from 0 to 1.
fn current_clear(scene: &Scene) -> Option<(&Link, Feat, f32)> {
    let (link, age) = scene.erasing()?;
    Some((link, link.feat?, age))
}

fn is_four_lines(feat: Feat) -> bool {
    feat.lines >= 4
}

/// How far the board is thrown, in cells.
pub fn shake(scene: &Scene) -> Vec2 {
    let Some((_, feat, age)) = current_clear(scene) else { return Vec2::ZERO };
    let force = if is_four_lines(feat) { 0.28 } else { 0.03 * feat.lines as f32 };
    force * (1.0 - age) * vec2((5.0 * TAU * age).sin(), (3.5 * TAU * age).sin())
}

/// How much of a row has vanished, from 0 to 1.
fn vanished_share(age: f32) -> f32 {
    ((age - FLASH) / (1.0 - FLASH)).max(0.0)
}

/// The cells of the full rows that have already vanished.
pub fn vanished(scene: &Scene) -> impl Iterator<Item = Pos> + '_ {
    current_clear(scene).into_iter().flat_map(|(link, _, age)| {
        let half = scene.grid.width() as f32 / 2.0;
        link.removed()
            .map(|(pos, _)| pos)
            .filter(move |pos| (pos.x as f32 + 0.5 - half).abs() < vanished_share(age) * half)
    })
}

/// Paints the light of the line clear that is being shown, if there is one.
pub fn paint(painter: &Painter, field: &Field, scene: &Scene) {
    let Some((link, feat, age)) = current_clear(scene) else { return };
    let rows = link.groups.iter().filter(|group| group.row(scene.grid.width()).is_some());
    for (number, row) in rows.enumerate() {
        let band = Rect::from_x_y_ranges(field.rect.x_range(), field.square(row.cells[0]).y_range());
        let tint = if is_four_lines(feat) {
            rainbow(number as f32 / 4.0, age).lerp_to_gamma(Color32::WHITE, 0.3)
        } else {
            Color32::WHITE
        };
        paint_row(painter, band, field.cell, tint, age);
    }
    if is_four_lines(feat)
        && let Some(last_row) = link.groups.last()
    {
        paint_beams(painter, field, scene.grid.width(), field.square(last_row.cells[0]).top(), age);
    }
}

/// A color of a rainbow that drifts with `age`. `along` is a place on it, from 0 to 1.
fn rainbow(along: f32, age: f32) -> Color32 {
    Hsva::new((along + 1.5 * age).fract(), 0.75, 1.0, 1.0).into()
}

fn paint_row(painter: &Painter, band: Rect, cell: f32, tint: Color32, age: f32) {
    let vanished = vanished_share(age);
    let glow =
        if age < FLASH { 0.55 - 0.35 * (2.0 * TAU * age / FLASH).cos() } else { 0.85 * (1.0 - vanished) };
    let light = band.expand2(cell * vec2(0.6 * cubic_out(age), -0.5 * vanished));
    painter.rect_filled(light, 0.3 * cell, tint.gamma_multiply(glow));
    if age > FLASH {
        for side in [-0.5, 0.5] {
            let spark = band.center() + vec2(side * band.width() * vanished, 0.0);
            painter.circle_filled(spark, 0.85 * cell, tint.gamma_multiply(0.3));
            painter.circle_filled(spark, 0.45 * cell, Color32::WHITE);
        }
    }
}

/// Paints a beam in each column, upward from the height `base`.
fn paint_beams(painter: &Painter, field: &Field, columns: usize, base: f32, age: f32) {
    for x in 0..columns {
        let reach = cubic_out(age) * field.cell * (9.0 + 5.0 * (x as f32 * 0.618).fract());
        let column = field.square(Pos::new(x, 0)).shrink(0.08 * field.cell);
        let beam = Rect::from_x_y_ranges(column.x_range(), base - reach..=base);
        let color = rainbow(x as f32 / columns as f32, age).gamma_multiply(0.9 * (1.0 - age * age));
        painter.add(Shape::gradient_rect(beam, Direction::BottomUp, [color, Color32::TRANSPARENT]));
    }
}
