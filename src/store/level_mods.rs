//! What the mods of listed levels declare. A level may carry a mod or have one beside it, so that two
//! levels mean different mods by one name.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::{LevelFile, ModFinder, Place, Store};
use crate::mods::game::Inspection;
use crate::mods::lua::{Manifest, Script};
use crate::rules::mod_files::ModSource;

/// Enough for any ordinary mod's file to run, so that a few are all there in the first frame.
pub(super) const PATIENCE: Duration = Duration::from_millis(3);

/// A mod's name and source.
type Key = (String, ModSource);

pub struct LevelMods {
    finder: ModFinder,
    scripts: HashMap<Place, Vec<Script>>,
    /// `None` for a mod that has failed.
    known: HashMap<Key, Option<Arc<Manifest>>>,
    /// One at a time, so that a folder of runaway mods cannot take every core.
    inspecting: Option<(Key, Inspection)>,
}

impl LevelMods {
    pub fn new(store: &Store) -> Self {
        Self { finder: store.mod_finder(), scripts: HashMap::new(), known: HashMap::new(), inspecting: None }
    }

    /// Forgets what the files held. Mods that have not changed are not run again.
    pub fn refresh(&mut self, store: &Store) {
        self.finder = store.mod_finder();
        self.scripts.clear();
    }

    /// Of those of the level's mods that can be run, or `None` until all have been tried.
    pub fn manifests(&mut self, LevelFile { level, place, .. }: &LevelFile) -> Option<Vec<Arc<Manifest>>> {
        let read = || self.finder.files_of(level, place).into_iter().flat_map(|file| file?.read()).collect();
        let scripts = self.scripts.entry(place.clone()).or_insert_with(read).clone();
        let mut manifests = Vec::new();
        for script in scripts {
            let key = (script.name.clone(), script.source());
            while !self.known.contains_key(&key) {
                let (_, job) =
                    self.inspecting.get_or_insert_with(|| (key.clone(), Inspection::start(script.clone())));
                let info = job.poll(PATIENCE)?;
                self.known.insert(self.inspecting.take()?.0, info.ok().map(|info| Arc::new(info.manifest)));
            }
            manifests.extend(self.known[&key].clone());
        }
        Some(manifests)
    }
}
