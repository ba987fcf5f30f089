//! The bar at the top of the workshop.

use egui::{Button, Ui};

use super::{GameView, Request};
use crate::editor::ScriptDocument;
use crate::text::words::Named;
use crate::ui::device::Device;
use crate::ui::shell::open_label;
use crate::ui::{theme, widgets};

/// A button of the bar.
#[allow(clippy::large_enum_variant, reason = "one is made for each press")]
pub enum Pressed {
    Save,
    OpenInOwnEditor,
    /// A button for the screen that holds the game.
    Game(Request),
}

/// Shows the bar, and returns the button that was pressed.
pub fn show(ui: &mut Ui, document: &ScriptDocument, mod_name: &str, game: &GameView<'_>) -> Option<Pressed> {
    let mut pressed = None;
    widgets::top_bar(ui, |ui| {
        pressed = file_buttons(ui, document);
        // A narrow window has the game's buttons only under the game.
        if Device::of(ui.ctx()).is_narrow {
            ui.end_row();
            return widgets::split(ui, |ui| title(ui, document, mod_name), |_| {});
        }
        widgets::split(
            ui,
            |ui| title(ui, document, mod_name),
            |ui| {
                if let Some(request) = game_buttons(ui, game) {
                    pressed = Some(Pressed::Game(request));
                }
                ui.weak(game.level.rules_of(game.board).name());
            },
        );
    });
    pressed
}

fn file_buttons(ui: &mut Ui, document: &ScriptDocument) -> Option<Pressed> {
    let mut pressed = None;
    if ui.button(t!("Close")).clicked() {
        pressed = Some(Pressed::Game(Request::Back));
    }
    if widgets::primary(ui, t!("Save")).on_hover_text(document.path().display().to_string()).clicked() {
        pressed = Some(Pressed::Save);
    }
    let open =
        ui.add_enabled(document.saved_file().is_some(), Button::new(open_label(t!("Open in my editor"))));
    if open.on_disabled_hover_text(t!("Save it first, to make your own copy")).clicked() {
        pressed = Some(Pressed::OpenInOwnEditor);
    }
    pressed
}

fn title(ui: &mut Ui, document: &ScriptDocument, mod_name: &str) {
    widgets::bold(ui, &document.title(mod_name), 18.0, theme::TEXT);
    if document.is_dirty() {
        ui.colored_label(theme::WARN, t!(" · unsaved"));
    } else if document.saved_file().is_none() {
        ui.colored_label(theme::DIM, t!(" · saving makes your own copy"));
    }
}

/// Adds the buttons from right to left.
fn game_buttons(ui: &mut Ui, game: &GameView<'_>) -> Option<Request> {
    let buttons = [
        (Request::Restart, t!("Restart"), true),
        (Request::Redo, t!("Redo"), game.can_redo),
        (Request::Undo, t!("Undo"), game.can_undo),
    ];
    let mut pressed = None;
    for (request, name, is_enabled) in buttons {
        if ui.add_enabled(is_enabled, Button::new(name)).clicked() {
            pressed = Some(request);
        }
    }
    pressed
}
