//! The mods of a game that is under way: changing them, reading them again, and whether they are still the level's own.

use std::sync::Arc;

use super::playthrough::{Playthrough, Purpose};
use crate::mods::lua::{Fault, Script};
use crate::rules::GoalKind;
use crate::rules::level::Level;
use crate::store::{KeptLooks, Place, ScriptFile, Store};

impl Playthrough {
    pub fn scripts(&self) -> Vec<Script> {
        let traced = |script| Script { is_traced: self.is_traced, ..script };
        let overlays = self.overlays.iter().filter(|script| !self.level.has_mod(&script.name)).cloned();
        self.catalog.scripts(&self.level).into_iter().map(traced).chain(overlays).collect()
    }

    /// Runs the player's looks beside the game. A match that is under way takes them up in its next round.
    pub fn wear(&mut self, looks: &KeptLooks) {
        let overlays = looks.scripts_for(&self.level);
        if overlays != self.overlays {
            self.overlays = overlays;
            if !self.is_versus() || self.simulation.is_at_start() {
                self.rescore();
            }
        }
    }

    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.simulation.slots.iter().flat_map(|slot| slot.session.faults())
    }

    /// Whether a mod has failed, or is missing.
    pub fn has_mod_trouble(&self) -> bool {
        let is_amiss = |name: &String| self.catalog.get(name).is_none_or(|entry| entry.problem().is_some());
        self.faults().next().is_some() || self.level.mods.iter().any(is_amiss)
    }

    /// Plays the moves so far again under the mods as they now are.
    pub fn rescore(&mut self) {
        self.attempt.judged.clear();
        if self.is_versus() {
            // Garbage that has been sent cannot be scored again, so a match starts over.
            self.start_series(self.series.seed().to_owned());
        } else {
            self.simulation.set_mods(&self.level, &self.scripts());
        }
    }

    /// It takes effect at the next [`Self::rescore`].
    pub fn set_traced(&mut self, is_traced: bool) {
        self.is_traced = is_traced;
    }

    /// Runs `file` in place of a bundled or carried mod of that name, from the next [`Self::rescore`].
    pub fn prefer_file(&mut self, store: &Store, name: &str, file: ScriptFile) {
        self.catalog.pin(store, file);
        Arc::make_mut(&mut self.level).drop_script(name);
        let name = name.to_owned();
        self.amendments.push(Box::new(move |level| level.drop_script(&name)));
    }

    /// Reads the mods' files again, and says whether the game's are no longer those that are running.
    pub fn refresh_mods(&mut self, store: &Store) -> bool {
        self.catalog.refresh(store);
        let (wanted, running) = (self.scripts(), &self.slot().session.config().scripts);
        !wanted.iter().filter(|it| it.is_of_the_game()).eq(running.iter().filter(|it| it.is_of_the_game()))
    }

    /// The mods that the player adds in `level` stay ticked for the next, if every level can find them.
    pub fn remember_picks(&self, store: &Store, level: &Level, picks: &mut Level) {
        let mut added = level.clone();
        added.mods.retain(|name| {
            !self.file.level.has_mod(name) && store.find_script(name, &Place::Nowhere).is_ok()
        });
        picks.mods.retain(|name| self.file.level.has_mod(name) && level.has_mod(name));
        picks.add_mods_of(&added);
    }

    /// Whether a win will not count, which may be because a mod has stayed ticked from another level.
    pub fn has_unfair_mods(&self) -> bool {
        let is_known = |name: &String| self.catalog.get(name).is_none_or(|entry| entry.info.is_some());
        self.purpose == Purpose::Game
            && (!self.level.goals.is_empty() || self.level.contest.opponent(1).is_some())
            && self.level.mods.iter().all(is_known)
            && !self.catalog.mods_count_alike(&self.level, &self.file.level)
            && !self.only_scores_differ()
    }

    /// Whether the game is played under just the mods and options that the level itself asks for.
    pub(super) fn is_as_designed(&self, store: &Store) -> bool {
        let own = || store.scripts_of(&self.file.level, self.place());
        let is_running = |own: &Script| {
            self.catalog
                .get(&own.name)
                .is_some_and(|it| it.script.as_ref().is_ok_and(|it| it.same_source(own)))
        };
        self.catalog.mods_count_alike(&self.level, &self.file.level)
            && own().is_ok_and(|own| own.iter().all(is_running))
            && !self.simulation.slots.iter().any(|slot| slot.session.is_flawed())
    }

    /// Added mods make no difference to a win, unless it goes by points or they change a setting or a rule.
    pub(super) fn only_scores_differ(&self) -> bool {
        let only_scores = |name: &String| {
            self.catalog
                .get(name)
                .is_some_and(|entry| matches!(&entry.info, Some(Ok(info)) if !info.changes_rules))
        };
        !self.is_versus()
            && self.level.mods.iter().chain(&self.file.level.mods).all(only_scores)
            && self.level.goals.iter().all(|goal| goal.kind != GoalKind::Score)
            && self.catalog.settings(&self.level) == self.catalog.settings(&self.file.level)
    }
}
