//! The editor's dialogs, and its questions about files.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use egui::text::{CCursor, CCursorRange};
use egui::{Button, ScrollArea, TextEdit, Ui};

use super::generate::GenerateForm;
use super::{Editor, Intent};
use crate::editor::Document;
use crate::format::array::Numbering;
use crate::problem::Problem;
use crate::rules::RuleSet;
use crate::store::{Input, LevelFile, Listed, Store, files};
use crate::ui::picture::ShareDialog;
use crate::ui::screen::Go;
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};
use crate::words::clip;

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
            Dialog::SaveAs(form, _) => form.show(ui, t!("Save level")),
            Dialog::Export(form) => form.show(ui, t!("Export with mods")),
            Dialog::Open(form) => form.show(ui, self.numbering),
            Dialog::Share(dialog) => dialog.show(ui, shell).then_some(Answer::Cancel),
            Dialog::Generate(form) => {
                form.show(ui).map(|is_wanted| if is_wanted { Answer::Yes } else { Answer::Cancel })
            }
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
            (Dialog::SaveAs(form, then), Answer::Yes) => self.save_to(shell, &form.path(), then),
            (Dialog::Export(form), Answer::Yes) => {
                shell.report(self.document.export_to(&shell.store, &form.path()))?;
                shell.tell(t!("Exported %{path}", path = form.path().display()));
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

/// A dialog whose contents may answer, and which Escape cancels.
fn dialog(ui: &Ui, title: &str, contents: impl FnOnce(&mut Ui) -> Option<Answer>) -> Option<Answer> {
    let mut answer = None;
    let dismissed = widgets::dialog(ui, title, |ui| answer = contents(ui));
    answer.or(dismissed.then_some(Answer::Cancel))
}

fn cancel(ui: &mut Ui) -> Option<Answer> {
    ui.button(t!("Cancel")).clicked().then_some(Answer::Cancel)
}

fn ask(ui: &Ui, title: &str, text: &str, choices: [&'static str; 2]) -> Option<Answer> {
    widgets::ask(ui, title, text, [(choices[0], Answer::Yes), (choices[1], Answer::No)])
        .map(|answer| answer.unwrap_or(Answer::Cancel))
}

/// A path that can be typed, or chosen in the system's own dialog where there is one.
#[derive(Default)]
struct PathField {
    typed: String,
    browsing: Option<Receiver<Option<PathBuf>>>,
    /// Whether the system's dialog gave no path the last time. It does not say if it ever opened.
    gave_nothing: bool,
}

impl PathField {
    /// People paste paths in quotes, and type `~` for their home.
    fn path(&self) -> PathBuf {
        let path = Path::new(self.typed.trim().trim_matches('"'));
        path.strip_prefix("~")
            .ok()
            .zip(std::env::home_dir())
            .map_or(path.to_owned(), |(rest, home)| home.join(rest))
    }

    /// Says whether the system's dialog has just given a path.
    fn show(&mut self, ui: &mut Ui, name: &str, pick: fn(rfd::FileDialog) -> Option<PathBuf>) -> bool {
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
    folder: PathField,
    is_new: bool,
}

impl SaveForm {
    pub fn new(store: &Store, document: &Document) -> Self {
        let place = document.place();
        let title = document.level().name().to_lowercase();
        let words: Vec<&str> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let from_title = || files::safe_name(&words.join("-"), "toml");
        let name = files::stem(&place.path().map_or_else(|| from_title().into(), Path::to_owned));
        let typed = place.folder().unwrap_or(&store.levels_folder()).display().to_string();
        Self { name, folder: PathField { typed, ..PathField::default() }, is_new: true }
    }

    pub fn for_export(store: &Store, document: &Document) -> Self {
        let form = Self::new(store, document);
        Self { name: form.name + "-with-mods", ..form }
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join(files::safe_name(&self.name, "toml"))
    }

    fn show(&mut self, ui: &Ui, title: &str) -> Option<Answer> {
        dialog(ui, title, |ui| {
            self.name_field(ui);
            self.folder.show(ui, t!("Folder"), rfd::FileDialog::pick_folder);
            let path = self.path();
            let (file, taken) = (files::safe_name(&self.name, "toml"), path.exists());
            match taken {
                true => widgets::note(ui, t!("%{file} is already there.", file), theme::WARN),
                false => widgets::note(ui, t!("It will be saved as %{file}.", file), theme::DIM),
            };
            let buttons = ui.horizontal(|ui| {
                // Enter never replaces a file.
                let yes = if taken {
                    ui.button(t!("Replace it")).clicked()
                } else {
                    widgets::default_button(ui, t!("Save file"))
                };
                yes.then_some(Answer::Yes).or(cancel(ui))
            });
            buttons.inner
        })
    }

    fn name_field(&mut self, ui: &mut Ui) {
        let label = ui.weak(t!("File name"));
        let mut field = line(&mut self.name).show(ui);
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), field.response.id);
            field.response.request_focus();
        }
        egui::Response::clone(&field.response).labelled_by(label.id);
    }
}

pub struct OpenForm {
    levels: Vec<Listed>,
    file: PathField,
    problem: Option<Problem>,
}

impl OpenForm {
    pub fn new(store: &Store) -> Self {
        let levels = store.list_levels().into_iter().filter(|listed| listed.file.is_some()).collect();
        Self { levels, file: PathField::default(), problem: None }
    }

    fn show(&mut self, ui: &Ui, numbering: Numbering) -> Option<Answer> {
        dialog(ui, t!("Open level"), |ui| {
            let listed = self.list(ui);
            let chosen =
                self.file.show(ui, t!("Or a level or source file from anywhere"), rfd::FileDialog::pick_file);
            if let Some(problem) = &self.problem {
                widgets::note(ui, problem.to_string(), theme::BAD);
            }
            let buttons = ui.horizontal(|ui| {
                let wanted =
                    widgets::default_button(ui, t!("Open file")) && !self.file.typed.trim().is_empty();
                let typed = (wanted || chosen).then(|| self.read(numbering)).flatten();
                listed.or(typed).map(Answer::Open).or(cancel(ui))
            });
            buttons.inner
        })
    }

    fn list(&self, ui: &mut Ui) -> Option<LevelFile> {
        let mut picked = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().max_height(250.0).min_scrolled_height(250.0).auto_shrink(false);
            area.show_rows(ui, ui.spacing().interact_size.y, self.levels.len(), |ui, rows| {
                for (listed, file) in
                    self.levels[rows].iter().filter_map(|listed| Some((listed, listed.file.as_ref()?)))
                {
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
