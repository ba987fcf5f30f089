//! The side panel's account of the goal and of how the game stands.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use egui::{Sense, Ui, vec2};

use super::Play;
use crate::rules::{GoalKind, State, Step};
use crate::store::{Input, Place};
use crate::text::language::tr;
use crate::text::words::{Named, capitalized, clip, clock, grouped};
use crate::ui::contest::name_of;
use crate::ui::{paint, theme, widgets};

/// The most steps of a puzzle's queue that are shown at once.
const STEPS_SHOWN: usize = 24;

impl Play {
    pub(super) fn goal_card(&self, ui: &mut Ui) {
        let (level, board_loop) = (&self.game.level, self.game.slot().board_loop.as_ref());
        widgets::card(ui, if level.goals.len() > 1 { t!("Goals, all at once") } else { t!("Goal") }, |ui| {
            for goal in &level.goals {
                ui.label(
                    egui::RichText::new(board_loop.map_or_else(
                        || goal.to_string(),
                        |board_loop| board_loop.state.content().words_for(goal),
                    ))
                    .size(18.0)
                    .color(theme::ACCENT),
                );
                if let Some(tally) = board_loop.and_then(|board_loop| goal.tally(&board_loop.state)) {
                    let tally = grouped(tally);
                    widgets::note(
                        ui,
                        if goal.kind == GoalKind::Clear {
                            t!("%{tally} left", tally)
                        } else {
                            t!("%{tally} so far", tally)
                        },
                        theme::TEXT,
                    );
                }
            }
            if level.goals.is_empty() {
                let words = if self.game.is_untimed() {
                    t!("There is no set goal")
                } else {
                    t!("Score as much as you can")
                };
                ui.label(egui::RichText::new(words).size(18.0).color(theme::ACCENT));
            }
            if !level.hint.trim().is_empty() {
                ui.weak(clip(level.hint.trim(), 2000));
            }
            if !level.author.trim().is_empty() {
                widgets::note(ui, t!("By %{author}", author = clip(level.author.trim(), 200)), theme::DIM);
            }
        });
    }

    /// Says so if the moves could not all be played again under changed mods.
    pub(super) fn cut_short_card(&self, ui: &mut Ui) {
        if let Some(cause) = self.game.slot().session.record().and_then(|record| record.cut_short.as_ref()) {
            widgets::alarm(ui, |ui| {
                widgets::bold(ui, t!("The game stops here"), 15.0, theme::WARN);
                ui.label(capitalized(cause));
            });
        }
    }

    /// Whether there is anything for [`Self::match_card`] or a warning to say.
    pub(super) fn has_match_notes(&self) -> bool {
        !self.game.level.goals.is_empty()
            || self.game.has_unfair_mods()
            || self.game.board_loops().any(|board_loop| !board_loop.scene.panel.is_empty())
    }

    /// What else wins a round, and the figures that mods show.
    pub(super) fn match_card(&self, ui: &mut Ui) {
        widgets::card(ui, t!("Match"), |ui| {
            for (side, board_loop) in self.game.board_loops().enumerate() {
                for goal in self.game.level.goals.iter().filter(|_| side == 0) {
                    let words = board_loop.state.content().words_for(goal);
                    widgets::note(ui, t!("Also wins a round: %{words}", words), theme::ACCENT);
                }
                let name = name_of(self.game.level.contest, side);
                for (label, value) in &board_loop.scene.panel {
                    widgets::figure(ui, &format!("{name}: {}", tr(label)), tr(value), theme::GOOD);
                }
            }
        });
    }

    /// Takes a bundled level's words from its file again, in the language that is now spoken.
    pub(super) fn follow_language(&mut self) {
        let Place::Bundled(name) = self.game.place() else { return };
        let Ok(file) = Input::find(Path::new(name)).and_then(|input| input.level()) else { return };
        for level in [&mut self.game.file.level, &mut self.game.level].map(Arc::make_mut) {
            (level.title, level.hint) = (file.level.title.clone(), file.level.hint.clone());
        }
    }

    pub(super) fn figures_card(&self, ui: &mut Ui) {
        let Some(board_loop) = &self.game.slot().board_loop else { return };
        let (state, best) = (&board_loop.state, self.game.to_beat());
        let facts = state.family().facts();
        let heading = if self.game.simulation.slots.len() > 1 {
            t!("Board %{number}", number = self.game.active + 1)
        } else {
            t!("This game").into()
        };
        widgets::card(ui, &heading, |ui| {
            let figure =
                |ui: &mut Ui, name: &str, value: String| widgets::figure(ui, name, &value, theme::TEXT);
            if self.game.is_untimed()
                && !state.setup.queue.iter().any(Step::is_piece)
                && !state.content().actions.is_empty()
            {
                steps(ui, state, state.next..state.setup.queue.len());
            } else if self.game.is_untimed() {
                let is_pairs = facts.has_two_column_tokens && !state.settings().has_mod_pieces;
                figure(
                    ui,
                    if is_pairs { t!("Pairs left") } else { t!("Pieces left") },
                    state.pieces_left().to_string(),
                );
                steps(ui, &board_loop.state, board_loop.state.next..board_loop.state.setup.queue.len());
            } else {
                figure(ui, t!("Time"), clock(self.game.slot().time_left().unwrap_or(self.game.slot().clock)));
                // The level is how fast pieces fall.
                if !state.settings().deals_no_pieces {
                    figure(ui, t!("Level"), state.family().level(state).to_string());
                }
                let (name, tally) = (state.settings().rules.labels().tally, facts.tally);
                figure(ui, tr(name), tally(state).to_string());
            }
            for (label, value) in &board_loop.scene.panel {
                widgets::figure(ui, tr(label), tr(value), theme::GOOD);
            }
            if best.score > 0 {
                widgets::figure(ui, t!("Best score"), &grouped(best.score), theme::DIM);
            }
            if best.chain > 1 {
                widgets::figure(ui, t!("Best chain"), &best.chain.to_string(), theme::DIM);
            }
            if let Some(frames) = best.frames {
                widgets::figure(ui, t!("Best time"), &clock(frames), theme::DIM);
            }
            widgets::figure(ui, t!("Rules"), state.settings().rules.name(), theme::DIM);
            if state.settings().erase_count != crate::rules::Setting::EraseCount.default_value() {
                figure(ui, t!("Blobs to pop a group"), state.settings().erase_count.to_string());
            }
            if !self.game.is_untimed() {
                widgets::figure(
                    ui,
                    t!("Seed"),
                    &clip(&self.game.slot().session.config().seed, 16),
                    theme::DIM,
                );
            }
        });
    }
}

/// The steps with these numbers.
pub(super) fn steps(ui: &mut Ui, state: &State, left: Range<usize>) {
    const CELL: f32 = 22.0;
    let content = state.content();
    if left.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for step in left.clone().take(STEPS_SHOWN).filter_map(|number| state.step(number)) {
            let (rect, _) = ui.allocate_exact_size(
                CELL * paint::step_size(&step, content) + vec2(2.0, 2.0),
                Sense::hover(),
            );
            paint::step(ui.painter(), &step, content, rect.center(), CELL);
        }
        if left.len() > STEPS_SHOWN {
            ui.weak("…");
        }
    });
}
