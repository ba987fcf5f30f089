//! The faces of the players. Each is drawn in a square from -50 to 50, with y downward.

mod characters;
mod features;

use std::f32::consts::TAU;

use egui::{Color32, Painter, Rect, Vec2, vec2};

use super::canvas::{Canvas, SPARKLE, rgb};
use crate::ui::theme;

/// How a character feels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expression {
    Calm,
    Pleased,
    Worried,
    Hurt,
    Won,
    Lost,
}

/// What a character is doing at one moment.
#[derive(Clone, Copy)]
struct Pose {
    expression: Expression,
    /// How far a leaf, a tail or a drumstick has swung, from -1 to 1.
    sway: f32,
    is_blinking: bool,
}

/// The color and the width of the outlines.
const LINE_COLOR: Color32 = rgb(0x24143a);
const LINE: f32 = 2.3;

/// The color of the frame and the name plate of whoever has this id.
pub fn portrait_color(id: &str) -> Color32 {
    characters::find(id).color
}

/// Paints the figure alone, as large as fits. It moves with `seconds`, and is at rest at 0.
pub fn portrait(painter: &Painter, rect: Rect, id: &str, expression: Expression, seconds: f32) {
    let seconds = if theme::looks().has_reduced_motion { 0.0 } else { seconds };
    let wave = |hertz: f32| (TAU * hertz * seconds).sin();
    let (shift, squash, tilt) = match expression {
        Expression::Calm => (Vec2::ZERO, 0.015 * wave(0.4), 0.0),
        Expression::Pleased => (vec2(0.0, -2.5 * wave(1.2).abs()), 0.0, 0.05 * wave(1.2)),
        Expression::Worried => (vec2(0.6 * wave(7.0), 0.0), 0.02, 0.0),
        Expression::Hurt => (vec2(1.8 * wave(9.0), 0.0), 0.07, -0.06),
        Expression::Won => (vec2(0.0, -4.5 * wave(1.0).abs()), 0.04 * wave(2.0), 0.06 * wave(1.0)),
        Expression::Lost => (Vec2::ZERO, 0.08, 0.06),
    };
    let is_lively = matches!(expression, Expression::Pleased | Expression::Won);
    let pose =
        Pose { expression, sway: wave(if is_lively { 2.0 } else { 0.4 }), is_blinking: seconds % 3.7 > 3.56 };
    let mut canvas = Canvas::new(painter, rect.center(), rect.size().min_elem() / 104.0);
    // It leans and squashes about its feet.
    let axes = [vec2(1.0 + squash / 2.0, tilt), vec2(-tilt, 1.0 - squash)];
    canvas.transformed(shift + vec2(0.0, 46.0), axes, |canvas| {
        canvas.placed([0.0, -46.0], 1.0, 0.0, |canvas| (characters::find(id).draw)(canvas, pose));
    });
    signs(&mut canvas, expression, seconds);
    canvas.paint(painter);
}

/// Draws the note, the drop of sweat or the sparkles that float beside the head.
fn signs(canvas: &mut Canvas, expression: Expression, seconds: f32) {
    let pulse = |offset: f32| 1.0 + 0.2 * (6.0 * seconds + offset).sin();
    match expression {
        Expression::Calm => {}
        Expression::Pleased => canvas.placed([39.0, -36.0], pulse(0.0), 0.2, |canvas| {
            outlined(canvas, "M-1-9Q3-6 7-5L6-1Q4-1 2-3V5C2 11-8 11-8 6-8 3-4 1-1 3Z", theme::ACCENT);
        }),
        Expression::Worried => canvas.placed([36.0, -22.0 + 8.0 * seconds.fract()], 1.0, -0.2, |canvas| {
            outlined(canvas, "M0-10C3-4 6-1 6 3 6 10-6 10-6 3-6-1-3-4 0-10Z", rgb(0x9fe2ff));
        }),
        Expression::Hurt | Expression::Won => {
            let color = if expression == Expression::Won { theme::ACCENT } else { Color32::WHITE };
            for (at, size) in [([-40.0, -34.0], 9.0), ([41.0, -38.0], 7.5), ([45.0, -16.0], 4.5)] {
                canvas.placed(at, size * pulse(size), 0.0, |canvas| canvas.fill(SPARKLE, color));
            }
        }
        Expression::Lost => canvas.stroke("M31-44V-30M37-44V-24M43-44V-33", LINE, rgb(0x8f9cff)),
    }
}

/// Fills a path, and draws its outline.
fn outlined(canvas: &mut Canvas, path: &'static str, color: Color32) {
    canvas.fill(path, color);
    canvas.stroke(path, LINE, LINE_COLOR);
}

/// Fills a path with a darker underside, and draws its outline.
fn shaded(canvas: &mut Canvas, path: &'static str, color: Color32) {
    canvas.fill(path, color.lerp_to_gamma(theme::SHADE, 0.2));
    canvas.transformed([0.0, -3.2], [0.965 * Vec2::X, 0.93 * Vec2::Y], |canvas| canvas.fill(path, color));
    canvas.stroke(path, LINE, LINE_COLOR);
}

fn outlined_oval(canvas: &mut Canvas, center: [f32; 2], radii: [f32; 2], color: Color32) {
    canvas.oval(center, radii.map(|radius| radius + LINE / 2.0), LINE_COLOR);
    canvas.oval(center, radii.map(|radius| radius - LINE / 2.0), color);
}
