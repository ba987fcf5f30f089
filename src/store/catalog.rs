//! The mods that a screen can offer, each read and looked into in the background.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::level_mods::{LevelMods, PATIENCE};
use super::{LevelFile, Place, ScriptFile, Store};
use crate::mods::game::Inspection;
use crate::mods::lua::{Manifest, ModInfo, Script};
use crate::mods::media::Skin;
use crate::rules::Overrides;
use crate::rules::level::Level;
use crate::rules::parts::Parts;
use crate::text::Problem;
use crate::text::language::tr;
use crate::text::words::plain;

const MODS_PER_POLL: usize = 32;

pub struct CatalogEntry {
    pub file: ScriptFile,
    pub script: Result<Script, Problem>,
    /// `None` until its file has been run.
    pub info: Option<Result<ModInfo, Problem>>,
}

impl CatalogEntry {
    pub fn manifest(&self) -> Option<&Manifest> {
        Some(&self.info.as_ref()?.as_ref().ok()?.manifest)
    }

    /// Of a mod that has failed, the file's name. Until it has run there is none to show.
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

pub struct ModCatalog {
    place: Place,
    /// These stand in for whatever else has their names.
    pinned: Vec<ScriptFile>,
    pub mods: Vec<CatalogEntry>,
    /// With links followed, since a script may be a link to a file that is edited somewhere else.
    real_folders: Vec<PathBuf>,
    /// One at a time, so that a folder of runaway mods cannot take every core.
    inspecting: Option<(usize, Inspection)>,
    /// Filled as levels come into sight, which only reads the catalog.
    of_levels: RefCell<LevelMods>,
}

impl ModCatalog {
    pub fn new(store: &Store, place: &Place, pinned: Vec<ScriptFile>) -> Self {
        let mut catalog = Self {
            place: place.clone(),
            pinned,
            mods: Vec::new(),
            real_folders: Vec::new(),
            inspecting: None,
            of_levels: RefCell::new(LevelMods::new(store)),
        };
        catalog.refresh(store);
        catalog
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Where its mods are, or may come to be, apart from the user's scripts folder.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.real_folders.iter().cloned().chain(self.place.folder().map(Path::to_owned)).collect()
    }

    /// Lets this file take the place of any other of its name.
    pub fn pin(&mut self, store: &Store, file: ScriptFile) {
        self.pinned.retain(|other| plain(&other.name) != plain(&file.name));
        self.pinned.push(file);
        self.refresh(store);
    }

    /// Offers the mods that `level` carries, and no other level's.
    pub fn carry(&mut self, store: &Store, level: &Level) {
        let carried = ScriptFile::carried_by(level);
        if !self.pinned.iter().filter(|file| file.is_carried()).eq(&carried) {
            self.pinned.retain(|file| {
                !file.is_carried() && carried.iter().all(|new| plain(&new.name) != plain(&file.name))
            });
            self.pinned.extend(carried);
            self.refresh(store);
        }
    }

    /// Reads every file again. Those that have not changed are not run again, unless they failed.
    pub fn refresh(&mut self, store: &Store) {
        let mut files = store.list_scripts(&self.place);
        files.retain(|file| self.pinned.iter().all(|pinned| plain(&pinned.name) != plain(&file.name)));
        files.extend(self.pinned.iter().cloned());
        files.sort_by_cached_key(|file| plain(&file.name));
        files.dedup_by_key(|file| plain(&file.name));
        let real_folder =
            |file: &ScriptFile| Some(file.path.as_ref()?.canonicalize().ok()?.parent()?.to_owned());
        self.real_folders = files.iter().filter_map(real_folder).collect();
        let folder_mods =
            files.iter().filter(|file| file.is_folder()).filter_map(|file| file.path.as_deref());
        self.real_folders.extend(folder_mods.flat_map(super::mod_folder::subfolders));
        self.real_folders.dedup();
        let mut old = std::mem::take(&mut self.mods);
        self.inspecting = None;
        self.of_levels.get_mut().refresh(store);
        for file in files {
            let script = file.check_name().and_then(|()| file.read());
            let known =
                old.iter_mut().find(|known| known.script == script).and_then(|known| known.info.take());
            let info =
                script.as_ref().err().map(|problem| Err(problem.clone())).or(known.filter(Result::is_ok));
            self.mods.push(CatalogEntry { file, script, info });
        }
        self.poll();
    }

    /// Looks into the mods that are new, and says whether any is left.
    pub fn poll(&mut self) -> bool {
        for _ in 0..MODS_PER_POLL {
            let unseen = |(index, entry): (usize, &CatalogEntry)| {
                let script = entry.script.as_ref().ok().filter(|_| entry.info.is_none())?;
                Some((index, Inspection::start(script.clone())))
            };
            self.inspecting =
                self.inspecting.take().or_else(|| self.mods.iter().enumerate().find_map(unseen));
            let Some((index, job)) = &self.inspecting else { return false };
            let Some(info) = job.poll(PATIENCE) else { break };
            self.mods[*index].info = Some(info.map_err(|fault| fault.problem));
            self.inspecting = None;
        }
        true
    }

    pub fn get(&self, name: &str) -> Option<&CatalogEntry> {
        let name = plain(name);
        self.mods.iter().find(|entry| plain(&entry.file.name) == name)
    }

    /// The level's mods, in order. Those that are missing or cannot be read are left out.
    pub fn scripts(&self, level: &Level) -> Vec<Script> {
        level.mods.iter().filter_map(|name| self.get(name)?.script.clone().ok()).collect()
    }

    /// Whether two levels run the same mods, in the same order and with the same options.
    pub fn mods_agree(&self, one: &Level, other: &Level) -> bool {
        let options_agree = |name: &String| {
            let mut specs = self
                .get(name)
                .and_then(CatalogEntry::manifest)
                .into_iter()
                .flat_map(|manifest| &manifest.options);
            specs.all(|spec| spec.value_in(&one.options_of(name)) == spec.value_in(&other.options_of(name)))
        };
        let names = |level: &Level| level.mods.iter().map(|name| plain(name)).collect::<Vec<_>>();
        names(one) == names(other) && one.mods.iter().all(options_agree)
    }

    /// The same, but for those that only change looks.
    pub fn mods_count_alike(&self, one: &Level, other: &Level) -> bool {
        let [one, other] = [one, other].map(|level| {
            let mods = level.mods.iter().filter(|name| !self.get(name).is_some_and(CatalogEntry::only_looks));
            Level { mods: mods.cloned().collect(), options: level.options.clone(), ..Level::blank("") }
        });
        self.mods_agree(&one, &other)
    }

    pub fn skin(&self, level: &Level) -> Skin {
        Skin::layered(self.manifests(level).map(|manifest| &manifest.skin))
    }

    fn manifests(&self, level: &Level) -> impl Iterator<Item = &Manifest> {
        level.mods.iter().filter_map(|name| self.get(name)?.manifest())
    }

    pub fn settings(&self, level: &Level) -> Overrides {
        self.manifests(level).flat_map(|manifest| manifest.settings.clone()).collect()
    }

    pub fn parts(&self, level: &Level) -> Vec<Parts> {
        self.manifests(level).map(|manifest| manifest.parts.clone()).collect()
    }

    /// What the mods of any level declare, wherever that level finds them. `None` while they are being run.
    pub fn declared_for(&self, file: &LevelFile) -> Option<Vec<Arc<Manifest>>> {
        self.of_levels.borrow_mut().manifests(file)
    }
}
