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

/// A mod that can be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptFile {
    pub name: String,
    /// `None` for a bundled one.
    pub path: Option<PathBuf>,
}

impl ScriptFile {
    pub fn at(path: &Path) -> Self {
        Self { name: files::stem(path), path: Some(path.to_owned()) }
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
        let file = self.path.as_ref().map_or_else(|| self.file_name(), |path| path.display().to_string());
        let text = decode(&file, &self.bytes()?)?.into();
        Ok(Script { name: self.name.clone(), file, text })
    }
}

fn bundled() -> Vec<ScriptFile> {
    let paths = BUNDLED.files().map(include_dir::File::path).filter(|path| files::has_extension(path, "lua"));
    let mut found: Vec<_> = paths.map(|path| ScriptFile { name: files::stem(path), path: None }).collect();
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}

/// The first of `among` with this name. A name is only ever compared with those that the folders
/// hold, and never joined to a path, so it cannot lead out of them.
fn pick(among: &[ScriptFile], name: &str) -> Result<ScriptFile, String> {
    among.iter().find(|file| plain(&file.name) == plain(name)).cloned().ok_or_else(|| {
        let advice = match nearest(name, among.iter().map(|file| file.name.as_str())) {
            Some(close) => format!("did you mean `{close}`?"),
            None => "put its .lua file beside the level or in your scripts folder".to_owned(),
        };
        format!("the mod `{}` is missing; {advice}", clip(name, 60))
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
            .chain(bundled())
            .filter(|file| seen.insert(plain(&file.name)))
            .collect()
    }

    pub fn find_script(&self, name: &str, place: &Place) -> Result<ScriptFile, String> {
        pick(&self.list_scripts(place), name)
    }

    /// The file of each of a level's own mods. A bundled level always gets the bundled mod.
    pub fn files_of(&self, level: &Level, place: &Place) -> Vec<Result<ScriptFile, Problem>> {
        let among = if matches!(place, Place::Bundled(_)) { bundled() } else { self.list_scripts(place) };
        let find = |(index, name): (usize, &String)| {
            pick(&among, name).map_err(|cause| level.origin.problem(&format!("mods.{index}"), cause))
        };
        level.mods.iter().enumerate().map(find).collect()
    }

    pub fn scripts_of(&self, level: &Level, place: &Place) -> Result<Vec<Script>, Problem> {
        self.files_of(level, place).into_iter().map(|file| file?.read()).collect()
    }

    /// Writes a working example to the user's folder, under a name that no mod there has.
    pub fn new_script(&self) -> Result<PathBuf, Problem> {
        let taken = self.list_scripts(&Place::Nowhere);
        let mut names =
            ["my-mod".to_owned()].into_iter().chain((2..).map(|number: u32| format!("my-mod-{number}")));
        let name = names.find(|name| pick(&taken, name).is_err()).unwrap_or_default();
        let path = self.scripts_folder().join(format!("{name}.lua"));
        files::write(&path, include_bytes!("template.lua")).map(|()| path)
    }

    /// A file that the user can edit: the mod's own, or for a bundled mod a copy in their folder.
    pub fn editable_script(&self, file: &ScriptFile) -> Result<PathBuf, Problem> {
        let own = || self.find_script(&file.name, &Place::Nowhere).ok()?.path;
        if let Some(path) = file.path.clone().or_else(own) {
            return Ok(path);
        }
        let copy = self.scripts_folder().join(file.file_name());
        files::write(&copy, &file.bytes()?).map(|()| copy)
    }
}
