//! Finding and reading mods.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Place, Store, files, is_mod_folder, list_mods, mod_folder};
use crate::formats::level::mod_name;
use crate::formats::text::decode;
use crate::mods::lua::Script;
use crate::rules::level::Level;
use crate::rules::mod_files::{MAIN_FILE, ModFiles, ModSource};
use crate::text::Problem;
use crate::text::words::{clip, plain};

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// The end of the name of a mod's tests, before `.lua`.
pub(super) const TESTS: &str = ".test";

/// A mod that can be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptFile {
    pub name: String,
    /// Of its file or its folder. `None` for a bundled one, and one that a level carries.
    pub path: Option<PathBuf>,
    carried: Option<Script>,
}

impl ScriptFile {
    pub fn at(path: &Path) -> Self {
        let name = match is_mod_folder(path) {
            true => {
                let real = || path.canonicalize().ok()?.file_name().map(ToOwned::to_owned);
                path.file_name()
                    .map(ToOwned::to_owned)
                    .or_else(real)
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into()
            }
            false => files::stem(path),
        };
        Self { name, path: Some(path.to_owned()), carried: None }
    }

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

    pub fn is_folder(&self) -> bool {
        match (&self.carried, &self.path) {
            (Some(script), _) => script.is_folder(),
            (None, Some(path)) => is_mod_folder(path),
            (None, None) => BUNDLED.get_dir(&self.name).is_some(),
        }
    }

    /// The tests that a folder holds of itself.
    pub(super) fn inner_tests(&self) -> Option<Self> {
        let name = format!("init{TESTS}");
        match &self.path {
            Some(folder) => {
                Some(folder.join(name + ".lua")).filter(|path| path.is_file()).map(|path| Self::at(&path))
            }
            None => Some(Self { name: format!("{}/{name}", self.name), path: None, carried: None })
                .filter(|tests| !self.is_carried() && BUNDLED.contains(tests.file_name())),
        }
    }

    pub fn is_carried(&self) -> bool {
        self.carried.is_some()
    }

    pub fn is_tests(&self) -> bool {
        self.name.to_lowercase().ends_with(TESTS)
    }

    pub fn is_annotations(&self) -> bool {
        self.name.to_lowercase().ends_with(".d")
    }

    pub fn is_mod(&self) -> bool {
        !self.is_tests() && !self.is_annotations()
    }

    pub fn check_name(&self) -> Result<(), Problem> {
        if self.is_carried() { Ok(()) } else { check_mod_name(&self.name, &self.shown_path()) }
    }

    fn shown_path(&self) -> String {
        self.path.as_ref().map_or_else(|| self.file_name(), |path| path.display().to_string())
    }

    pub fn file_name(&self) -> String {
        if self.is_folder() { self.name.clone() } else { format!("{}.lua", self.name) }
    }

    fn bytes(&self) -> Result<Vec<u8>, Problem> {
        match &self.path {
            Some(path) => files::read(path),
            None => Ok(BUNDLED
                .get_file(self.file_name())
                .map(|file| file.contents().to_vec())
                .unwrap_or_default()),
        }
    }

    pub fn read(&self) -> Result<Script, Problem> {
        if let Some(script) = &self.carried {
            return Ok(script.clone());
        }
        let file = self.shown_path();
        if self.is_folder() {
            let files =
                self.path.as_deref().map_or_else(|| Ok(bundled_files(&self.name)), mod_folder::read)?;
            return Ok(Script::from_folder(&self.name, &file, files));
        }
        let text = decode(&file, &self.bytes()?)?;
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

fn bundled_files(name: &str) -> ModFiles {
    let (mut folders, mut found) = (Vec::from_iter(BUNDLED.get_dir(name)), Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        found.extend(folder.files().filter_map(|file| {
            Some((file.path().strip_prefix(name).ok()?.to_str()?.replace('\\', "/"), file.contents()))
        }));
    }
    ModFiles::new(found)
}

/// With their tests.
pub(super) fn bundled() -> Vec<ScriptFile> {
    let paths = BUNDLED.files().map(include_dir::File::path).filter(|path| files::has_extension(path, "lua"));
    let folders = BUNDLED.dirs().map(Dir::path).filter(|path| BUNDLED.contains(path.join(MAIN_FILE)));
    let mut found: Vec<_> = paths
        .chain(folders)
        .map(|path| ScriptFile { name: files::stem(path), path: None, carried: None })
        .collect();
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}

impl Store {
    /// Every mod in reach of a level: beside it, then the user's, then the bundled. Of those that
    /// share a name, only the first.
    pub fn list_scripts(&self, place: &Place) -> Vec<ScriptFile> {
        let own = self.scripts_folder();
        let folders = place.folder().into_iter().chain([own.as_path()]);
        let paths = folders.flat_map(|folder| list_mods(folder, 1));
        let mut seen = std::collections::HashSet::new();
        paths
            .map(|path| ScriptFile::at(&path))
            .chain(bundled())
            .filter(ScriptFile::is_mod)
            .filter(|file| seen.insert(plain(&file.name)))
            .collect()
    }

    pub fn find_script(&self, name: &str, place: &Place) -> Result<ScriptFile, String> {
        self.mod_finder().find(name, place)
    }

    pub fn files_of(&self, level: &Level, place: &Place) -> Vec<Result<ScriptFile, Problem>> {
        self.mod_finder().files_of(level, place)
    }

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
