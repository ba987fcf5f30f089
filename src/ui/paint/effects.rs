//! What is drawn over a board: bursts, pop-ups, the all-clear banner and the two endings.

use std::f32::consts::TAU;

use egui::emath::easing::{back_out, cubic_out};
use egui::{Color32, Painter, Pos2, Rect, StrokeKind, Vec2, lerp, pos2, vec2};

use super::{Blob, Field, Lettering, Mood, blobs, color_of};
use crate::language::tr;
use crate::realtime::{CELEBRATION, PopupKind, Scene, sway};
use crate::rules::tetromino::Feat;
use crate::rules::{Cell, ModContent};
use crate::ui::theme;
use crate::words::signed;

fn faded(painter: &Painter, opacity: f32) -> Painter {
    let mut painter = painter.clone();
    painter.multiply_opacity(opacity);
    painter
}

/// The size that a cell would have if the board were six wide, so that text suits any board.
fn unit(field: &Field) -> f32 {
    (field.rect.width() / 6.0).min(field.rect.height() / 6.0)
}

/// From 0 to 1 with a bounce, as `age` goes from 0 to 1.
pub fn arrival(age: f32) -> f32 {
    if theme::looks().is_calm { 1.0 } else { back_out(age.min(1.0)) }
}

pub fn bursts(painter: &Painter, field: &Field, scene: &Scene, content: &ModContent) {
    for (pos, cell, age) in scene.bursts() {
        let (center, spread, left) = (field.center(pos), cubic_out(age), 1.0 - age);
        let flash = Color32::WHITE.gamma_multiply(0.7 * left * left);
        painter.circle_stroke(center, field.cell * (0.3 + 0.4 * spread), (0.1 * field.cell * left, flash));
        let color = Blob::of(content, cell, center, field.cell).color();
        for drop in 0..6_u8 {
            let angle = TAU * f32::from(drop) / 6.0 + (pos.x * 7 + pos.y * 3) as f32;
            let way = Vec2::angled(angle) * (0.2 + 0.85 * spread) + vec2(0.0, 0.7 * age * age);
            painter.circle_filled(center + field.cell * way, 0.15 * field.cell * left, color);
        }
    }
}

pub fn popups(painter: &Painter, field: &Field, scene: &Scene) {
    let unit = unit(field);
    let mut line = field.rect.center_top() + vec2(0.0, field.rect.height() / 3.0 + 2.3 * unit);
    for (popup, age) in scene.popups() {
        let painter = faded(painter, (8.0 * (1.0 - age)).min(1.0));
        let grow = 0.5 + 0.5 * arrival(age * 7.0);
        let rise = if theme::looks().is_calm { 0.0 } else { cubic_out(age) };
        let put = |text: &str, size: f32, color: Color32, center: Pos2| {
            let text = Lettering::new(&painter, text, size * unit, color);
            let scale = (field.rect.width() / text.size().x).min(1.0);
            let room = (field.rect.width() - scale * text.size().x) / 2.0;
            let x = field.rect.center().x + (center.x - field.rect.center().x).min(room).max(-room);
            text.paint_outlined(&painter, pos2(x, center.y - 0.5 * unit * rise), scale * grow);
        };
        match &popup.kind {
            &PopupKind::Link { chain, points, at } => {
                let center = field.at(at) - vec2(0.0, 1.9 * unit);
                let color = color_of(Cell::COLORS[(chain + 3) % Cell::COLORS.len()]);
                let size = 0.66 + 0.05 * chain.min(8) as f32;
                put(&t!("%{chain} CHAIN", chain), size, color.lerp_to_gamma(Color32::WHITE, 0.25), center);
                put(&signed(points), 0.5, theme::TEXT, center + vec2(0.0, 0.8 * unit));
                continue;
            }
            &PopupKind::Feat { feat, points, row } => {
                let mut center = pos2(
                    field.rect.center().x,
                    (field.at([0.0, row]).y - 3.6 * unit).max(field.rect.top() + 0.6 * unit),
                );
                for (words, size, color) in announcement(feat, points) {
                    let half = (0.06 + 0.5 * size) * unit;
                    put(&words, size, color, center + vec2(0.0, half));
                    center.y += 2.0 * half;
                }
                continue;
            }
            PopupKind::Bonus(points) => put(&signed(*points), 0.55, theme::ACCENT, line),
            PopupKind::Saying(words) => put(tr(words), 0.55, theme::GOOD, line),
        }
        line.y += 0.75 * unit;
    }
}

