//! The dialogs that rename, delete and export the open mod, and that add, rename and delete its files.

use std::path::{Path, PathBuf};

use egui::{Button, Ui};

use crate::rules::mod_files::{MAIN_FILE, is_lua};
use crate::store::mod_changes::{add_mod_file, delete_mod, delete_mod_file, rename_mod_file, trash_of};
use crate::store::{LevelFile, ModPackage, ScriptFile, files};
use crate::text::Problem;
use crate::text::words::clip;
use crate::ui::shell::Shell;
use crate::ui::widgets::file_forms::{SaveForm, buttons, dialog, first_field};
use crate::ui::{theme, widgets};

/// The most levels or files that a warning names.
const MAX_NAMED: usize = 6;

/// An item of the File menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chore {
    AddFile,
    RenameFile,
    DeleteFile,
    Rename,
    Delete,
    Export,
}

impl Chore {
    fn title(self) -> &'static str {
        match self {
            Self::AddFile => t!("Add a file"),
            Self::RenameFile => t!("Rename a file"),
            Self::DeleteFile => t!("Delete a file"),
            Self::Rename => t!("Rename the mod"),
            Self::Delete => t!("Delete the mod"),
            Self::Export => t!("Export as a zip"),
        }
    }

    /// Shows the items of the menu, and returns the one that was chosen.
    pub fn menu(ui: &mut Ui, is_saved: bool, has_more_files: bool) -> Option<Self> {
        if !is_saved {
            widgets::note(ui, t!("Save the mod first."), theme::WARN);
        }
        let mut chosen = None;
        for chore in
            [Self::AddFile, Self::RenameFile, Self::DeleteFile, Self::Rename, Self::Delete, Self::Export]
        {
            let is_possible = has_more_files || !matches!(chore, Self::RenameFile | Self::DeleteFile);
            if ui.add_enabled(is_saved && is_possible, Button::new(chore.title())).clicked() {
                chosen = Some(chore);
            }
        }
        chosen
    }
}

/// What a dialog has done.
pub enum Change {
    None,
    /// The mod is this file or folder now. The path is that of the file in it to open, if it matters.
    Files(ScriptFile, Option<String>),
    Renamed(ScriptFile),
    Deleted,
}

/// The dialog of one chore.
pub struct ChoreDialog {
    chore: Chore,
    /// The mod's file or folder.
    path: PathBuf,
    package: Option<ModPackage>,
    /// The titles of the levels that use the mod.
    users: Vec<String>,
    /// The paths of the mod's files, apart from its main one.
    files: Vec<String>,
    /// The one of those that is to be changed.
    file: String,
    /// The mod's Lua files, each with its text.
    sources: Vec<(String, String)>,
    typed: String,
    is_new: bool,
    export: SaveForm,
    problem: Option<Problem>,
}

impl ChoreDialog {
    /// `open_file` is the path within the mod of the file that is being edited, and `level` is being played.
    pub fn new(
        chore: Chore,
        shell: &Shell,
        path: &Path,
        open_file: Option<String>,
        level: &LevelFile,
    ) -> Result<Self, Problem> {
        let script = ScriptFile::at(path);
        let package = (chore == Chore::Export).then(|| ModPackage::of(&shell.store, &script)).transpose()?;
        let contents = script.read().map(|script| script.files).unwrap_or_default();
        let others = contents.entries().map(|(path, _)| path.to_owned()).filter(|path| path != MAIN_FILE);
        let files: Vec<String> = others.collect();
        let file =
            open_file.filter(|open| files.contains(open)).or(files.first().cloned()).unwrap_or_default();
        let sources = contents.iter().filter(|(path, _)| is_lua(path));
        let is_about_mod = matches!(chore, Chore::Rename | Chore::Delete);
        let users = if is_about_mod { shell.store.levels_using(path, level) } else { Vec::new() };
        Ok(Self {
            chore,
            path: path.to_owned(),
            package,
            users: users.iter().map(|file| clip(file.level.name(), 40)).collect(),
            sources: sources
                .map(|(path, bytes)| (path.into(), String::from_utf8_lossy(bytes).into()))
                .collect(),
            typed: match chore {
                Chore::Rename => script.name.clone(),
                Chore::RenameFile => file.clone(),
                _ => String::new(),
            },
            files,
            file,
            is_new: true,
            export: SaveForm::for_export(shell, script.name, "zip"),
            problem: None,
        })
    }

