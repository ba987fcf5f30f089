//! The dialogs that ask where a file is, or is to go.

use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Response, ScrollArea, TextEdit, Ui};

use crate::formats::array::Numbering;
use crate::host::system::{self, PathDialog};
use crate::host::{IS_BROWSER, PathKind, Storage};
use crate::rules::RuleSet;
use crate::store::{Input, LevelFile, Listed, Store, files};
use crate::text::Problem;
use crate::text::words::clip;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

/// A dialog that gives the answer of its contents: `None` while it is open, and `Some(None)` if it is canceled.
pub fn dialog<T>(
    ui: &Ui,
    title: &str,
    contents: impl FnOnce(&mut Ui) -> Option<Option<T>>,
) -> Option<Option<T>> {
    let mut answer = None;
    let is_dismissed = widgets::dialog(ui, title, |ui| answer = contents(ui));
    if answer.is_none() && !is_dismissed {
        return None;
    }
    ui.ctx().request_repaint();
    Some(answer.flatten())
}

/// The last row of a [`dialog`]: what `confirm` adds, and Cancel.
pub fn buttons<T>(ui: &mut Ui, confirm: impl FnOnce(&mut Ui) -> Option<T>) -> Option<Option<T>> {
    let row = ui.horizontal_wrapped(|ui| {
        let answer = confirm(ui);
        let is_canceled = ui.button(t!("Cancel")).clicked();
        if answer.is_some() || is_canceled { Some(answer) } else { None }
    });
    row.inner
}

/// A text field that takes the focus, and selects its text, while `is_new`. It then clears `is_new`.
pub fn first_field(ui: &mut Ui, name: &str, text: &mut String, is_new: &mut bool) {
    let label = ui.weak(name);
    let mut field = line(text).show(ui);
    if !ui.is_sizing_pass() && std::mem::take(is_new) {
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        field.state.cursor.set_char_range(Some(all));
        field.state.store(ui.ctx(), field.response.id);
        field.response.request_focus();
    }
    Response::clone(&field.response).labelled_by(label.id);
}

/// A path that can be typed, or chosen in the system's own dialog.
#[derive(Default)]
pub struct PathField {
    typed: String,
    /// The system's dialog, while it is open.
    browsing: Option<PathDialog>,
    /// Whether the system's dialog gave no path the last time. It does not say whether it ever opened.
    gave_nothing: bool,
}

impl PathField {
    /// The path that is meant. People paste paths in quotes, and type `~` for their home folder.
    pub fn path(&self) -> PathBuf {
        system::expand_home(Path::new(self.typed.trim().trim_matches('"')))
    }

    /// Whether no path has been given.
    pub fn is_empty(&self) -> bool {
        self.path().as_os_str().is_empty()
    }

    /// Shows the field and a Browse button. Returns whether the system's dialog has just given a path.
    pub fn show(&mut self, ui: &mut Ui, name: &str, kind: PathKind) -> bool {
        let label = ui.weak(name);
        let mut wants_dialog = false;
        widgets::split(
            ui,
            |ui| drop(ui.add(line(&mut self.typed)).labelled_by(label.id)),
            |ui| wants_dialog = ui.add_enabled(self.browsing.is_none(), Button::new(t!("Browse"))).clicked(),
        );
        if wants_dialog {
            self.browsing = Some(PathDialog::open(kind, self.path()));
            self.gave_nothing = false;
        }
        if self.gave_nothing && PathDialog::MAY_BE_MISSING {
            let advice = t!(
                "Nothing was chosen. If no window opened, type or paste the path, or install xdg-desktop-portal or zenity."
            );
            widgets::note(ui, advice, theme::WARN);
        }
        self.take_choice(ui)
    }

    /// Fills in the path from the system's dialog, and returns whether there was one.
    fn take_choice(&mut self, ui: &Ui) -> bool {
        let Some(dialog) = &self.browsing else { return false };
        ui.ctx().request_repaint_after_secs(0.1);
        let Some(answer) = dialog.poll() else { return false };
        self.browsing = None;
        match answer {
            Some(path) => self.typed = path.display().to_string(),
            None => self.gave_nothing = true,
        }
        !self.gave_nothing
    }
}

fn line(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).margin(egui::vec2(6.0, 4.0)).desired_width(f32::INFINITY).return_key(None)
}

/// Asks for the name and the folder of a file to save.
pub struct SaveForm {
    name: String,
    extension: &'static str,
    folder: PathField,
    is_export: bool,
    /// Whether it has yet to be shown.
    is_new: bool,
}

impl SaveForm {
    /// A form for a level. It starts in the level's own folder, or else where the last level was saved.
    pub fn new(shell: &Shell, name: String, own_folder: Option<&Path>) -> Self {
        let last =
            existing_folder(&shell.preferences.save_folder).unwrap_or_else(|| shell.store.levels_folder());
        // In a browser, a level that was opened from a file is saved among the user's own.
        let own_folder =
            own_folder.filter(|folder| !IS_BROWSER || folder.starts_with(Storage::data_folder()));
        let typed = own_folder.unwrap_or(&last).display().to_string();
        let folder = PathField { typed, ..PathField::default() };
        Self { name, extension: "toml", folder, is_export: false, is_new: true }
    }

