//! The editor's questions about files.

use std::path::PathBuf;

use egui::Ui;

use crate::editor::LevelDocument;
use crate::formats::array::Numbering;
use crate::store::{GamePage, LevelFile};
use crate::text::words::clip;
use crate::ui::shell::Shell;
use crate::ui::widgets;
use crate::ui::widgets::file_forms::{OpenForm, SaveForm};

/// A question about the level's file.
pub enum FileDialog {
    /// The level is about to be closed, and has unsaved edits.
    Unsaved,
    /// A save would replace what another program has written to this file.
    ChangedOnDisk(PathBuf),
    /// Another program has just changed this file, and there are unsaved edits here too.
    Conflict(PathBuf),
    SaveAs(SaveForm),
    Export(SaveForm),
    Publish(SaveForm, GamePage),
    Open(OpenForm),
}

/// What the user has chosen in a [`FileDialog`].
pub enum Answer {
    Save,
    SaveAs,
    /// Save to this file, whatever it holds.
    SaveTo(PathBuf),
    /// Give up the unsaved edits.
    Discard,
    /// Replace the level with what its file holds now.
    Load,
    ExportTo(PathBuf),
    PublishTo(PathBuf, GamePage),
    Open(LevelFile),
    Cancel,
}

impl FileDialog {
    /// Returns `None` until the dialog is answered. `numbering` is for a file of arrays.
    pub fn show(
        &mut self,
        ui: &Ui,
        shell: &mut Shell,
        document: &LevelDocument,
        numbering: Numbering,
    ) -> Option<Answer> {
        let answer = match self {
            Self::Unsaved => {
                let name = clip(document.level().name(), 60);
                let text = t!("“%{name}” has changes that are not saved.", name);
                let answers = [(t!("Save changes"), Answer::Save), (t!("Discard changes"), Answer::Discard)];
                widgets::ask(ui, t!("Save your changes?"), &text, answers)?
            }
            Self::ChangedOnDisk(path) => {
                let text =
                    t!("Something else has changed %{path} since you opened it.", path = path.display());
                let answers = [
                    (t!("Save as another file"), Answer::SaveAs),
                    (t!("Overwrite it"), Answer::SaveTo(path.clone())),
                ];
                widgets::ask(ui, t!("The file has changed"), &text, answers)?
            }
            Self::Conflict(path) => {
                let text = t!(
                    "Something else has changed %{path}, and you have edits that are not saved. Loading it can be undone.",
                    path = path.display()
                );
                let answers = [(t!("Keep editing"), Answer::Cancel), (t!("Load it"), Answer::Load)];
                widgets::ask(ui, t!("The file has changed"), &text, answers)?
            }
            Self::SaveAs(form) => {
                let is_confirmed = form.show(ui, t!("Save level"))?;
                is_confirmed.then(|| Answer::SaveTo(form.confirm(shell)))
            }
            Self::Export(form) => {
                let is_confirmed = form.show(ui, t!("Export with mods"))?;
                is_confirmed.then(|| Answer::ExportTo(form.confirm(shell)))
            }
            Self::Publish(form, page) => {
                let is_confirmed = form.show(ui, t!("Publish as a web page"))?;
                is_confirmed.then(|| Answer::PublishTo(form.confirm(shell), page.clone()))
            }
            Self::Open(form) => form.show(ui, t!("Open level"), numbering)?.map(Answer::Open),
        };
        Some(answer.unwrap_or(Answer::Cancel))
    }
}