    /// Returns `None` while the dialog is open.
    pub fn show(&mut self, ui: &Ui, shell: &mut Shell) -> Option<Change> {
        if let Some(package) = &self.package {
            if self.export.show(ui, self.chore.title())? {
                let path = self.export.confirm(shell);
                if shell.report(package.zipped().and_then(|zip| files::write_any_size(&path, &zip))).is_some()
                {
                    shell.show_notice(t!("Saved %{path}", path = path.display()));
                }
            }
            return Some(Change::None);
        }
        let answer = dialog(ui, self.chore.title(), |ui| {
            self.show_fields(ui);
            if let Some(problem) = &self.problem {
                widgets::note(ui, problem.to_string(), theme::BAD);
            }
            buttons(ui, |ui| {
                let outcome = self.show_buttons(ui, shell)?;
                self.problem = outcome.as_ref().err().cloned();
                outcome.ok()
            })
        })?;
        Some(answer.unwrap_or(Change::None))
    }

    fn show_fields(&mut self, ui: &mut Ui) {
        if matches!(self.chore, Chore::RenameFile | Chore::DeleteFile) {
            let before = self.file.clone();
            widgets::choice(
                ui,
                t!("File"),
                &mut self.file,
                self.files.iter().map(|path| (path.clone(), path)),
            );
            if self.file != before {
                self.typed.clone_from(&self.file);
            }
        }
        if matches!(self.chore, Chore::DeleteFile | Chore::Delete) {
            let name = if self.chore == Chore::Delete {
                ScriptFile::at(&self.path).file_name()
            } else {
                self.file.clone()
            };
            ui.label(t!(
                "%{name} will be moved to %{folder}.",
                name,
                folder = trash_of(&self.path).display()
            ));
        } else {
            first_field(ui, t!("New name"), &mut self.typed, &mut self.is_new);
        }
        match self.chore {
            Chore::AddFile => {
                let advice = t!(
                    "For example, lib/count.lua. Your script can then run it with require(\"lib.count\")."
                );
                widgets::note(ui, advice, theme::DIM);
            }
            Chore::RenameFile | Chore::DeleteFile => {
                warn_of(
                    ui,
                    t!("These files seem to name it, and will have to be changed:"),
                    &self.files_naming_it(),
                );
            }
            _ => warn_of(
                ui,
                t!("These levels use the mod by its present name, and will lose it:"),
                &self.users,
            ),
        }
    }

    /// The Lua files in which the chosen file's name appears.
    fn files_naming_it(&self) -> Vec<String> {
        let name = files::stem(Path::new(self.file.trim_end_matches("/init.lua"))).to_lowercase();
        let naming = self
            .sources
            .iter()
            .filter(|(path, text)| *path != self.file && text.to_lowercase().contains(&name));
        naming.map(|(path, _)| path.clone()).collect()
    }

    /// Does the chore, once its button is pressed. Enter never deletes anything, or takes a mod from a level.
    fn show_buttons(&self, ui: &mut Ui, shell: &Shell) -> Option<Result<Change, Problem>> {
        let Self { path, file, typed, .. } = self;
        let changed = |open| Change::Files(ScriptFile::at(path), open);
        let rename = |keeps_old| shell.store.rename_mod(path, typed, keeps_old).map(Change::Renamed);
        match self.chore {
            Chore::AddFile => widgets::default_button(ui, t!("Add it")).then(|| {
                add_mod_file(path, typed)
                    .map(|(folder, new)| Change::Files(ScriptFile::at(&folder), Some(new)))
            }),
            Chore::RenameFile => widgets::default_button(ui, t!("Rename it")).then(|| {
                rename_mod_file(path, file, typed).map(|new| changed(Some(new).filter(|new| is_lua(new))))
            }),
            Chore::DeleteFile => ui
                .button(t!("Delete it"))
                .clicked()
                .then(|| delete_mod_file(path, file).map(|()| changed(None))),
            Chore::Rename if self.users.is_empty() => {
                widgets::default_button(ui, t!("Rename it")).then(|| rename(false))
            }
            Chore::Rename => {
                let copied = widgets::default_button(ui, t!("Rename a copy")).then(|| rename(true));
                ui.button(t!("Rename anyway")).clicked().then(|| rename(false)).or(copied)
            }
            Chore::Delete => {
                ui.button(t!("Delete it")).clicked().then(|| delete_mod(path).map(|()| Change::Deleted))
            }
            Chore::Export => None,
        }
    }
}

/// Shows a warning and the `names` that it is about, if there are any.
fn warn_of(ui: &mut Ui, warning: &str, names: &[String]) {
    if names.is_empty() {
        return;
    }
    let mut shown = names[..names.len().min(MAX_NAMED)].to_vec();
    if names.len() > MAX_NAMED {
        shown.push(t!("%{more} more", more = names.len() - MAX_NAMED));
    }
    ui.colored_label(theme::WARN, warning);
    ui.label(shown.join(", "));
}
