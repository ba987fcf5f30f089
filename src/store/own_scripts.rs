//! Writing to the user's scripts folder.

use std::path::{Path, PathBuf};

use super::{Place, ScriptFile, Store, files, list_mods};
use crate::mods::lua::Script;
use crate::text::Problem;
use crate::text::words::plain;

const ANNOTATIONS: &[u8] = include_bytes!("../../scripts/ochimono.d.lua");

/// A mod's hooks and its `mod` table are globals, and every mod has them.
const EDITOR_SETTINGS: &str = r#"{
  "runtime.version": "Lua 5.4",
  "diagnostics.disable": ["lowercase-global", "duplicate-set-field"]
}
"#;

impl Store {
    /// Where the user's own mod of this name is, or would be.
    pub fn own_script(&self, name: &str) -> PathBuf {
        let (folder, name) = (self.scripts_folder(), files::safe_name(name, "lua"));
        let is_it = |path: &PathBuf| plain(&format!("{}.lua", ScriptFile::at(path).name)) == plain(&name);
        list_mods(&folder, 1).into_iter().find(is_it).unwrap_or_else(|| folder.join(&name))
    }

    /// Like [`Self::own_script`], for `name` or else `name-2` and so on, whichever no mod has.
    pub fn free_script(&self, name: &str) -> PathBuf {
        let taken: Vec<String> =
            self.list_scripts(&Place::Nowhere).iter().map(|file| plain(&file.name)).collect();
        let mut names =
            [name.to_owned()].into_iter().chain((2..).map(|number: u32| format!("{name}-{number}")));
        self.own_script(&names.find(|name| !taken.contains(&plain(name))).unwrap_or_default())
    }

    /// Where a copy of `script` can go, in place of the mod that is at `path` or would be.
    pub fn in_shape_of(script: &Script, path: &Path) -> PathBuf {
        let name = ScriptFile::at(path).name;
        path.with_file_name(if script.is_folder() { name } else { name + ".lua" })
    }

    /// Writes a working example under a new name.
    pub fn new_script(&self) -> Result<ScriptFile, Problem> {
        let path = self.free_script("my-mod");
        files::write(&path, include_bytes!("template.lua"))?;
        self.furnish_scripts().map(|()| ScriptFile::at(&path))
    }

    /// Puts in the scripts folder what the Lua language server needs. The user's settings for it stay.
    pub fn furnish_scripts(&self) -> Result<(), Problem> {
        let (annotations, settings) =
            ["ochimono.d.lua", ".luarc.json"].map(|name| self.scripts_folder().join(name)).into();
        if files::read(&annotations).ok().as_deref() != Some(ANNOTATIONS) {
            files::write(&annotations, ANNOTATIONS)?;
        }
        if settings.exists() { Ok(()) } else { files::write(&settings, EDITOR_SETTINGS.as_bytes()) }
    }
}
