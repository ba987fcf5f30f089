//! Writes to the user's scripts folder.

use std::path::{Path, PathBuf};

use super::{Place, ScriptFile, Starter, Store, files, list_mods};
use crate::host::Storage;
use crate::mods::lua::Script;
use crate::text::Problem;
use crate::text::words::normalize_name;

/// The mod API, as the Lua language server and the workshop read it.
pub const ANNOTATIONS: &str = include_str!("../../scripts/ochimono.d.lua");

/// The Lua language server's settings. It must not warn of hooks and the `mod` table, which are globals.
const EDITOR_SETTINGS: &str = r#"{
  "runtime.version": "Lua 5.4",
  "diagnostics.disable": ["lowercase-global", "duplicate-set-field"]
}
"#;

impl Store {
    /// Where the user's own mod of this name is, or would be.
    pub fn own_script(&self, name: &str) -> PathBuf {
        let folder = self.scripts_folder();
        let file_name = files::safe_name(name, "lua");
        let wanted = normalize_name(&files::stem(Path::new(&file_name)));
        let existing = list_mods(&folder, 1)
            .into_iter()
            .find(|path| normalize_name(&ScriptFile::at(path).name) == wanted);
        existing.unwrap_or_else(|| folder.join(file_name))
    }

    /// Like [`Self::own_script`], for the first of `name`, `name-2` and so on that no mod has.
    pub fn unused_script_path(&self, name: &str) -> PathBuf {
        let scripts = self.list_scripts(&Place::Nowhere);
        let mut free_name = name.to_owned();
        let mut number = 1_u32;
        while scripts.iter().any(|file| normalize_name(&file.name) == normalize_name(&free_name)) {
            number += 1;
            free_name = format!("{name}-{number}");
        }
        self.own_script(&free_name)
    }

    /// The path of the mod at `path`, made that of a folder or of a `.lua` file, whichever `script` needs.
    pub fn path_for_copy(script: &Script, path: &Path) -> PathBuf {
        path.with_file_name(Script::file_name_for(&ScriptFile::at(path).name, script.is_folder()))
    }

    /// Writes a working example under a new name.
    pub fn new_script(&self, starter: Starter) -> Result<ScriptFile, Problem> {
        let path = self.unused_script_path("my-mod");
        files::write(&path, starter.source.as_bytes())?;
        self.install_language_server_files().map(|()| ScriptFile::at(&path))
    }

    /// The file that describes the API to the Lua language server.
    pub(super) fn annotations_path(&self) -> PathBuf {
        self.scripts_folder().join("ochimono.d.lua")
    }

    /// Puts in the scripts folder what the Lua language server needs. The user's settings for it stay.
    pub fn install_language_server_files(&self) -> Result<(), Problem> {
        let annotations = self.annotations_path();
        if files::read(&annotations).ok().as_deref() != Some(ANNOTATIONS.as_bytes()) {
            files::write(&annotations, ANNOTATIONS.as_bytes())?;
        }
        let settings = self.scripts_folder().join(".luarc.json");
        if !Storage::exists(&settings) {
            files::write(&settings, EDITOR_SETTINGS.as_bytes())?;
        }
        Ok(())
    }
}
