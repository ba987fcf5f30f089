//! The bars above and below a replay's boards.

use egui::{Button, Frame, Margin, Panel, Ui, vec2};

use super::{Command, SPEEDS, Viewer, plot};
use crate::play::Figures;
use crate::rules::{Mode, RuleSet};
use crate::text::words::clock;
use crate::ui::paint::Icon;
use crate::ui::play::speed_figures;
use crate::ui::widgets::key_bar;
use crate::ui::{theme, widgets};

impl Viewer {
    pub(super) fn top_bar(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        widgets::top_bar(ui, |ui| {
            if ui.button(t!("Back")).clicked() {
                commands.push(Command::Back);
            }
            ui.add_space(8.0);
            let title = t!("Replay: %{title}", title = self.replay.file.level.name());
            widgets::title_and_buttons(
                ui,
                |ui| drop(widgets::bold(ui, &title, 20.0, theme::TEXT)),
                |ui| self.top_buttons(ui, commands),
            );
        });
    }

    fn top_buttons(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        if ui.button(t!("Edit this position")).clicked() {
            commands.push(Command::Edit);
        }
        if ui.button(t!("Share")).clicked() {
            commands.push(Command::Share);
        }
        if self.replay.file.level.mode() == Mode::Versus {
            let mut round = self.round;
            let name = |index: usize| (index, t!("Round %{number}", number = index + 1));
            let rounds = (0..self.replay.rounds.len()).map(name);
            ui.allocate_ui(vec2(130.0, 26.0), |ui| widgets::choice(ui, t!("Round"), &mut round, rounds));
            if round != self.round {
                commands.push(Command::Round(round));
            }
        }
    }

    /// The places that the game can be taken to, each with its key and its name.
    fn exits(&self) -> Vec<(Command, &'static str, &'static str)> {
        let mut exits = vec![(Command::Review, "V", t!("Review")), (Command::PlayOn, "P", t!("Play on"))];
        if self.replay.file.level.can_be_raced() {
            exits.push((Command::Race, "G", t!("Race it")));
            exits.push((Command::CopyLink, "L", t!("Copy link")));
        }
        exits
    }

    pub(super) fn key_bar(&self, ui: &mut Ui) {
        let mut hints = vec![
            ("Space", t!("Play or pause")),
            ("Left Right", t!("Step")),
            ("Up Down", t!("Speed")),
            ("Home End", t!("Start, end")),
            ("E", t!("Edit this position")),
            ("S", t!("Share")),
        ];
        hints.extend(self.exits().into_iter().map(|(_, key, name)| (key, name)));
        hints.push(("Esc", t!("Back")));
        key_bar::bar(ui, &hints);
    }

    /// The playback buttons, and under them the plot of the scores.
    pub(super) fn timeline(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let frame = Frame::new().fill(theme::CARD.gamma_multiply(0.9)).inner_margin(Margin::symmetric(12, 5));
        let panel = Panel::bottom("timeline").resizable(false).show_separator_line(false).frame(frame);
        panel.show(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.playback_buttons(ui, commands));
            if let Some(words) = self.speed_words() {
                widgets::note(ui, words, theme::DIM);
            }
            if let Some(failure) = &self.player.chart.failure {
                widgets::note(ui, failure, theme::BAD);
            }
            if let Some(frame) = plot::show(ui, &self.player.chart, self.player.shown.frame) {
                commands.push(Command::Seek(frame));
            }
        });
    }

    /// The pace and the keys of the picked board's whole game, if a person has played it with falling tetrominoes.
    fn speed_words(&self) -> Option<String> {
        let level = &self.replay.file.level;
        let is_tetromino = level.rules_of(*level.sides().get(self.picked)?) == RuleSet::Tetromino;
        if !is_tetromino || level.is_untimed() || level.cpu_of(self.picked) != 0 {
            return None;
        }
        let figures = Figures::of_recorded(self.replay.rounds[self.round].sides.get(self.picked)?);
        let mut parts: Vec<String> =
            speed_figures(figures).into_iter().map(|(name, value)| format!("{name} {value}")).collect();
        if figures.keys.is_none() {
            parts.push(t!("This replay has no key counts").into());
        }
        Some(parts.join("  ·  "))
    }

    fn playback_buttons(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let label = if self.is_playing { t!("Pause") } else { t!("Watch") };
        if ui.add_sized([84.0, ui.spacing().interact_size.y], Button::new(label)).clicked() {
            commands.push(Command::PlayOrPause);
        }
        if widgets::icon_button(ui, Icon::Left, t!("Last piece")).clicked() {
            commands.push(Command::PreviousPiece);
        }
        if widgets::icon_button(ui, Icon::Right, t!("Next piece")).clicked() {
            commands.push(Command::NextPiece);
        }
        for (index, speed) in SPEEDS.iter().enumerate() {
            if ui.selectable_label(index == self.speed, format!("{speed}×")).clicked() {
                commands.push(Command::Speed(index));
            }
        }
        ui.weak(format!("{} / {}", clock(self.player.shown.frame), clock(self.player.chart.length)));
        for (command, _, name) in self.exits() {
            if ui.button(name).clicked() {
                commands.push(command);
            }
        }
    }
}
