//! Merges a backup into the data folder. Nothing that is there is replaced, and a second import adds nothing.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};

use super::{Backup, HISTORY, MOD_DATA, PROGRESS, RUNS, SEEN_ANSWERS, SETTINGS};
use crate::formats::pack::archive::Files;
use crate::host::Storage;
use crate::store::{
    History, ModData, Preferences, Progress, SavedRuns, SeenAnswers, Store, files, list_mods,
};
use crate::text::Problem;
use crate::text::words::normalize_name;

/// An import that is under way. It goes item by item, so that a window can be painted in between.
///
/// If it is stopped, what it has added stays, and the same backup can be imported again for the rest.
pub struct Import {
    store: Store,
    /// What messages call the backup.
    file: String,
    /// The items that are left, each with its files by their paths in the backup. An item is a record, or a file or
    /// a folder that is directly in one of the data folder's folders.
    items: VecDeque<(String, Files)>,
    item_count: usize,
    pub imported: Imported,
}

/// What an import has done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// The number of files that it has added to the levels, scripts, packs and replays.
    pub files: usize,
    /// The number of games that it has added to the history.
    pub games: usize,
    /// Each item that differs from the player's own of that name, and the name that it has been given.
    pub renamed: Vec<(String, String)>,
    /// Why items have been left out.
    pub problems: Vec<Problem>,
}

impl Import {
    pub fn new(store: &Store, backup: Backup) -> Self {
        let mut items = BTreeMap::<String, Files>::new();
        for (name, bytes) in backup.files {
            let item: Vec<&str> = name.split('/').take(2).collect();
            items.entry(item.join("/")).or_default().insert(name, bytes);
        }
        let mut items = Vec::from_iter(items);
        // If the room runs out, the replays are the least loss.
        items.sort_by_key(|(item, _)| item.starts_with("replays/"));
        let item_count = items.len();
        Self {
            store: store.clone(),
            file: backup.file,
            items: items.into(),
            item_count,
            imported: Imported::default(),
        }
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.items.len() as f32 / self.item_count.max(1) as f32
    }

    /// Imports one item. Returns `false` if there was none left.
    pub fn step(&mut self) -> bool {
        let Some((item, files)) = self.items.pop_front() else { return false };
        let result = match item.split_once('/') {
            None => self.merge_record(&item, &files[&item]),
            Some(("packs", slot)) => self.add_pack(slot, &inside(&item, &files)),
            Some((folder, name)) => self.add_item(folder, name, &inside(&item, &files)),
        };
        self.imported.problems.extend(result.err());
        true
    }

    fn merge_record(&mut self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        let file = &format!("{}/{name}", self.file);
        match name {
            PROGRESS => Progress::new(&self.store).import(file, bytes),
            RUNS => SavedRuns::new(&self.store).import(file, bytes),
            MOD_DATA => ModData::new(&self.store).import(file, bytes),
            SEEN_ANSWERS => SeenAnswers::new(&self.store).import(file, bytes),
            SETTINGS => self
                .store
                .preferences_document()
                .import(file, &Preferences::for_another_computer(file, bytes)?),
            HISTORY => History::new(&self.store).import(bytes).map(|games| self.imported.games = games),
            _ => unreachable!("reading a backup refuses any other name"),
        }
    }

    fn add_pack(&mut self, slot: &str, files: &[(&str, &[u8])]) -> Result<(), Problem> {
        let is_same = |folder: &Path| files.iter().all(|&(path, bytes)| holds(&folder.join(path), bytes));
        let Some(new_slot) = self.store.install_beside(slot, files, is_same)? else { return Ok(()) };
        self.note_added("packs", slot, &new_slot, files.len());
        Ok(())
    }

    /// Adds a file or a folder under its own name, or else under the first numbered one at which it replaces nothing.
    fn add_item(&mut self, folder: &str, name: &str, files: &[(&str, &[u8])]) -> Result<(), Problem> {
        let is_folder = files.iter().any(|(path, _)| !path.is_empty());
        let mut place = self.store.home.join(folder).join(name);
        let mut number = 1_u32;
        while !fits(&place, files) || (folder == "scripts" && hides_a_mod(&place)) {
            number += 1;
            place.set_file_name(numbered(name, is_folder, number));
        }
        let mut added = 0;
        for &(path, bytes) in files {
            let path = joined(&place, path);
            if !Storage::exists(&path) {
                let is_new =
                    Storage::create(&path, bytes).map_err(|error| files::failed("save", &path, &error))?;
                added += usize::from(is_new);
            }
        }
        self.note_added(folder, name, &place.file_name().unwrap_or_default().to_string_lossy(), added);
        Ok(())
    }

    fn note_added(&mut self, folder: &str, name: &str, new_name: &str, files: usize) {
        self.imported.files += files;
        if files > 0 && new_name != name {
            self.imported.renamed.push((format!("{folder}/{name}"), format!("{folder}/{new_name}")));
        }
    }
}

/// An item's files by their paths in it. An item that is one file has the empty path.
fn inside<'a>(item: &str, files: &'a Files) -> Vec<(&'a str, &'a [u8])> {
    files.iter().map(|(name, bytes)| (name[item.len()..].trim_start_matches('/'), &bytes[..])).collect()
}

fn joined(place: &Path, path: &str) -> PathBuf {
    if path.is_empty() { place.to_owned() } else { place.join(path) }
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    Storage::read(path, bytes.len()).is_ok_and(|found| found == bytes)
}

/// Whether each of an item's files is either at `place` already, or can be added there.
fn fits(place: &Path, files: &[(&str, &[u8])]) -> bool {
    files.iter().all(|&(path, bytes)| {
        let path = joined(place, path);
        let mut folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(place));
        if Storage::exists(&path) { holds(&path, bytes) } else { !folders.any(Storage::is_file) }
    })
}

/// Whether a new mod at `place` would have the name of another, as `Ice.lua` has that of the folder `ice`.
fn hides_a_mod(place: &Path) -> bool {
    let name_of = |path: &Path| {
        let name = normalize_name(&path.file_name().unwrap_or_default().to_string_lossy());
        name.trim_end_matches(".lua").to_owned()
    };
    let neighbors = list_mods(place.parent().unwrap_or(place), 1);
    !Storage::exists(place) && neighbors.iter().any(|other| name_of(other) == name_of(place))
}

/// The name with a number before its extension, as in `greed-2.lua` and `greed-2.test.lua`.
fn numbered(name: &str, is_folder: bool, number: u32) -> String {
    let extension_at = name.rfind(".test.lua").or(name.rfind('.')).filter(|_| !is_folder);
    let (stem, extension) = name.split_at(extension_at.unwrap_or(name.len()));
    format!("{stem}-{number}{extension}")
}
