//! What flies about when cells pop, and how the board shakes.
//!
//! All of it grows with a pop's strength, which is the number of its link in a chain.

use std::f32::consts::TAU;

use egui::emath::easing::cubic_out;
use egui::{Color32, Painter, Vec2, vec2};

use super::canvas::{Canvas, SPARKLE, STAR, rgb, scatter};
use super::{Blob, Field, color_of};
use crate::play::realtime::{CELEBRATION_FRAMES, Scene};
use crate::rules::{Cell, ModContent};
use crate::ui::theme;

/// The strength past which nothing grows any further.
const MAX_STRENGTH: usize = 14;

/// The strength from which a chain lights up the whole board.
pub const LONG_CHAIN: usize = 7;

/// However many cells pop at once, they share about this many drops.
const MAX_DROPS: usize = 240;

/// How strong an effect is, from 0 for a first link to 1.
pub fn intensity(strength: usize) -> f32 {
    (strength.clamp(1, MAX_STRENGTH) - 1) as f32 / (MAX_STRENGTH - 1) as f32
}

/// The color of a link's effects, which gets warmer as the chain goes on.
pub fn chain_color(strength: usize) -> Color32 {
    const COLORS: [u32; 7] = [0xb8e4ff, 0x58e0f0, 0x70ec78, 0xffe040, 0xff9c38, 0xff5c70, 0xff70e8];
    rgb(COLORS[(strength / 2).min(COLORS.len() - 1)])
}

/// How far the board is thrown, in sixths of its width.
pub fn shake(scene: &Scene) -> Vec2 {
    let wobble = |frames: f32, length: f32| {
        (1.0 - frames / length).max(0.0).powi(2) * vec2((1.3 * frames).sin(), (0.95 * frames).cos())
    };
    let mut offset = Vec2::ZERO;
    if let Some((pop, frames)) = scene.last_pop() {
        offset += 0.36 * intensity(pop.strength) * wobble(frames, 24.0);
    }
    if let Some((cells, frames)) = scene.last_garbage() {
        offset += (0.04 + 0.01 * cells.min(30) as f32) * vec2(0.2, 1.0) * wobble(frames, 16.0);
    }
    offset
}

/// Draws a wheel of light around the origin, turned by `angle`.
pub fn rays(canvas: &mut Canvas, reach: f32, angle: f32, color: Color32) {
    for ray in 0..12_u8 {
        let start = TAU * f32::from(ray) / 12.0 + angle;
        canvas.ray(Vec2::ZERO, [start, start + 0.24], reach, color);
    }
}

/// Paints the light in the well, behind the cells.
pub fn paint_behind(painter: &Painter, field: &Field, scene: &Scene) {
    let painter = &painter.with_clip_rect(field.rect);
    if let Some((pop, frames)) = scene.last_pop().filter(|(_, frames)| *frames < 70.0) {
        let brightness = 1.0 - frames / 70.0;
        let intensity = intensity(pop.strength);
        let color = chain_color(pop.strength);
        let mut canvas = Canvas::new(painter, field.at(pop.at), field.unit());
        canvas.glow(
            Vec2::ZERO,
            [3.0 + 9.0 * intensity; 2],
            color.gamma_multiply((0.25 + 0.4 * intensity) * brightness),
        );
        if pop.strength >= LONG_CHAIN {
            rays(&mut canvas, 15.0, 0.008 * frames, color.gamma_multiply(0.6 * brightness));
        }
        canvas.paint(painter);
    }
    if let Some(age) = scene.all_clear() {
        let mut canvas = Canvas::new(painter, field.rect.lerp_inside(vec2(0.5, 0.4)), field.unit());
        let color = theme::ACCENT.gamma_multiply(0.8 * (1.0 - age * age));
        canvas.glow(Vec2::ZERO, [7.0; 2], color.gamma_multiply(0.6));
        rays(&mut canvas, 14.0 * cubic_out((4.0 * age).min(1.0)), age, color);
        canvas.paint(painter);
    }
}

