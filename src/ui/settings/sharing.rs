//! The settings' tab for the address that links lead to, and for moving the player's data.

use egui::{RichText, TextEdit, Ui};

use crate::formats::share_link::page_link::parse_address;
use crate::host::system;
use crate::ui::app::Transfer;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

/// Shows the tab. Returns the export or the import that the player has asked for.
pub fn show(ui: &mut Ui, shell: &mut Shell) -> Option<Transfer> {
    let address = &mut shell.preferences.page_address;
    let label = ui.weak(t!("Address of the game's page"));
    let example = system::page_address().unwrap_or_else(|| "https://example.org/ochimono.html".into());
    let field = TextEdit::singleline(address)
        .hint_text(RichText::new(example).italics())
        .desired_width(f32::INFINITY);
    ui.add(field.margin(egui::vec2(6.0, 4.0))).labelled_by(label.id);
    match parse_address(address) {
        Err(cause) if !address.trim().is_empty() => widgets::note(ui, cause, theme::WARN),
        _ => widgets::note(ui, t!("The links that you copy open your puzzles on this page."), theme::DIM),
    };
    ui.add_space(8.0);
    ui.weak(t!("Your data"));
    let mut transfer = None;
    ui.horizontal_wrapped(|ui| {
        if ui.button(t!("Export my data")).clicked() {
            transfer = Some(Transfer::export(shell));
        }
        if ui.button(t!("Import data")).clicked() {
            transfer = Some(Transfer::import());
        }
    });
    let advice =
        t!("One file moves your progress, levels, mods, packs and replays to another computer or browser.");
    widgets::note(ui, advice, theme::DIM);
    transfer
}
