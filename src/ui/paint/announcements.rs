//! The words over a board: pop-ups, the all-clear banner, the countdown and the endings.

use egui::emath::easing::{back_out, cubic_out};
use egui::{Color32, Painter, Pos2, Rect, StrokeKind, Vec2, lerp, pos2, vec2};

use super::bursts::{LONG_CHAIN, chain_color, intensity, rays};
use super::canvas::Canvas;
use super::{Blob, Field, Lettering, Mood, blobs, color_of};
use crate::play::realtime::{BEAT, GO, PopupKind, Scene, sway};
use crate::rules::Cell;
use crate::rules::tetromino::Feat;
use crate::text::language::tr;
use crate::text::words::signed;
use crate::ui::theme;

/// What a chain is called from each length on.
const PRAISE: [(usize, &str); 3] =
    [(LONG_CHAIN, text!("GREAT!")), (10, text!("AMAZING!")), (13, text!("UNREAL!"))];

fn faded(painter: &Painter, opacity: f32) -> Painter {
    let mut painter = painter.clone();
    painter.multiply_opacity(opacity);
    painter
}

/// From 0 to 1 with a bounce, as `age` goes from 0 to 1.
pub fn arrival(age: f32) -> f32 {
    if theme::looks().is_calm { 1.0 } else { back_out(age.min(1.0)) }
}

pub fn popups(painter: &Painter, field: &Field, scene: &Scene) {
    let unit = field.unit();
    let mut line = field.rect.center_top() + vec2(0.0, field.rect.height() / 3.0 + 2.3 * unit);
    for (popup, age) in scene.popups() {
        // Letters are drawn in layers, which would show through each other if they faded.
        let leaving = if theme::looks().is_calm { 1.0 } else { (14.0 * (1.0 - age)).min(1.0) };
        let grow = (0.4 + 0.6 * arrival(age * 7.0)) * leaving;
        let rise = if theme::looks().is_calm { 0.0 } else { cubic_out(age) };
        let put = |text: &str, size: f32, color: Color32, center: Pos2| {
            let text = Lettering::new(painter, text, size * unit, color);
            let scale = text.scale_to_fit(field.rect.width());
            let room = (field.rect.width() - scale * text.size().x) / 2.0;
            let x = field.rect.center().x + (center.x - field.rect.center().x).min(room).max(-room);
            text.paint_outlined(painter, pos2(x, center.y - 0.5 * unit * rise), scale * grow);
        };
        match &popup.kind {
            &PopupKind::Link { chain, points, at } => {
                chain_count(
                    painter,
                    field,
                    chain,
                    points,
                    field.at(at) - vec2(0.0, (1.2 + 0.5 * rise) * unit),
                    grow,
                );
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

/// A link's number, which is larger for each, over its points. It is kept within the well.
fn chain_count(painter: &Painter, field: &Field, chain: usize, points: i64, near: Pos2, grow: f32) {
    let (unit, color, intensity) = (field.unit(), chain_color(chain), intensity(chain));
    let number = Lettering::new(painter, &chain.to_string(), (1.1 + 2.0 * intensity) * unit, color);
    let word = Lettering::new(
        painter,
        t!("%{chain} CHAIN", chain = "").trim(),
        (0.55 + 0.25 * intensity) * unit,
        color,
    );
    let size = vec2(number.size().x + word.size().x + 0.15 * unit, number.size().y);
    let scale = (field.rect.width() / size.x).min(1.0);
    let room = field.rect.shrink2(scale * size / 2.0 + vec2(0.0, 0.6 * unit));
    let (center, scale) = (near.max(room.min).min(room.max), scale * grow);
    let at = |x: f32, y: f32| center + scale * vec2(x, y);
    number.paint_outlined(painter, at((number.size().x - size.x) / 2.0, 0.0), scale);
    word.paint_outlined(painter, at((size.x - word.size().x) / 2.0, 0.34 * (size.y - word.size().y)), scale);
    let points = Lettering::new(painter, &signed(points), 0.5 * unit, theme::TEXT);
    points.paint_outlined(
        painter,
        at(0.0, 0.45 * size.y + 0.35 * unit),
        scale * points.scale_to_fit(field.rect.width()),
    );
    if let Some((_, praise)) = PRAISE.iter().rfind(|(least, _)| chain >= *least) {
        let praise = Lettering::new(painter, tr(praise), 0.75 * unit, theme::TEXT);
        praise.paint_outlined(
            painter,
            at(0.0, -0.45 * size.y - 0.4 * unit),
            scale * praise.scale_to_fit(size.x),
        );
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
    let (rect, unit) = (field.rect, field.unit());
    let painter = faded(painter, opacity);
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
    let swell =
        scene.all_clear().map_or(1.0, |age| arrival(6.0 * age) * (1.0 + 0.3 * (4.0 * (1.0 - age)).min(1.0)));
    words.paint_outlined(
        &painter,
        ribbon.center(),
        swell * opacity * words.scale_to_fit(0.9 * ribbon.width()),
    );
}

pub fn game_over(painter: &Painter, field: &Field, frames: u32) {
    let (rect, unit) = (field.rect, field.unit());
    painter.rect_filled(rect, 0.3 * field.cell, theme::INK.gamma_multiply((frames as f32 / 24.0).min(0.55)));
    headline(painter, field, t!("GAME OVER"), theme::BAD, frames);
    let [across, down] = sway(if theme::looks().is_calm { 0 } else { frames });
    let fainted =
        Blob::new(Cell::BLUE, rect.center() + unit * vec2(0.5 * across, 0.2 + down / 6.0), 1.6 * unit);
    blobs(painter, &[Blob { mood: Mood::Dazed, squash: 0.16, ..fainted }]);
}

/// Large words across the middle of a board, `frames` after they came.
pub fn headline(painter: &Painter, field: &Field, words: &str, color: Color32, frames: u32) {
    let unit = field.unit();
    let words = Lettering::new(painter, words, 1.9 * unit, color);
    let scale = words.scale_to_fit(0.94 * field.rect.width()) * (0.4 + 0.6 * arrival(frames as f32 / 12.0));
    words.paint_outlined(painter, field.rect.center() - vec2(0.0, unit), scale);
}

/// Three, two, one and go, with this many frames left of them.
pub fn countdown(painter: &Painter, field: &Field, left: u32) {
    let (unit, center) = (field.unit(), field.rect.center() - vec2(0.0, field.unit()));
    let number = left.saturating_sub(GO).div_ceil(BEAT);
    let (age, color) = (
        GO + number * BEAT - left,
        [theme::GOOD, theme::ACCENT, theme::WARN, theme::BAD][number.min(3) as usize],
    );
    let mut canvas = Canvas::new(painter, center, unit);
    canvas.glow(Vec2::ZERO, [3.0; 2], color.gamma_multiply(0.35));
    rays(
        &mut canvas,
        3.2,
        if theme::looks().is_calm { 0.0 } else { -0.01 * left as f32 },
        color.gamma_multiply(0.6),
    );
    canvas.paint(&painter.with_clip_rect(field.rect));
    if number == 0 {
        return headline(painter, field, t!("GO!"), color, age);
    }
    let digit = Lettering::new(painter, &number.to_string(), 3.2 * unit, color);
    digit.paint_outlined(painter, center, 0.5 + 0.5 * arrival(age as f32 / 9.0));
    let ready = Lettering::new(painter, t!("READY"), 0.7 * unit, theme::TEXT);
    ready.paint_fitted(painter, center - vec2(0.0, 2.3 * unit), field.rect.width());
}