/// Each line of it, with its size and color.
fn announcement(feat: Feat, points: i64) -> impl Iterator<Item = (String, f32, Color32)> {
    let (size, color) = match feat.spin {
        Some(_) => (0.72, color_of(Cell::PURPLE).lerp_to_gamma(Color32::WHITE, 0.3)),
        None if feat.lines >= 4 => (1.2, theme::ACCENT),
        None => (0.5 + 0.07 * feat.lines as f32, theme::TEXT),
    };
    let lines = [
        feat.back_to_back.then(|| (t!("BACK-TO-BACK").to_owned(), 0.45, theme::WARN)),
        Some((feat.name().to_uppercase(), size, color)),
        (feat.combo > 0).then(|| (t!("%{combo} COMBO", combo = feat.combo), 0.52, theme::GOOD)),
        Some((signed(points), 0.45, theme::TEXT)),
    ];
    lines.into_iter().flatten()
}

pub fn banner(painter: &Painter, field: &Field, scene: &Scene, words: &str) {
    let Some((slid, opacity)) = scene.banner() else { return };
    let (rect, unit) = (field.rect, unit(field));
    let painter = faded(&painter.with_clip_rect(rect), opacity);
    let top = lerp(
        rect.bottom()..=rect.top() + rect.height() / 3.0,
        if theme::looks().is_calm { 1.0 } else { slid },
    );
    let ribbon =
        Rect::from_min_size(pos2(rect.left(), top), vec2(rect.width(), 1.4 * unit)).shrink(0.08 * unit);
    // It stays while play goes on, so the board must show through it.
    let fill = Color32::from_rgb(255, 140, 60).gamma_multiply(0.45);
    painter.rect(ribbon, 0.4 * unit, fill, (0.06 * unit, theme::ACCENT), StrokeKind::Inside);
    let words = Lettering::new(&painter, &format!("{}!", words.to_uppercase()), 0.82 * unit, theme::ACCENT);
    words.paint_fitted(&painter, ribbon.center(), 0.9 * ribbon.width());
}

pub fn game_over(painter: &Painter, field: &Field, frames: u32) {
    let (rect, unit) = (field.rect, unit(field));
    let [left, down] = sway(if theme::looks().is_calm { 0 } else { frames });
    let top = rect.center_top() + vec2(left * unit, down * rect.height() / 12.0);
    let painter = faded(painter, (frames as f32 / 12.0).min(1.0));
    painter.rect_filled(rect, 0.3 * field.cell, theme::INK.gamma_multiply(0.35));
    let words = Lettering::new(&painter, t!("GAME OVER"), 0.9 * unit, theme::BAD);
    words.paint_fitted(&painter, top + vec2(0.0, 1.0 * unit), 5.6 * unit);
    let fainted = Blob::new(Cell::BLUE, top + vec2(0.0, 2.1 * unit), 1.4 * unit);
    blobs(&painter, &[Blob { mood: Mood::Dazed, squash: 0.16, ..fainted }]);
}

pub fn confetti(painter: &Painter, field: &Field, frames: u32) {
    let age = frames as f32 / CELEBRATION as f32;
    if age >= 1.0 || theme::looks().is_calm {
        return;
    }
    for (cell, number) in Cell::COLORS.into_iter().cycle().zip(0..70_u8) {
        // Squares times irrational numbers scatter with no pattern, and the same way every time.
        let [across, lift] = [0.618_034, 0.414_214].map(|by| (f32::from(number).powi(2) * by).fract());
        let x = 0.5 + (across - 0.5) * 1.7 * cubic_out(age);
        let y = 0.95 - (0.45 + 0.6 * lift) * cubic_out((2.5 * age).min(1.0)) + 0.7 * age * age;
        let radius = unit(field) * (0.08 + 0.06 * lift) * (4.0 * (1.0 - age)).min(1.0);
        painter.circle_filled(field.rect.lerp_inside(vec2(x, y)), radius, color_of(cell));
    }
}
