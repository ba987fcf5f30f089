//! The show that full rows put on: they flash, then vanish from the middle out. Four at once
//! shake the board and send up beams.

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

fn clear(scene: &Scene) -> Option<(&Link, Feat, f32)> {
    let (link, age) = scene.erasing()?;
    Some((link, link.feat?, age))
}

fn is_grand(feat: Feat) -> bool {
    feat.lines >= 4
}

/// How far the board is thrown, in cells.
pub fn shake(scene: &Scene) -> Vec2 {
    let Some((_, feat, age)) = clear(scene) else { return Vec2::ZERO };
    let force = if is_grand(feat) { 0.28 } else { 0.03 * feat.lines as f32 };
    force * (1.0 - age) * vec2((5.0 * TAU * age).sin(), (3.5 * TAU * age).sin())
}

/// How much of a row has vanished, from 0 to 1.
fn wiped(age: f32) -> f32 {
    ((age - FLASH) / (1.0 - FLASH)).max(0.0)
}

/// The cells of the full rows that have already vanished.
pub fn vanished(scene: &Scene) -> impl Iterator<Item = Pos> + '_ {
    clear(scene).into_iter().flat_map(|(link, _, age)| {
        let half = scene.grid.width() as f32 / 2.0;
        link.removed()
            .map(|(pos, _)| pos)
            .filter(move |pos| (pos.x as f32 + 0.5 - half).abs() < wiped(age) * half)
    })
}

pub fn paint(painter: &Painter, field: &Field, scene: &Scene) {
    let Some((link, feat, age)) = clear(scene) else { return };
    let rainbow = |along: f32| Color32::from(Hsva::new((along + 1.5 * age).fract(), 0.75, 1.0, 1.0));
    for (number, row) in
        link.groups.iter().filter(|group| group.row(scene.grid.width()).is_some()).enumerate()
    {
        let band = Rect::from_x_y_ranges(field.rect.x_range(), field.square(row.cells[0]).y_range());
        let tint = if is_grand(feat) {
            rainbow(number as f32 / 4.0).lerp_to_gamma(Color32::WHITE, 0.3)
        } else {
            Color32::WHITE
        };
        let glow = if age < FLASH {
            0.55 - 0.35 * (2.0 * TAU * age / FLASH).cos()
        } else {
            0.85 * (1.0 - wiped(age))
        };
        let core = band.shrink2(vec2(0.0, 0.5 * field.cell * wiped(age)));
        painter.rect_filled(
            core.expand2(vec2(0.6 * field.cell * cubic_out(age), 0.0)),
            0.3 * field.cell,
            tint.gamma_multiply(glow),
        );
        for side in [-0.5, 0.5].into_iter().filter(|_| age > FLASH) {
            let spark = band.center() + vec2(side * band.width() * wiped(age), 0.0);
            painter.circle_filled(spark, 0.85 * field.cell, tint.gamma_multiply(0.3));
            painter.circle_filled(spark, 0.45 * field.cell, Color32::WHITE);
        }
    }
    let top = link.groups.last().map_or(field.rect.bottom(), |row| field.square(row.cells[0]).top());
    for x in (0..scene.grid.width()).filter(|_| is_grand(feat)) {
        let reach = cubic_out(age) * field.cell * (9.0 + 5.0 * (x as f32 * 0.618).fract());
        let beam = Rect::from_x_y_ranges(
            field.square(Pos::new(x, 0)).shrink(0.08 * field.cell).x_range(),
            top - reach..=top,
        );
        let color = rainbow(x as f32 / scene.grid.width() as f32).gamma_multiply(0.9 * (1.0 - age * age));
        painter.add(Shape::gradient_rect(beam, Direction::BottomUp, [color, Color32::TRANSPARENT]));
    }
}
