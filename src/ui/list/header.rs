//! The top of the level list: its sections, and the ways on that are not a level's card.

use egui::{Button, Ui};

use super::List;
use crate::store::Section;
use crate::ui::home::Shortcut;
use crate::ui::screen::Go;
use crate::ui::shell::Shell;
use crate::ui::{keys, mods, widgets};

/// In the order of the digits that choose them.
fn sections() -> [(Section, &'static str); 7] {
    [
        (Section::Learn, t!("Learn")),
        (Section::Puzzles, t!("Puzzles")),
        (Section::Mods, t!("Modded")),
        (Section::Practice, t!("Practice")),
        (Section::Solo, t!("Solo")),
        (Section::Versus, t!("Versus")),
        (Section::Own, t!("Create")),
    ]
}

impl List {
    pub(super) fn header(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let digit = keys::presses(ui.ctx())
            .filter(|stroke| shell.has_keys && !stroke.modifiers.command)
            .find_map(|stroke| stroke.key.name().parse::<usize>().ok()?.checked_sub(1));
        let mut section =
            digit.and_then(|index| sections().get(index).copied()).map_or(self.section, |it| it.0);
        let (mut shortcut, mut is_leaving) = (Shortcut::pressed(ui.ctx(), shell), false);
        widgets::top_bar(ui, |ui| {
            is_leaving = widgets::back_button(ui, shell.has_keys);
            ui.add_space(6.0);
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 8.0;
            for (offered, name) in sections() {
                if ui.add(Button::selectable(offered == self.section, name)).clicked() {
                    section = offered;
                }
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                shell.shows_mods ^= mods::toggle(ui, shell.shows_mods, shell.picks.mods.len());
                shortcut = ui.button(t!("New level")).clicked().then_some(Shortcut::NewLevel).or(shortcut);
            });
        });
        if section != self.section {
            self.turn_to(shell, section);
        }
        is_leaving.then_some(Go::Back).or_else(|| shortcut?.go(shell))
    }
}
