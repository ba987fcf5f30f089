//! Finds and reads mods.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Place, Store, files, is_mod_folder, list_mods, mod_folder};
use crate::formats::level::mod_name;
use crate::host::Storage;
use crate::mods::lua::{Script, decode_lua};
use crate::rules::level::Level;
use crate::rules::mod_files::{MAIN_FILE, ModFiles, ModSource};
use crate::text::Problem;
use crate::text::words::{clip, normalize_name};

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// Charms as release 0.2.0 had it. These files never change: the runs which that release saved need them.
static FIRST_CHARMS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/store/charms-0.2.0");

/// The end of the name of a mod's tests, before `.lua`.
pub(super) const TESTS_SUFFIX: &str = ".test";

/// Where a mod, or a file of tests for one, can be read from: a path, a level, or the program itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptFile {
    pub name: String,
    /// The path of its file or its folder. A bundled mod has none, and neither has one that a level carries.
    pub path: Option<PathBuf>,
    carried: Option<Script>,
}

impl ScriptFile {
    pub fn at(path: &Path) -> Self {
        let name = if is_mod_folder(path) { files::folder_name(path) } else { files::stem(path) };
        Self { name, path: Some(path.to_owned()), carried: None }
    }

    fn bundled(name: String) -> Self {
        Self { name, path: None, carried: None }
    }

    /// The mods whose source is in this level.
    pub fn carried_by(level: &Level) -> Vec<Self> {
        let carried = |(name, source): (&String, &ModSource)| {
            let script = match source {
                ModSource::File(text) => Script::new(name, t!("%{name}.lua in the level", name), text),
                ModSource::Folder(files) => Script {
                    file: t!("%{name}/init.lua in the level", name),
                    ..Script::from_folder(name, name, files.clone())
                },
            };
            Self { name: name.clone(), path: None, carried: Some(script) }
        };
        level.scripts.iter().map(carried).collect()
    }

    /// This mod as release 0.2.0 bundled it, if it is a bundled one that now plays differently.
    pub fn as_in_first_runs(&self) -> Option<Script> {
        if *self != Self::bundled("charms".into()) {
            return None;
        }
        let files = FIRST_CHARMS.files().map(|file| (file.path().to_string_lossy(), file.contents()));
        Some(Script::from_folder(&self.name, &self.name, ModFiles::new(files)))
    }

    pub fn is_folder(&self) -> bool {
        match (&self.carried, &self.path) {
            (Some(script), _) => script.is_folder(),
            (None, Some(path)) => is_mod_folder(path),
            (None, None) => BUNDLED.get_dir(&self.name).is_some(),
        }
    }

    /// The real paths of the mod's folder and of those in it. A mod that is one file has none.
    pub(super) fn inner_folders(&self) -> Vec<PathBuf> {
        match &self.path {
            Some(path) if self.is_folder() => mod_folder::subfolders(path),
            _ => Vec::new(),
        }
    }

    /// The file of tests inside the mod's folder, if it has one.
    pub(super) fn inner_tests(&self) -> Option<Self> {
        if let Some(folder) = &self.path {
            let path = folder.join(format!("init{TESTS_SUFFIX}.lua"));
            return Storage::is_file(&path).then(|| Self::at(&path));
        }
        let tests = Self::bundled(format!("{}/init{TESTS_SUFFIX}", self.name));
        (!self.is_carried() && BUNDLED.contains(tests.file_name())).then_some(tests)
    }

    /// Whether the mod's source is in a level.
    pub fn is_carried(&self) -> bool {
        self.carried.is_some()
    }

    pub fn is_tests(&self) -> bool {
        self.name.to_lowercase().ends_with(TESTS_SUFFIX)
    }

    /// Whether it only declares types for a text editor.
    pub fn is_annotations(&self) -> bool {
        self.name.to_lowercase().ends_with(".d")
    }

    pub fn is_mod(&self) -> bool {
        !self.is_tests() && !self.is_annotations()
    }

    /// Whether a Lua file of this name, without its extension, would be a mod.
    pub(super) fn is_name_of_a_mod(name: &str) -> bool {
        Self::bundled(name.to_owned()).is_mod()
    }

    /// Fails if no level or replay could name this mod.
    pub fn check_name(&self) -> Result<(), Problem> {
        if self.is_carried() { Ok(()) } else { check_mod_name(&self.name, &self.shown_path()) }
    }

