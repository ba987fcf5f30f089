//! Finding and reading mods.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Place, Store, files};
use crate::format::level::Level;
use crate::format::text::decode;
use crate::problem::Problem;
use crate::script::Script;
use crate::words::{clip, nearest, plain};

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// The end of the name of a mod's tests, before `.lua`.
const TESTS: &str = ".test";

/// A mod that can be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptFile {
    pub name: String,
    /// `None` for a bundled one, and one that a level carries.
    pub path: Option<PathBuf>,
    carried: Option<Script>,
}

impl ScriptFile {
    pub fn at(path: &Path) -> Self {
        Self { name: files::stem(path), path: Some(path.to_owned()), carried: None }
    }

    pub fn carried_by(level: &Level) -> Vec<Self> {
        let carried = |(name, text): (&String, &String)| {
            let script = Script::new(name, t!("%{name}.lua in the level", name), text);
            Self { name: name.clone(), path: None, carried: Some(script) }
        };
        level.scripts.iter().map(carried).collect()
    }

    pub fn is_carried(&self) -> bool {
        self.carried.is_some()
    }

    /// The file of tests beside it, if it has one.
    pub fn tests(&self) -> Option<Self> {
        let name = format!("{}{TESTS}", self.name);
        match &self.path {
            Some(path) => beside(path, &name),
            None => Some(Self { name, path: None, carried: None })
                .filter(|tests| BUNDLED.contains(tests.file_name())),
        }
    }

    /// The mod beside it, if this is the file of its tests.
    pub fn subject(&self) -> Option<Self> {
        beside(self.path.as_ref()?, self.name.to_lowercase().strip_suffix(TESTS)?)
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

    pub fn file_name(&self) -> String {
        format!("{}.lua", self.name)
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
        let file = self.path.as_ref().map_or_else(|| self.file_name(), |path| path.display().to_string());
        let text = decode(&file, &self.bytes()?)?;
        Ok(Script::new(&self.name, file, &text))
    }
}

fn beside(path: &Path, name: &str) -> Option<ScriptFile> {
    let others = files::list(files::absolute(path).parent()?, "lua", 1);
    let found = others.iter().find(|other| plain(&files::stem(other)) == plain(name))?;
    Some(ScriptFile::at(&path.with_file_name(found.file_name()?)))
}

fn bundled() -> Vec<ScriptFile> {
    let paths = BUNDLED.files().map(include_dir::File::path).filter(|path| files::has_extension(path, "lua"));
    let mut found: Vec<_> = paths
        .map(|path| ScriptFile { name: files::stem(path), path: None, carried: None })
        .filter(ScriptFile::is_mod)
        .collect();
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}

/// The first of `among` with this name. A name is only ever compared with those that the folders
/// hold, and never joined to a path, so it cannot lead out of them.
fn pick(among: &[ScriptFile], name: &str) -> Result<ScriptFile, String> {
    among.iter().find(|file| plain(&file.name) == plain(name)).cloned().ok_or_else(|| {
        let advice = match nearest(name, among.iter().map(|file| file.name.as_str())) {
            Some(close) => t!("did you mean `%{close}`?", close),
            None => t!("put its .lua file beside the level or in your scripts folder").to_owned(),
        };
        t!("the mod `%{name}` is missing; %{advice}", advice, name = clip(name, 60))
    })
}

impl Store {
    /// Every mod in reach of a level: beside it, then the user's, then the bundled. Of those that
    /// share a name, only the first.
    pub fn list_scripts(&self, place: &Place) -> Vec<ScriptFile> {
        let own = self.scripts_folder();
        let folders = place.folder().into_iter().chain([own.as_path()]);
        let paths = folders.flat_map(|folder| files::list(folder, "lua", 1));
        let mut seen = std::collections::HashSet::new();
        paths
            .map(|path| ScriptFile::at(&path))
            .filter(ScriptFile::is_mod)
            .chain(bundled())
            .filter(|file| seen.insert(plain(&file.name)))
            .collect()
    }

    pub fn find_script(&self, name: &str, place: &Place) -> Result<ScriptFile, String> {
        pick(&self.list_scripts(place), name)
    }

    /// The file of each of a level's own mods. Those that it carries come first, and a bundled level always
    /// gets the bundled mod.
    pub fn files_of(&self, level: &Level, place: &Place) -> Vec<Result<ScriptFile, Problem>> {
        let mut among = ScriptFile::carried_by(level);
        among.extend(if matches!(place, Place::Bundled(_)) { bundled() } else { self.list_scripts(place) });
        let find = |(index, name): (usize, &String)| {
            pick(&among, name).map_err(|cause| level.origin.problem(&format!("mods.{index}"), cause))
        };
        level.mods.iter().enumerate().map(find).collect()
    }

    pub fn scripts_of(&self, level: &Level, place: &Place) -> Result<Vec<Script>, Problem> {
        self.files_of(level, place).into_iter().map(|file| file?.read()).collect()
    }

    /// The level with the source of each of its mods in it.
    pub fn with_mods(&self, level: &Level, place: &Place) -> Result<Level, Problem> {
        let scripts =
            self.scripts_of(level, place)?.into_iter().map(|script| (script.name, script.text.to_string()));
        Ok(Level { scripts: scripts.collect(), ..level.clone() })
    }
}
