//! The dialogs that ask where a file is, or is to go.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Response, ScrollArea, TextEdit, Ui};

use super::shell::Shell;
use super::{theme, widgets};
use crate::formats::array::Numbering;
use crate::rules::RuleSet;
use crate::store::{Input, LevelFile, Listed, Store, files};
use crate::text::Problem;
use crate::text::words::clip;

/// A dialog whose contents may answer. `Some(None)` if it is canceled.
pub fn dialog<T>(
    ui: &Ui,
    title: &str,
    contents: impl FnOnce(&mut Ui) -> Option<Option<T>>,
) -> Option<Option<T>> {
    let mut answer = None;
    let dismissed = widgets::dialog(ui, title, |ui| answer = contents(ui));
    answer.inspect(|_| ui.ctx().request_repaint()).or(dismissed.then_some(None))
}

/// The last row of a [`dialog`]: what `confirm` adds, and Cancel.
pub fn buttons<T>(ui: &mut Ui, confirm: impl FnOnce(&mut Ui) -> Option<T>) -> Option<Option<T>> {
    ui.horizontal(|ui| confirm(ui).map(Some).or(ui.button(t!("Cancel")).clicked().then_some(None))).inner
}

/// A line of text that has the keyboard, with all of it selected, when it is first shown.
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

/// A path that can be typed, or chosen in the system's own dialog where there is one.
#[derive(Default)]
pub struct PathField {
    typed: String,
    browsing: Option<Receiver<Option<PathBuf>>>,
    /// Whether the system's dialog gave no path the last time. It does not say if it ever opened.
    gave_nothing: bool,
}

impl PathField {
    /// People paste paths in quotes, and type `~` for their home.
    pub fn path(&self) -> PathBuf {
        let path = Path::new(self.typed.trim().trim_matches('"'));
        path.strip_prefix("~")
            .ok()
            .zip(std::env::home_dir())
            .map_or(path.to_owned(), |(rest, home)| home.join(rest))
    }

    /// Says whether the system's dialog has just given a path.
    pub fn show(&mut self, ui: &mut Ui, name: &str, pick: fn(rfd::FileDialog) -> Option<PathBuf>) -> bool {
        let label = ui.weak(name);
        let mut browse = false;
        widgets::split(
            ui,
            |ui| drop(ui.add(line(&mut self.typed)).labelled_by(label.id)),
            |ui| browse = ui.add_enabled(self.browsing.is_none(), Button::new(t!("Browse"))).clicked(),
        );
        if browse {
            let ((sender, receiver), ctx, start) = (mpsc::channel(), ui.ctx().clone(), self.path());
            // The system's dialog blocks its caller until it is closed.
            std::thread::spawn(move || {
                let _ = sender.send(pick(rfd::FileDialog::new().set_directory(start)));
                ctx.request_repaint();
            });
            (self.browsing, self.gave_nothing) = (Some(receiver), false);
        }
        if self.gave_nothing && !cfg!(any(windows, target_os = "macos")) {
            let advice = t!(
                "Nothing was chosen. If no window opened, type or paste the path, or install xdg-desktop-portal or zenity."
            );
            widgets::note(ui, advice, theme::WARN);
        }
        let Some(chosen) = self.browsing.as_ref().and_then(|receiver| receiver.try_recv().ok()) else {
            return false;
        };
        (self.browsing, self.gave_nothing) = (None, chosen.is_none());
        ui.ctx().request_repaint();
        chosen.map(|path| self.typed = path.display().to_string()).is_some()
    }
}

fn line(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).margin(egui::vec2(6.0, 4.0)).desired_width(f32::INFINITY).return_key(None)
}

pub struct SaveForm {
    name: String,
    extension: &'static str,
    folder: PathField,
    is_export: bool,
    is_new: bool,
}