/// Paints the drops, rings and stars in front of the cells.
pub fn paint(painter: &Painter, field: &Field, scene: &Scene, content: &ModContent) {
    let mut canvas = Canvas::new(painter, field.rect.min, field.cell);
    let in_cells = |at| (field.at(at) - field.rect.min) / field.cell;
    let drops_per_cell = MAX_DROPS / scene.bursts().count().max(1);
    for (burst, age) in scene.bursts() {
        let color = Blob::of(content, burst.cell, field.rect.min, field.cell).color();
        let drops = (5 + burst.strength.min(MAX_STRENGTH)).min(drops_per_cell);
        let seed = 64 * burst.pos.x + 997 * burst.pos.y;
        canvas.placed(in_cells([burst.pos.x as f32, burst.pos.y as f32]), 1.0, 0.0, |canvas| {
            splash(canvas, seed..seed + drops, color, intensity(burst.strength), age);
        });
    }
    canvas.paint(painter);
    if let Some((pop, frames)) = scene.last_pop().filter(|(pop, frames)| pop.strength > 1 && *frames < 26.0) {
        let age = frames / 26.0;
        let intensity = intensity(pop.strength);
        let radius = field.unit() * (1.6 + 4.5 * intensity) * cubic_out(age);
        let color = chain_color(pop.strength).lerp_to_gamma(Color32::WHITE, 0.4).gamma_multiply(1.0 - age);
        let width = field.unit() * (0.12 + 0.35 * intensity) * (1.0 - age);
        painter.circle_stroke(field.at(pop.at), radius, (width, color));
    }
    if let Some(age) = scene.all_clear() {
        fountain(painter, field, age, STAR);
    }
}

/// Draws one cell's flash and drops. Each number in `drops` decides one drop's flight.
fn splash(canvas: &mut Canvas, drops: std::ops::Range<usize>, color: Color32, intensity: f32, age: f32) {
    if age < 0.25 {
        let flash = color.lerp_to_gamma(Color32::WHITE, 0.8).gamma_multiply(1.0 - 4.0 * age);
        canvas.disc(Vec2::ZERO, 0.45 + age, flash);
    }
    for drop in drops {
        let [angle, speed, size] = scatter(drop);
        let reach = (0.4 + speed) * (1.0 + 2.6 * intensity) * cubic_out(age);
        let at = reach * Vec2::angled(TAU * angle) + vec2(0.0, 1.5 * age * age - 0.4 * age);
        let radius = (0.09 + 0.11 * size) * (1.0 + 0.5 * intensity) * (1.0 - age * age);
        if size < 0.6 * intensity {
            let glint = color.lerp_to_gamma(Color32::WHITE, 0.7);
            canvas.placed(at, 2.6 * radius, 2.0 * age, |canvas| canvas.fill(SPARKLE, glint));
        } else {
            canvas.disc(at, radius, color);
        }
    }
}

/// Paints the confetti of a game that was won this many `frames` ago.
pub fn confetti(painter: &Painter, field: &Field, frames: u32) {
    if frames < CELEBRATION_FRAMES && !theme::looks().has_reduced_motion {
        fountain(painter, field, frames as f32 / CELEBRATION_FRAMES as f32, "M-.9-.5H.9V.5H-.9Z");
    }
}

/// Throws many of one shape up from the floor.
fn fountain(painter: &Painter, field: &Field, age: f32, shape: &'static str) {
    let unit = field.unit();
    let mut canvas = Canvas::new(painter, field.rect.min, unit);
    for (number, cell) in Cell::COLORS.into_iter().cycle().take(70).enumerate() {
        let [across, lift, spin] = scatter(number);
        let x = 0.5 + (across - 0.5) * 1.7 * cubic_out(age);
        let y = 0.95 - (0.35 + 0.75 * lift) * cubic_out((2.5 * age).min(1.0)) + 0.6 * age * age;
        let size = (0.12 + 0.12 * spin) * (4.0 * (1.0 - age)).min(1.0);
        let at = vec2(x, y) * field.rect.size() / unit;
        let angle = 24.0 * (spin - 0.5) * (age + 1.0);
        canvas.placed(at, size, angle, |canvas| canvas.fill(shape, color_of(cell)));
    }
    canvas.paint(painter);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_link_up_to_the_strongest_is_more_intense_than_the_last() {
        assert!((1..MAX_STRENGTH).all(|link| intensity(link) < intensity(link + 1)));
        assert_eq!([0, 1, MAX_STRENGTH, 1000].map(intensity), [0.0, 0.0, 1.0, 1.0]);
    }
}
