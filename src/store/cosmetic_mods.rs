//! The mods that the player keeps on everywhere, because they only change looks.

use std::path::PathBuf;

use super::inspector::{Inspected, Inspector};
use super::{Place, Store};
use crate::mods::lua::{Manifest, Script};
use crate::mods::media::Skin;
use crate::rules::level::Level;
use crate::text::Problem;
use crate::text::words::clip;

/// The most mods that can be kept on, since each runs beside every game.
const MAX_KEPT: usize = 8;

#[derive(Default)]
pub struct CosmeticMods {
    /// The mods that are on.
    mods: Vec<(Script, Manifest)>,
    /// The looks of all of them together.
    pub skin: Skin,
    /// The folders to watch for changes to these mods.
    pub folders: Vec<PathBuf>,
    /// What is wrong with the first mod that had to be left off.
    pub problem: Option<Problem>,
    /// The mods that will take the place of `mods`, once all of them have been inspected.
    wanted: Option<Vec<Result<Script, Problem>>>,
    inspector: Inspector,
    inspected: Vec<Inspected>,
}

impl CosmeticMods {
    /// Reads the mods of these names, which come on in a later [`Self::poll`]. One that is on already and has not
    /// changed is not run again.
    pub fn reload(&mut self, store: &Store, names: &[String]) {
        self.folders.clear();
        self.inspector = Inspector::default();
        self.inspected.retain(|result| self.mods.iter().any(|(script, _)| *script == result.script));
        let newest = &names[names.len().saturating_sub(MAX_KEPT)..];
        let wanted = newest.iter().map(|name| self.read(store, name)).collect();
        self.wanted = Some(wanted);
    }

    fn read(&mut self, store: &Store, name: &str) -> Result<Script, Problem> {
        let found = store.find_script(name, &Place::Nowhere);
        let file = found.map_err(|cause| Problem::in_file("settings.toml", cause))?;
        self.folders.extend(file.inner_folders());
        let script = Script { is_overlay: true, ..file.read()? };
        if !self.inspected.iter().any(|result| result.script == script) {
            self.inspector.request(&script);
        }
        Ok(script)
    }

    /// Whether a reload has yet to take effect.
    pub fn is_reloading(&self) -> bool {
        self.wanted.is_some()
    }

    /// Finishes a reload if its mods have all been inspected, and returns a problem that is new. This never waits.
    pub fn poll(&mut self) -> Option<Problem> {
        while let Some(result) = self.inspector.poll() {
            self.inspected.push(result);
        }
        if self.inspector.is_busy() {
            return None;
        }
        let wanted = self.wanted.take()?;
        let old_problem = self.problem.take();
        self.mods.clear();
        for script in wanted {
            match script.and_then(|script| self.check(script)) {
                Ok(kept) => self.mods.push(kept),
                Err(problem) => self.problem = self.problem.take().or(Some(problem)),
            }
        }
        self.skin = Skin::layered(self.mods.iter().map(|(_, manifest)| &manifest.skin));
        if self.problem == old_problem { None } else { self.problem.clone() }
    }

    /// Pairs a mod with its manifest, unless it has failed or changes more than looks.
    fn check(&self, script: Script) -> Result<(Script, Manifest), Problem> {
        let result = self.inspected.iter().find(|result| result.script == script);
        let info =
            result.expect("every wanted mod has been inspected").info.as_ref().map_err(Problem::clone)?;
        if !info.only_looks {
            let name = clip(&script.name, 60);
            let cause = t!("`%{name}` is left off, because it now changes more than looks", name);
            return Err(Problem::in_file(&script.file, cause));
        }
        Ok((script, info.manifest.clone()))
    }

    /// The kept mods that suit the level's rules.
    pub fn scripts_for(&self, level: &Level) -> Vec<Script> {
        let suits =
            |manifest: &Manifest| (0..level.boards.len()).all(|board| manifest.suits(level.rules_of(board)));
        self.mods.iter().filter(|(_, manifest)| suits(manifest)).map(|(script, _)| script.clone()).collect()
    }
}