    fn shown_path(&self) -> String {
        match &self.path {
            Some(path) => path.display().to_string(),
            None => self.file_name(),
        }
    }

    pub fn file_name(&self) -> String {
        Script::file_name_for(&self.name, self.is_folder())
    }

    pub fn read(&self) -> Result<Script, Problem> {
        if let Some(script) = &self.carried {
            return Ok(script.clone());
        }
        let file = self.shown_path();
        if self.is_folder() {
            let files = match &self.path {
                Some(folder) => mod_folder::read(folder)?,
                None => bundled_folder(&self.name),
            };
            return Ok(Script::from_folder(&self.name, &file, files));
        }
        let bytes = match &self.path {
            Some(path) => files::read(path)?,
            None => BUNDLED.get_file(&file).map(|file| file.contents().to_vec()).unwrap_or_default(),
        };
        let text = decode_lua(&file, &bytes)?;
        Ok(Script::new(&self.name, file, &text))
    }
}

/// Fails if a level or a replay that named this mod would not find it by that name.
pub fn check_mod_name(name: &str, file: &str) -> Result<(), Problem> {
    // A file whose name starts with a dot is hidden, and never listed.
    if !name.starts_with('.') && mod_name(name).is_ok_and(|read| read == name.trim()) {
        return Ok(());
    }
    let cause = t!(
        "levels and replays cannot name the mod `%{name}`; rename its file, with no backslash, no dot in front and one `.lua`",
        name = clip(name, 60)
    );
    Err(Problem::in_file(file, cause))
}

/// The files of a bundled mod that is a folder.
fn bundled_folder(name: &str) -> ModFiles {
    let mut folders = Vec::from_iter(BUNDLED.get_dir(name));
    let mut found = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let inner_path = file.path().strip_prefix(name).unwrap_or(file.path());
            found.push((inner_path.to_string_lossy().replace('\\', "/"), file.contents()));
        }
    }
    ModFiles::new(found)
}

/// The bundled mods and their tests, by name.
pub(super) fn bundled() -> Vec<ScriptFile> {
    let paths = BUNDLED.files().map(include_dir::File::path).filter(|path| files::has_extension(path, "lua"));
    let folders = BUNDLED.dirs().map(Dir::path).filter(|path| BUNDLED.contains(path.join(MAIN_FILE)));
    let mut found: Vec<_> = paths.chain(folders).map(files::stem).map(ScriptFile::bundled).collect();
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}

/// Whether this is a bundled mod, under its own name and unchanged.
pub(super) fn is_bundled(script: &Script) -> bool {
    let namesake = bundled().into_iter().find(|file| file.is_mod() && file.name == script.name);
    namesake.is_some_and(|file| file.read().is_ok_and(|original| original.same_source(script)))
}

impl Store {
    /// Every mod in reach of a level: beside it, then the user's, then the bundled. Of the mods that share a
    /// name, only the first is listed.
    pub fn list_scripts(&self, place: &Place) -> Vec<ScriptFile> {
        let mut paths = place.folder().map(|folder| list_mods(folder, 1)).unwrap_or_default();
        paths.extend(list_mods(&self.scripts_folder(), 1));
        let mut scripts: Vec<_> = paths.iter().map(|path| ScriptFile::at(path)).chain(bundled()).collect();
        let mut seen = HashSet::new();
        scripts.retain(|file| file.is_mod() && seen.insert(normalize_name(&file.name)));
        scripts
    }

    /// The mod that this name means to a level in `place`, or else a message that it is missing.
    pub fn find_script(&self, name: &str, place: &Place) -> Result<ScriptFile, String> {
        self.mod_finder().find(name, place)
    }

    /// The file of each of the level's mods, in order.
    pub fn files_of(&self, level: &Level, place: &Place) -> Vec<Result<ScriptFile, Problem>> {
        self.mod_finder().files_of(level, place)
    }

    /// Reads the level's mods, in order.
    pub fn scripts_of(&self, level: &Level, place: &Place) -> Result<Vec<Script>, Problem> {
        self.mod_finder().scripts_of(level, place)
    }

    /// The level with the source of each of its mods in it.
    pub fn with_mods(&self, level: &Level, place: &Place) -> Result<Level, Problem> {
        let scripts = self.scripts_of(level, place)?;
        let sources = scripts.iter().map(|script| (script.name.clone(), script.source()));
        Ok(Level { scripts: sources.collect(), ..level.clone() })
    }
}
