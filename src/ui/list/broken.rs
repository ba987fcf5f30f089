//! The part of the level list that shows which levels cannot be played, and why.

use egui::{ScrollArea, Ui};

use super::List;
use crate::editor::LevelDocument;
use crate::store::Listed;
use crate::text::words::counted;
use crate::ui::screen::Navigation;
use crate::ui::shell::{Shell, open_label};
use crate::ui::{theme, widgets};

/// The most broken levels that are listed.
const MAX_SHOWN: usize = 100;

impl List {
    pub(super) fn show_broken_levels(&self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        if self.campaign.broken.is_empty() {
            return None;
        }
        let mut go = None;
        widgets::error_card(ui, |ui| {
            let count = counted(self.campaign.broken.len(), "level");
            widgets::bold(ui, &t!("%{count} cannot be played", count), 15.0, theme::BAD);
            // However many there are, the other levels stay in sight.
            ScrollArea::vertical().id_salt("broken").max_height(130.0).show(ui, |ui| {
                for listed in self.campaign.broken.iter().take(MAX_SHOWN) {
                    go = show_broken_level(ui, shell, listed).or(go.take());
                }
            });
        });
        go
    }
}

fn show_broken_level(ui: &mut Ui, shell: &mut Shell, listed: &Listed) -> Option<Navigation> {
    let mut go = None;
    ui.horizontal_top(|ui| {
        if let Some(path) = listed.place.path()
            && ui.button(open_label(t!("Open as text"))).clicked()
        {
            shell.open(path);
        }
        if let Some(file) = &listed.file
            && ui.button(t!("Edit")).clicked()
        {
            go = Some(Navigation::edit(LevelDocument::open(file.clone())));
        }
        if let Some(problem) = &listed.problem {
            ui.add(egui::Label::new(problem.to_string()).wrap().selectable(true));
        }
    });
    go
}
