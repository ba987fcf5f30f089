//! The part of a playthrough that every mode has: a level, its mods and its boards.

use std::path::Path;
use std::sync::Arc;

use super::game_mods::GameMods;
use super::results::{Attempt, Credit, Records};
use super::saved_data::SavedDataOfGame;
use crate::formats::replay::Round;
use crate::mods::game::{Record, seed_for};
use crate::mods::lua::{Fault, Script};
use crate::play::realtime::{BoardLoop, PlayerSlot, Simulation, SoundCue};
use crate::rules::level::Level;
use crate::store::{Best, Input, LevelFile, Place, ScriptFile, Store};
use crate::text::Problem;

/// Something that the front end must pass on to the player.
#[derive(Debug)]
pub enum Effect {
    Sound(SoundCue),
    Problem(Problem),
}

/// A change that a play-test makes to the editor's draft, such as a solution that it has found.
pub type Amendment = Box<dyn FnOnce(&mut Level)>;

/// A level that is being played.
pub struct LiveGame {
    /// The level as its author made it.
    pub file: LevelFile,
    /// The file's level with the mods that the player has ticked. The next attempt uses it.
    pub level: Arc<Level>,
    pub mods: GameMods,
    pub simulation: Simulation,
    /// The board that the player touched last. Undo and hints are about it.
    pub active: usize,
    /// Whether the level is the editor's draft, in which nothing is recorded.
    pub is_play_test: bool,
    /// The changes that the editor has not taken yet.
    pub amendments: Vec<Amendment>,
    pub(super) attempt: Attempt,
    /// Whether the player has had a hint in any attempt of this playthrough.
    pub(super) was_hinted: bool,
    effects: Vec<Effect>,
}

impl LiveGame {
    /// Starts a level with the mods that are ticked in `picks`, and then the `extra` ones.
    pub(super) fn new(records: &Records, file: LevelFile, picks: &Level, extra: Vec<ScriptFile>) -> Self {
        let (stored, loaded) = records.mod_data.current();
        let mut game = Self::with_saved_data(records, file, picks, extra, SavedDataOfGame::lasting(stored));
        game.report(loaded);
        game
    }

    /// Starts a replay's level under its own mods, with the saved data that they had in `round`.
    pub(super) fn of_replay(records: &Records, file: LevelFile, round: &Round) -> Self {
        let saved = SavedDataOfGame::of_replay(&round.saved);
        Self::with_saved_data(records, file, &Level::blank(""), Vec::new(), saved)
    }

    fn with_saved_data(
        records: &Records,
        file: LevelFile,
        picks: &Level,
        extra: Vec<ScriptFile>,
        saved: SavedDataOfGame,
    ) -> Self {
        let store = &records.store;
        let mut level = Level::clone(&file.level);
        level.add_mods_of(picks);
        level.mods.extend(extra.iter().map(|script| script.name.clone()));

        // A level that is not the user's own runs the mods that it was checked with, not the user's copies of them.
        let mut pinned = extra;
        if matches!(file.place, Place::Bundled(_) | Place::Received(_))
            || store.installed_name(&file.place).is_some()
        {
            pinned.extend(store.files_of(&file.level, &file.place).into_iter().flatten());
        }
        let mut game = Self::start(store, file, Arc::new(level), pinned, saved);
        game.attempt = Attempt::new(records.progress.best(&game.file));
        game
    }

    /// Starts a level with its own mods and no others.
    pub(super) fn as_designed(records: &Records, file: LevelFile) -> Self {
        Self::new(records, file, &Level::blank(""), Vec::new())
    }

    pub(super) fn play_test(store: &Store, file: LevelFile) -> Self {
        let level = file.level.clone();
        Self { is_play_test: true, ..Self::start(store, file, level, Vec::new(), SavedDataOfGame::default()) }
    }

    fn start(
        store: &Store,
        file: LevelFile,
        level: Arc<Level>,
        pinned: Vec<ScriptFile>,
        saved: SavedDataOfGame,
    ) -> Self {
        let mods = GameMods::new(store, &file.place, &level, pinned, saved);
        Self {
            simulation: Simulation::new(&level, &seed_for(&level), &mods.scripts(&level)),
            active: 0,
            is_play_test: false,
            amendments: Vec::new(),
            attempt: Attempt::default(),
            was_hinted: false,
            effects: Vec::new(),
            file,
            level,
            mods,
        }
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        self.simulation.advance(seconds);
        self.mods.catalog.poll();
        self.effects.extend(self.simulation.cues.drain(..).map(Effect::Sound));
    }

    /// Begins a new attempt, on the level's own seed or else on a new one.
    pub(super) fn restart(&mut self, records: &Records) {
        self.restart_with_seed(&seed_for(&self.level), records);
    }

    pub(super) fn restart_with_seed(&mut self, seed: &str, records: &Records) {
        self.attempt = Attempt::new(records.progress.best(&self.file));
        self.renew_saved_data(records);
        self.simulation = Simulation::new(&self.level, seed, &self.scripts());
    }

    /// Plays the moves so far again, under the mods that are chosen now.
    pub(super) fn rescore(&mut self) {
        self.simulation.set_mods(&self.level, &self.scripts());
    }

