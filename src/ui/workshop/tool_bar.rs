//! The row of menus above the code.

use egui::Ui;

use super::code::Command;
use super::manage::Chore;
use crate::editor::ScriptDocument;
use crate::store::Starter;
use crate::ui::mods::starter_menu;

/// Something that the panel of the code asks of the workshop.
pub enum Tool {
    NewMod(Starter),
    Chore(Chore),
    Edit(Command),
    Compare,
    /// Open the mod's file with this path.
    OpenFile(String),
}

/// Shows the row. The mod `has_more_files` if it has any beside its main one.
pub fn show(ui: &mut Ui, document: &ScriptDocument, has_more_files: bool) -> Option<Tool> {
    let is_saved = document.saved_file().is_some() && !document.is_dirty();
    let row = ui.horizontal_wrapped(|ui| {
        let starter = starter_menu(ui, t!("New mod"));
        let chore =
            ui.menu_button(t!("File"), |ui| Chore::menu(ui, is_saved, has_more_files)).inner.flatten();
        let command = ui.menu_button(t!("Text"), Command::menu).inner.flatten();
        let advice = t!("Saves the mod, and lets the CPU play the same games with it and without it");
        let compares = ui.button(t!("What does my mod do?")).on_hover_text(advice).clicked();
        let chosen = starter.map(Tool::NewMod).or(chore.map(Tool::Chore)).or(command.map(Tool::Edit));
        chosen.or(compares.then_some(Tool::Compare))
    });
    row.inner
}
