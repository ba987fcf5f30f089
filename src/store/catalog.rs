//! The mods that a screen can offer, and what each declares. Their files are run in the background.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inspector::Inspector;
use super::level_mods::LevelMods;
use super::{LevelFile, Place, ScriptFile, Store};
use crate::host::Storage;
use crate::mods::lua::{Manifest, ModInfo, Script};
use crate::mods::media::Skin;
use crate::rules::Overrides;
use crate::rules::level::Level;
use crate::rules::parts::Parts;
use crate::text::Problem;
use crate::text::file_names::portable_key;
use crate::text::language::tr;
use crate::text::words::normalize_name;

/// One mod of a [`ModCatalog`].
pub struct CatalogEntry {
    pub file: ScriptFile,
    pub script: Result<Script, Problem>,
    /// The key of its saved data: see [`Store::owner_of`].
    pub owner: String,
    /// What the mod declares. It is `None` until its file has been run.
    pub info: Option<Result<ModInfo, Problem>>,
}

impl CatalogEntry {
    pub fn manifest(&self) -> Option<&Manifest> {
        Some(&self.info.as_ref()?.as_ref().ok()?.manifest)
    }

    /// The mod's title, or its name if it has failed, or an ellipsis until it has run.
    pub fn title(&self) -> &str {
        match &self.info {
            Some(Ok(info)) => tr(&info.manifest.title),
            Some(Err(_)) => &self.file.name,
            None => "…",
        }
    }

    pub fn only_looks(&self) -> bool {
        matches!(&self.info, Some(Ok(info)) if info.only_looks)
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.info.as_ref()?.as_ref().err()
    }
}

/// Every mod that is in reach of the levels in one place.
pub struct ModCatalog {
    place: Place,
    /// The mods that take the place of any others of their names.
    pinned: Vec<ScriptFile>,
    pub mods: Vec<CatalogEntry>,
    /// The real paths of the mods' folders, since a mod may be a symbolic link to a file that is edited elsewhere.
    real_folders: Vec<PathBuf>,
    inspector: Inspector,
    /// It fills as levels are painted, which is done through a shared reference.
    level_mods: RefCell<LevelMods>,
}

impl ModCatalog {
    pub fn new(store: &Store, place: &Place, pinned: Vec<ScriptFile>) -> Self {
        let mut catalog = Self {
            place: place.clone(),
            pinned,
            mods: Vec::new(),
            real_folders: Vec::new(),
            inspector: Inspector::default(),
            level_mods: RefCell::new(LevelMods::new(store)),
        };
        catalog.refresh(store);
        catalog
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The folders to watch for changes to mods, apart from the user's scripts folder.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.real_folders.iter().cloned().chain(self.place.folder().map(Path::to_owned)).collect()
    }

    /// Lets this file take the place of any other of its name.
    pub fn pin(&mut self, store: &Store, file: ScriptFile) {
        self.pinned.retain(|other| normalize_name(&other.name) != normalize_name(&file.name));
        self.pinned.push(file);
        self.refresh(store);
    }

    /// Forgets any file that was pinned under this name.
    pub fn unpin(&mut self, store: &Store, name: &str) {
        self.pinned.retain(|file| normalize_name(&file.name) != normalize_name(name));
        self.refresh(store);
    }

    /// Offers the mods that `level` carries, and no other level's.
    pub fn carry(&mut self, store: &Store, level: &Level) {
        let carried = ScriptFile::carried_by(level);
        if self.pinned.iter().filter(|file| file.is_carried()).eq(&carried) {
            return;
        }
        self.pinned.retain(|file| !file.is_carried() && !has_name_of(&carried, file));
        self.pinned.extend(carried);
        self.refresh(store);
    }

    /// Reads every file again. Mods that have not changed are not run again, unless they failed.
    pub fn refresh(&mut self, store: &Store) {
        let mut files = store.list_scripts(&self.place);
        files.retain(|file| !has_name_of(&self.pinned, file));
        files.extend(self.pinned.iter().cloned());
        files.sort_by_cached_key(|file| normalize_name(&file.name));
        files.dedup_by_key(|file| normalize_name(&file.name));
        self.real_folders = real_folders(&files);
        self.level_mods.get_mut().refresh(store);
        self.inspector = Inspector::default();
        let mut old_entries = std::mem::take(&mut self.mods);
        for file in files {
            let script = file.check_name().and_then(|()| file.read());
            let old_entry = old_entries.iter_mut().find(|entry| entry.script == script);
            let old_info = old_entry.and_then(|entry| entry.info.take());
            let info = match (&script, old_info) {
                (Err(problem), _) => Some(Err(problem.clone())),
                (Ok(_), Some(Ok(info))) => Some(Ok(info)),
                (Ok(script), _) => {
                    self.inspector.request(script);
                    None
                }
            };
            let owner = script.as_ref().map(|script| store.owner_of(&file, script)).unwrap_or_default();
            self.mods.push(CatalogEntry { file, script, owner, info });
        }
        self.poll();
    }

