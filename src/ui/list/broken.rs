//! The levels that cannot be played, each with what is wrong.

use egui::{ScrollArea, Ui};

use super::List;
use crate::editor::Document;
use crate::store::Listed;
use crate::ui::screen::Go;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

impl List {
    pub(super) fn broken_levels(&self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        if self.campaign.broken.is_empty() {
            return None;
        }
        let mut go = None;
        widgets::alarm(ui, |ui| {
            let count = crate::text::words::counted(self.campaign.broken.len(), "level");
            widgets::bold(ui, &t!("%{count} cannot be played", count), 15.0, theme::BAD);
            // However many there are, the other levels stay in sight.
            ScrollArea::vertical().id_salt("broken").max_height(130.0).show(ui, |ui| {
                for listed in self.campaign.broken.iter().take(MOST_SHOWN) {
                    go = broken_level(ui, shell, listed).or(go.take());
                }
            });
        });
        go
    }
}

const MOST_SHOWN: usize = 100;

fn broken_level(ui: &mut Ui, shell: &mut Shell, listed: &Listed) -> Option<Go> {
    let row = ui.horizontal_top(|ui| {
        if let Some(path) = listed.place.path().filter(|_| ui.button(t!("Open as text")).clicked()) {
            shell.open(path);
        }
        let edit = listed.file.as_ref().filter(|_| ui.button(t!("Edit")).clicked());
        ui.add(egui::Label::new(listed.problem.as_ref()?.to_string()).wrap().selectable(true));
        Some(Go::edit(Document::open(edit?.clone())))
    });
    row.inner
}
