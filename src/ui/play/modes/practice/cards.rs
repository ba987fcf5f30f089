//! The cards beside the practice board.

use egui::{Button, Id, Slider, TextEdit, Ui};

use super::{garbage_a_row, shapes};
use crate::play::LiveGame;
use crate::play::modes::Practice;
use crate::play::modes::practice::{Brush, Fit, Forecast, Ghost};
use crate::rules::level::Practice as Shape;
use crate::text::words::{counted, grouped};
use crate::ui::edit::swatch;
use crate::ui::play::modes::ModeContext;
use crate::ui::play::panels;
use crate::ui::{theme, widgets};

const MAX_PREVIEWS: usize = 12;

/// The shape that the player is building, and how far it is.
pub fn shape_card(ui: &mut Ui, practice: &mut Practice, context: &ModeContext<'_>) {
    let game = &*context.game;
    let is_free = Practice::is_free(game);
    if !is_free && practice.ghost().is_none() {
        return;
    }
    widgets::card(ui, t!("Shape"), |ui| {
        if is_free {
            shape_picker(ui, practice, context);
        }
        let Some(ghost) = practice.ghost() else { return };
        fit_note(ui, ghost);
        let is_levels_own_shape = practice.shape(game) == game.level.practice.as_ref();
        if is_free && is_levels_own_shape {
            panels::level_notes(ui, game);
        }
    });
}

fn fit_note(ui: &mut Ui, ghost: &Ghost) {
    let (words, color) = match ghost.fit {
        Fit::Open(left) => (t!("%{count} to fill", count = counted(left, "square")), theme::TEXT),
        Fit::Complete => (t!("It is built.").into(), theme::GOOD),
        Fit::Spoiled => {
            (t!("It cannot be finished like this. Undo, or go your own way.").into(), theme::WARN)
        }
    };
    widgets::note(ui, words, color);
}

/// What a touch screen always shows: the shape or the goal, the brush's button, and what the board would do.
pub fn summary(ui: &mut Ui, practice: &mut Practice, context: &ModeContext<'_>) {
    let game = &*context.game;
    if Practice::is_free(game) {
        let paint = Button::new(t!("Paint")).selected(practice.brush.cell.is_some());
        let mut is_toggled = false;
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 44.0;
            widgets::split(
                ui,
                |ui| shape_picker(ui, practice, context),
                |ui| is_toggled = ui.add(paint).clicked(),
            );
        });
        if is_toggled {
            practice.brush.toggle(game);
        }
    } else {
        panels::goal_lines(ui, game);
        panels::level_notes(ui, game);
    }
    if let Some(ghost) = practice.ghost() {
        fit_note(ui, ghost);
    }
    if practice.shows_chain {
        match shown_forecast(practice) {
            Some((heading, forecast)) => {
                let words = format!("{heading}: {} · {}", forecast_name(forecast), grouped(forecast.score));
                widgets::note(ui, words, theme::ACCENT)
            }
            None => widgets::note(ui, t!("Nothing would clear yet."), theme::DIM),
        };
    }
}

fn shape_picker(ui: &mut Ui, practice: &mut Practice, context: &ModeContext<'_>) {
    let no_shape = Shape::default();
    let mut choices = vec![(&no_shape, t!("No shape"))];
    choices.extend(shapes(context).into_iter().map(|(title, shape)| (shape, title)));
    let current = practice.shape(context.game).unwrap_or(&no_shape);
    let mut picked = current;
    widgets::choice(ui, t!("Shape"), &mut picked, choices);
    if picked != current {
        let picked = picked.clone();
        practice.set_shape(picked);
    }
}

