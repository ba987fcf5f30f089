//! The comet that flies from an attacking board to its opponent's garbage tray.

use egui::{Color32, Painter, Pos2, Vec2, vec2};

use super::bursts::{chain_color, intensity};
use super::canvas::{Canvas, SPARKLE, scatter};
use crate::ui::theme;

/// How many frames the comet flies for.
pub const ATTACK_FLIGHT: f32 = 22.0;

/// How many frames its sparks last after it hits.
const SPARK_FRAMES: f32 = 16.0;

/// Paints the comet as it is `frames` after it left. It is larger for a greater `strength`.
pub fn attack(painter: &Painter, [from, to]: [Pos2; 2], unit: f32, strength: usize, frames: f32) {
    if frames >= ATTACK_FLIGHT + SPARK_FRAMES || theme::looks().has_reduced_motion {
        return;
    }
    let mut canvas = Canvas::new(painter, to, unit);
    let color = chain_color(strength);
    let size = 0.32 + 0.4 * intensity(strength);
    // It flies along a quadratic curve that ends at the canvas's origin.
    let start = (from - to) / unit;
    let bend = vec2(0.7 * start.x, 0.5);
    let place = |time: f32| (1.0 - time).powi(2) * start + 2.0 * time * (1.0 - time) * bend;
    for lag in (0..28_u8).rev().map(|step| f32::from(step) / 28.0) {
        let time = frames / ATTACK_FLIGHT - 0.3 * lag;
        if (0.0..1.0).contains(&time) {
            let tint = Color32::WHITE.lerp_to_gamma(color, (3.0 * lag).min(1.0));
            canvas.disc(place(time), size * (1.0 - lag), tint.gamma_multiply(1.0 - 0.8 * lag));
        }
    }
    let head = place((frames / ATTACK_FLIGHT).min(1.0));
    let since_hit = ((frames - ATTACK_FLIGHT) / SPARK_FRAMES).max(0.0);
    canvas.glow(head, [4.0 * size; 2], color.gamma_multiply(0.8 * (1.0 - since_hit)));
    canvas.placed(head, 2.4 * size * (1.0 - since_hit), 0.15 * frames, |canvas| {
        canvas.fill(SPARKLE, Color32::WHITE)
    });
    let spark_count = if since_hit > 0.0 { 10 } else { 0 };
    for spark in 0..spark_count {
        let [speed] = scatter(spark);
        let at = (2.0 + 4.0 * speed) * size * since_hit.sqrt() * Vec2::angled(0.628 * spark as f32);
        canvas.placed(at, 0.7 * size * (1.0 - since_hit), 0.0, |canvas| canvas.fill(SPARKLE, color));
    }
    canvas.paint(painter);
}
