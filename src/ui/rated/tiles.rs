//! The tile of one drill, which shows how the player stands in it.

use egui::{Align2, Color32, FontId, Painter, Rect, Shape, pos2, vec2};

use crate::ai::generator::Theme;
use crate::play::modes::rated::{Drill, PlayerRatings};
use crate::rules::Cell;
use crate::ui::paint::{self, Blob, Lettering};
use crate::ui::widgets::menu;
use crate::ui::{theme, widgets};

/// How many of the latest ratings are drawn as a line.
const RATINGS_PLOTTED: usize = 40;

pub fn paint(painter: &Painter, rect: Rect, drill: Drill, ratings: &PlayerRatings, is_selected: bool) {
    let color = paint::color_of(emblem(drill).0);
    menu::tile(painter, rect, color, is_selected);
    match drill {
        Drill::Rated(Some(theme)) => paint_theme_tile(painter, rect, theme, ratings, color),
        _ => paint_top_tile(painter, rect, drill, ratings, color),
    }
}

/// A drill's color, and its picture as rows of cells' letters, top first.
fn emblem(drill: Drill) -> (Cell, &'static str) {
    match drill {
        Drill::Rated(None) => (Cell::YELLOW, ""),
        Drill::Streak => (Cell::GREEN, "..G .GB GBY"),
        Drill::Rush => (Cell::RED, "R.. RY. RRY"),
        Drill::Rated(Some(Theme::Fire)) => (Cell::RED, ".G.. .RG. RRGG"),
        Drill::Rated(Some(Theme::Extend)) => (Cell::GREEN, "GBY. RGBY RGBY"),
        Drill::Rated(Some(Theme::Dig)) => (Cell::PURPLE, ".OO. OPOO PPYY"),
        Drill::Rated(Some(Theme::AllClear)) => (Cell::BLUE, ".... .B.. YBBY"),
        Drill::Rated(Some(Theme::Colors)) => (Cell::YELLOW, "R..B RGYB RGYB"),
        Drill::Rated(Some(Theme::Spin)) => (Cell::PURPLE, "##... #TTT# ##T##"),
        Drill::Rated(Some(Theme::PerfectClear)) => (Cell::BLUE, "IIII LLLJ LJJJ"),
        Drill::Rated(Some(Theme::Mods)) => (Cell::GREEN, "G... GH.H GRHB"),
    }
}

/// Paints a drill's picture on the middle of the bottom of `rect`.
fn paint_emblem(painter: &Painter, rect: Rect, drill: Drill) {
    let (_, picture) = emblem(drill);
    let side = rect.height() / 3.0;
    let mut blobs = Vec::new();
    for (y, row) in picture.split(' ').rev().enumerate() {
        let middle = (row.len() as f32 - 1.0) / 2.0;
        for (x, letter) in row.chars().enumerate() {
            let mut cells = Cell::BLOBS.into_iter().chain(Cell::BLOCKS);
            let Some(cell) = cells.find(|cell| !cell.is_empty() && cell.letter() == letter) else { continue };
            let offset = vec2(x as f32 - middle, -0.5 - y as f32);
            blobs.push(Blob::new(cell, rect.center_bottom() + side * offset, side));
        }
    }
    paint::blobs(painter, &blobs);
}

fn paint_top_tile(painter: &Painter, rect: Rect, drill: Drill, ratings: &PlayerRatings, color: Color32) {
    let unit = rect.height() / 112.0;
    let best = t!("Your best").to_owned();
    let (figure, caption) = match drill {
        Drill::Streak => (ratings.best_streak.to_string(), best),
        Drill::Rush => (ratings.best_rush.to_string(), best),
        Drill::Rated(_) => match ratings.missed_count() {
            0 => (ratings.overall().to_string(), t!("Your rating").into()),
            count => (ratings.overall().to_string(), t!("Your rating · %{count} to try again", count)),
        },
    };
    let room = rect.shrink2(unit * vec2(16.0, 11.0));
    Lettering::within(painter, drill.title(), 20.0 * unit, theme::TEXT, room.width())
        .paint(painter, room.min);
    Lettering::new(painter, &figure, 38.0 * unit, color).paint(painter, room.min + vec2(0.0, 26.0 * unit));
    let caption = widgets::one_line(
        painter,
        &caption,
        FontId::proportional((13.0 * unit).max(12.0)),
        theme::DIM,
        room.width(),
    );
    painter.galley(room.left_bottom() - vec2(0.0, caption.size().y), caption, theme::DIM);
    let picture = Rect::from_min_size(room.right_top() + unit * vec2(-76.0, 10.0), unit * vec2(76.0, 60.0));
    paint_emblem(painter, picture, drill);
    if drill == Drill::Rated(None) {
        paint_trend(
            painter,
            picture.with_min_y(picture.top() + 20.0 * unit),
            &ratings.overall_history,
            color,
        );
    }
}

fn paint_trend(painter: &Painter, rect: Rect, ratings: &[i32], color: Color32) {
    let latest = &ratings[ratings.len().saturating_sub(RATINGS_PLOTTED)..];
    let (Some(low), Some(high)) = (latest.iter().min(), latest.iter().max()) else { return };
    if low == high {
        return;
    }
    let point = |(index, rating): (usize, &i32)| {
        let share =
            vec2(index as f32 / (latest.len() - 1) as f32, (high - rating) as f32 / (high - low) as f32);
        rect.min + share * rect.size()
    };
    painter.add(Shape::line(latest.iter().enumerate().map(point).collect(), (0.05 * rect.height(), color)));
}

fn paint_theme_tile(painter: &Painter, rect: Rect, of: Theme, ratings: &PlayerRatings, color: Color32) {
    let unit = rect.height() / 130.0;
    let rating = ratings.in_theme(of);
    let room = rect.shrink(10.0 * unit);
    paint_emblem(painter, room.with_max_y(room.top() + 60.0 * unit), Drill::Rated(Some(of)));
    let title = Lettering::within(painter, of.title(), 17.0 * unit, theme::TEXT, room.width());
    title.paint(painter, pos2(room.center().x, room.top() + 78.0 * unit) - title.size() / 2.0);
    let (words, color) = match rating.attempts {
        0 => (t!("Not played yet").into(), theme::DIM),
        _ if ratings.weakest_theme() == Some(of) => (t!("%{rating} · weakest", rating), theme::WARN),
        attempts => {
            (format!("{rating} · {}/{attempts}", rating.solved), color.lerp_to_gamma(theme::TEXT, 0.5))
        }
    };
    let font = FontId::proportional(14.0 * unit);
    painter.text(room.center_bottom(), Align2::CENTER_BOTTOM, words, font, color);
    if ratings.mix().contains(&of) {
        paint::star(painter, room.right_top() + unit * vec2(-7.0, 7.0), 8.0 * unit, true);
    }
}
