//! What the mods of listed levels declare, for the levels' previews.
//!
//! A level may carry a mod or have one beside it, so two levels can mean different mods by one name.

use std::collections::HashMap;
use std::sync::Arc;

use super::inspector::Inspector;
use super::{LevelFile, ModFinder, Place, Store};
use crate::mods::lua::{Manifest, Script};
use crate::rules::mod_files::ModSource;

/// A mod's name and source.
type Key = (String, ModSource);

fn key_of(script: &Script) -> Key {
    (script.name.clone(), script.source())
}

pub struct LevelMods {
    finder: ModFinder,
    scripts: HashMap<Place, Vec<Script>>,
    /// The mods that have been run. One that failed has `None`.
    manifests: HashMap<Key, Option<Arc<Manifest>>>,
    inspector: Inspector,
}

impl LevelMods {
    pub fn new(store: &Store) -> Self {
        Self {
            finder: store.mod_finder(),
            scripts: HashMap::new(),
            manifests: HashMap::new(),
            inspector: Inspector::default(),
        }
    }

    /// Forgets what the files held. Mods that have not changed are not run again.
    pub fn refresh(&mut self, store: &Store) {
        self.finder = store.mod_finder();
        self.scripts.clear();
    }

    /// The manifests of those of the level's mods that can be run, or `None` until all have been tried.
    pub fn manifests(&mut self, LevelFile { level, place, .. }: &LevelFile) -> Option<Vec<Arc<Manifest>>> {
        self.take_results();
        let scripts = self.scripts.entry(place.clone()).or_insert_with(|| {
            let files = self.finder.files_of(level, place).into_iter().flatten();
            files.filter_map(|file| file.read().ok()).collect()
        });
        let mut manifests = Vec::new();
        let mut is_complete = true;
        for script in scripts.iter() {
            if let Some(manifest) = self.manifests.get(&key_of(script)) {
                manifests.extend(manifest.clone());
            } else {
                self.inspector.request(script);
                is_complete = false;
            }
        }
        is_complete.then_some(manifests)
    }

    fn take_results(&mut self) {
        while let Some(result) = self.inspector.poll() {
            let manifest = result.info.ok().map(|info| Arc::new(info.manifest));
            self.manifests.insert(key_of(&result.script), manifest);
        }
    }
}
