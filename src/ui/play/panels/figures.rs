//! The card that says how the game stands: the pieces left or the time, a mod's figures, and the player's bests.

use std::ops::Range;

use egui::{RichText, Sense, Ui, vec2};

use crate::play::LiveGame;
use crate::play::modes::Endless;
use crate::rules::{Setting, State, Step};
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
    let erase_count = state.settings().erase_count;
    let mut rows = Vec::new();
    if !game.is_untimed() {
        rows.extend(timed_figures(game, state).into_iter().map(|(name, value)| (name, value, theme::TEXT)));
        rows.extend(bests(game).into_iter().map(|(name, value)| (name, value, theme::DIM)));
    }
    rows.extend(
        board_loop.scene.panel.iter().map(|(label, value)| (tr(label), tr(value).into(), theme::GOOD)),
    );
    if erase_count != Setting::EraseCount.default_value() {
        rows.push((t!("Blobs to pop a group"), erase_count.to_string(), theme::TEXT));
    }
    let has_queue = has_queue(game, state);
    if rows.is_empty() && !has_queue {
        return;
    }
    widgets::framed(ui, theme::CARD, |ui| {
        if game.simulation.slots.len() > 1 {
            widgets::bold(ui, &t!("Board %{number}", number = game.active + 1), 13.0, theme::DIM);
        }
        if has_queue {
            remaining_queue(ui, state, STEP_CELL);
        }
        for (name, value, color) in rows {
            widgets::value_row(ui, name, &value, color);
        }
    });
}

/// What a player seldom needs: the rules, the seed, and the bests in a puzzle.
pub fn details_card(ui: &mut Ui, game: &LiveGame) {
    let mut rows = vec![(t!("Rules"), game.running_level().rules_of(game.active).name().to_owned())];
    if game.is_untimed() {
        rows.extend(bests(game));
    } else {
        rows.push((t!("Seed"), clip(game.seed(), 16).to_string()));
    }
    widgets::card(ui, t!("This game"), |ui| {
        for (name, value) in rows {
            widgets::value_row(ui, name, &value, theme::DIM);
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
    if has_queue(game, state) {
        ui.scope(|ui| remaining_queue(ui, state, SMALL_STEP_CELL));
    }
    let timed = if game.is_untimed() { Vec::new() } else { timed_figures(game, state) };
    if timed.is_empty() && board_loop.scene.panel.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (name, value) in timed {
            figure(ui, name, &value, theme::TEXT);
        }
        for (label, value) in &board_loop.scene.panel {
            figure(ui, tr(label), tr(value), theme::GOOD);
        }
    });
}

/// Whether the game has a fixed queue to show.
fn has_queue(game: &LiveGame, state: &State) -> bool {
    game.is_untimed() && !state.setup.queue.is_empty()
}

/// What the number of pieces that are left is called. `None` in a puzzle that has only actions.
fn pieces_left_name(state: &State) -> Option<&'static str> {
    let queue = &state.setup.queue;
    let has_only_actions = !queue.iter().any(Step::is_piece) && !state.content().actions.is_empty();
    let has_pairs = state.family().facts().has_two_column_tokens && !state.settings().has_mod_pieces;
    let name = if has_pairs { t!("Pairs left") } else { t!("Pieces left") };
    if has_only_actions { None } else { Some(name) }
}

/// How many pieces are left, and a picture of each step. `cell` is the size of one of their cells.
fn remaining_queue(ui: &mut Ui, state: &State, cell: f32) {
    // The height stays when the queue runs out, so that nothing below it jumps.
    ui.spacing_mut().interact_size.y = 2.0 * cell + 2.0;
    ui.horizontal_wrapped(|ui| {
        if let Some(name) = pieces_left_name(state) {
            ui.label(format!("{name} {}", state.pieces_left()));
            ui.add_space(4.0);
        }
        step_pictures(ui, state, state.next..state.setup.queue.len(), cell);
    });
}

/// The name and the value of each figure of a timed game.
fn timed_figures(game: &LiveGame, state: &State) -> Vec<(&'static str, String)> {
    let slot = game.slot();
    let mut figures = vec![(t!("Time"), clock(slot.time_left().unwrap_or(slot.clock)))];
    // The level is how fast pieces fall.
    if !state.settings().deals_no_pieces && !Endless::is_time_trial(game) {
        figures.push((t!("Level"), state.family().level(state).to_string()));
    }
    let cleared = (state.family().facts().tally)(state);
    figures.push((tr(state.settings().rules.labels().tally), cleared.to_string()));
    figures
}

/// The name and the value of each best that the game is played for.
fn bests(game: &LiveGame) -> Vec<(&'static str, String)> {
    let best = game.to_beat();
    let is_for_points = !Endless::is_time_trial(game);
    let mut bests = Vec::new();
    if is_for_points && best.score > 0 {
        bests.push((t!("Best score"), grouped(best.score)));
    }
    if is_for_points && best.chain > 1 {
        bests.push((t!("Best chain"), best.chain.to_string()));
    }
    bests.extend(best.frames.map(|frames| (t!("Best time"), clock(frames))));
    bests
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
