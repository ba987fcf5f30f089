//! Offers to restore the unsaved work that a crash has left.

use egui::Ui;

use super::shell::Shell;
use super::widgets;
use crate::editor::{LevelDocument, ScriptDocument};
use crate::store::{Draft, DraftSlot, LevelDraft, ModDraft, Place, ScriptFile};
use crate::text::Problem;
use crate::text::words::clip;

/// The longest name that the dialog shows, in characters.
const MAX_NAME_LENGTH: usize = 60;

/// A mod's text that was never saved.
pub struct UnsavedScript {
    /// The name of the mod.
    pub name: String,
    pub document: ScriptDocument,
}

impl UnsavedScript {
    /// The mod to open the workshop on.
    pub fn file(&self, shell: &Shell) -> ScriptFile {
        if let Some(file) = self.document.saved_file() {
            return file;
        }
        let by_name = shell.store.find_script(&self.name, &Place::Nowhere);
        by_name.unwrap_or_else(|_| ScriptFile::at(self.document.path()))
    }
}

/// The unsaved work that the user has not been asked about yet, each with the slot of its draft.
pub struct Recovery {
    levels: Vec<(LevelDocument, DraftSlot<LevelDraft>)>,
    scripts: Vec<(UnsavedScript, DraftSlot<ModDraft>)>,
}

#[derive(Clone, Copy)]
enum Answer {
    Restore,
    Discard,
    AskNextTime,
}

impl Recovery {
    /// Looks for drafts that no running copy of the program holds.
    pub fn new(shell: &mut Shell) -> Self {
        let store = shell.store.clone();
        store.tidy();
        let levels = find_work(shell, |draft: LevelDraft| {
            let document = LevelDocument::restore(&draft)?;
            Ok(Some(document).filter(LevelDocument::is_dirty))
        });
        let scripts = find_work(shell, |saved: ModDraft| {
            let document = ScriptDocument::restore(&store, &saved);
            let script = UnsavedScript { name: saved.name, document };
            Ok(Some(script).filter(|script| script.document.is_dirty()))
        });
        Self { levels, scripts }
    }

    /// Asks about the next level, and returns it if the user wants it back.
    pub fn show(&mut self, ui: &Ui) -> Option<(LevelDocument, DraftSlot<LevelDraft>)> {
        let (document, _) = self.levels.last()?;
        let answer = ask(ui, &clip(document.level().name(), MAX_NAME_LENGTH))?;
        carry_out(answer, self.levels.pop()?)
    }

    /// Asks about the next mod once no level is left, and returns it if the user wants it back.
    pub fn show_scripts(&mut self, ui: &Ui) -> Option<(UnsavedScript, DraftSlot<ModDraft>)> {
        if !self.levels.is_empty() {
            return None;
        }
        let (script, _) = self.scripts.last()?;
        let answer = ask(ui, &format!("{}.lua", clip(&script.name, MAX_NAME_LENGTH)))?;
        carry_out(answer, self.scripts.pop()?)
    }
}

/// Restores each draft of one kind. `restore` returns `None` for a draft that holds nothing new, which is deleted.
/// A draft that cannot be read is reported, and kept.
fn find_work<D: Draft, W>(
    shell: &mut Shell,
    restore: impl Fn(D) -> Result<Option<W>, Problem>,
) -> Vec<(W, DraftSlot<D>)> {
    let mut found = Vec::new();
    for slot in shell.store.orphaned_drafts() {
        match slot.read().and_then(&restore) {
            Ok(Some(work)) => found.push((work, slot)),
            Ok(None) => slot.discard(),
            Err(problem) => shell.show_error(problem),
        }
    }
    found
}

/// Shows the dialog. Returns `None` until it is answered.
fn ask(ui: &Ui, name: &str) -> Option<Answer> {
    let mut answer = None;
    let is_dismissed = widgets::dialog(ui, t!("Unsaved work found"), |ui| {
        ui.label(t!("Ochimono closed while “%{name}” had changes that were not saved.", name));
        ui.horizontal_wrapped(|ui| {
            if widgets::default_button(ui, t!("Restore")) {
                answer = Some(Answer::Restore);
            }
            if ui.button(t!("Discard")).clicked() {
                answer = Some(Answer::Discard);
            }
            if ui.button(t!("Ask me next time")).clicked() {
                answer = Some(Answer::AskNextTime);
            }
        });
    });
    if is_dismissed {
        answer.get_or_insert(Answer::AskNextTime);
    }
    if answer.is_some() {
        ui.ctx().request_repaint();
    }
    answer
}

/// Returns the work if it is to be restored.
fn carry_out<D: Draft, W>(answer: Answer, (work, slot): (W, DraftSlot<D>)) -> Option<(W, DraftSlot<D>)> {
    match answer {
        Answer::Restore => return Some((work, slot)),
        Answer::Discard => slot.discard(),
        Answer::AskNextTime => {}
    }
    None
}