/// What the board would do.
pub fn chain_card(ui: &mut Ui, practice: &mut Practice) {
    widgets::card(ui, t!("Chain"), |ui| {
        ui.checkbox(&mut practice.shows_chain, t!("Show it"));
        if !practice.shows_chain {
            return;
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        // The card keeps its size, so that nothing below it jumps from move to move.
        ui.set_min_height(96.0);
        match shown_forecast(practice) {
            Some((heading, forecast)) => forecast_figures(ui, heading, forecast),
            None if practice.forecasts().is_none() => {}
            None => drop(widgets::note(ui, t!("Nothing would clear yet."), theme::DIM)),
        }
    });
}

/// What the aimed move would clear, or else what the board holds, with its heading.
fn shown_forecast(practice: &Practice) -> Option<(&'static str, &Forecast)> {
    let forecasts = practice.forecasts()?;
    match &forecasts.aimed {
        Some(aimed) => Some((t!("This move makes"), aimed)),
        None => Some((t!("The board holds"), forecasts.held.as_ref()?)),
    }
}

fn forecast_name(forecast: &Forecast) -> String {
    match forecast.feat {
        Some(feat) if forecast.links == 1 => feat.name(),
        _ => counted(forecast.links, "link"),
    }
}

fn forecast_figures(ui: &mut Ui, heading: &str, forecast: &Forecast) {
    widgets::note(ui, heading, theme::DIM);
    widgets::bold(ui, &forecast_name(forecast), 22.0, theme::ACCENT);
    widgets::value_row(ui, t!("Score"), &grouped(forecast.score), theme::TEXT);
    widgets::value_row(ui, t!("Garbage"), &grouped(forecast.garbage.into()), theme::TEXT);
}

/// The next pieces, and the seed that deals them.
pub fn pieces_card(ui: &mut Ui, practice: &mut Practice, context: &mut ModeContext<'_>) {
    widgets::card(ui, t!("Next pieces"), |ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 52.0;
        ui.add(Slider::new(&mut practice.previews, 0..=MAX_PREVIEWS)).accessible_name(t!("Preview"));
        if let Some(board_loop) = &context.game.slot().board_loop {
            let next = board_loop.hand().next;
            panels::queue_steps(ui, board_loop.outcome(), next..next + practice.previews);
        }
        seed_field(ui, context);
        ui.horizontal_wrapped(|ui| {
            if ui.button(t!("New pieces")).clicked() {
                Practice::deal_from("", context.game, &context.shell.records);
            }
            let copy =
                ui.button(t!("Copy")).on_hover_text(t!("The same seed deals a friend the same pieces"));
            if copy.clicked() {
                ui.ctx().copy_text(context.game.seed().to_owned());
                context.shell.show_notice(t!("Copied the seed"));
            }
        });
    });
}

/// A seed that is typed here takes effect when the field is left.
fn seed_field(ui: &mut Ui, context: &mut ModeContext<'_>) {
    let id = Id::unique("typed seed");
    let typed: Option<String> = ui.data_mut(|data| data.remove_temp(id));
    let mut seed = typed.unwrap_or_else(|| context.game.seed().to_owned());
    widgets::field(ui, t!("Seed"), |ui| {
        let response = ui.add(TextEdit::singleline(&mut seed).char_limit(100));
        if response.has_focus() {
            ui.data_mut(|data| _ = data.insert_temp(id, seed));
        } else if response.lost_focus() && seed.trim() != context.game.seed() {
            Practice::deal_from(&seed, context.game, &context.shell.records);
        }
        response
    });
}

/// The tools that change the board: the brush, and drops of garbage.
pub fn board_card(ui: &mut Ui, brush: &mut Brush, game: &mut LiveGame) {
    widgets::card(ui, t!("Board"), |ui| {
        if ui.checkbox(&mut brush.cell.is_some(), t!("Paint")).changed() {
            brush.toggle(game);
        }
        if brush.cell.is_some() {
            let gap = 6.0;
            let side = ((ui.available_width() + gap) / 4.0 - gap).floor().min(44.0);
            ui.spacing_mut().item_spacing.x = gap;
            ui.horizontal_wrapped(|ui| swatches(ui, side, brush, game));
        }
        widgets::note(ui, t!("Drop garbage"), theme::DIM);
        let amounts = match garbage_a_row(game) {
            1 => [1, 2, 4],
            row => [row / 2, row, 5 * row],
        };
        ui.horizontal(|ui| {
            for count in amounts {
                let button = ui.add(Button::new(count.to_string()).min_size([40.0, 0.0].into()));
                if button.accessible_name(t!("Garbage: %{count}", count)).clicked() {
                    Practice::drop_garbage(count, game);
                }
            }
        });
    });
}

/// A button for each cell that the brush can paint, while it is in hand.
pub fn swatches(ui: &mut Ui, side: f32, brush: &mut Brush, game: &LiveGame) {
    let (Some(picked), Some(record)) = (&mut brush.cell, game.record()) else { return };
    for cell in Brush::palette(game) {
        swatch(ui, side, cell, None, record.state.content(), picked);
    }
}
