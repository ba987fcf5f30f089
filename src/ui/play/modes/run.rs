//! What a run adds to the screen of an endless game.

use egui::Ui;

use super::{ModeContext, ModeUi, View};
use crate::play::LiveGame;
use crate::play::modes::{Run, RunNotice};
use crate::rules::Status;
use crate::store::ReplayFile;
use crate::ui::play::Request;
use crate::ui::play::cards::{Card, results};
use crate::ui::play::input::KeyHints;
use crate::ui::widgets::key_bar::Hint;
use crate::ui::{theme, widgets};

impl ModeUi for Run {
    /// A run can be won, so its card says that it was lost even if its score is a new best.
    fn ending_card(&self, view: &View<'_>) -> Option<Card> {
        let outcome = view.outcome?;
        let mut card = self.endless().ending_card(view)?;
        if let Status::Lost(loss) = outcome.status {
            card.title = t!("Run lost").into();
            card.color = theme::BAD;
            card.text =
                results::closing_words(results::loss_cause(loss), results::credit_remark(outcome), view);
            if outcome.is_new_best {
                card.lead = t!("New best!").into();
            }
        }
        Some(card)
    }

    fn key_hints(&self, hints: &KeyHints<'_>) -> Vec<Hint> {
        self.endless().key_hints(hints)
    }

    fn pause_text(&self, game: &LiveGame) -> &'static str {
        if self.is_just_resumed(game) {
            t!("Your run is as you left it.")
        } else if self.is_kept() {
            t!("If you leave, the run is kept for next time.")
        } else {
            ""
        }
    }

    fn left_panel(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        if let Some(notice) = self.notice(context.game) {
            widgets::framed(ui, theme::CARD, |ui| {
                widgets::note(ui, notice_words(notice), theme::WARN);
                if notice == RunNotice::KeepsItsMods && ui.button(t!("Try the changes")).clicked() {
                    self.try_chosen_mods(context.game);
                }
            });
        }
        context.usual_cards(ui);
        None
    }

    fn best_replay(&self) -> Option<&ReplayFile> {
        self.endless().replay_to_race()
    }
}

fn notice_words(notice: RunNotice) -> &'static str {
    match notice {
        RunNotice::KeepsItsMods => {
            t!("This run keeps the mods that it began with. Changes apply to the next run.")
        }
        RunNotice::Trial => {
            t!("This game only tries out the mods, and does not count. A saved run stays as it was.")
        }
        RunNotice::Unplayable => {
            t!("Your saved run cannot be played under these mods. It is kept until you restart.")
        }
    }
}
