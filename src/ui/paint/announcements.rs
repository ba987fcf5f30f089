//! The words over a board: pop-ups, the all-clear banner, the countdown and the endings.

use egui::emath::easing::{back_out, cubic_out};
use egui::{Color32, Painter, Pos2, Rect, StrokeKind, Vec2, lerp, pos2, vec2};

use super::bursts::{LONG_CHAIN, chain_color, intensity, rays};
use super::canvas::Canvas;
use super::{Blob, Field, Lettering, Mood, blobs, color_of};
use crate::play::realtime::{BEAT_FRAMES, GO_FRAMES, PopupKind, Scene, sway};
use crate::rules::Cell;
use crate::rules::tetromino::Feat;
use crate::text::language::tr;
use crate::text::words::signed;
use crate::ui::theme;

/// What a chain is called from each length on.
const PRAISE: [(usize, &str); 3] =
    [(LONG_CHAIN, text!("GREAT!")), (10, text!("AMAZING!")), (13, text!("UNREAL!"))];

/// The scale of something that appears with a bounce, as its `age` goes from 0 to 1.
pub fn entrance_scale(age: f32) -> f32 {
    if theme::looks().has_reduced_motion { 1.0 } else { back_out(age.min(1.0)) }
}

/// Paints the words that appear for a moment: chains, line clears, bonuses and what mods say.
pub fn popups(painter: &Painter, field: &Field, scene: &Scene) {
    let has_reduced_motion = theme::looks().has_reduced_motion;
    let unit = field.unit();
    let mut next_line_y = field.rect.top() + field.rect.height() / 3.0 + 2.3 * unit;
    for (popup, age) in scene.popups() {
        // A pop-up shrinks away. If it faded, the layers of its letters would show through each other.
        let leaving = if has_reduced_motion { 1.0 } else { (14.0 * (1.0 - age)).min(1.0) };
        let scale = (0.4 + 0.6 * entrance_scale(age * 7.0)) * leaving;
        let rise = if has_reduced_motion { 0.0 } else { 0.5 * unit * cubic_out(age) };
        let paint_line = |text: &str, size: f32, color: Color32, y: f32| {
            let text = Lettering::new(painter, text, size * unit, color);
            let center = pos2(field.rect.center().x, y - rise);
            text.paint_outlined(painter, center, scale * text.scale_to_fit(field.rect.width()));
        };
        match &popup.kind {
            &PopupKind::Link { chain, points, at } => {
                let near = field.at(at) - vec2(0.0, 1.2 * unit + rise);
                chain_count(painter, field, chain, points, near, scale);
            }
            &PopupKind::Feat { feat, points, row } => {
                let mut top = (field.at([0.0, row]).y - 3.6 * unit).max(field.rect.top() + 0.6 * unit);
                for (words, size, color) in feat_lines(feat, points) {
                    let height = (0.12 + size) * unit;
                    paint_line(&words, size, color, top + height / 2.0);
                    top += height;
                }
            }
            PopupKind::Bonus(points) => {
                paint_line(&signed(*points), 0.55, theme::ACCENT, next_line_y);
                next_line_y += 0.75 * unit;
            }
            PopupKind::Saying(words) => {
                paint_line(tr(words), 0.55, theme::GOOD, next_line_y);
                next_line_y += 0.75 * unit;
            }
        }
    }
}

/// Paints a link's number over its points, as close to `near` as fits in the well. Later links are larger.
fn chain_count(painter: &Painter, field: &Field, chain: usize, points: i64, near: Pos2, growth: f32) {
    let unit = field.unit();
    let color = chain_color(chain);
    let intensity = intensity(chain);
    let number = Lettering::new(painter, &chain.to_string(), (1.1 + 2.0 * intensity) * unit, color);
    let word = t!("%{chain} CHAIN", chain = "");
    let word = Lettering::new(painter, word.trim(), (0.55 + 0.25 * intensity) * unit, color);
    let size = vec2(number.size().x + word.size().x + 0.15 * unit, number.size().y);
    let fit = (field.rect.width() / size.x).min(1.0);
    let room = field.rect.shrink2(fit * size / 2.0 + vec2(0.0, 0.6 * unit));
    let center = near.max(room.min).min(room.max);
    let scale = fit * growth;
    let at = |x: f32, y: f32| center + scale * vec2(x, y);
    number.paint_outlined(painter, at((number.size().x - size.x) / 2.0, 0.0), scale);
    word.paint_outlined(painter, at((size.x - word.size().x) / 2.0, 0.34 * (size.y - word.size().y)), scale);

    let points = Lettering::new(painter, &signed(points), 0.5 * unit, theme::TEXT);
    let below = at(0.0, 0.45 * size.y + 0.35 * unit);
    points.paint_outlined(painter, below, scale * points.scale_to_fit(field.rect.width()));
    if let Some((_, praise)) = PRAISE.iter().rfind(|(min_chain, _)| chain >= *min_chain) {
        let praise = Lettering::new(painter, tr(praise), 0.75 * unit, theme::TEXT);
        let above = at(0.0, -0.45 * size.y - 0.4 * unit);
        praise.paint_outlined(painter, above, scale * praise.scale_to_fit(size.x));
    }
}

