//! The pack screen's questions, and the ways to add levels.

use std::sync::Arc;

use egui::{ScrollArea, TextEdit, Ui};

use super::PackScreen;
use super::export::Export;
use crate::ai::generator;
use crate::editor::Document;
use crate::editor::pack::levels_in_links;
use crate::formats::array::Numbering;
use crate::mods::game::GameConfig;
use crate::rules::Mode;
use crate::rules::level::Level;
use crate::store::LevelFile;
use crate::text::words::{clip, counted};
use crate::ui::edit::GenerateForm;
use crate::ui::file_forms::{OpenForm, buttons, dialog, first_field};
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

pub enum Dialog {
    Rename { title: String, is_new: bool },
    Remove,
    Copy(OpenForm),
    Generate(Box<GenerateForm>),
    Links(String),
    Export(Export),
}

impl PackScreen {
    pub(super) fn show_dialog(&mut self, ui: &Ui, shell: &mut Shell) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let closed = match &mut dialog {
            Dialog::Rename { title, is_new } => self.rename(ui, shell, title, is_new),
            Dialog::Remove => self.remove(ui, shell),
            Dialog::Copy(form) => form
                .show(ui, t!("Copy of a level"), Numbering::default())
                .map(|file| file.into_iter().for_each(|file| self.add(shell, &[file]))),
            Dialog::Generate(form) => self.generate(ui, shell, form),
            Dialog::Links(text) => {
                links(ui, text).map(|answer| answer.into_iter().for_each(|()| self.add_links(shell, text)))
            }
            Dialog::Export(export) => export.show(ui, shell, &mut self.draft),
        };
        match closed {
            Some(()) => ui.ctx().request_repaint(),
            None => self.dialog = Some(dialog),
        }
    }

    fn rename(&mut self, ui: &Ui, shell: &mut Shell, title: &mut String, is_new: &mut bool) -> Option<()> {
        let answer = dialog(ui, t!("Rename the level"), |ui| {
            first_field(ui, t!("New title"), title, is_new);
            buttons(ui, |ui| widgets::default_button(ui, t!("Rename it")).then_some(()))
        })?;
        answer.and_then(|()| shell.report(self.draft.rename(self.selected, title)));
        Some(())
    }

    fn remove(&mut self, ui: &Ui, shell: &mut Shell) -> Option<()> {
        let name = clip(&self.draft.entries[self.selected].name(), 60);
        let text = t!("“%{name}” leaves the pack. Its file is kept in the folder `.removed` there.", name);
        let answer = widgets::ask(ui, t!("Remove this level?"), &text, [(t!("Remove it"), ())])?;
        if let Some(path) = answer.and_then(|()| shell.report(self.draft.remove(self.selected))) {
            shell.tell(t!("Moved to %{path}", path = path.display()));
        }
        self.select(self.selected);
        Some(())
    }

    /// Under the rules and the mods of the selected puzzle, if there is one.
    pub(super) fn generator(&self, shell: &mut Shell) -> Option<Dialog> {
        let blank = LevelFile::unsaved(Document::blank().saved_level().clone());
        let model = self.selected_file().filter(|file| file.level.mode() == Mode::Puzzle).unwrap_or(&blank);
        let level =
            Arc::new(Level { boards: model.level.boards[..1].to_vec(), ..Level::clone(&model.level) });
        let scripts = shell.report(shell.store.scripts_of(&level, &model.place))?;
        let config = GameConfig { seed: level.seed.clone(), level, board: 0, scripts };
        let loaded =
            generator::Request::new(config.clone()).map_err(|failure| shell.complain(failure)).ok()?;
        let form = GenerateForm::new(config, loaded.settings, Arc::unwrap_or_clone(loaded.content));
        Some(Dialog::Generate(Box::new(form.in_batches())))
    }

    fn generate(&mut self, ui: &Ui, shell: &mut Shell, form: &mut GenerateForm) -> Option<()> {
        let closed = form.show(ui);
        let made: Vec<LevelFile> = form.take_levels().into_iter().map(LevelFile::unsaved).collect();
        if !made.is_empty() {
            shell.report(self.draft.add(&made));
            self.select(usize::MAX);
        }
        closed.map(drop)
    }

    pub fn add_links(&mut self, shell: &mut Shell, text: &str) {
        let (mut files, mut problems) = (Vec::new(), Vec::new());
        for level in levels_in_links(text) {
            level.map_or_else(|problem| problems.push(problem), |file| files.push(file));
        }
        if !files.is_empty() {
            self.add(shell, &files);
        }
        match problems.first() {
            Some(first) => {
                let (count, bad) = (counted(files.len(), "level"), problems.len());
                shell.complain(t!("Added %{count}, and left out %{bad}. %{first}", count, bad, first));
            }
            None if files.is_empty() => shell.complain(t!("There is no link in that text")),
            None => {}
        }
    }
}

fn links(ui: &Ui, text: &mut String) -> Option<Option<()>> {
    dialog(ui, t!("List of links"), |ui| {
        let label = widgets::note(ui, t!("One link to a line. Each becomes a level."), theme::DIM);
        ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
            let field = ui.add(TextEdit::multiline(text).desired_rows(8).desired_width(f32::INFINITY));
            if text.is_empty() && !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            field.labelled_by(label.id);
        });
        buttons(ui, |ui| widgets::primary(ui, t!("Add them")).clicked().then_some(()))
    })
}
