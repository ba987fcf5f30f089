//! The card that says how the game stands: the pieces left or the time, a mod's figures, and the player's bests.

use std::ops::Range;

use egui::{RichText, Sense, Ui, vec2};

use crate::play::LiveGame;
use crate::play::realtime::PlayerSlot;
use crate::rules::{Setting, State, Step};
use crate::store::Best;
use crate::text::language::tr;
use crate::text::words::{Named, clip, clock, grouped};
use crate::ui::{paint, theme, widgets};

/// The most steps of a queue that are shown at once.
const MAX_STEPS_SHOWN: usize = 24;

/// The size of one cell in a picture of a step.
const STEP_CELL: f32 = 22.0;
const SMALL_STEP_CELL: f32 = 14.0;

pub fn figures_card(ui: &mut Ui, game: &LiveGame) {
    let Some(board_loop) = &game.slot().board_loop else { return };
    let state = &board_loop.state;
    let settings = state.settings();
    let title = match game.simulation.slots.len() {
        1 => t!("This game").into(),
        _ => t!("Board %{number}", number = game.active + 1),
    };
    widgets::card(ui, &title, |ui| {
        if game.is_untimed() {
            remaining_queue(ui, state);
        } else {
            for (name, value) in timed_figures(game.slot(), state) {
                widgets::value_row(ui, name, &value, theme::TEXT);
            }
        }
        for (label, value) in &board_loop.scene.panel {
            widgets::value_row(ui, tr(label), tr(value), theme::GOOD);
        }
        bests(ui, game.to_beat());
        widgets::value_row(ui, t!("Rules"), settings.rules.name(), theme::DIM);
        if settings.erase_count != Setting::EraseCount.default_value() {
            widgets::value_row(
                ui,
                t!("Blobs to pop a group"),
                &settings.erase_count.to_string(),
                theme::TEXT,
            );
        }
        if !game.is_untimed() {
            widgets::value_row(ui, t!("Seed"), &clip(game.seed(), 16), theme::DIM);
        }
    });
}

/// The queue or the time, and a mod's figures, in as few lines as will hold them, for a touch screen.
pub fn figures_line(ui: &mut Ui, game: &LiveGame) {
    let Some(board_loop) = &game.slot().board_loop else { return };
    let state = &board_loop.state;
    let figure = |ui: &mut Ui, name: &str, value: &str, color| {
        ui.label(RichText::new(format!("{name} {value}")).small().color(color));
    };
    if game.is_untimed() && pieces_left_name(state).is_some() {
        ui.spacing_mut().interact_size.y = 2.0 * SMALL_STEP_CELL + 2.0;
    }
    ui.horizontal_wrapped(|ui| {
        if !game.is_untimed() {
            for (name, value) in timed_figures(game.slot(), state) {
                figure(ui, name, &value, theme::TEXT);
            }
        } else if let Some(name) = pieces_left_name(state) {
            figure(ui, name, &state.pieces_left().to_string(), theme::TEXT);
            step_pictures(ui, state, state.next..state.setup.queue.len(), SMALL_STEP_CELL);
        }
        for (label, value) in &board_loop.scene.panel {
            figure(ui, tr(label), tr(value), theme::GOOD);
        }
    });
}

/// What the number of pieces that are left is called. `None` in a puzzle that has only actions.
fn pieces_left_name(state: &State) -> Option<&'static str> {
    let queue = &state.setup.queue;
    let has_only_actions = !queue.iter().any(Step::is_piece) && !state.content().actions.is_empty();
    let has_pairs = state.family().facts().has_two_column_tokens && !state.settings().has_mod_pieces;
    let name = if has_pairs { t!("Pairs left") } else { t!("Pieces left") };
    if has_only_actions { None } else { Some(name) }
}

fn remaining_queue(ui: &mut Ui, state: &State) {
    if let Some(name) = pieces_left_name(state) {
        widgets::value_row(ui, name, &state.pieces_left().to_string(), theme::TEXT);
    }
    queue_steps(ui, state, state.next..state.setup.queue.len());
}

/// The name and the value of each figure of a timed game.
fn timed_figures(slot: &PlayerSlot, state: &State) -> Vec<(&'static str, String)> {
    let mut figures = vec![(t!("Time"), clock(slot.time_left().unwrap_or(slot.clock)))];
    // The level is how fast pieces fall.
    if !state.settings().deals_no_pieces {
        figures.push((t!("Level"), state.family().level(state).to_string()));
    }
    let cleared = (state.family().facts().tally)(state);
    figures.push((tr(state.settings().rules.labels().tally), cleared.to_string()));
    figures
}

fn bests(ui: &mut Ui, best: Best) {
    if best.score > 0 {
        widgets::value_row(ui, t!("Best score"), &grouped(best.score), theme::DIM);
    }
    if best.chain > 1 {
        widgets::value_row(ui, t!("Best chain"), &best.chain.to_string(), theme::DIM);
    }
    if let Some(frames) = best.frames {
        widgets::value_row(ui, t!("Best time"), &clock(frames), theme::DIM);
    }
}

/// Pictures of the steps of the queue that have these numbers.
pub fn queue_steps(ui: &mut Ui, state: &State, numbers: Range<usize>) {
    if !numbers.is_empty() {
        ui.horizontal_wrapped(|ui| step_pictures(ui, state, numbers, STEP_CELL));
    }
}

fn step_pictures(ui: &mut Ui, state: &State, numbers: Range<usize>, cell: f32) {
    let content = state.content();
    for step in numbers.clone().take(MAX_STEPS_SHOWN).filter_map(|number| state.step(number)) {
        let size = cell * paint::step_size(&step, content) + vec2(2.0, 2.0);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        paint::step(ui.painter(), &step, content, rect.center(), cell);
    }
    if numbers.len() > MAX_STEPS_SHOWN {
        ui.weak("…");
    }
}
