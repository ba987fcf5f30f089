//! The pack screen's dialogs.

use egui::{ScrollArea, TextEdit, Ui};

use super::export::Export;
use super::generate::GenerateDialog;
use super::request::Exit;
use crate::editor::pack::PackDocument;
use crate::formats::array::Numbering;
use crate::store::{LevelFile, ModCatalog};
use crate::text::words::clip;
use crate::ui::shell::Shell;
use crate::ui::widgets::file_forms::{OpenForm, buttons, dialog, first_field};
use crate::ui::{theme, widgets};

/// A dialog over the pack screen.
pub enum Dialog {
    /// The pack is installed, so only a copy of it can be edited.
    Installed,
    /// The user wants to leave, and the pack's texts could not be saved.
    Unsaved(Exit),
    /// `is_new` holds until the field has taken the keyboard.
    Rename {
        title: String,
        is_new: bool,
    },
    Remove {
        name: String,
    },
    CopyLevel(OpenForm),
    Generate(GenerateDialog),
    ShareLinks(String),
    Export(Export),
}

/// What a [`Dialog`] wants done.
pub enum Answer {
    Close,
    EditOwnCopy,
    /// Give up the texts that are not saved, and close the screen.
    DiscardAndExit(Exit),
    /// Give the selected level this title.
    Rename(String),
    /// Remove the selected level.
    Remove,
    AddCopy(LevelFile),
    AddGenerated {
        files: Vec<LevelFile>,
        is_closed: bool,
    },
    AddShareLinks(String),
}

impl Dialog {
    /// Whether it would be about another level if the selected one were gone.
    pub fn is_about_selected_level(&self) -> bool {
        matches!(self, Self::Rename { .. } | Self::Remove { .. })
    }

    /// Returns `None` until there is something to do.
    pub fn show(
        &mut self,
        ui: &Ui,
        shell: &mut Shell,
        document: &mut PackDocument,
        catalog: &ModCatalog,
    ) -> Option<Answer> {
        let answer = match self {
            Self::Installed => {
                let text =
                    t!("Its next update would delete any change. You can edit a copy among your own levels.");
                let answer = widgets::ask(
                    ui,
                    t!("This pack is installed"),
                    text,
                    [(t!("Edit a copy"), Answer::EditOwnCopy)],
                )?;
                answer.or(Some(Answer::DiscardAndExit(Exit::Back)))
            }
            Self::Unsaved(exit) => {
                let text =
                    t!("“%{name}” has changes that are not saved.", name = clip(&document.pack.title(), 60));
                let answers = [
                    (t!("Keep editing"), Answer::Close),
                    (t!("Discard changes"), Answer::DiscardAndExit(*exit)),
                ];
                widgets::ask(ui, t!("The pack's texts could not be saved"), &text, answers)?
            }
            Self::Rename { title, is_new } => dialog(ui, t!("Rename the level"), |ui| {
                first_field(ui, t!("New title"), title, is_new);
                buttons(ui, |ui| {
                    widgets::default_button(ui, t!("Rename it")).then(|| Answer::Rename(title.clone()))
                })
            })?,
            Self::Remove { name } => {
                let name = clip(name, 60);
                let text =
                    t!("“%{name}” leaves the pack. Its file is kept in the folder `.removed` there.", name);
                widgets::ask(ui, t!("Remove this level?"), &text, [(t!("Remove it"), Answer::Remove)])?
            }
            Self::CopyLevel(form) => {
                form.show(ui, t!("Copy of a level"), Numbering::default())?.map(Answer::AddCopy)
            }
            Self::Generate(generate) => return generate.show(ui, catalog),
            Self::ShareLinks(text) => dialog(ui, t!("List of links"), |ui| {
                share_links_field(ui, text);
                buttons(ui, |ui| {
                    widgets::primary(ui, t!("Add them"))
                        .clicked()
                        .then(|| Answer::AddShareLinks(text.clone()))
                })
            })?,
            Self::Export(export) => return export.show(ui, shell, document).then_some(Answer::Close),
        };
        Some(answer.unwrap_or(Answer::Close))
    }
}

fn share_links_field(ui: &mut Ui, text: &mut String) {
    let label = widgets::note(ui, t!("One link to a line. Each becomes a level."), theme::DIM);
    ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
        let field = ui.add(TextEdit::multiline(text).desired_rows(8).desired_width(f32::INFINITY));
        if text.is_empty() && !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        field.labelled_by(label.id);
    });
}
