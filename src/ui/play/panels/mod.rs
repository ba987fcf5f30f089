//! The cards of the side panels that several modes share.

mod actions;
mod figures;
pub mod help;
pub mod mods;
pub mod speed;

use egui::{FontId, RichText, Ui};

pub use self::actions::{ActionButton, actions_card};
pub use self::figures::{details_card, figures_card, figures_line, queue_steps};
use crate::play::LiveGame;
use crate::rules::{Goal, GoalKind, State};
use crate::text::words::{capitalized, clip, grouped};
use crate::ui::device::Device;
use crate::ui::{theme, widgets};

const MIN_WIDTH_FOR_LARGE_TEXT: f32 = 270.0;

/// A goal shrinks to no less than this share of its size, to stay on one line.
const MIN_GOAL_SHRINK: f32 = 0.8;

/// The level's goals and how far each is met, with the level's hint and author.
pub fn goal_card(ui: &mut Ui, game: &LiveGame) {
    let goals = &game.running_level().goals;
    let state = game.slot().board_loop.as_ref().map(|board_loop| &board_loop.state);
    let title = if goals.len() > 1 { t!("Goals, all at once") } else { t!("Goal") };
    widgets::card(ui, title, |ui| {
        for goal in goals {
            show_goal(ui, goal, state);
        }
        if goals.is_empty() {
            goal_label(
                ui,
                if game.is_untimed() { t!("There is no set goal") } else { t!("Score as much as you can") },
            );
        }
        level_notes(ui, game);
    });
}

/// The sizes of the goal and of the level's own text. They are large wherever there is room.
fn text_sizes(ui: &Ui) -> [f32; 2] {
    let is_cramped = Device::of(ui.ctx()).is_small() || ui.max_rect().width() < MIN_WIDTH_FOR_LARGE_TEXT;
    if is_cramped { [20.0, 15.0] } else { [28.0, 19.0] }
}

fn goal_label(ui: &mut Ui, words: &str) {
    let [size, _] = text_sizes(ui);
    // Slightly smaller letters look better than one word on a line of its own.
    let font = FontId::proportional(size);
    let width = ui.painter().layout_no_wrap(words.to_owned(), font, theme::ACCENT).size().x;
    let fitting = (size * (ui.max_rect().width() - 4.0) / width).floor();
    let size = if fitting >= MIN_GOAL_SHRINK * size { fitting.min(size) } else { size };
    ui.label(RichText::new(words).size(size).color(theme::ACCENT));
}

/// `state` is `None` until the game has started.
fn show_goal(ui: &mut Ui, goal: &Goal, state: Option<&State>) {
    let Some(state) = state else { return goal_label(ui, &goal.to_string()) };
    goal_label(ui, &state.content().words_for(goal));
    if let Some(words) = progress_words(goal, state) {
        ui.weak(words);
    }
}

/// How far a goal is met, if it is one that counts something.
fn progress_words(goal: &Goal, state: &State) -> Option<String> {
    let tally = grouped(goal.tally(state)?);
    Some(match goal.kind {
        GoalKind::Clear => t!("%{tally} left", tally),
        _ => t!("%{tally} so far", tally),
    })
}

/// The goals in as few lines as will hold them, for a touch screen.
pub fn goal_lines(ui: &mut Ui, game: &LiveGame) {
    let Some(board_loop) = &game.slot().board_loop else { return };
    let state = &board_loop.state;
    for goal in &game.running_level().goals {
        ui.horizontal_wrapped(|ui| {
            goal_label(ui, &state.content().words_for(goal));
            if let Some(words) = progress_words(goal, state) {
                ui.label(words);
            }
        });
    }
}

/// The level's hint and its author.
pub fn level_notes(ui: &mut Ui, game: &LiveGame) {
    let hint = game.level.hint.trim();
    if !hint.is_empty() {
        let [_, size] = text_sizes(ui);
        ui.label(RichText::new(clip(hint, 2000)).size(size).line_height(Some((1.3 * size).round())));
    }
    let author = game.level.author.trim();
    if !author.is_empty() {
        widgets::note(ui, t!("By %{author}", author = clip(author, 200)), theme::DIM);
    }
}

/// Says so if the moves could not all be played again under changed mods.
pub fn cut_short_card(ui: &mut Ui, game: &LiveGame) {
    if let Some(cause) = game.record().and_then(|record| record.cut_short.as_ref()) {
        widgets::error_card(ui, |ui| {
            widgets::bold(ui, t!("The game stops here"), 15.0, theme::WARN);
            ui.label(capitalized(cause));
        });
    }
}
