//! Offers back the work of an editor or a workshop that never closed.

use egui::Ui;

use super::shell::Shell;
use super::widgets;
use crate::editor::{Document, ScriptDraft};
use crate::store::{Draft, DraftSlot, LevelDraft, ModDraft, ScriptFile};
use crate::text::Problem;
use crate::text::words::clip;

/// A mod's text that was never saved.
pub struct UnsavedScript {
    pub name: String,
    pub draft: ScriptDraft,
}

impl UnsavedScript {
    /// The mod to open the workshop on.
    pub fn file(&self, shell: &Shell) -> ScriptFile {
        let by_name = || shell.store.find_script(&self.name, &crate::store::Place::Nowhere).ok();
        self.draft.file().or_else(by_name).unwrap_or_else(|| ScriptFile::at(self.draft.path()))
    }
}

pub struct Recovery {
    levels: Vec<(Document, DraftSlot<LevelDraft>)>,
    scripts: Vec<(UnsavedScript, DraftSlot<ModDraft>)>,
}

impl Recovery {
    pub fn new(shell: &mut Shell) -> Self {
        let store = shell.store.clone();
        store.tidy();
        let level = |draft: LevelDraft| Ok(Some(Document::restore(&draft)?).filter(Document::is_dirty));
        let script = |unsaved: ModDraft| {
            let draft = ScriptDraft::restore(&store, &unsaved);
            Ok(draft.is_dirty().then_some(UnsavedScript { name: unsaved.name, draft }))
        };
        Self { levels: find(shell, level), scripts: find(shell, script) }
    }

    /// Returns the level that the user wants back.
    pub fn show(&mut self, ui: &Ui) -> Option<(Document, DraftSlot<LevelDraft>)> {
        offer(ui, &mut self.levels, |document| clip(document.level().name(), 60))
    }

    /// Returns the mod that the user wants back. They are offered after the levels.
    pub fn show_scripts(&mut self, ui: &Ui) -> Option<(UnsavedScript, DraftSlot<ModDraft>)> {
        let name = |script: &UnsavedScript| format!("{}.lua", clip(&script.name, 60));
        self.levels.is_empty().then(|| offer(ui, &mut self.scripts, name))?
    }
}

/// The work of each draft that has some. A draft that cannot be read is reported, and never deleted.
fn find<D: Draft, W>(
    shell: &mut Shell,
    restore: impl Fn(D) -> Result<Option<W>, Problem>,
) -> Vec<(W, DraftSlot<D>)> {
    let mut found = Vec::new();
    for slot in shell.store.orphaned_drafts() {
        match shell.report(slot.read().and_then(&restore)) {
            Some(Some(work)) => found.push((work, slot)),
            Some(None) => slot.discard(),
            None => {}
        }
    }
    found
}

/// Asks about the last of `found`.
fn offer<D: Draft, W>(
    ui: &Ui,
    found: &mut Vec<(W, DraftSlot<D>)>,
    name: impl Fn(&W) -> String,
) -> Option<(W, DraftSlot<D>)> {
    let name = name(&found.last()?.0);
    let (mut restore, mut discard, mut later) = (false, false, false);
    let dismissed = widgets::dialog(ui, t!("Unsaved work found"), |ui| {
        ui.label(t!("Ochimono closed while “%{name}” had changes that were not saved.", name));
        ui.horizontal(|ui| {
            restore = widgets::default_button(ui, t!("Restore"));
            discard = ui.button(t!("Discard")).clicked();
            later = ui.button(t!("Ask me next time")).clicked();
        });
    });
    let (work, slot) = found.pop_if(|_| restore || discard || later || dismissed)?;
    ui.ctx().request_repaint();
    if discard {
        slot.discard();
        return None;
    }
    restore.then_some((work, slot))
}
