//! The garbage that hangs over a board.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use egui::{Color32, Painter, Pos2, Rect, Vec2, pos2, vec2};

use super::fills::{Fills, Outline};
use super::{Blob, Field, Lettering, blobs, entrance_scale, plate};
use crate::rules::{Cell, Settings, Tray};
use crate::ui::theme;

/// A symbol that stands for an amount of garbage.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    Small,
    Large,
    Rock,
    Star,
    Moon,
    Crown,
    Comet,
}

/// How many blobs of garbage each token stands for, largest first.
const WORTHS: [(Token, u32); 7] = [
    (Token::Comet, 1440),
    (Token::Crown, 720),
    (Token::Moon, 360),
    (Token::Star, 180),
    (Token::Rock, 30),
    (Token::Large, 6),
    (Token::Small, 1),
];

/// The most tokens that a tray shows.
const MAX_TOKENS: usize = 6;

/// The tokens for an amount of garbage, largest first.
fn tokens(mut count: u32) -> impl Iterator<Item = Token> {
    let all = WORTHS.into_iter().flat_map(move |(token, worth)| {
        let copies = count / worth;
        count %= worth;
        std::iter::repeat_n(token, copies as usize)
    });
    all.take(MAX_TOKENS)
}

static ROUND: LazyLock<Outline> = LazyLock::new(|| Outline::radial(|_| 0.5));
static ROCK: LazyLock<Outline> = LazyLock::new(|| {
    Outline::radial(|angle| 0.42 / ((angle + 0.3).rem_euclid(TAU / 6.0) - TAU / 12.0).cos())
});
static STAR: LazyLock<Outline> =
    LazyLock::new(|| Outline::radial(|angle| 0.52 / (1.0 + 1.1 * (2.5 * angle).sin().abs())));
static CROWN: LazyLock<Outline> = LazyLock::new(|| {
    let corners =
        [(0.0, -0.46), (0.2, -0.1), (0.47, -0.34), (0.36, 0.36), (-0.36, 0.36), (-0.47, -0.34), (-0.2, -0.1)]
            .map(Vec2::from);
    let edge = |at: usize| {
        (0..12_u8)
            .map(move |step| corners[at] + (corners[(at + 1) % 7] - corners[at]) * f32::from(step) / 12.0)
    };
    Outline::new(&(0..7).flat_map(edge).collect::<Vec<_>>())
});

fn paint_token(painter: &Painter, token: Token, center: Pos2, size: f32) {
    let mut fills = Fills::new(painter, 6);
    let mut add = |outline: &Outline, by: Vec2, scale: f32, color: Color32| {
        fills.add(outline, center + size * by, Vec2::splat(size * scale), 0.0, color);
    };
    let ice = Color32::from_rgb(120, 220, 255);
    match token {
        Token::Small | Token::Large => {
            let size = if token == Token::Small { 0.6 * size } else { 1.15 * size };
            return blobs(painter, &[Blob::new(Cell::GARBAGE, center, size)]);
        }
        Token::Rock => {
            add(&ROCK, Vec2::ZERO, 0.98, Color32::from_rgb(176, 52, 58));
            add(&ROCK, vec2(-0.05, -0.06), 0.66, Color32::from_rgb(240, 104, 84));
        }
        Token::Star => add(&STAR, vec2(0.0, 0.04), 1.0, theme::ACCENT),
        Token::Moon => {
            add(&ROUND, Vec2::ZERO, 0.9, theme::WARN);
            add(&ROUND, vec2(0.17, -0.12), 0.66, theme::INK);
        }
        Token::Crown => {
            add(&CROWN, Vec2::ZERO, 1.0, theme::ACCENT);
            add(&ROUND, vec2(0.0, 0.12), 0.24, theme::BAD);
        }
        Token::Comet => {
            for step in [3.0, 2.0, 1.0] {
                add(
                    &ROUND,
                    vec2(0.14, -0.14) * (step - 0.7),
                    0.56 - 0.12 * step,
                    ice.gamma_multiply(1.0 - 0.22 * step),
                );
            }
            add(&STAR, vec2(-0.12, 0.14), 0.74, theme::TEXT);
        }
    }
    fills.paint(painter);
}

/// Paints the waiting garbage in `strip`: as tokens if it is blobs, and in words if it is rows.
/// It swells for a moment after an attack has hit.
pub fn tray(
    painter: &Painter,
    field: &Field,
    strip: Rect,
    tray: Tray,
    settings: &Settings,
    rim: Color32,
    frames_since_hit: f32,
) {
    let size = strip.height();
    let swell =
        if frames_since_hit < 0.0 { 1.0 } else { 1.5 - 0.5 * entrance_scale(frames_since_hit / 14.0) };
    plate(
        painter,
        strip,
        size,
        if tray.ready > 0 { theme::BAD } else { rim.lerp_to_gamma(theme::INK, 0.45) },
    );
    if settings.rules.facts().attack_rules.is_rows {
        let words = match (tray.waiting(), tray.gauge) {
            (0, 0) => String::new(),
            (0, own) => t!("%{own} to send", own),
            (rows, _) => t!("%{rows} coming", rows),
        };
        let color = if tray.waiting() > 0 { theme::BAD } else { theme::GOOD };
        Lettering::new(painter, &words, 0.62 * size * swell, color).paint_fitted(
            painter,
            strip.center(),
            strip.width(),
        );
        return paint_row_bar(painter, field, tray);
    }
    if tray.waiting() == 0 {
        return;
    }
    let number = Lettering::new(
        painter,
        &tray.waiting().to_string(),
        0.8 * size,
        if tray.ready > 0 { theme::BAD } else { theme::ACCENT },
    );
    let scale = number.scale_to_fit(0.4 * strip.width());
    let number_width = scale * number.size().x + 0.4 * size;
    let spacing = ((strip.width() - number_width - 0.1 * size) / MAX_TOKENS as f32).min(0.9 * size);
    for (place, kind) in tokens(tray.waiting()).enumerate() {
        let center = strip.left_center() + vec2(0.1 * size + (place as f32 + 0.5) * spacing, 0.0);
        paint_token(painter, kind, center, spacing * swell);
    }
    number.paint_outlined(painter, strip.right_center() - vec2(number_width / 2.0, 0.0), scale * swell);
}

/// Paints a bar beside the well, as high as the rows that are coming.
fn paint_row_bar(painter: &Painter, field: &Field, tray: Tray) {
    let right = field.rect.left() - 0.1 * field.cell;
    for (rows, color) in [(tray.waiting(), theme::WARN), (tray.ready, theme::BAD)] {
        let top = (field.rect.bottom() - rows as f32 * field.cell).max(field.rect.top());
        let rect = Rect::from_min_max(pos2(right - 0.3 * field.cell, top), pos2(right, field.rect.bottom()));
        if rows > 0 {
            painter.rect_filled(rect, 0.12 * field.cell, color);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::*;

    #[test]
    fn a_tray_shows_its_six_largest_tokens() {
        assert_eq!(tokens(69).collect::<Vec<_>>(), [Rock, Rock, Large, Small, Small, Small]);
        assert_eq!(tokens(2737).collect::<Vec<_>>(), [Comet, Crown, Moon, Star, Rock, Large]);
        assert_eq!(tokens(0).count(), 0);
    }
}
