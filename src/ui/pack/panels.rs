//! The buttons of the pack screen that are about the whole pack.

use egui::{Button, Ui};

use super::request::{Exit, Request};
use crate::editor::pack::PackDocument;
use crate::ui::shell::open_label;
use crate::ui::widgets;

/// Shows the pack's title, and the buttons that play it or give it away.
pub fn top_bar(ui: &mut Ui, document: &PackDocument, has_keys: bool) -> Option<Request> {
    let mut request = None;
    let is_leaving = widgets::title_bar(ui, has_keys, &document.pack.title(), |ui| {
        ui.add_enabled_ui(!document.entries.is_empty(), |ui| {
            if widgets::primary(ui, t!("Export")).clicked() {
                request = Some(Request::Export);
            }
            let others = [
                (t!("Publish"), Request::Publish),
                (t!("Sheet to print"), Request::Sheet),
                (t!("Play through"), Request::PlayThrough),
            ];
            request = buttons(ui, &others).or(request);
        });
    });
    request.or(is_leaving.then_some(Request::Exit(Exit::Back)))
}

/// Shows the ways to add levels, and the buttons under them.
pub fn tools(ui: &mut Ui, document: &PackDocument) -> Option<Request> {
    let ways_to_add = [
        (t!("New level"), Request::NewLevel),
        (t!("Copy of a level"), Request::CopyLevel),
        (t!("Generated puzzles"), Request::Generate),
        (t!("List of links"), Request::AddShareLinks),
    ];
    let mut request = None;
    widgets::card(ui, t!("Add"), |ui| {
        ui.vertical_centered_justified(|ui| request = buttons(ui, &ways_to_add));
    });
    ui.vertical_centered_justified(|ui| {
        let can_sort = document.entries.len() > 1 && !document.is_busy();
        if ui.add_enabled(can_sort, Button::new(t!("Sort by difficulty"))).clicked() {
            request = Some(Request::Sort);
        }
        if ui.button(open_label(t!("Open its folder"))).clicked() {
            request = Some(Request::OpenFolder);
        }
    });
    request
}

/// Shows a button for each request, and returns the one that was pressed.
fn buttons(ui: &mut Ui, requests: &[(&str, Request)]) -> Option<Request> {
    let mut pressed = None;
    for &(name, request) in requests {
        if ui.button(name).clicked() {
            pressed = Some(request);
        }
    }
    pressed
}
