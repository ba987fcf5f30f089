//! What mods keep in `game.saved`.
//!
//! Each table is kept under its mod's [owner](Store::owner_of), which says where the mod comes from as well as
//! its name. So a stranger's mod never gets the data of another mod with that name.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Content, Place, ScriptFile, Store, StoredFile, Unreadable, versioned};
use crate::formats::saved::SavedToml;
use crate::host::Storage;
use crate::mods::lua::Script;
use crate::rules::mod_files::{Digest, is_lua};
use crate::rules::saved::{SavedData, SavedTable};
use crate::text::Problem;
use crate::text::words::normalize_name;

const FORMAT: u32 = 1;

/// What `mod-data.toml` holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tables {
    /// By their owners.
    #[serde(default)]
    mods: BTreeMap<String, SavedToml>,
}

impl Tables {
    fn get(&self, owner: &str) -> SavedTable {
        self.mods.get(owner).cloned().unwrap_or_default().0
    }

    fn set(&mut self, owner: &str, table: SavedTable) {
        if table.is_empty() {
            self.mods.remove(owner);
        } else {
            self.mods.insert(owner.to_owned(), SavedToml(table));
        }
    }
}

impl Content for Tables {
    fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Unreadable> {
        versioned::from_toml(file, bytes, FORMAT)
    }

    fn to_bytes(&self, file: &str, _: &[u8]) -> Result<Vec<u8>, Problem> {
        versioned::to_toml(file, self, FORMAT)
    }

    fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let mut merged = Self::default();
        for owner in ours.mods.keys().chain(theirs.mods.keys()) {
            merged.set(owner, SavedTable::merge(&base.get(owner), &ours.get(owner), &theirs.get(owner)));
        }
        merged
    }
}

/// The saved data of all mods. What the disk refuses stays in memory for another try.
pub struct ModData {
    document: StoredFile<Tables>,
}

impl ModData {
    pub fn new(store: &Store) -> Self {
        Self { document: StoredFile::new(store.home.join("mod-data.toml")) }
    }

    /// Each owner's table as it stands, with what other running copies have saved. If the file cannot be read,
    /// this says why, and gives what this copy knows.
    pub fn current(&self) -> (SavedData, Result<(), Problem>) {
        let mut current = self.document.clone();
        let loaded = current.load();
        (current.mods.iter().map(|(owner, table)| (owner.clone(), table.0.clone())).collect(), loaded)
    }

    /// Takes in the file, so that the next [`Self::change`] is made to what it holds now.
    pub fn load(&mut self) -> Result<(), Problem> {
        self.document.load()
    }

    /// Makes in an owner's table the changes that lead from `before` to `after`.
    pub fn change(&mut self, owner: &str, before: &SavedTable, after: &SavedTable) {
        let merged = SavedTable::merge(before, after, &self.document.get(owner));
        self.document.set(owner, merged);
    }

    pub fn save(&mut self) -> Result<(), Problem> {
        self.document.save()
    }

    /// Gives the owner `to` what `from` has, in place of its own, and saves that.
    pub(super) fn copy(&mut self, from: &str, to: &str) -> Result<(), Problem> {
        self.load()?;
        let table = self.document.get(from);
        if table == self.document.get(to) {
            return Ok(());
        }
        self.document.set(to, table);
        self.save()
    }

    /// Merges in the same file from another data folder, as [`StoredFile::import`] does.
    pub(super) fn import(&mut self, file: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.document.import(file, bytes)
    }
}

impl Store {
    /// The key under which a mod's data is kept. `script` is what `file` holds.
    ///
    /// It stays the same when the mod's file is edited, when its pack is updated and when the data folder is
    /// moved. A mod that a level, a link or a page carries has no place of its own, so it is known by its source.
    pub fn owner_of(&self, file: &ScriptFile, script: &Script) -> String {
        let name = normalize_name(&file.name);
        match &file.path {
            Some(path) => self.owner_of_file(path, &file.name),
            None if file.is_carried() => format!("carried/{name}/{}", source_digest(script)),
            None => format!("bundled/{name}"),
        }
    }

    /// The same for the mod called `name` that is, or will be, at `path`.
    pub(super) fn owner_of_file(&self, path: &Path, name: &str) -> String {
        let name = normalize_name(name);
        let path = Storage::absolute(path);
        if let Some(pack) = self.installed_name(&Place::File(path.clone())) {
            return format!("packs/{pack}/{name}");
        }
        let folder = path.parent().unwrap_or(&path);
        let written = |folder: &Path| folder.join(&name).to_string_lossy().replace('\\', "/");
        match folder.strip_prefix(&self.home) {
            Ok(inner) => format!("own/{}", written(inner)),
            Err(_) => format!("file/{}", written(folder)),
        }
    }
}

fn source_digest(script: &Script) -> Digest {
    let mut digests = Digest::of(script.text.as_bytes()).to_string();
    for (path, bytes) in script.files.iter().filter(|(path, _)| is_lua(path)) {
        digests += &format!("{path}:{}", Digest::of(bytes));
    }
    Digest::of(digests.as_bytes())
}
