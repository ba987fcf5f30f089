//! The top bar of the level list, with a tab for each section.

use egui::{Button, Ui};

use super::List;
use crate::store::Section;
use crate::ui::device::Device;
use crate::ui::home::Shortcut;
use crate::ui::input::keys;
use crate::ui::screen::Navigation;
use crate::ui::shell::Shell;
use crate::ui::{mods, widgets};

/// The sections and their names, in the order of the digits that choose them.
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

/// The section whose digit has been pressed in this frame.
fn section_by_key(ui: &Ui, shell: &Shell) -> Option<Section> {
    let mut strokes = keys::presses(ui.ctx()).filter(|stroke| shell.has_keys && !stroke.modifiers.command);
    let digit: usize = strokes.find_map(|stroke| stroke.key.name().parse().ok())?;
    let (section, _) = *sections().get(digit.checked_sub(1)?)?;
    Some(section)
}

fn new_level_button(ui: &mut Ui) -> Option<Shortcut> {
    ui.button(t!("New level")).clicked().then_some(Shortcut::NewLevel)
}

impl List {
    pub(super) fn show_header(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let mut section = section_by_key(ui, shell).unwrap_or(self.section);
        let mut shortcut = Shortcut::pressed(ui.ctx(), shell);
        let mut is_leaving = false;
        widgets::top_bar(ui, |ui| {
            is_leaving = widgets::back_button(ui, shell.has_keys);
            if Device::of(ui.ctx()).is_narrow {
                let picker = |ui: &mut Ui| drop(widgets::choice(ui, t!("Section"), &mut section, sections()));
                return widgets::split(ui, picker, |ui| shortcut = new_level_button(ui).or(shortcut));
            }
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
                shortcut = new_level_button(ui).or(shortcut);
            });
        });
        if section != self.section {
            self.turn_to(shell, section);
        }
        if is_leaving { Some(Navigation::Back) } else { shortcut?.go(shell) }
    }
}
