//! The mods that the player keeps on everywhere, because they only change looks.

use std::path::PathBuf;

use super::{Place, Store};
use crate::mods::game::inspect;
use crate::mods::lua::{Manifest, Script};
use crate::mods::media::Skin;
use crate::rules::level::Level;
use crate::text::Problem;
use crate::text::words::clip;

/// The most that can be kept on, since each is run before the window opens.
const MAX_KEPT: usize = 8;

#[derive(Default)]
pub struct KeptLooks {
    mods: Vec<(Script, Manifest)>,
    /// The looks of all of them together.
    pub skin: Skin,
    /// The folders to watch for changes to these mods.
    pub folders: Vec<PathBuf>,
    /// What is wrong with the first mod that had to be left out.
    pub problem: Option<Problem>,
}

impl KeptLooks {
    /// Reads the last few mods of these names. One that has not changed since `self` was read is not run again.
    pub fn read_again(&self, store: &Store, names: &[String]) -> Self {
        let mut new = Self::default();
        for name in &names[names.len().saturating_sub(MAX_KEPT)..] {
            match self.read_one(store, name, &mut new.folders) {
                Ok(found) => new.mods.push(found),
                Err(problem) => new.problem = new.problem.or(Some(problem)),
            }
        }
        new.skin = Skin::layered(new.mods.iter().map(|(_, manifest)| &manifest.skin));
        new
    }

    fn read_one(
        &self,
        store: &Store,
        name: &str,
        folders: &mut Vec<PathBuf>,
    ) -> Result<(Script, Manifest), Problem> {
        let file = store
            .find_script(name, &Place::Nowhere)
            .map_err(|cause| Problem::in_file("settings.toml", cause))?;
        folders.extend(file.inner_folders());
        let script = Script { is_overlay: true, ..file.read()? };
        if let Some(known) = self.mods.iter().find(|(known, _)| *known == script) {
            return Ok(known.clone());
        }
        let info = inspect(script.clone()).map_err(|fault| fault.problem)?;
        if !info.only_looks {
            let cause =
                t!("`%{name}` is left off, because it now changes more than looks", name = clip(name, 60));
            return Err(Problem::in_file(&script.file, cause));
        }
        Ok((script, info.manifest))
    }

    /// The kept mods that suit the level's rules.
    pub fn scripts_for(&self, level: &Level) -> Vec<Script> {
        let suits =
            |manifest: &Manifest| (0..level.boards.len()).all(|board| manifest.suits(level.rules_of(board)));
        self.mods.iter().filter(|(_, manifest)| suits(manifest)).map(|(script, _)| script.clone()).collect()
    }
}
