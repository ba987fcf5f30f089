//! The mods of the game being played: picking them, and reading them again.

use std::sync::Arc;

use egui::Ui;

use super::Play;
use crate::mods::lua::Fault;
use crate::play::Purpose;
use crate::rules::level::Level;
use crate::ui::mods::{ModsPanel, Request, tick};
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

impl Play {
    /// Plays the moves so far again under the mods as they now are.
    pub(super) fn rescore(&mut self) {
        if let Some(workshop) = &mut self.workshop {
            workshop.before_replay(&self.game.slot().session);
        }
        self.game.set_traced(self.workshop.is_some());
        self.game.rescore();
    }

    pub fn add_mod(&mut self, shell: &Shell, name: &str) {
        if !self.game.level.has_mod(name) {
            tick(Arc::make_mut(&mut self.game.level), name, true);
        }
        self.game.refresh_mods(&shell.store);
        self.rescore();
    }

    pub(super) fn mods_panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let faults: Vec<Fault> = self.game.faults().cloned().collect();
        let mut level = Level::clone(&self.game.level);
        let request = ModsPanel {
            shell,
            catalog: &mut self.game.catalog,
            level: &mut level,
            faults: &faults,
            is_draft: self.game.purpose == Purpose::Test,
        }
        .show(ui);
        let is_changed = level != *self.game.level;
        if is_changed && !self.is_test() {
            self.game.remember_picks(&shell.store, &level, &mut shell.picks);
        }
        if request.is_some() || is_changed {
            self.game.level = Arc::new(level);
            self.rescore();
        }
        if let Some(Request::Edit(file)) = request {
            self.open_workshop(shell, &file, false);
        }
    }

    /// Says beforehand that a win will not count.
    pub(super) fn unfair_card(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if !self.game.has_unfair_mods() {
            return;
        }
        let is_reset = widgets::framed(ui, theme::CARD, |ui| {
            widgets::note(ui, t!("The mods are not the level's own, so a win will not count."), theme::WARN);
            ui.button(t!("Reset the mods")).clicked()
        });
        if is_reset {
            shell.picks.mods.clear();
            self.game.level = self.game.file.level.clone();
            self.rescore();
        }
    }

    /// Reads the scripts again, and rescores the game if any that it uses has changed.
    pub(super) fn reload_mods(&mut self, shell: &mut Shell) {
        if let Some(workshop) = &mut self.workshop {
            workshop.follow_file(shell);
        }
        if self.game.refresh_mods(&shell.store) {
            let running = &self.game.slot().session.config().scripts;
            if let Some(changed) = self.game.scripts().iter().find(|script| !running.contains(script)) {
                shell.tell(t!("Reloaded %{name}", name = changed.file_name()));
            }
            self.rescore();
        }
    }
}
