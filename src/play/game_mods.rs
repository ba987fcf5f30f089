//! The mods that a game can run, and how they compare with its level's own.

use super::saved_data::SavedDataOfGame;
use crate::mods::lua::Script;
use crate::rules::level::Level;
use crate::store::{ModCatalog, Place, ScriptFile, Store};

/// The mods within reach of one level.
pub struct GameMods {
    pub catalog: ModCatalog,
    /// Whether mods report each call of their hooks, as the workshop needs. It holds from the next change of mods.
    pub is_traced: bool,
    pub(super) saved: SavedDataOfGame,
    /// The mods that the player keeps on in every game, only for their looks.
    cosmetic: Vec<Script>,
}

impl GameMods {
    /// The `pinned` files take the place of any others with their names.
    pub(super) fn new(
        store: &Store,
        place: &Place,
        level: &Level,
        pinned: Vec<ScriptFile>,
        saved: SavedDataOfGame,
    ) -> Self {
        let mut catalog = ModCatalog::new(store, place, pinned);
        catalog.carry(store, level);
        Self { catalog, is_traced: false, saved, cosmetic: Vec::new() }
    }

    /// The level's mods, and then the cosmetic ones.
    pub(super) fn scripts(&self, level: &Level) -> Vec<Script> {
        self.with_cosmetic(level, self.game_scripts(level))
    }

    /// The level's mods, as their files were last read.
    pub(super) fn game_scripts(&self, level: &Level) -> Vec<Script> {
        let prepare = |script: Script| {
            let owner = self.catalog.get(&script.name).map_or("", |entry| &entry.owner);
            Script { is_traced: self.is_traced, saved: self.saved.start_of(&script.name, owner), ..script }
        };
        self.catalog.scripts(level).into_iter().map(prepare).collect()
    }

    /// Adds to `scripts` the cosmetic mods that the level does not run itself.
    pub(super) fn with_cosmetic(&self, level: &Level, mut scripts: Vec<Script>) -> Vec<Script> {
        scripts.extend(self.cosmetic.iter().filter(|script| !level.has_mod(&script.name)).cloned());
        scripts
    }

    /// Returns whether the cosmetic mods have changed.
    pub(super) fn set_cosmetic(&mut self, scripts: Vec<Script>) -> bool {
        let has_changed = scripts != self.cosmetic;
        self.cosmetic = scripts;
        has_changed
    }

    /// Whether the catalog is still finding out what some mod declares.
    pub(super) fn is_busy(&self) -> bool {
        self.catalog.mods.iter().any(|entry| entry.info.is_none())
    }

    /// Whether the catalog knows what each of the level's mods declares.
    pub(super) fn are_inspected(&self, level: &Level) -> bool {
        level.mods.iter().filter_map(|name| self.catalog.get(name)).all(|entry| entry.info.is_some())
    }

    /// Whether one of the level's mods is missing, or fails to load.
    pub(super) fn has_broken_mod(&self, level: &Level) -> bool {
        level.mods.iter().any(|name| self.catalog.get(name).is_none_or(|entry| entry.problem().is_some()))
    }

    /// Whether a win under the mods of `played` is as good as a win under those of `own`.
    ///
    /// That holds if no mod changes a rule or a setting, and if points do not decide the game.
    pub(super) fn only_scores_differ(&self, played: &Level, own: &Level) -> bool {
        !played.is_decided_by_points()
            && played.mods.iter().chain(&own.mods).all(|name| self.only_scores(name))
            && self.catalog.settings(played) == self.catalog.settings(own)
    }

    fn only_scores(&self, name: &str) -> bool {
        let info = self.catalog.get(name).and_then(|entry| entry.info.as_ref());
        matches!(info, Some(Ok(info)) if !info.changes_rules)
    }
}