impl SaveForm {
    /// For a level, in its own folder if it has one, or else where the last one was saved.
    pub fn new(shell: &Shell, name: String, own_folder: Option<&Path>) -> Self {
        let last = remembered(&shell.preferences.save_folder).unwrap_or_else(|| shell.store.levels_folder());
        let typed = own_folder.unwrap_or(&last).display().to_string();
        let folder = PathField { typed, ..PathField::default() };
        Self { name, extension: "toml", folder, is_export: false, is_new: true }
    }

    /// For a file to give away. It does not start among the levels, where it would become one of them.
    pub fn for_export(shell: &Shell, name: String, extension: &'static str) -> Self {
        let folder =
            remembered(&shell.preferences.export_folder).unwrap_or_else(|| shell.store.exports_folder());
        Self { extension, is_export: true, ..Self::new(shell, name, Some(&folder)) }
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join(files::safe_name(&self.name, self.extension))
    }

    /// The path that was chosen. Its folder is offered the next time.
    pub fn confirm(&self, shell: &mut Shell) -> PathBuf {
        let (preferences, folder) = (&mut shell.preferences, files::absolute(&self.folder.path()));
        let last = if self.is_export { &mut preferences.export_folder } else { &mut preferences.save_folder };
        *last = folder.display().to_string();
        // Whether the file itself could be saved is the news that matters.
        drop(shell.store.save_preferences(&shell.preferences));
        self.path()
    }

    /// `Some` once it is closed, with whether to save.
    pub fn show(&mut self, ui: &Ui, title: &str) -> Option<bool> {
        let answer = dialog(ui, title, |ui| {
            first_field(ui, t!("File name"), &mut self.name, &mut self.is_new);
            self.folder.show(ui, t!("Folder"), rfd::FileDialog::pick_folder);
            let (file, taken) = (files::safe_name(&self.name, self.extension), self.path().exists());
            match taken {
                true => widgets::note(ui, t!("%{file} is already there.", file), theme::WARN),
                false => widgets::note(ui, t!("It will be saved as %{file}.", file), theme::DIM),
            };
            // Enter never replaces a file.
            buttons(ui, |ui| match taken {
                true => ui.button(t!("Replace it")).clicked().then_some(()),
                false => widgets::default_button(ui, t!("Save file")).then_some(()),
            })
        });
        answer.map(|answer| answer.is_some())
    }
}

fn remembered(folder: &str) -> Option<PathBuf> {
    Some(PathBuf::from(folder)).filter(|folder| folder.is_dir())
}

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

    /// `Some` once it is closed, with the level if one was picked.
    pub fn show(&mut self, ui: &Ui, title: &str, numbering: Numbering) -> Option<Option<LevelFile>> {
        dialog(ui, title, |ui| {
            let listed = self.list(ui);
            let chosen =
                self.file.show(ui, t!("Or a level or source file from anywhere"), rfd::FileDialog::pick_file);
            if let Some(problem) = &self.problem {
                widgets::note(ui, problem.to_string(), theme::BAD);
            }
            buttons(ui, |ui| {
                let wanted =
                    widgets::default_button(ui, t!("Open file")) && !self.file.typed.trim().is_empty();
                let typed = (wanted || chosen).then(|| self.read(numbering)).flatten();
                listed.or(typed)
            })
        })
    }

    fn list(&mut self, ui: &mut Ui) -> Option<LevelFile> {
        let hint = egui::RichText::new(t!("Search")).italics();
        ui.add(line(&mut self.search).hint_text(hint)).accessible_name(t!("Search"));
        let (wanted, mut picked) = (self.search.trim().to_lowercase(), None);
        let has = |text: &str| wanted.is_empty() || text.to_lowercase().contains(&wanted);
        let files = self.levels.iter().filter_map(|listed| Some((listed, listed.file.as_ref()?)));
        let found: Vec<_> =
            files.filter(|(listed, file)| has(&listed.pack) || has(file.level.name())).collect();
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
        read.map_err(|problem| self.problem = Some(problem)).ok()
    }
}
