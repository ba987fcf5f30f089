//! What is drawn around the two boards of a match.

use egui::emath::easing::cubic_in;
use egui::{Color32, Painter, Rect, vec2};

use super::{HEADROOM, Stand};
use crate::realtime::{COUNTDOWN, GO, Round, Stage};
use crate::ui::contest::name_of;
use crate::ui::paint::{self, Field, Lettering};
use crate::ui::theme;

/// The frames that an attack takes to cross to the other tray.
const FLIGHT: f32 = 18.0;

impl Stand<'_> {
    /// Each side's tray, name and wins, and the words that open and close a round.
    pub(super) fn paint_match(&self, painter: &Painter, round: &Round, fields: &[(Field, f32)]) {
        let strip = |side: usize| {
            let (field, unit) = &fields[side];
            let bottom = field.with_headroom(HEADROOM).center_top() - vec2(0.0, 0.2 * unit);
            Rect::from_center_size(bottom - vec2(0.0, 0.45 * unit), vec2(field.rect.width(), 0.9 * unit))
        };
        for (side, ((field, unit), board_loop)) in fields.iter().zip(self.board_loops()).enumerate() {
            paint::tray(painter, field, strip(side), round.tray(side), board_loop.state.settings());
            self.paint_standing(painter, side, field, *unit);
            let headline = |words: &str, color, age: u32| {
                let words = Lettering::new(painter, words, 1.2 * unit, color);
                let scale = (field.rect.width() / words.size().x).min(1.0)
                    * (0.5 + 0.5 * paint::arrival(age as f32 / 12.0));
                words.paint_outlined(painter, field.rect.center() - vec2(0.0, *unit), scale);
            };
            match round.stage {
                Stage::Countdown(left @ GO..) => headline(t!("READY"), theme::TEXT, COUNTDOWN - left),
                Stage::Countdown(left) => headline(t!("GO!"), theme::GOOD, GO - left),
                Stage::Over { winner: None, frames } => headline(t!("DRAW"), theme::TEXT, frames),
                Stage::Over { winner, frames } if winner == Some(side) => {
                    paint::confetti(painter, field, frames);
                    headline(t!("WIN!"), theme::ACCENT, frames);
                }
                _ => {}
            }
        }
        for (side, age) in round.since_attack.into_iter().map(|frames| frames as f32 / FLIGHT).enumerate() {
            let (field, unit) = &fields[side];
            let target = strip(if round.tray(side).waiting() > 0 { side } else { 1 - side }).center();
            for lag in (0..6_u8).map(f32::from).filter(|_| age < 1.0 && !theme::looks().is_calm) {
                let at = field.rect.center().lerp(target, cubic_in((age - 0.03 * lag).max(0.0)));
                painter.circle_filled(
                    at,
                    (0.34 - 0.05 * lag) * unit,
                    Color32::WHITE.lerp_to_gamma(theme::ACCENT, lag / 4.0).gamma_multiply(0.9 - 0.12 * lag),
                );
            }
        }
    }

    fn paint_standing(&self, painter: &Painter, side: usize, field: &Field, unit: f32) {
        let (wins, needed) = (self.wins[side], usize::from(self.contest.first_to));
        let line = field.rect.left_bottom() + vec2(0.0, 1.65 * unit);
        let name = Lettering::new(painter, &name_of(self.contest, side), 0.46 * unit, theme::DIM);
        name.paint(painter, line - vec2(0.0, name.size().y / 2.0));
        let end = line + vec2(field.rect.width(), 0.0);
        if needed > 5 {
            let tally = Lettering::new(painter, &format!("{wins} / {needed}"), 0.46 * unit, theme::ACCENT);
            return tally.paint(painter, end - tally.size() * vec2(1.0, 0.5));
        }
        for mark in 0..needed {
            let center = end - vec2((0.25 + 0.55 * (needed - 1 - mark) as f32) * unit, 0.0);
            painter.circle(
                center,
                0.2 * unit,
                if mark < wins { theme::ACCENT } else { theme::INK },
                (1.5, theme::RIM),
            );
        }
    }
}