    /// A form for a file to give away. It does not start among the levels, where the file would become one.
    pub fn for_export(shell: &Shell, name: String, extension: &'static str) -> Self {
        let folder =
            existing_folder(&shell.preferences.export_folder).unwrap_or_else(|| shell.store.exports_folder());
        let folder = PathField { typed: folder.display().to_string(), ..PathField::default() };
        Self { name, extension, folder, is_export: true, is_new: true }
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join(files::safe_name(&self.name, self.extension))
    }

    /// Returns the path that was chosen, and remembers its folder for the next time.
    pub fn confirm(&self, shell: &mut Shell) -> PathBuf {
        let folder = Storage::absolute(&self.folder.path()).display().to_string();
        if self.is_export {
            shell.preferences.export_folder = folder;
        } else {
            shell.preferences.save_folder = folder;
        }
        // A failure here would hide the news that matters: whether the file itself could be saved.
        drop(shell.preferences.save());
        self.path()
    }

    /// Returns `None` while the form is open, and then whether to save.
    pub fn show(&mut self, ui: &Ui, title: &str) -> Option<bool> {
        let answer = dialog(ui, title, |ui| {
            first_field(ui, t!("File name"), &mut self.name, &mut self.is_new);
            if !IS_BROWSER {
                self.folder.show(ui, t!("Folder"), PathKind::Folder);
            }
            let file = files::safe_name(&self.name, self.extension);
            if Storage::exists(&self.path()) {
                widgets::note(ui, t!("%{file} is already there.", file), theme::WARN);
                // This is not the default button, so that Enter never replaces a file.
                buttons(ui, |ui| ui.button(t!("Replace it")).clicked().then_some(()))
            } else {
                widgets::note(ui, t!("It will be saved as %{file}.", file), theme::DIM);
                buttons(ui, |ui| widgets::default_button(ui, t!("Save file")).then_some(()))
            }
        })?;
        Some(answer.is_some())
    }
}

fn existing_folder(folder: &str) -> Option<PathBuf> {
    Some(PathBuf::from(folder)).filter(|folder| Storage::is_folder(folder))
}

/// Asks for a level to open, from a list or by its path.
pub struct OpenForm {
    levels: Vec<Listed>,
    search: String,
    file: PathField,
    problem: Option<Problem>,
}

impl OpenForm {
    pub fn new(store: &Store) -> Self {
        let levels = store.list_levels().into_iter().filter(|listed| listed.file.is_some()).collect();
        Self { levels, search: String::new(), file: PathField::default(), problem: None }
    }

    /// Returns `None` while the form is open, and then the level if one was picked.
    pub fn show(&mut self, ui: &Ui, title: &str, numbering: Numbering) -> Option<Option<LevelFile>> {
        dialog(ui, title, |ui| {
            let listed = self.list(ui);
            let is_browsed =
                self.file.show(ui, t!("Or a level or source file from anywhere"), PathKind::File);
            if let Some(problem) = &self.problem {
                widgets::note(ui, problem.to_string(), theme::BAD);
            }
            buttons(ui, |ui| {
                let is_confirmed = widgets::default_button(ui, t!("Open file"));
                if is_browsed || (is_confirmed && !self.file.is_empty()) {
                    self.read(numbering)
                } else {
                    listed
                }
            })
        })
    }

    /// Shows the search field and the levels that match it. Returns the one that was clicked.
    fn list(&mut self, ui: &mut Ui) -> Option<LevelFile> {
        let hint = egui::RichText::new(t!("Search")).italics();
        ui.add(line(&mut self.search).hint_text(hint)).accessible_name(t!("Search"));
        let wanted = self.search.trim().to_lowercase();
        let mut picked = None;
        let matches = |text: &str| wanted.is_empty() || text.to_lowercase().contains(&wanted);
        let files = self.levels.iter().filter_map(|listed| Some((listed, listed.file.as_ref()?)));
        let found: Vec<_> =
            files.filter(|(listed, file)| matches(&listed.pack) || matches(file.level.name())).collect();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().max_height(250.0).min_scrolled_height(250.0).auto_shrink(false);
            area.show_rows(ui, ui.spacing().interact_size.y, found.len(), |ui, rows| {
                for &(listed, file) in &found[rows] {
                    let row = Button::selectable(false, clip(file.level.name(), 80))
                        .shortcut_text(&listed.pack)
                        .truncate();
                    if ui.add(row.min_size([ui.available_width(), 0.0].into())).clicked() {
                        picked = Some(file.clone());
                    }
                }
            });
        });
        picked
    }

    fn read(&mut self, numbering: Numbering) -> Option<LevelFile> {
        let read = Input::read(&self.file.path())
            .and_then(|input| LevelFile::parse_any(&input, RuleSet::Classic, numbering));
        self.problem = read.as_ref().err().cloned();
        read.ok()
    }
}
