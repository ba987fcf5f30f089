//! The dialog that adds generated puzzles to a pack.

use std::sync::Arc;

use egui::Ui;

use super::dialogs::Answer;
use crate::editor::starter_level;
use crate::mods::game::GameConfig;
use crate::mods::lua::{Manifest, Script};
use crate::rules::level::Level;
use crate::rules::{ModContent, Mode, Overrides};
use crate::store::{LevelFile, ModCatalog};
use crate::ui::edit::GenerateForm;
use crate::ui::shell::Shell;

/// Generates puzzles under the rules and the mods of a model level.
pub struct GenerateDialog {
    model: LevelFile,
    scripts: Vec<Script>,
    /// `None` until the model's mods have been loaded.
    form: Option<Box<GenerateForm>>,
}

impl GenerateDialog {
    /// The model is the `selected` level if that is a puzzle. It tells the user if a mod cannot be read.
    pub fn new(shell: &mut Shell, selected: Option<&LevelFile>) -> Option<Self> {
        let model = match selected {
            Some(file) if file.level.mode() == Mode::Puzzle => file.clone(),
            _ => LevelFile::unsaved(starter_level()),
        };
        let scripts = shell.report(shell.store.scripts_of(&model.level, &model.place))?;
        Some(Self { model, scripts, form: None })
    }

    /// Answers whenever it has new puzzles, and when it is closed.
    pub fn show(&mut self, ui: &Ui, catalog: &ModCatalog) -> Option<Answer> {
        if self.form.is_none() {
            ui.ctx().request_repaint();
            let manifests = catalog.declared_for(&self.model)?;
            self.form = Some(Box::new(self.new_form(&manifests)));
        }
        let form = self.form.as_mut()?;
        let is_closed = form.show(ui).is_some();
        let files: Vec<LevelFile> = form.take_levels().into_iter().map(LevelFile::unsaved).collect();
        if files.is_empty() {
            return is_closed.then_some(Answer::Close);
        }
        Some(Answer::AddGenerated { files, is_closed })
    }

    fn new_form(&self, manifests: &[Arc<Manifest>]) -> GenerateForm {
        let mut level = Level::clone(&self.model.level);
        level.boards.truncate(1);
        let mod_settings: Overrides =
            manifests.iter().flat_map(|manifest| manifest.settings.clone()).collect();
        let mod_parts: Vec<_> = manifests.iter().map(|manifest| manifest.parts.clone()).collect();
        let settings = level.settings_of(0, &mod_settings);
        let content = ModContent::new(level.rules_of(0), &level.legend, &mod_parts);
        let seed = level.seed.clone();
        let config = GameConfig { level: Arc::new(level), board: 0, seed, scripts: self.scripts.clone() };
        GenerateForm::new(config, settings, content).in_batches()
    }
}
