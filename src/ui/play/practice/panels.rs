//! The cards beside the practice board.

use egui::{Button, Slider, TextEdit, Ui};

use super::{MOST_PREVIEWS, Tool};
use crate::play::{Fit, Forecast};
use crate::rules::level::Practice;
use crate::text::words::{counted, grouped};
use crate::ui::bindings::Player;
use crate::ui::edit::swatch;
use crate::ui::play::{Play, Request, info};
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

fn forecast_figures(ui: &mut Ui, heading: &str, forecast: &Forecast) {
    widgets::note(ui, heading, theme::DIM);
    let name = forecast
        .feat
        .filter(|_| forecast.links == 1)
        .map_or(counted(forecast.links, "link"), |feat| feat.name());
    widgets::bold(ui, &name, 22.0, theme::ACCENT);
    widgets::figure(ui, t!("Score"), &grouped(forecast.score), theme::TEXT);
    widgets::figure(ui, t!("Garbage"), &grouped(forecast.garbage.into()), theme::TEXT);
}

impl Play {
    /// What the board would do.
    pub(in crate::ui::play) fn aid_cards(&mut self, ui: &mut Ui, shell: &Shell) {
        if !self.game.is_free_practice() {
            self.goal_card(ui);
        }
        self.shape_card(ui, shell);
        widgets::card(ui, t!("Chain"), |ui| {
            ui.checkbox(&mut self.practice.shows_chain, t!("Show it"));
            if !self.practice.shows_chain {
                return;
            }
            // It keeps its size, so that nothing below it jumps from move to move.
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.set_min_height(96.0);
            let Some(outlook) = self.game.outlook() else { return };
            match (&outlook.aimed, &outlook.held) {
                (Some(aimed), _) => forecast_figures(ui, t!("This move makes"), aimed),
                (None, Some(held)) => forecast_figures(ui, t!("The board holds"), held),
                (None, None) => drop(widgets::note(ui, t!("Nothing would clear yet."), theme::DIM)),
            }
        });
    }

    fn shape_card(&mut self, ui: &mut Ui, shell: &Shell) {
        let is_free = self.game.is_free_practice();
        if !is_free && self.game.ghost().is_none() {
            return;
        }
        widgets::card(ui, t!("Shape"), |ui| {
            if is_free {
                self.shape_picker(ui, shell);
            }
            let (words, color) = match self.game.ghost().map(|ghost| ghost.fit) {
                None => return,
                Some(Fit::Open(left)) => {
                    (t!("%{count} to fill", count = counted(left, "square")), theme::TEXT)
                }
                Some(Fit::Complete) => (t!("It is built.").into(), theme::GOOD),
                Some(Fit::Spoiled) => {
                    (t!("It cannot be finished like this. Undo, or go your own way.").into(), theme::WARN)
                }
            };
            widgets::note(ui, words, color);
            if is_free && self.game.shape() == self.game.level.practice.as_ref() {
                widgets::note(ui, crate::text::words::clip(self.game.level.hint.trim(), 400), theme::DIM);
            }
        });
    }

    fn shape_picker(&mut self, ui: &mut Ui, shell: &Shell) {
        let (none, mut shapes) = (Practice::default(), shell.campaign.shapes(self.rules_for(Player::Main)));
        shapes.insert(0, (t!("No shape"), &none));
        let mut picked = self.game.shape().unwrap_or(&none);
        widgets::choice(ui, t!("Shape"), &mut picked, shapes.into_iter().map(|(name, shape)| (shape, name)));
        if Some(picked) != self.game.shape() {
            self.game.set_shape(picked.clone());
        }
    }

    /// What the player can change.
    pub(in crate::ui::play) fn tool_cards(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Request> {
        let tool = self.pieces_card(ui, shell);
        let other = self.game.is_free_practice().then(|| self.board_card(ui)).flatten();
        tool.or(other).map(Request::Tool)
    }

    fn pieces_card(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Tool> {
        widgets::card(ui, t!("Next pieces"), |ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 52.0;
            ui.add(Slider::new(&mut self.practice.previews, 0..=MOST_PREVIEWS))
                .accessible_name(t!("Preview"));
            if let Some(board_loop) = &self.game.slot().board_loop {
                let next = board_loop.hand().next;
                info::steps(ui, board_loop.outcome(), next..next + self.practice.previews);
            }
            self.seed_field(ui, shell);
            let buttons = ui.horizontal_wrapped(|ui| {
                let is_new = ui.button(t!("New pieces")).clicked();
                if ui
                    .button(t!("Copy"))
                    .on_hover_text(t!("The same seed deals a friend the same pieces"))
                    .clicked()
                {
                    ui.ctx().copy_text(self.game.seed().to_owned());
                    shell.tell(t!("Copied the seed"));
                }
                is_new.then_some(Tool::NewPieces)
            });
            buttons.inner
        })
    }

    fn seed_field(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut seed = self.practice.typed_seed.take().unwrap_or_else(|| self.game.seed().to_owned());
        widgets::field(ui, t!("Seed"), |ui| {
            let response = ui.add(TextEdit::singleline(&mut seed).char_limit(100));
            if response.has_focus() {
                self.practice.typed_seed = Some(seed);
            } else if response.lost_focus() && seed.trim() != self.game.seed() {
                self.game.deal_from(Some(&seed), &mut shell.records);
            }
            response
        });
    }

    fn board_card(&mut self, ui: &mut Ui) -> Option<Tool> {
        let (cells, row) = (self.palette(), self.garbage_a_row());
        let content = self.game.slot().board_loop.as_ref()?.state.content();
        widgets::card(ui, t!("Board"), |ui| {
            let mut tool = ui
                .checkbox(&mut self.practice.brush.is_some(), t!("Paint"))
                .changed()
                .then_some(Tool::ToggleBrush);
            if let Some(brush) = &mut self.practice.brush {
                let side = ((ui.available_width() + 6.0) / 4.0 - 6.0).floor().min(44.0);
                ui.spacing_mut().item_spacing.x = 6.0;
                ui.horizontal_wrapped(|ui| {
                    cells.iter().for_each(|&cell| swatch(ui, side, cell, None, content, brush))
                });
            }
            widgets::note(ui, t!("Drop garbage"), theme::DIM);
            ui.horizontal(|ui| {
                for count in if row == 1 { [1, 2, 4] } else { [row / 2, row, 5 * row] } {
                    let button = ui.add(Button::new(count.to_string()).min_size([40.0, 0.0].into()));
                    let is_clicked = button.accessible_name(t!("Garbage: %{count}", count)).clicked();
                    tool = is_clicked.then_some(Tool::Garbage(count)).or(tool);
                }
            });
            tool
        })
    }
}
