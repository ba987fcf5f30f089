//! Finds mods by name. A name is only ever compared with those that the folders hold, and never joined to a
//! path, so it cannot lead out of them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::scripts::{TESTS_SUFFIX, bundled};
use super::{Place, ScriptFile, Store, files, list_mods};
use crate::mods::lua::Script;
use crate::rules::level::Level;
use crate::text::Problem;
use crate::text::file_names::portable_key;
use crate::text::words::{clip, nearest, normalize_name};

/// Lua files and folders by their plain names.
type Listing = Arc<BTreeMap<String, ScriptFile>>;

/// Keeps the first of the files that share a name.
fn listing(files: Vec<ScriptFile>) -> Listing {
    Arc::new(files.into_iter().rev().map(|file| (normalize_name(&file.name), file)).collect())
}

/// Finds the mods of many levels. It lists each folder once, so it does not see files that are made after that.
pub struct ModFinder {
    scripts_folder: PathBuf,
    packs_folder: PathBuf,
    bundled: Listing,
    listings: HashMap<PathBuf, Listing>,
}

impl Store {
    pub fn mod_finder(&self) -> ModFinder {
        ModFinder {
            scripts_folder: self.scripts_folder(),
            packs_folder: self.packs_folder(),
            bundled: listing(bundled()),
            listings: HashMap::new(),
        }
    }
}

impl ModFinder {
    fn listing_of(&mut self, folder: &Path) -> Listing {
        let list = || listing(list_mods(folder, 1).iter().map(|path| ScriptFile::at(path)).collect());
        self.listings.entry(folder.to_owned()).or_insert_with(list).clone()
    }

    /// The mods beside the level, then the user's, then the bundled. An installed pack is a stranger's, so its
    /// levels never get the user's.
    fn search_order(&mut self, place: &Place) -> Vec<Listing> {
        let mut listings = Vec::from_iter(place.folder().map(|folder| self.listing_of(folder)));
        if !self.is_installed(place) {
            listings.push(self.listing_of(&self.scripts_folder.clone()));
        }
        listings.push(self.bundled.clone());
        listings
    }

    fn is_installed(&self, place: &Place) -> bool {
        place.path().is_some_and(|path| path.starts_with(&self.packs_folder))
    }

    /// The mod that this name means to a level in `place`, or else a message that it is missing.
    pub fn find(&mut self, name: &str, place: &Place) -> Result<ScriptFile, String> {
        find_in(&self.search_order(place), name, self.is_installed(place))
    }

    /// The file of each of the level's mods. A mod that the level carries goes before any other of its name, and
    /// neither a bundled level nor a stranger's ever gets one of the user's.
    pub fn files_of(&mut self, level: &Level, place: &Place) -> Vec<Result<ScriptFile, Problem>> {
        if level.mods.is_empty() {
            return Vec::new();
        }
        let mut listings = vec![listing(ScriptFile::carried_by(level))];
        match place {
            Place::Bundled(_) | Place::Received(_) => listings.push(self.bundled.clone()),
            Place::File(_) | Place::Nowhere => listings.extend(self.search_order(place)),
        }
        let find = |(index, name): (usize, &String)| {
            find_in(&listings, name, self.is_installed(place))
                .map_err(|cause| level.origin.problem(&format!("mods.{index}"), cause))
        };
        level.mods.iter().enumerate().map(find).collect()
    }

    /// Reads the level's mods, in order.
    pub fn scripts_of(&mut self, level: &Level, place: &Place) -> Result<Vec<Script>, Problem> {
        self.files_of(level, place).into_iter().map(|file| file?.read()).collect()
    }

    /// The file of tests in a mod's folder or beside it, if it has one.
    pub fn tests_of(&mut self, file: &ScriptFile) -> Option<ScriptFile> {
        file.inner_tests().or_else(|| self.find_beside(file, &format!("{}{TESTS_SUFFIX}", file.name)))
    }

    /// The mod that a file of tests is for.
    pub fn subject_of(&mut self, tests: &ScriptFile) -> Option<ScriptFile> {
        if let Some(folder) = tests.path.as_deref().and_then(Path::parent).map(ScriptFile::at)
            && folder.is_folder()
            && folder.inner_tests().as_ref() == Some(tests)
        {
            return Some(folder);
        }
        self.find_beside(tests, tests.name.to_lowercase().strip_suffix(TESTS_SUFFIX)?)
    }

    fn find_beside(&mut self, file: &ScriptFile, name: &str) -> Option<ScriptFile> {
        let Some(path) = &file.path else { return self.bundled.get(&normalize_name(name)).cloned() };
        let neighbors = self.listing_of(files::absolute(path).parent()?);
        let found = neighbors.get(&normalize_name(name))?.path.as_ref()?;
        // Messages show the path as the user typed it, which may be relative.
        Some(ScriptFile::at(&path.with_file_name(found.file_name()?)))
    }
}

fn is_usable(file: &ScriptFile) -> bool {
    file.is_mod() || file.is_carried()
}

/// The first mod of this name in the listings.
fn find_in(listings: &[Listing], name: &str, is_for_installed_pack: bool) -> Result<ScriptFile, String> {
    let key = normalize_name(name);
    let renamed_key = portable_key(name);
    for files in listings {
        if let Some(file) = files.get(&key).filter(|file| is_usable(file)) {
            return Ok(file.clone());
        }
        if let Some(file) = files.get(&renamed_key).filter(|file| file.path.is_some() && file.is_mod()) {
            // A pack has had to rename the file. The level's options and cells still go by the old name.
            let mut file = file.clone();
            file.name = name.to_owned();
            return Ok(file);
        }
    }
    let known = listings.iter().flat_map(|files| files.values()).filter(|file| is_usable(file));
    let advice = match nearest(name, known.map(|file| file.name.as_str())) {
        Some(close) => t!("did you mean `%{close}`?", close),
        None if is_for_installed_pack => t!("ask the pack's author to put it in the pack").to_owned(),
        None => t!("put its .lua file beside the level or in your scripts folder").to_owned(),
    };
    Err(t!("the mod `%{name}` is missing; %{advice}", advice, name = clip(name, 60)))
}
