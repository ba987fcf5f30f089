//! An endless game's result card and keys, and the opponent that the player races.

use egui::{Sense, Ui, vec2};

use super::{ModeContext, ModeUi, View};
use crate::play::modes::{Endless, RecordedOpponent};
use crate::play::{Command, LiveGame, Outcome};
use crate::rules::Status;
use crate::store::ReplayFile;
use crate::text::language::tr;
use crate::text::words::{clock, grouped, signed};
use crate::ui::input::bindings::Action;
use crate::ui::paint::{self, Field};
use crate::ui::play::Request;
use crate::ui::play::cards::{Card, Figure, results};
use crate::ui::play::input::KeyHints;
use crate::ui::play::panels::{self, speed};
use crate::ui::widgets::key_bar::Hint;
use crate::ui::{theme, widgets};

impl ModeUi for Endless {
    fn ending_card(&self, view: &View<'_>) -> Option<Card> {
        let outcome = view.outcome?;
        // A game with no goal always ends in a loss, so there a new best is the news.
        let has_missed_goal = !outcome.is_won() && !view.game.running_level().goals.is_empty();
        let (title, color) = match outcome.status {
            _ if outcome.is_new_best && !has_missed_goal => (t!("New best!"), theme::ACCENT),
            Status::Lost(loss) => (results::loss_title(loss, view), theme::BAD),
            _ => (t!("Finished!"), theme::GOOD),
        };

        let mut buttons = vec![(Request::Game(Command::Retry), t!("Retry"))];
        if view.has_next_level && outcome.is_won() {
            buttons.push((Request::NextLevel, t!("Next level")));
        }
        buttons.extend(results::replay_buttons(outcome));
        if self.replay_to_race().is_some() {
            buttons.push((Request::RaceBest, t!("Race best")));
        }
        results::add_last_buttons(&mut buttons, view.game.is_play_test && outcome.is_won(), view);
        Some(Card {
            title: title.into(),
            color,
            lead: results::near_miss(outcome),
            text: results::closing_words("", results::credit_remark(outcome), view),
            figures: figures(outcome, view),
            buttons,
            has_controls: false,
        })
    }

    fn key_hints(&self, hints: &KeyHints<'_>) -> Vec<Hint> {
        hints.solo([hints.action(Action::Hint, t!("CPU's move")), hints.action(Action::Pause, t!("Pause"))])
    }

    fn left_panel(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        context.usual_cards(ui);
        speed::speed_card(ui, context.game);
        if let Some(splits) = self.splits(context.game) {
            let title = match self.opponent() {
                Some(_) => t!("Splits against the ghost"),
                None if context.game.to_beat().frames.is_some() => t!("Splits against your best"),
                None => t!("Splits"),
            };
            speed::splits_card(ui, title, &splits);
        }
        None
    }

    fn summary(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        let game = &*context.game;
        panels::goal_lines(ui, game);
        panels::level_notes(ui, game);
        panels::figures_line(ui, game);
        if Self::is_time_trial(game) {
            speed::speed_line(ui, game, self.splits(game).as_ref().map_or(&[], |splits| splits));
        }
        None
    }

    fn has_right_panel(&self) -> bool {
        self.opponent().is_some()
    }

    fn right_panel(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) {
        if let Some(opponent) = self.opponent() {
            opponent_card(ui, opponent, context.game);
        }
    }

    /// A player in a time trial restarts often, and is ready at once.
    fn restart_command(&self, game: &LiveGame) -> Command {
        if Self::is_time_trial(game) { Command::Retry } else { Command::Restart }
    }

    fn best_replay(&self) -> Option<&ReplayFile> {
        self.replay_to_race()
    }
}

fn figures(outcome: &Outcome, view: &View<'_>) -> Vec<Figure> {
    let is_time_trial = Endless::is_time_trial(view.game);
    let mut rows = match outcome.figures.keys {
        Some(_) if is_time_trial => vec![Figure::plain(t!("Pieces"), grouped(outcome.figures.pieces as i64))],
        _ => results::score_figures(outcome, view),
    };
    let is_run = view.last_state().is_some_and(|state| state.content().is_run);
    if !is_run {
        rows.push(results::pace_figure(outcome, view));
    }
    rows.extend(
        speed::key_figures(outcome.figures).into_iter().map(|(name, value)| Figure::plain(name, value)),
    );
    rows.insert(if is_time_trial { 0 } else { rows.len() }, results::time_figure(outcome));
    rows
}

fn opponent_card(ui: &mut Ui, opponent: &RecordedOpponent, game: &LiveGame) {
    let Some(board) = opponent.board() else { return };
    widgets::card(ui, t!("Ghost"), |ui| {
        match opponent.player_lead(game) {
            Some(0) => widgets::value_row(ui, t!("Level with it"), &signed(0), theme::TEXT),
            Some(lead @ 1..) => widgets::value_row(ui, t!("Ahead"), &signed(lead), theme::GOOD),
            Some(lead) => widgets::value_row(ui, t!("Behind"), &signed(lead), theme::BAD),
            None => {
                for (label, value) in &board.scene.panel {
                    widgets::value_row(ui, tr(label), tr(value), theme::TEXT);
                }
            }
        }
        if let Some(frames) = opponent.winning_time() {
            widgets::value_row(ui, t!("Its time"), &clock(frames), theme::DIM);
        }
        let settings = board.state.settings();
        let room = vec2(ui.available_width(), 0.6 * ui.ctx().content_rect().height());
        let (rect, _) = ui.allocate_exact_size(room, Sense::hover());
        let margins = [vec2(0.5, 2.0), vec2(0.5, 0.5)];
        let fields = Field::arrange(rect, &[[settings.width, settings.height]], margins);
        let mut painter = ui.painter().with_clip_rect(rect);
        painter.set_opacity(0.8);
        paint::live_board(&painter, &fields[0], board, theme::DIM);
    });
}