/// The lines that announce a line clear, each with its size and its color.
fn feat_lines(feat: Feat, points: i64) -> Vec<(String, f32, Color32)> {
    let (size, color) = match feat.spin {
        Some(_) => (0.72, color_of(Cell::PURPLE).lerp_to_gamma(Color32::WHITE, 0.3)),
        None if feat.lines >= 4 => (1.2, theme::ACCENT),
        None => (0.5 + 0.07 * feat.lines as f32, theme::TEXT),
    };
    let mut lines = Vec::new();
    if feat.back_to_back {
        lines.push((t!("BACK-TO-BACK").to_owned(), 0.45, theme::WARN));
    }
    lines.push((feat.name().to_uppercase(), size, color));
    if feat.combo > 0 {
        lines.push((t!("%{combo} COMBO", combo = feat.combo), 0.52, theme::GOOD));
    }
    lines.push((signed(points), 0.45, theme::TEXT));
    lines
}

/// Paints the ribbon that announces an all clear in these `words`, if the scene has one.
pub fn banner(painter: &Painter, field: &Field, scene: &Scene, words: &str) {
    let Some((slide, opacity)) = scene.banner() else { return };
    let rect = field.rect;
    let unit = field.unit();
    let mut painter = painter.clone();
    painter.multiply_opacity(opacity);
    let slide = if theme::looks().has_reduced_motion { 1.0 } else { slide };
    let top = lerp(rect.bottom()..=rect.top() + rect.height() / 3.0, slide);
    let ribbon =
        Rect::from_min_size(pos2(rect.left(), top), vec2(rect.width(), 1.4 * unit)).shrink(0.08 * unit);
    // It stays while play goes on, so the board must show through it.
    let fill = Color32::from_rgb(255, 140, 60).gamma_multiply(0.45);
    painter.rect(ribbon, 0.4 * unit, fill, (0.06 * unit, theme::ACCENT), StrokeKind::Inside);
    let words = Lettering::new(&painter, &format!("{}!", words.to_uppercase()), 0.82 * unit, theme::ACCENT);
    let swell = match scene.all_clear() {
        Some(age) => entrance_scale(6.0 * age) * (1.0 + 0.3 * (4.0 * (1.0 - age)).min(1.0)),
        None => 1.0,
    };
    let scale = opacity * swell.min(0.9 * ribbon.width() / words.size().x);
    words.paint_outlined(&painter, ribbon.center(), scale);
}

/// Darkens a board that was lost this many `frames` ago, and says so over it.
pub fn game_over(painter: &Painter, field: &Field, frames: u32) {
    let unit = field.unit();
    let darkness = (frames as f32 / 24.0).min(0.55);
    painter.rect_filled(field.rect, 0.3 * field.cell, theme::INK.gamma_multiply(darkness));
    headline(painter, field, t!("GAME OVER"), theme::BAD, frames);
    let [across, down] = sway(if theme::looks().has_reduced_motion { 0 } else { frames });
    let center = field.rect.center() + unit * vec2(0.5 * across, 0.2 + down / 6.0);
    blobs(painter, &[Blob { mood: Mood::Dazed, squash: 0.16, ..Blob::new(Cell::BLUE, center, 1.6 * unit) }]);
}

/// Paints large words across the middle of a board, `frames` after they appeared.
pub fn headline(painter: &Painter, field: &Field, words: &str, color: Color32, frames: u32) {
    let unit = field.unit();
    let words = Lettering::new(painter, words, 1.9 * unit, color);
    let scale =
        words.scale_to_fit(0.94 * field.rect.width()) * (0.4 + 0.6 * entrance_scale(frames as f32 / 12.0));
    words.paint_outlined(painter, field.rect.center() - vec2(0.0, unit), scale);
}

/// Paints "3, 2, 1, GO!", as it looks with this many frames left.
pub fn countdown(painter: &Painter, field: &Field, frames_left: u32) {
    let unit = field.unit();
    let center = field.rect.center() - vec2(0.0, unit);
    let number = frames_left.saturating_sub(GO_FRAMES).div_ceil(BEAT_FRAMES);
    let age = GO_FRAMES + number * BEAT_FRAMES - frames_left;
    let color = [theme::GOOD, theme::ACCENT, theme::WARN, theme::BAD][number.min(3) as usize];
    let angle = if theme::looks().has_reduced_motion { 0.0 } else { -0.01 * frames_left as f32 };
    let mut canvas = Canvas::new(painter, center, unit);
    canvas.glow(Vec2::ZERO, [3.0; 2], color.gamma_multiply(0.35));
    rays(&mut canvas, 3.2, angle, color.gamma_multiply(0.6));
    canvas.paint(&painter.with_clip_rect(field.rect));
    if number == 0 {
        return headline(painter, field, t!("GO!"), color, age);
    }
    let digit = Lettering::new(painter, &number.to_string(), 3.2 * unit, color);
    digit.paint_outlined(painter, center, 0.5 + 0.5 * entrance_scale(age as f32 / 9.0));
    let ready = Lettering::new(painter, t!("READY"), 0.7 * unit, theme::TEXT);
    ready.paint_fitted(painter, center - vec2(0.0, 2.3 * unit), field.rect.width());
}
