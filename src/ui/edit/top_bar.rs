//! The bar at the top of the editor.

use egui::{Button, Ui};

use super::clipboard::Clipboard;
use super::files::{FileRequest, Intent};
use super::request::Request;
use super::share;
use crate::editor::LevelDocument;
use crate::ui::device::Device;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

/// Shows the bar. Its Share menu is about `board`.
pub fn show(
    ui: &mut Ui,
    shell: &mut Shell,
    document: &LevelDocument,
    board: usize,
    clipboard: &mut Clipboard,
) -> Vec<Request> {
    let mut requests = Vec::new();
    widgets::top_bar(ui, |ui| {
        if ui.button(t!("Back")).clicked() {
            requests.push(Request::File(FileRequest::Close(Intent::Leave)));
        }
        if Device::of(ui.ctx()).is_narrow {
            ui.menu_button(t!("File"), |ui| requests.extend(file_buttons(ui)));
        } else {
            requests.extend(file_buttons(ui));
        }
        ui.menu_button(t!("Share"), |ui| {
            requests.extend(widgets::scroll_if_small(ui, |ui| {
                share::menu(ui, shell, document, board, clipboard)
            }));
        });
        if ui.add_enabled(document.can_undo(), Button::new(t!("Undo"))).clicked() {
            requests.push(Request::Undo);
        }
        if ui.add_enabled(document.can_redo(), Button::new(t!("Redo"))).clicked() {
            requests.push(Request::Redo);
        }
        if Device::of(ui.ctx()).is_narrow {
            ui.end_row();
        }
        ui.add_space(8.0);
        let play_test = |ui: &mut Ui| {
            if widgets::primary(ui, t!("Play-test")).clicked() {
                requests.push(Request::PlayTest);
            }
        };
        widgets::split(ui, |ui| file_name(ui, document), play_test);
    });
    requests
}

fn file_buttons(ui: &mut Ui) -> Option<Request> {
    let mut pressed = None;
    for (name, request) in [
        (t!("New"), FileRequest::Close(Intent::New)),
        (t!("Open"), FileRequest::ChooseLevel),
        (t!("Save"), FileRequest::Save),
        (t!("Save as"), FileRequest::SaveAs),
    ] {
        if ui.button(name).clicked() {
            pressed = Some(Request::File(request));
        }
    }
    pressed
}

fn file_name(ui: &mut Ui, document: &LevelDocument) {
    let path = document.place().path();
    let name = match path.and_then(|path| path.file_name()) {
        Some(name) => name.to_string_lossy().into_owned(),
        None => t!("New file").to_owned(),
    };
    let label = if document.is_dirty() {
        ui.colored_label(theme::WARN, name + t!(" · unsaved"))
    } else {
        ui.colored_label(theme::DIM, name)
    };
    if let Some(path) = path {
        label.on_hover_text(path.display().to_string());
    }
}
