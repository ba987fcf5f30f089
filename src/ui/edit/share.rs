//! The Share menu: share links, arrays for source code, pictures, pages and exports.

use std::ops::Range;

use egui::{Button, Ui, ViewportCommand};

use super::clipboard::Clipboard;
use super::files::FileRequest;
use super::request::Request;
use crate::editor::LevelDocument;
use crate::formats::array::{Language, Numbering};
use crate::formats::share_link::{self, Site, Written};
use crate::host::IS_BROWSER;
use crate::rules::Overrides;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

const LANGUAGES: [(Language, &str); 4] = [
    (Language::CSharp, "C#"),
    (Language::JavaScript, "JavaScript"),
    (Language::C, "C"),
    (Language::Python, "Python"),
];

/// Shows the contents of the menu. It copies to the clipboard by itself, and asks for anything else.
pub fn menu(
    ui: &mut Ui,
    shell: &mut Shell,
    document: &LevelDocument,
    board: usize,
    clipboard: &mut Clipboard,
) -> Option<Request> {
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| share_link_buttons(ui, shell, document, board));
        ui.add_space(10.0);
        ui.vertical(|ui| {
            if let Some((boards, language)) = array_buttons(ui, board, document.level().boards.len()) {
                clipboard.copy_boards(ui.ctx(), shell, document, boards, language);
            }
            numbering_checkbox(ui, &mut clipboard.numbering);
        });
    });
    ui.separator();
    let mut request = None;
    let publish = ui.button(t!("Publish as a web page"));
    if publish.on_hover_text(t!("One file with the level, its mods and the game")).clicked() {
        request = Some(Request::File(FileRequest::Publish));
    }
    if ui.button(t!("Picture or GIF")).clicked() {
        request = Some(Request::SharePicture);
    }
    // In a browser, this is also how a level with no mods becomes a file.
    let label = if IS_BROWSER { t!("Download") } else { t!("Export with mods") };
    let export = ui.add_enabled(IS_BROWSER || !document.level().mods.is_empty(), Button::new(label));
    if export.on_hover_text(t!("One file that carries the level and its scripts")).clicked() {
        request = Some(Request::File(FileRequest::ExportWithMods));
    }
    if ui.button(t!("Paste a link or an array")).clicked() {
        ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
    }
    close_if_pressed_by_key(ui);
    request
}

/// egui closes a menu only when the pointer clicks one of its buttons.
fn close_if_pressed_by_key(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    if focused.is_some_and(|button| button.layer_id == ui.layer_id() && button.clicked()) {
        ui.close();
    }
}

fn share_link_buttons(ui: &mut Ui, shell: &mut Shell, document: &LevelDocument, board: usize) {
    let level = document.level();
    let rules = level.rules_of(board);
    widgets::note(ui, t!("Copy link"), theme::DIM);
    if ui.button("Ochimono").on_hover_text(t!("A link that holds the level and its mods")).clicked() {
        let address = shell.preferences.link_address();
        let written = address.and_then(|address| shell.store.level_link(&address, level, document.place()));
        shell.copy_link(ui.ctx(), written);
    }
    for site in Site::all_for(rules) {
        let written = share_link::write_any([site].into_iter(), level, board, &document.mod_settings);
        share_link_button(ui, shell, site.title(), written);
    }
    widgets::note(ui, t!("Copy link to the cells alone"), theme::DIM);
    let cells_only = level.cells_only(board, &document.mod_settings);
    for site in Site::all_for(rules) {
        let written = share_link::write(site, &cells_only, 0, &Overrides::new());
        share_link_button(ui, shell, &t!("%{title} board", title = site.title()), written);
    }
}

/// A button that copies a share link. If there can be none, it is disabled and its tooltip says why.
fn share_link_button(ui: &mut Ui, shell: &mut Shell, name: &str, written: Result<Written, String>) {
    if let Err(cause) = &written {
        ui.add_enabled(false, Button::new(name)).on_disabled_hover_text(cause);
    } else if ui.button(name).clicked() {
        shell.copy_link(ui.ctx(), written);
    }
}

/// Returns the boards to copy and their language, if a button was pressed.
fn array_buttons(ui: &mut Ui, board: usize, board_count: usize) -> Option<(Range<usize>, Language)> {
    let mut groups = vec![(t!("Copy this board as"), board..board + 1)];
    if board_count > 1 {
        groups.push((t!("Copy every board as"), 0..board_count));
    }
    let mut pressed = None;
    for (heading, boards) in groups {
        widgets::note(ui, heading, theme::DIM);
        for (language, name) in LANGUAGES {
            if ui.button(name).clicked() {
                pressed = Some((boards.clone(), language));
            }
        }
    }
    pressed
}

fn numbering_checkbox(ui: &mut Ui, numbering: &mut Numbering) {
    let mut is_guidebook = *numbering == Numbering::Guidebook;
    ui.checkbox(&mut is_guidebook, t!("Guidebook numbering"))
        .on_hover_text(t!("1 green, 2 red, 3 yellow, 4 blue, 5 purple"));
    *numbering = if is_guidebook { Numbering::Guidebook } else { Numbering::Standard };
}
