//! Saving, opening and closing levels, in such an order that no work is lost without a question.

use std::path::Path;
use std::sync::Arc;

use egui::{Context, Ui};

use super::file_dialogs::{Answer, FileDialog};
use crate::editor::{LevelDocument, OutsideChange};
use crate::formats::array::Numbering;
use crate::rules::level::Level;
use crate::store::{DraftSlot, GamePage, LevelDraft, LevelFile, files};
use crate::ui::autosave::Autosave;
use crate::ui::shell::Shell;
use crate::ui::widgets::file_forms::{OpenForm, SaveForm};

/// Something that ends the work on the open level.
pub enum Intent {
    Leave,
    Quit,
    New,
    Open(LevelFile),
}

/// What can be asked of [`Files`].
pub enum FileRequest {
    Save,
    SaveAs,
    ExportWithMods,
    Publish,
    /// Ask which level to open.
    ChooseLevel,
    /// Carry out the intent, once the work has been saved or given up.
    Close(Intent),
}

/// The part of the editor that deals with the level's file and its draft.
///
/// A method that returns an [`Intent`] says that the work is safe, and that the intent is to be carried out now.
pub struct Files {
    dialog: Option<FileDialog>,
    /// What is to happen once the dialog has led to a save, or the work has been given up.
    waiting: Option<Intent>,
    autosave: Autosave<LevelDraft, Arc<Level>>,
    /// Whether another program may have changed the level's file.
    may_have_changed: bool,
}

impl Files {
    /// `slot` holds the draft that the level was restored from, if there is one.
    pub fn new(slot: Option<DraftSlot<LevelDraft>>) -> Self {
        Self { dialog: None, waiting: None, autosave: Autosave::new(slot), may_have_changed: true }
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn handle_request(
        &mut self,
        request: FileRequest,
        shell: &mut Shell,
        document: &mut LevelDocument,
    ) -> Option<Intent> {
        self.waiting = None;
        match request {
            FileRequest::Save => return self.save(shell, document),
            FileRequest::SaveAs => self.ask_where_to_save(shell, document),
            FileRequest::ExportWithMods => {
                let suffix = if document.level().mods.is_empty() { "" } else { "-with-mods" };
                let form = SaveForm::for_export(shell, file_stem(document) + suffix, "toml");
                self.dialog = Some(FileDialog::Export(form));
            }
            FileRequest::Publish => {
                let page = shell.report(GamePage::own())?;
                let form = SaveForm::for_export(shell, file_stem(document), "html");
                self.dialog = Some(FileDialog::Publish(form, page));
            }
            FileRequest::ChooseLevel => self.dialog = Some(FileDialog::Open(OpenForm::new(&shell.store))),
            FileRequest::Close(intent) if document.is_dirty() => {
                self.dialog = Some(FileDialog::Unsaved);
                self.waiting = Some(intent);
            }
            FileRequest::Close(intent) => return Some(intent),
        }
        None
    }

    /// Shows the dialog that is open, and acts on its answer. `numbering` is for a file of arrays.
    pub fn show_dialog(
        &mut self,
        ui: &Ui,
        shell: &mut Shell,
        document: &mut LevelDocument,
        numbering: Numbering,
    ) -> Option<Intent> {
        let answer = self.dialog.as_mut()?.show(ui, shell, document, numbering)?;
        self.dialog = None;
        ui.ctx().request_repaint();
        match answer {
            Answer::Save => return self.save(shell, document),
            Answer::SaveAs => self.ask_where_to_save(shell, document),
            Answer::SaveTo(path) => return self.save_to(shell, document, &path),
            Answer::Discard => return self.waiting.take(),
            Answer::Load => {
                shell.report(document.load());
            }
            Answer::ExportTo(path) => match document.export_to(&shell.store, &path) {
                Ok(()) => shell.show_saved(&path),
                Err(problem) => shell.show_error(problem),
            },
            Answer::PublishTo(path, page) => {
                let published = shell.store.publish_level(&page, document.level(), document.place());
                shell.report(published.and_then(|bytes| files::write_any_size(&path, &bytes)))?;
                shell.show_saved(&path);
            }
            Answer::Open(file) => {
                return self.handle_request(FileRequest::Close(Intent::Open(file)), shell, document);
            }
            Answer::Cancel => self.waiting = None,
        }
        None
    }

    fn save(&mut self, shell: &mut Shell, document: &mut LevelDocument) -> Option<Intent> {
        match document.place().path().map(Path::to_owned) {
            None => self.ask_where_to_save(shell, document),
            Some(path) if document.has_changed_on_disk() => {
                self.dialog = Some(FileDialog::ChangedOnDisk(path))
            }
            Some(path) => return self.save_to(shell, document, &path),
        }
        None
    }

    fn ask_where_to_save(&mut self, shell: &Shell, document: &LevelDocument) {
        let form = SaveForm::new(shell, file_stem(document), document.place().folder());
        self.dialog = Some(FileDialog::SaveAs(form));
    }

    /// If the save fails, the level stays open and the waiting intent is dropped.
    fn save_to(&mut self, shell: &mut Shell, document: &mut LevelDocument, path: &Path) -> Option<Intent> {
        let waiting = self.waiting.take();
        shell.report(document.save_to(&shell.store, path))?;
        shell.show_saved(path);
        waiting
    }

    /// Makes the next [`Self::follow_file`] look at the level's file.
    pub fn note_that_files_changed(&mut self) {
        self.may_have_changed = true;
    }

    /// Loads what another program has written to the level's file, or asks if that would lose edits.
    pub fn follow_file(&mut self, shell: &mut Shell, document: &mut LevelDocument) {
        if !std::mem::take(&mut self.may_have_changed) {
            return;
        }
        let Some(path) = document.place().path().map(Path::to_owned) else { return };
        match document.follow_file() {
            Some(OutsideChange::Loaded) => shell.show_notice(t!("Reloaded %{path}", path = path.display())),
            Some(OutsideChange::Conflict) => self.dialog = Some(FileDialog::Conflict(path)),
            Some(OutsideChange::Unreadable(problem)) => {
                shell.show_error(t!("The file has changed, and cannot be read. %{problem}", problem));
            }
            None => {}
        }
    }

    /// Writes a draft of the unsaved edits once that is due. Call it in every frame.
    pub fn autosave(&mut self, ctx: &Context, shell: &mut Shell, document: &LevelDocument) {
        self.autosave.update(ctx, shell, document.unsaved(), || document.to_draft());
    }

    /// Writes a draft of the unsaved edits at once, because the process is about to end.
    pub fn keep_draft(&mut self, shell: &mut Shell, document: &LevelDocument) {
        self.autosave.write_now(shell, document.unsaved(), || document.to_draft());
    }

    /// Deletes the draft, because its work has been saved or given up.
    pub fn discard_draft(&mut self) {
        self.autosave.discard();
    }
}

/// The name to offer for the level's file, with no extension.
fn file_stem(document: &LevelDocument) -> String {
    match document.place().path() {
        Some(path) => files::stem(path),
        None => files::slug(document.level().name()),
    }
}