    /// Takes in what has been found out about the mods, and says whether more is to come. This never waits.
    pub fn poll(&mut self) -> bool {
        while let Some(result) = self.inspector.poll() {
            let entry = self.mods.iter_mut().find(|entry| entry.script.as_ref() == Ok(&result.script));
            if let Some(entry) = entry {
                entry.info = Some(result.info);
            }
        }
        self.inspector.is_busy()
    }

    /// The mod of this name, even if a pack has had to rename its file.
    pub fn get(&self, name: &str) -> Option<&CatalogEntry> {
        [normalize_name, portable_key].into_iter().find_map(|key_of: fn(&str) -> String| {
            let key = key_of(name);
            self.mods.iter().find(|entry| key_of(&entry.file.name) == key)
        })
    }

    /// The level's mods, in order. Those that are missing or cannot be read are left out.
    pub fn scripts(&self, level: &Level) -> Vec<Script> {
        let script_named = |name: &String| {
            let mut script = self.get(name)?.script.clone().ok()?;
            if normalize_name(&script.name) != normalize_name(name) {
                script.name.clone_from(name);
            }
            Some(script)
        };
        level.mods.iter().filter_map(script_named).collect()
    }

    /// Whether two levels run the same mods, in the same order and with the same options.
    pub fn mods_agree(&self, one: &Level, other: &Level) -> bool {
        let options_agree = |name: &String| {
            let Some(manifest) = self.get(name).and_then(CatalogEntry::manifest) else { return true };
            let our_values = one.options_of(name);
            let their_values = other.options_of(name);
            manifest
                .options
                .iter()
                .all(|option| option.value_in(&our_values) == option.value_in(&their_values))
        };
        let names = |level: &Level| level.mods.iter().map(|name| normalize_name(name)).collect::<Vec<_>>();
        names(one) == names(other) && one.mods.iter().all(options_agree)
    }

    /// Like [`Self::mods_agree`], but it ignores the mods that only change looks.
    pub fn mods_count_alike(&self, one: &Level, other: &Level) -> bool {
        let [one, other] = [one, other].map(|level| {
            let mods = level.mods.iter().filter(|name| !self.get(name).is_some_and(CatalogEntry::only_looks));
            Level { mods: mods.cloned().collect(), options: level.options.clone(), ..Level::blank("") }
        });
        self.mods_agree(&one, &other)
    }

    /// The looks that the level's mods give it.
    pub fn skin(&self, level: &Level) -> Skin {
        Skin::layered(self.manifests(level).map(|manifest| &manifest.skin))
    }

    fn manifests(&self, level: &Level) -> impl Iterator<Item = &Manifest> {
        level.mods.iter().filter_map(|name| self.get(name)?.manifest())
    }

    /// The settings that the level's mods declare.
    pub fn settings(&self, level: &Level) -> Overrides {
        self.manifests(level).flat_map(|manifest| manifest.settings.clone()).collect()
    }

    /// The cells, pieces and other parts that each of the level's mods declares.
    pub fn parts(&self, level: &Level) -> Vec<Parts> {
        self.manifests(level).map(|manifest| manifest.parts.clone()).collect()
    }

    /// What the mods of any level declare, wherever that level finds them. It is `None` while they are being run.
    pub fn declared_for(&self, file: &LevelFile) -> Option<Vec<Arc<Manifest>>> {
        self.level_mods.borrow_mut().manifests(file)
    }
}

/// Whether one of `files` has the name of `file`.
fn has_name_of(files: &[ScriptFile], file: &ScriptFile) -> bool {
    files.iter().any(|other| normalize_name(&other.name) == normalize_name(&file.name))
}

/// The real paths of the folders that hold these mods, and of the folders in them.
fn real_folders(files: &[ScriptFile]) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for file in files {
        let real_path = file.path.as_deref().and_then(|path| Storage::real_path(path).ok());
        folders.extend(real_path.as_deref().and_then(Path::parent).map(Path::to_owned));
        folders.extend(file.inner_folders());
    }
    folders.sort();
    folders.dedup();
    folders
}
