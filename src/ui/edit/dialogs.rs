//! The editor's dialogs, and its questions about files.

use std::path::PathBuf;

use egui::Ui;

use super::generate::GenerateForm;
use super::{Editor, Intent};
use crate::store::LevelFile;
use crate::text::words::clip;
use crate::ui::file_forms::{OpenForm, SaveForm};
use crate::ui::picture::ShareDialog;
use crate::ui::screen::Go;
use crate::ui::shell::Shell;
use crate::ui::widgets;

/// Each holds what is to happen once the work is safe.
pub enum Dialog {
    Unsaved(Intent),
    ChangedOnDisk(PathBuf, Option<Intent>),
    /// The file has been changed both here and outside.
    Conflict(PathBuf),
    SaveAs(SaveForm, Option<Intent>),
    Export(SaveForm),
    Open(OpenForm),
    Generate(Box<GenerateForm>),
    Share(Box<ShareDialog>),
}

enum Answer {
    Yes,
    No,
    Cancel,
    Open(LevelFile),
}

impl From<bool> for Answer {
    fn from(is_wanted: bool) -> Self {
        if is_wanted { Self::Yes } else { Self::Cancel }
    }
}

impl Editor {
    pub(super) fn show_dialog(&mut self, ui: &Ui, shell: &mut Shell) -> Option<Go> {
        let answer = match self.dialog.as_mut()? {
            Dialog::Unsaved(_) => {
                let text = t!(
                    "“%{name}” has changes that are not saved.",
                    name = clip(self.document.level().name(), 60)
                );
                ask(ui, t!("Save your changes?"), &text, [t!("Save changes"), t!("Discard changes")])
            }
            Dialog::ChangedOnDisk(path, _) => {
                let text =
                    t!("Something else has changed %{path} since you opened it.", path = path.display());
                ask(ui, t!("The file has changed"), &text, [t!("Save as another file"), t!("Overwrite it")])
            }
            Dialog::Conflict(path) => {
                let text = t!(
                    "Something else has changed %{path}, and you have edits that are not saved. Loading it can be undone.",
                    path = path.display()
                );
                ask(ui, t!("The file has changed"), &text, [t!("Keep editing"), t!("Load it")])
            }
            Dialog::SaveAs(form, _) => form.show(ui, t!("Save level")).map(Answer::from),
            Dialog::Export(form) => form.show(ui, t!("Export with mods")).map(Answer::from),
            Dialog::Open(form) => form
                .show(ui, t!("Open level"), self.numbering)
                .map(|file| file.map_or(Answer::Cancel, Answer::Open)),
            Dialog::Share(dialog) => dialog.show(ui, shell).then_some(Answer::Cancel),
            Dialog::Generate(form) => form.show(ui).map(Answer::from),
        }?;
        ui.ctx().request_repaint();
        match (self.dialog.take()?, answer) {
            (Dialog::Unsaved(then), Answer::Yes) => self.save(shell, Some(then)),
            (Dialog::Unsaved(then), Answer::No) => self.proceed(shell, then),
            (Dialog::ChangedOnDisk(_, then), Answer::Yes) => {
                self.save_as(shell, then);
                None
            }
            (Dialog::ChangedOnDisk(path, then), Answer::No) => self.save_to(shell, &path, then),
            (Dialog::Conflict(_), Answer::No) => shell.report(self.document.load()).and(None),
            (Dialog::SaveAs(form, then), Answer::Yes) => {
                let path = form.confirm(shell);
                self.save_to(shell, &path, then)
            }
            (Dialog::Export(form), Answer::Yes) => {
                let path = form.confirm(shell);
                shell.report(self.document.export_to(&shell.store, &path))?;
                shell.tell(t!("Exported %{path}", path = path.display()));
                None
            }
            (Dialog::Generate(form), Answer::Yes) => {
                self.document.edit(|level| form.apply(level));
                None
            }
            (_, Answer::Open(file)) => self.request(shell, Intent::Open(file)),
            _ => None,
        }
    }
}

fn ask(ui: &Ui, title: &str, text: &str, choices: [&'static str; 2]) -> Option<Answer> {
    widgets::ask(ui, title, text, [(choices[0], Answer::Yes), (choices[1], Answer::No)])
        .map(|answer| answer.unwrap_or(Answer::Cancel))
}
