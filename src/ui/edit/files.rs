//! New, open and save, in such an order that no work is lost unasked.

use std::path::Path;

use super::Editor;
use super::dialogs::Dialog;
use crate::editor::{Document, Outside};
use crate::store::{LevelFile, files};
use crate::ui::file_forms::{OpenForm, SaveForm};
use crate::ui::screen::Go;
use crate::ui::shell::Shell;

/// Something that would put an end to the document.
pub enum Intent {
    Leave,
    Quit,
    New,
    /// Ask which level to open.
    Choose,
    Open(LevelFile),
}

impl Editor {
    /// Does it at once, or first asks about unsaved work.
    pub fn request(&mut self, shell: &mut Shell, intent: Intent) -> Option<Go> {
        if self.is_dirty() && !matches!(intent, Intent::Choose) {
            self.dialog = Some(Dialog::Unsaved(intent));
            return None;
        }
        self.proceed(shell, intent)
    }

    pub(super) fn proceed(&mut self, shell: &mut Shell, intent: Intent) -> Option<Go> {
        let go = match intent {
            Intent::Choose => {
                self.dialog = Some(Dialog::Open(OpenForm::new(&shell.store)));
                return None;
            }
            Intent::Leave => Some(Go::Back),
            Intent::Quit => Some(Go::Quit),
            Intent::New => None,
            Intent::Open(file) => {
                self.replace_document(shell, Document::open(file));
                return None;
            }
        };
        match go {
            Some(_) => self.autosave.discard(),
            None => self.replace_document(shell, Document::blank()),
        }
        go
    }

    fn replace_document(&mut self, shell: &Shell, document: Document) {
        self.autosave.discard();
        let (brush, numbering, clip) = (self.brush, self.numbering, self.clip.take());
        *self = Self { brush, numbering, clip, ..Self::new(shell, document) };
    }

    pub(super) fn follow_file(&mut self, shell: &mut Shell) {
        if self.dialog.is_some() || !std::mem::take(&mut self.may_be_stale) {
            return;
        }
        let Some(path) = self.place().path().map(Path::to_owned) else { return };
        match self.document.follow() {
            Some(Outside::Loaded) => shell.tell(t!("Reloaded %{path}", path = path.display())),
            Some(Outside::Conflict) => self.dialog = Some(Dialog::Conflict(path)),
            Some(Outside::Unreadable(problem)) => {
                shell.complain(t!("The file has changed, and cannot be read. %{problem}", problem));
            }
            None => {}
        }
    }

    pub(super) fn save(&mut self, shell: &mut Shell, then: Option<Intent>) -> Option<Go> {
        match self.place().path().map(Path::to_owned) {
            None => self.save_as(shell, then),
            Some(path) if self.document.has_changed_on_disk() => {
                self.dialog = Some(Dialog::ChangedOnDisk(path, then))
            }
            Some(path) => return self.save_to(shell, &path, then),
        }
        None
    }

    pub(super) fn save_as(&mut self, shell: &Shell, then: Option<Intent>) {
        self.dialog =
            Some(Dialog::SaveAs(SaveForm::new(shell, self.file_stem(), self.place().folder()), then));
    }

    pub(super) fn file_stem(&self) -> String {
        self.place().path().map_or_else(|| files::slug(self.document.level().name()), files::stem)
    }

    /// If it fails, the work stays open and whatever was to follow does not happen.
    pub(super) fn save_to(&mut self, shell: &mut Shell, path: &Path, then: Option<Intent>) -> Option<Go> {
        shell.report(self.document.save_to(path))?;
        shell.tell(t!("Saved %{path}", path = path.display()));
        self.proceed(shell, then?)
    }
}
