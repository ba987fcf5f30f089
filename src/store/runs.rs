//! The runs that the player has left in the middle.
//!
//! Each run has an entry of its own, and of two versions of an entry the one with more moves is kept.
//! So a second running copy can neither roll a run back nor put another run in its place.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::replays::{set_media_aside, take_media_back};
use super::{Content, Place, Store, StoredFile, Unreadable, merge_maps, versioned};
use crate::formats::replay::Replay;
use crate::host::clock;
use crate::mods::game::new_seed;
use crate::text::Problem;

const FORMAT: u32 = 2;

/// How many finished runs are remembered, so that another running copy cannot bring them back.
const MAX_FINISHED: usize = 100;

/// A run as far as it has been played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedRun {
    /// The number of moves on all boards. It is 0 in format 1.
    pub moves: usize,
    /// The time played.
    pub frames: u32,
    /// Whether the coach's moves have been shown.
    pub coached: bool,
    /// Whether the run began under its level's own mods.
    pub as_designed: bool,
    /// The game so far, as a replay. In format 1 it names its mods, but does not carry them.
    pub replay: String,
}

/// Tells one run from all others, and says which level it belongs to.
#[derive(Clone, Debug)]
pub struct RunId {
    name: String,
    /// The level's key in the player's progress.
    pub level: String,
    pack_path: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    /// The level's key in the player's progress. In format 1, the entry's name is that key.
    level: Option<String>,
    /// An installed level's pack and its path in that pack. It finds the run after an update has changed the key.
    pack_path: Option<String>,
    /// A finished run keeps only its number of moves.
    #[serde(default)]
    finished: bool,
    #[serde(flatten)]
    run: SavedRun,
}

impl Entry {
    fn is_further_than(&self, other: &Self) -> bool {
        let progress = |entry: &Self| (entry.run.moves, entry.finished, entry.run.frames);
        progress(self) > progress(other)
    }
}

/// What `runs.toml` holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Entries {
    /// By their names, which sort by age.
    #[serde(default)]
    runs: BTreeMap<String, Entry>,
}

impl Entries {
    /// Sets an entry, unless the one that is there is further on.
    fn put(&mut self, name: &str, entry: Entry) {
        if !self.runs.get(name).is_some_and(|known| known.is_further_than(&entry)) {
            self.runs.insert(name.to_owned(), entry);
        }
    }

    fn forget_oldest_finished(&mut self) {
        let finished = self.runs.iter().rev().filter(|(_, entry)| entry.finished);
        let oldest: Vec<String> = finished.skip(MAX_FINISHED).map(|(name, _)| name.clone()).collect();
        self.runs.retain(|name, _| !oldest.contains(name));
    }
}

impl Content for Entries {
    fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Unreadable> {
        versioned::from_toml(file, bytes, FORMAT)
    }

    fn to_bytes(&self, file: &str, _: &[u8]) -> Result<Vec<u8>, Problem> {
        versioned::to_toml(file, self, FORMAT)
    }

    fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let further = |ours: &Entry, theirs: &Entry| {
            if theirs.is_further_than(ours) { theirs.clone() } else { ours.clone() }
        };
        Self { runs: merge_maps(&base.runs, &ours.runs, &theirs.runs, further) }
    }
}

/// The player's saved runs. What the disk refuses stays in memory for another try.
pub struct SavedRuns {
    store: Store,
    document: StoredFile<Entries>,
}

impl SavedRuns {
    pub fn new(store: &Store) -> Self {
        Self { store: store.clone(), document: StoredFile::new(store.home.join("runs.toml")) }
    }

    /// What messages call the file.
    fn file_name(&self) -> String {
        self.document.path().display().to_string()
    }

    /// The id of a run that begins now, in the level that has this key and this place.
    pub fn new_id(&self, level_key: String, place: &Place) -> RunId {
        let name = format!("{}-{}", clock::now().as_second(), new_seed());
        RunId { name, level: level_key, pack_path: self.pack_path(place) }
    }

    /// The unfinished run of the level that has this key and this place. Of several, it is the longest.
    pub fn find(&self, level_key: &str, place: &Place) -> Result<Option<(RunId, SavedRun)>, Problem> {
        let mut current = self.document.clone();
        current.load()?;
        let pack_path = self.pack_path(place);
        let mut found = Vec::new();
        for (name, entry) in current.runs.iter().filter(|(_, entry)| !entry.finished) {
            let level = entry.level.as_ref().unwrap_or(name);
            if level == level_key || pack_path.is_some() && entry.pack_path == pack_path {
                let id = RunId { name: name.clone(), level: level.clone(), pack_path: pack_path.clone() };
                found.push((id, entry.run.clone()));
            }
        }
        Ok(found.into_iter().max_by_key(|(_, run)| run.moves))
    }

    /// Reads a saved run's level, mods and moves.
    pub fn replay_of(&self, run: &SavedRun) -> Result<Replay, Problem> {
        let mut replay = Replay::read(&self.file_name(), &run.replay)?;
        take_media_back(&self.store.replays_folder(), &mut replay);
        Ok(replay)
    }

    pub fn save(&mut self, id: &RunId, mut run: SavedRun) -> Result<(), Problem> {
        // If the disk has no room for a mod's large files now, the run keeps them in its own text.
        if let Ok(text) = set_media_aside(&self.store.replays_folder(), &self.file_name(), &run.replay) {
            run.replay = text;
        }
        self.put(id, run, false)
    }

    /// Notes that a run has ended or been given up, after this many moves.
    pub fn end(&mut self, id: &RunId, moves: usize) -> Result<(), Problem> {
        self.put(id, SavedRun { moves, ..SavedRun::default() }, true)
    }

    /// Merges in the same file from another data folder, as [`StoredFile::import`] does.
    pub(super) fn import(&mut self, file: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.document.import(file, bytes)
    }

    /// Saves what an earlier try could not.
    pub fn retry(&mut self) -> Result<(), Problem> {
        self.document.save()
    }

    fn put(&mut self, id: &RunId, run: SavedRun, finished: bool) -> Result<(), Problem> {
        let entry = Entry { level: Some(id.level.clone()), pack_path: id.pack_path.clone(), finished, run };
        self.document.put(&id.name, entry);
        self.document.forget_oldest_finished();
        self.document.save()
    }

    /// For a level of an installed pack: the pack's folder, and the level's path in it. A stranger's pack with the
    /// same id has another folder.
    fn pack_path(&self, place: &Place) -> Option<String> {
        let installed = place.path()?.strip_prefix(self.store.packs_folder()).ok()?;
        // The first two parts are the pack's folder and the folder of its present version.
        let parts: Vec<_> = installed.iter().map(|part| part.to_string_lossy()).collect();
        let [pack, _version, in_pack @ ..] = &parts[..] else { return None };
        Some(format!("{pack}/{}", in_pack.join("/")))
    }
}
