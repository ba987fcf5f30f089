//! A match: its rounds, who plays them, and what is drawn around the two boards.

use std::sync::Arc;

use egui::emath::easing::{back_out, cubic_in};
use egui::{Color32, Painter, Rect, Ui, vec2};

use super::Play;
use crate::format::level::Contest;
use crate::realtime::{COUNTDOWN, Round, Stage};
use crate::ui::paint::{self, Field, Lettering};
use crate::ui::shell::Shell;
use crate::ui::{contest, theme, widgets};
use crate::words::clip;

/// The frames from the end of a round to the next.
const INTERVAL: u32 = 170;

/// The frames that an attack takes to cross to the other tray.
const FLIGHT: f32 = 18.0;

impl Play {
    pub(super) fn is_versus(&self) -> bool {
        self.table.round.is_some()
    }

    pub(super) fn wins(&self) -> [usize; 2] {
        let winners = self.rounds.iter().map(|round| round.winner).chain([self.table.winner()]);
        [0, 1].map(|side| winners.clone().filter(|&winner| winner == Some(side)).count())
    }

    pub(super) fn champion(&self) -> Option<usize> {
        self.wins().iter().position(|&wins| wins >= self.level.contest.first_to.into())
    }

    /// The sides that are played from the keyboard.
    pub(super) fn players(&self) -> Vec<usize> {
        (0..2).filter(|&side| self.level.contest.cpu[side] == 0).collect()
    }

    pub(super) fn name_of(&self, side: usize) -> String {
        match (self.level.contest.cpu[side], self.players().len()) {
            (0, 1) => "You".into(),
            (0, _) => format!("Player {}", side + 1),
            (strength, _) => format!("CPU {strength}"),
        }
    }

    pub(super) fn is_between_rounds(&self) -> bool {
        matches!(self.table.stage(), Some(Stage::Over { frames, .. }) if frames <= INTERVAL)
    }

    pub(super) fn tend_match(&mut self) {
        if self.table.is_over() && self.is_versus() && !self.is_between_rounds() && self.champion().is_none()
        {
            self.rounds.extend(self.table.round_record());
            self.deal_round();
            self.table.start();
        }
    }

    pub(super) fn match_card(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut contest: Contest = self.level.contest;
        widgets::card(ui, "Match", |ui| {
            contest::show(ui, &mut contest);
            for goal in &self.level.goals {
                let words =
                    self.lanes().next().map_or(goal.to_string(), |lane| lane.state.kit().words_for(goal));
                widgets::note(ui, format!("Also wins a round: {words}"), theme::ACCENT);
            }
            if !self.level.hint.trim().is_empty() {
                ui.weak(clip(self.level.hint.trim(), 2000));
            }
            for (side, lane) in self.lanes().enumerate() {
                for (label, value) in &lane.scene.panel {
                    widgets::figure(ui, &format!("{}: {label}", self.name_of(side)), value, theme::GOOD);
                }
            }
        });
        if contest != self.level.contest {
            Arc::make_mut(&mut self.level).contest = contest;
            self.restart(shell);
        }
    }

    /// Each side's tray, name and wins, and the words that open and close a round.
    pub(super) fn paint_match(&self, painter: &Painter, round: &Round, fields: &[(Field, f32)]) {
        let strip = |side: usize| {
            let (field, unit) = &fields[side];
            let bottom = field.with_headroom(2).center_top() - vec2(0.0, 0.2 * unit);
            Rect::from_center_size(bottom - vec2(0.0, 0.45 * unit), vec2(field.rect.width(), 0.9 * unit))
        };
        for (side, ((field, unit), lane)) in fields.iter().zip(self.lanes()).enumerate() {
            paint::tray(painter, field, strip(side), round.tray(side), lane.state.settings());
            self.paint_standing(painter, side, field, *unit);
            let headline = |words: &str, color, age: u32| {
                let words = Lettering::new(painter, words, 1.2 * unit, color);
                let scale = (field.rect.width() / words.size().x).min(1.0)
                    * (0.5 + 0.5 * back_out((age as f32 / 12.0).min(1.0)));
                words.paint_outlined(painter, field.rect.center() - vec2(0.0, *unit), scale);
            };
            match round.stage {
                Stage::Countdown(left @ 30..) => headline("READY", theme::TEXT, COUNTDOWN - left),
                Stage::Countdown(left) => headline("GO!", theme::GOOD, 30 - left),
                Stage::Over { winner: None, frames } => headline("DRAW", theme::TEXT, frames),
                Stage::Over { winner, frames } if winner == Some(side) => {
                    paint::confetti(painter, field, frames);
                    headline("WIN!", theme::ACCENT, frames);
                }
                _ => {}
            }
        }
        for (side, age) in round.since_attack.into_iter().map(|frames| frames as f32 / FLIGHT).enumerate() {
            let (field, unit) = &fields[side];
            let target = strip(if round.tray(side).waiting() > 0 { side } else { 1 - side }).center();
            for lag in (0..6_u8).map(f32::from).filter(|_| age < 1.0) {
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
        let (wins, needed) = (self.wins()[side], usize::from(self.level.contest.first_to));
        let line = field.rect.left_bottom() + vec2(0.0, 1.65 * unit);
        let name = Lettering::new(painter, &self.name_of(side), 0.46 * unit, theme::DIM);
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