    /// Queues the problem for the front end, if there is one.
    pub(super) fn report<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.effects.push(Effect::Problem(problem))).ok()
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Goes on with another game, and keeps the effects that have not been passed on yet.
    pub(super) fn replace_with(&mut self, other: Self) {
        *self = Self { effects: self.take_effects(), ..other };
    }

    /// Reads a bundled level's title and hint again, in the language that is now chosen.
    pub fn follow_language(&mut self) {
        let Place::Bundled(name) = self.place() else { return };
        let Ok(translated) = Input::find(Path::new(name)).and_then(|input| input.level()) else { return };
        for level in [&mut self.file.level, &mut self.level].map(Arc::make_mut) {
            level.title = translated.level.title.clone();
            level.hint = translated.level.hint.clone();
        }
    }

    pub fn place(&self) -> &Place {
        &self.file.place
    }

    /// The active board.
    pub fn slot(&self) -> &PlayerSlot {
        &self.simulation.slots[self.active]
    }

    /// The moves and the state of the active board, once it has started.
    pub fn record(&self) -> Option<&Record> {
        self.slot().session.record()
    }

    /// The boards that have started.
    pub fn board_loops(&self) -> impl Iterator<Item = &BoardLoop> {
        self.simulation.slots.iter().filter_map(|slot| slot.board_loop.as_ref())
    }

    /// The seed of the pieces on the boards.
    pub fn seed(&self) -> &str {
        &self.slot().session.config().seed
    }

    /// Whether pieces wait for the player, as they do in a puzzle and in practice.
    pub fn is_untimed(&self) -> bool {
        self.level.is_untimed()
    }

    /// Whether the player has made a move on any board.
    pub fn has_moves(&self) -> bool {
        self.simulation.slots.iter().any(|slot| slot.session.can_undo())
    }

    /// How the game has been decided. Its last turn may not have been shown yet.
    #[cfg(target_family = "wasm")]
    pub fn outcome(&self) -> Option<&super::results::Outcome> {
        self.attempt.outcome.as_ref()
    }

    /// Whether a board is waiting for its mods to answer.
    pub fn is_resolving(&self) -> bool {
        self.simulation.slots.iter().any(|slot| slot.session.is_busy())
    }

    /// The player's bests, as they were when this attempt began.
    pub fn to_beat(&self) -> Best {
        self.attempt.to_beat
    }

    /// Whether the solution or a move of the coach has been shown in this attempt.
    pub fn was_shown(&self) -> bool {
        self.attempt.was_shown
    }

    /// The level on the boards. It is [`Self::level`], except in a run that keeps the mods it began with.
    pub fn running_level(&self) -> &Arc<Level> {
        &self.slot().session.config().level
    }

    /// The mods on the boards, without the cosmetic ones.
    pub fn running_scripts(&self) -> Vec<Script> {
        let scripts = &self.simulation.slots[0].session.config().scripts;
        scripts.iter().filter(|script| script.is_of_the_game()).cloned().collect()
    }

    /// Whether the boards run the chosen mods, as their files were last read.
    pub fn runs_chosen_scripts(&self) -> bool {
        self.running_scripts() == self.mods.game_scripts(&self.level)
    }

    /// The mods that are chosen now, with the cosmetic ones.
    pub fn scripts(&self) -> Vec<Script> {
        self.mods.scripts(&self.level)
    }

    /// The failures of mods on all boards.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.simulation.slots.iter().flat_map(|slot| slot.session.faults())
    }

    /// Whether a mod that is part of the game has failed, so that the game would not play the same way again.
    pub(super) fn is_flawed(&self) -> bool {
        self.simulation.slots.iter().any(|slot| slot.session.is_flawed())
    }

    /// Whether a mod has failed or is missing.
    pub fn has_mod_trouble(&self) -> bool {
        self.faults().next().is_some() || self.mods.has_broken_mod(&self.level)
    }

    /// Runs `file` in place of a bundled or carried mod of that name, from the next change of mods on.
    pub fn prefer_mod_file(&mut self, store: &Store, name: &str, file: ScriptFile) {
        self.mods.catalog.pin(store, file);
        Arc::make_mut(&mut self.level).drop_script(name);
        let name = name.to_owned();
        self.amendments.push(Box::new(move |level| level.drop_script(&name)));
    }

    /// Updates `picks`, so that the mods which the player adds in `changed` stay ticked for the next level.
    /// A mod that other levels cannot find is left out.
    pub fn remember_picks(&self, store: &Store, changed: &Level, picks: &mut Level) {
        let own = &self.file.level;
        let mut added = changed.clone();
        added.mods.retain(|name| !own.has_mod(name) && store.find_script(name, &Place::Nowhere).is_ok());
        picks.mods.retain(|name| own.has_mod(name) && changed.has_mod(name));
        picks.add_mods_of(&added);
    }

    /// Whether the mods are the reason that a win would not count.
    pub fn has_unfair_mods(&self) -> bool {
        let level = self.running_level();
        let own = &self.file.level;
        let can_be_won = !level.goals.is_empty() || level.contest.opponent(1).is_some();
        !self.is_play_test
            && can_be_won
            && self.mods.are_inspected(level)
            && !self.mods.catalog.mods_count_alike(level, own)
            && !self.mods.only_scores_differ(level, own)
    }

    /// How much this attempt counts, given its mods and the help that the player has had.
    pub(super) fn credit(&self, store: &Store) -> Credit {
        if self.attempt.was_shown {
            Credit::Shown
        } else if self.runs_own_mods(store) && !self.is_flawed() {
            Credit::Full
        } else if self.mods.only_scores_differ(self.running_level(), &self.file.level) {
            Credit::WinOnly
        } else {
            Credit::Altered
        }
    }

    /// Whether the boards run just the mods and options that the level's file asks for.
    fn runs_own_mods(&self, store: &Store) -> bool {
        let Ok(own_scripts) = store.scripts_of(&self.file.level, self.place()) else { return false };
        let running = &self.slot().session.config().scripts;
        self.mods.catalog.mods_count_alike(self.running_level(), &self.file.level)
            && own_scripts.iter().all(|own| running.iter().any(|script| script.same_source(own)))
    }
}
