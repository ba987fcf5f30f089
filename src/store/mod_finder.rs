//! Finding mods by name. A name is only ever compared with those that the folders hold, and never
//! joined to a path, so it cannot lead out of them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::scripts::{TESTS, bundled};
use super::{Place, ScriptFile, Store, files, list_mods};
use crate::mods::lua::Script;
use crate::rules::level::Level;
use crate::text::Problem;
use crate::text::words::{clip, nearest, plain};

/// Lua files and folders by their plain names.
type Listing = Arc<BTreeMap<String, ScriptFile>>;

/// Of files that share a name, the first.
fn listing(files: Vec<ScriptFile>) -> Listing {
    Arc::new(files.into_iter().rev().map(|file| (plain(&file.name), file)).collect())
}

/// Lists each folder once, however many levels ask. It does not see files that are made after that.
pub struct ModFinder {
    own: PathBuf,
    installed: PathBuf,
    bundled: Listing,
    folders: HashMap<PathBuf, Listing>,
}

impl Store {
    pub fn mod_finder(&self) -> ModFinder {
        let (own, installed) = (self.scripts_folder(), self.packs_folder());
        ModFinder { own, installed, bundled: listing(bundled()), folders: HashMap::new() }
    }
}

impl ModFinder {
    fn folder(&mut self, folder: &Path) -> Listing {
        let list = || listing(list_mods(folder, 1).iter().map(|path| ScriptFile::at(path)).collect());
        self.folders.entry(folder.to_owned()).or_insert_with(list).clone()
    }

    /// Beside the level, then the user's, then the bundled. An installed pack was checked under the bundled
    /// mods, so there the user's come last.
    fn in_reach(&mut self, place: &Place) -> Vec<Listing> {
        let mut shared = [self.folder(&self.own.clone()), self.bundled.clone()];
        if place.path().is_some_and(|path| path.starts_with(&self.installed)) {
            shared.reverse();
        }
        place.folder().map(|folder| self.folder(folder)).into_iter().chain(shared).collect()
    }

    pub fn find(&mut self, name: &str, place: &Place) -> Result<ScriptFile, String> {
        pick(&self.in_reach(place), name)
    }

    /// The file of each of a level's own mods. Those that it carries come first, and a bundled level always
    /// gets the bundled mod.
    pub fn files_of(&mut self, level: &Level, place: &Place) -> Vec<Result<ScriptFile, Problem>> {
        if level.mods.is_empty() {
            return Vec::new();
        }
        let mut among = vec![listing(ScriptFile::carried_by(level))];
        among.extend(if matches!(place, Place::Bundled(_)) {
            vec![self.bundled.clone()]
        } else {
            self.in_reach(place)
        });
        let find = |(index, name): (usize, &String)| {
            pick(&among, name).map_err(|cause| level.origin.problem(&format!("mods.{index}"), cause))
        };
        level.mods.iter().enumerate().map(find).collect()
    }

    pub fn scripts_of(&mut self, level: &Level, place: &Place) -> Result<Vec<Script>, Problem> {
        self.files_of(level, place).into_iter().map(|file| file?.read()).collect()
    }

    /// The file of tests in a mod's folder or beside it, if it has one.
    pub fn tests_of(&mut self, file: &ScriptFile) -> Option<ScriptFile> {
        file.inner_tests().or_else(|| self.beside(file, &format!("{}{TESTS}", file.name)))
    }

    /// The mod beside a file of tests.
    pub fn subject_of(&mut self, tests: &ScriptFile) -> Option<ScriptFile> {
        let folder = tests.path.as_deref().and_then(Path::parent).map(ScriptFile::at);
        if let Some(folder) =
            folder.filter(|folder| folder.is_folder() && folder.inner_tests().as_ref() == Some(tests))
        {
            return Some(folder);
        }
        self.beside(tests, tests.name.to_lowercase().strip_suffix(TESTS)?)
    }

    fn beside(&mut self, file: &ScriptFile, name: &str) -> Option<ScriptFile> {
        let Some(path) = &file.path else { return self.bundled.get(&plain(name)).cloned() };
        let others = self.folder(files::absolute(path).parent()?);
        Some(ScriptFile::at(&path.with_file_name(others.get(&plain(name))?.path.as_ref()?.file_name()?)))
    }
}

fn pick(among: &[Listing], name: &str) -> Result<ScriptFile, String> {
    let is_offered = |file: &&ScriptFile| file.is_mod() || file.is_carried();
    among.iter().find_map(|files| files.get(&plain(name)).filter(is_offered)).cloned().ok_or_else(|| {
        let known = among.iter().flat_map(|files| files.values()).filter(is_offered);
        let advice = match nearest(name, known.map(|file| file.name.as_str())) {
            Some(close) => t!("did you mean `%{close}`?", close),
            None => t!("put its .lua file beside the level or in your scripts folder").to_owned(),
        };
        t!("the mod `%{name}` is missing; %{advice}", advice, name = clip(name, 60))
    })
}
