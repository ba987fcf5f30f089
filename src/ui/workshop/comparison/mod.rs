//! The sheet that answers "What does my mod do to the game?". It fills in as the CPU's games end.

mod figures;

use egui::{Frame, Id, Modal, ScrollArea, Ui};

use crate::ai::Trials;
use crate::ai::impact::{Experiment, GamePair, Impact, PIECES, SEEDS};
use crate::host::all_cores;
use crate::mods::game::Failure;
use crate::rules::RuleSet;
use crate::text::words::Named;
use crate::ui::device::Device;
use crate::ui::mods::brief;
use crate::ui::{theme, widgets};

const MAX_WIDTH: f32 = 940.0;
const MAX_HEIGHT: f32 = 720.0;

pub struct Comparison {
    experiment: Experiment,
    rules: RuleSet,
    /// `None` once the games are over, have failed or are canceled.
    trials: Option<Trials<GamePair>>,
    impact: Impact,
    failure: Option<Failure>,
}

impl Comparison {
    pub fn start(experiment: Experiment) -> Self {
        Self::under(experiment.rules(), experiment)
    }

    fn under(rules: RuleSet, experiment: Experiment) -> Self {
        let trials = Some(experiment.under(rules).start(all_cores()));
        Self { experiment, rules, trials, impact: Impact::default(), failure: None }
    }

    fn take_games(&mut self) {
        while let Some(trials) = &mut self.trials {
            match trials.poll() {
                Ok(Some(pair)) => self.impact.pairs.push(pair),
                Ok(None) if !trials.is_done() => return,
                end => {
                    self.failure = end.err();
                    self.trials = None;
                }
            }
        }
    }

    /// Shows the sheet over the window. Returns whether it has been closed.
    pub fn show(&mut self, ui: &Ui, mod_name: &str) -> bool {
        self.take_games();
        let frame = Frame::popup(ui.style()).fill(theme::INK).corner_radius(14).inner_margin(14);
        let modal =
            Modal::new(Id::unique("comparison")).frame(frame).backdrop_color(theme::INK.gamma_multiply(0.7));
        let shown = modal.show(ui.ctx(), |ui| {
            let room = widgets::popup_room(ui);
            ui.set_width(room.x.min(MAX_WIDTH));
            let is_closed = self.show_title(ui);
            let height = room.y.min(MAX_HEIGHT) - ui.min_rect().height();
            let area =
                ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
            area.show(ui, |ui| self.show_findings(ui, mod_name));
            is_closed
        });
        shown.inner || shown.should_close()
    }

    /// Returns whether Close was pressed.
    fn show_title(&mut self, ui: &mut Ui) -> bool {
        let mut is_closed = false;
        let size = if Device::of(ui.ctx()).is_narrow { 15.0 } else { 22.0 };
        let title =
            |ui: &mut Ui| drop(widgets::bold(ui, t!("What does my mod do to the game?"), size, theme::TEXT));
        widgets::split(ui, title, |ui| is_closed = ui.button(t!("Close")).clicked());
        ui.horizontal_wrapped(|ui| {
            for rules in RuleSet::all() {
                if ui.selectable_label(rules == self.rules, rules.name()).clicked() {
                    *self = Self::under(rules, self.experiment.clone());
                }
            }
        });
        ui.visuals_mut().extreme_bg_color = theme::CARD;
        if self.trials.is_some() && widgets::job::bar(ui, self.impact.pairs.len() as f32 / SEEDS as f32) {
            self.trials = None;
        }
        is_closed
    }

    fn show_findings(&self, ui: &mut Ui, name: &str) {
        let method = t!(
            "The CPU plays %{pieces} pieces from an empty board, with %{name} and without it. Seeds played: %{done} of %{seeds}.",
            pieces = PIECES,
            name,
            done = self.impact.pairs.len(),
            seeds = SEEDS
        );
        widgets::note(ui, method, theme::DIM);
        if let Some(failure) = &self.failure {
            let cause =
                if let Failure::Mod(fault) = failure { brief(&fault.problem) } else { failure.to_string() };
            widgets::error_card(ui, |ui| ui.label(cause));
        }
        let Some(first) = self.impact.pairs.first() else { return };
        // A mod that pays for a color which is never dealt would seem to be broken.
        let colors: Vec<&str> = first.with.colors.iter().map(|color| color.name()).collect();
        if !colors.is_empty() {
            widgets::note(
                ui,
                t!("The colors that are dealt: %{colors}.", colors = colors.join(", ")),
                theme::DIM,
            );
        }
        for cards in [[figures::scores, figures::income], [figures::chain_kinds, figures::best_chains]] {
            if Device::of(ui.ctx()).is_narrow {
                cards.iter().for_each(|card| card(ui, &self.impact));
            } else {
                ui.columns(2, |columns| {
                    columns.iter_mut().zip(cards).for_each(|(ui, card)| card(ui, &self.impact))
                });
            }
        }
    }
}
