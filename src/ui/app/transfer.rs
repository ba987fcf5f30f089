//! The dialogs that export all of the player's data as one file, and import such a file.

use std::path::Path;

use egui::{ScrollArea, Ui};

use crate::host::PathKind;
use crate::store::{BACKUP_EXTENSION, Backup, Import, Imported, files};
use crate::text::words::counted;
use crate::ui::shell::Shell;
use crate::ui::widgets::file_forms::{PathField, SaveForm, buttons, dialog};
use crate::ui::widgets::job;
use crate::ui::{theme, widgets};

/// How many items are imported between two frames.
const ITEMS_PER_FRAME: usize = 16;

/// How many of an import's problems are listed. A full disk gives one for each item.
const MAX_PROBLEMS: usize = 5;

/// The step that an export or an import is at.
pub enum Transfer {
    Exporting(SaveForm),
    Choosing(PathField),
    Asking(Backup),
    Importing(Import),
    Reporting(Imported),
}

impl Transfer {
    pub fn export(shell: &Shell) -> Self {
        Self::Exporting(SaveForm::for_export(shell, "ochimono".into(), BACKUP_EXTENSION))
    }

    pub fn import() -> Self {
        Self::Choosing(PathField::default())
    }

    /// Asks whether to import the file at `path`. If it cannot be read, the shell says so.
    pub fn import_of(shell: &mut Shell, path: &Path) -> Option<Self> {
        shell.report(Backup::read(path)).map(Self::Asking)
    }

    /// Shows this step's dialog. Returns the step for the next frame, or `None` at the end.
    pub fn show(mut self, ui: &Ui, shell: &mut Shell) -> Option<Self> {
        let Some(goes_on) = self.show_dialog(ui) else { return Some(self) };
        ui.ctx().request_repaint();
        match self {
            Self::Importing(import) => {
                shell.read_all();
                Some(Self::Reporting(import.imported))
            }
            _ if !goes_on => None,
            Self::Exporting(form) => {
                let path = form.confirm(shell);
                shell.save_what_is_left();
                shell.report(shell.store.backup().and_then(|bytes| files::write_any_size(&path, &bytes)))?;
                shell.show_saved(&path);
                None
            }
            Self::Choosing(field) => Self::import_of(shell, &field.path()).or(Some(Self::Choosing(field))),
            Self::Asking(backup) => Some(Self::Importing(Import::new(&shell.store, backup))),
            Self::Reporting(_) => None,
        }
    }

    /// Returns `None` while the dialog is open, and then whether to go on.
    fn show_dialog(&mut self, ui: &Ui) -> Option<bool> {
        let answer = match self {
            Self::Exporting(form) => return form.show(ui, t!("Export my data")),
            Self::Choosing(field) => dialog(ui, t!("Import data"), |ui| choose_file(ui, field)),
            Self::Asking(backup) => {
                let text = t!(
                    "It holds %{inventory}, with progress and settings. They are added to yours. Where a file differs from yours, both are kept.",
                    inventory = backup.inventory()
                );
                widgets::ask(ui, t!("Import this data?"), &text, [(t!("Import it"), ())])
            }
            Self::Importing(import) => dialog(ui, t!("Importing"), |ui| {
                let is_done = !(0..ITEMS_PER_FRAME).all(|_| import.step());
                ui.ctx().request_repaint();
                (job::bar(ui, import.progress()) || is_done).then_some(Some(()))
            }),
            Self::Reporting(imported) => dialog(ui, t!("Imported"), |ui| {
                report(ui, imported);
                widgets::default_button(ui, t!("Done")).then_some(None)
            }),
        };
        Some(answer?.is_some())
    }
}

fn choose_file(ui: &mut Ui, field: &mut PathField) -> Option<Option<()>> {
    let is_chosen = field.show(ui, t!("An .ochidata file"), PathKind::File);
    widgets::note(ui, t!("You can also drop it on the window."), theme::DIM);
    buttons(ui, |ui| {
        let is_confirmed = widgets::default_button(ui, t!("Open file"));
        (is_chosen || (is_confirmed && !field.is_empty())).then_some(())
    })
}

fn report(ui: &mut Ui, imported: &Imported) {
    let files = counted(imported.files, "file");
    ui.label(t!("Added %{files} and %{games}.", files, games = counted(imported.games, "game")));
    ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
        for problem in imported.problems.iter().take(MAX_PROBLEMS) {
            widgets::note(ui, problem.to_string(), theme::BAD);
        }
        if imported.problems.len() > MAX_PROBLEMS {
            widgets::note(ui, t!("%{more} more", more = imported.problems.len() - MAX_PROBLEMS), theme::BAD);
        }
        for (name, new_name) in &imported.renamed {
            let text = t!("%{name} differs from yours, so it is now %{new_name}", name, new_name);
            widgets::note(ui, text, theme::WARN);
        }
    });
}
