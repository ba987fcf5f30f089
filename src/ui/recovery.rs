//! Offers back the work of an editor that never closed.

use egui::Ui;

use super::shell::Shell;
use super::widgets;
use crate::editor::Document;
use crate::store::DraftSlot;
use crate::words::clip;

pub struct Recovery(Vec<(Document, DraftSlot)>);

impl Recovery {
    /// A draft that cannot be read is reported, and never deleted.
    pub fn new(shell: &mut Shell) -> Self {
        let mut found = Vec::new();
        for slot in shell.store.orphaned_drafts() {
            match shell.report(slot.read().and_then(|draft| Document::restore(&draft))) {
                Some(document) if document.is_dirty() => found.push((document, slot)),
                Some(_) => slot.discard(),
                None => {}
            }
        }
        Self(found)
    }

    /// Returns the work that the user wants back.
    pub fn show(&mut self, ui: &Ui) -> Option<(Document, DraftSlot)> {
        let name = clip(self.0.last()?.0.level().name(), 60);
        let (mut restore, mut discard, mut later) = (false, false, false);
        let dismissed = widgets::dialog(ui, t!("Unsaved work found"), |ui| {
            ui.label(t!("Ochimono closed while “%{name}” had changes that were not saved.", name));
            ui.horizontal(|ui| {
                restore = widgets::default_button(ui, t!("Restore"));
                discard = ui.button(t!("Discard")).clicked();
                later = ui.button(t!("Ask me next time")).clicked();
            });
        });
        let (document, slot) = self.0.pop_if(|_| restore || discard || later || dismissed)?;
        ui.ctx().request_repaint();
        if discard {
            slot.discard();
            return None;
        }
        restore.then_some((document, slot))
    }
}
