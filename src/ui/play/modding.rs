//! The mods of the game being played: picking them, reading them again, and whether a win still counts.

use std::sync::Arc;

use egui::Ui;

use super::{Play, Purpose};
use crate::format::level::Level;
use crate::rules::GoalKind;
use crate::script::{Fault, Script};
use crate::store::Place;
use crate::ui::mods::{ModsPanel, Request, tick};
use crate::ui::shell::Shell;
use crate::ui::{theme, widgets};

impl Play {
    pub(super) fn scripts(&self) -> Vec<Script> {
        let is_traced = self.workshop.is_some();
        self.catalog.scripts(&self.level).into_iter().map(|script| Script { is_traced, ..script }).collect()
    }

    /// Plays the moves so far again under the mods as they now are.
    pub(super) fn replay(&mut self) {
        if let Some(workshop) = &mut self.workshop {
            workshop.remember(&self.simulation.slots[self.active].session);
        }
        // Garbage that has been sent cannot be scored again, so a match starts over.
        if self.is_versus() {
            self.rounds.clear();
            return self.deal_round();
        }
        self.simulation.set_mods(&self.level, &self.scripts());
    }

    pub fn add_mod(&mut self, shell: &Shell, name: &str) {
        if !self.level.has_mod(name) {
            tick(Arc::make_mut(&mut self.level), name, true);
        }
        self.catalog.refresh(&shell.store);
        self.replay();
    }

    pub(super) fn mods_panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let faults: Vec<Fault> =
            self.simulation.slots.iter().flat_map(|slot| slot.session.faults()).cloned().collect();
        let mut level = Level::clone(&self.level);
        let request =
            ModsPanel { shell, catalog: &mut self.catalog, level: &mut level, faults: &faults }.show(ui);
        if level != *self.level && self.purpose != Purpose::Test {
            self.remember_picks(shell, &level);
        }
        if request.is_some() || level != *self.level {
            self.level = Arc::new(level);
            self.replay();
        }
        if let Some(Request::Edit(file)) = request {
            self.open_workshop(shell, &file, false);
        }
    }

    /// Says beforehand that a win will not count, since a mod may have stayed ticked from another level.
    pub(super) fn unfair_card(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let is_known = |name: &String| self.catalog.get(name).is_none_or(|entry| entry.info.is_some());
        if self.purpose == Purpose::Test
            || self.level.goals.is_empty()
            || !self.level.mods.iter().all(is_known)
            || self.catalog.mods_agree(&self.level, &self.file.level)
            || self.is_fair_win(shell)
        {
            return;
        }
        let is_reset = widgets::framed(ui, theme::CARD, |ui| {
            widgets::note(ui, t!("The mods are not the level's own, so a win will not count."), theme::WARN);
            ui.button(t!("Reset the mods")).clicked()
        });
        if is_reset {
            shell.picks.mods.clear();
            self.level = self.file.level.clone();
            self.replay();
        }
    }

    /// Mods that the player adds stay ticked for the next level, if every level can find them.
    fn remember_picks(&self, shell: &mut Shell, level: &Level) {
        let mut added = level.clone();
        added.mods.retain(|name| {
            !self.file.level.has_mod(name) && shell.store.find_script(name, &Place::Nowhere).is_ok()
        });
        shell.picks.mods.retain(|name| self.file.level.has_mod(name) && level.has_mod(name));
        shell.picks.add_mods_of(&added);
    }

    /// Reads the scripts again, and rescores the game if any that it uses has changed.
    pub fn reload(&mut self, shell: &mut Shell) {
        if let Some(workshop) = &mut self.workshop {
            shell.report(workshop.draft.follow());
        }
        self.catalog.refresh(&shell.store);
        let (scripts, running) = (self.scripts(), &self.slot().session.config().scripts);
        if scripts != *running {
            if let Some(changed) = scripts.iter().find(|script| !running.contains(script)) {
                shell.tell(t!("Reloaded %{name}.lua", name = changed.name));
            }
            self.replay();
        }
    }

    /// Whether the game is played under just the mods and options that the level itself asks for.
    pub(super) fn is_as_designed(&self, shell: &Shell) -> bool {
        let own = || shell.store.scripts_of(&self.file.level, self.place());
        let texts = |scripts: &[Script]| scripts.iter().map(|script| script.text.clone()).collect::<Vec<_>>();
        self.catalog.mods_agree(&self.level, &self.file.level)
            && own().is_ok_and(|own| texts(&own) == texts(&self.catalog.scripts(&self.level)))
            && self.simulation.slots.iter().all(|slot| slot.session.faults().is_empty())
    }

    /// Added mods make no difference to a goal, unless it is a score or they change a setting or a rule.
    pub(super) fn is_fair_win(&self, shell: &Shell) -> bool {
        let only_scores = |name: &String| {
            self.catalog
                .get(name)
                .is_some_and(|entry| matches!(&entry.info, Some(Ok(info)) if !info.changes_rules))
        };
        self.is_as_designed(shell)
            || self.level.mods.iter().chain(&self.file.level.mods).all(only_scores)
                && self.level.goals.iter().all(|goal| goal.kind != GoalKind::Score)
                && self.catalog.settings(&self.level) == self.catalog.settings(&self.file.level)
    }
}
