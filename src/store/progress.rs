//! What the player has solved, and their best games.
//!
//! A bundled level's key is its name. Any other level's key is its pack and its [`Level::puzzle_id`], so that it
//! can be renamed, moved or updated, and starts afresh only when its puzzle changes.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Content, Input, LevelFile, Place, Store, StoredFile, Unreadable, versioned};
use crate::host::Storage;
use crate::rules::level::Level;
use crate::rules::mod_files::{Digest, ModSource, is_lua};
use crate::text::Problem;

const FORMAT: u32 = 1;

/// An old kind of key: this prefix and then the level's path, which within the data folder is relative.
const PATH_KEY_PREFIX: &str = "file:";

/// The best that the player has done on one level. Each figure may come from a different game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    pub solved: bool,
    /// Whether every win so far has had a hint.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hinted: bool,
    /// Whether a winning move has ever been shown, after which no win is without a hint.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub seen: bool,
    pub score: i64,
    pub chain: usize,
    /// The quickest win of an endless level, in sixtieths of a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frames: Option<u32>,
    /// Pieces a second, in hundredths.
    #[serde(skip_serializing_if = "is_zero")]
    pub pace: u32,
    /// Garbage sent a minute, in hundredths.
    #[serde(skip_serializing_if = "is_zero")]
    pub attack: u32,
    /// How often a daily puzzle was lost before it was solved.
    #[serde(skip_serializing_if = "is_zero")]
    pub misses: u32,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

impl Best {
    /// Keeps the better of each figure.
    fn merge(&mut self, other: Self) {
        let has_unaided_win = [*self, other].iter().any(|best| best.solved && !best.hinted);
        self.solved |= other.solved;
        self.hinted = self.solved && !has_unaided_win;
        self.seen |= other.seen;
        self.pace = self.pace.max(other.pace);
        self.attack = self.attack.max(other.attack);
        self.misses = self.misses.max(other.misses);
        self.score = self.score.max(other.score);
        self.chain = self.chain.max(other.chain);
        self.frames = self.frames.into_iter().chain(other.frames).min();
    }
}

/// What `progress.toml` holds.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Bests {
    #[serde(default)]
    levels: BTreeMap<String, Best>,
}

impl Bests {
    fn add(&mut self, key: String, best: Best) {
        self.levels.entry(key).or_default().merge(best);
    }
}

impl Content for Bests {
    fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Unreadable> {
        versioned::from_toml(file, bytes, FORMAT)
    }

    fn to_bytes(&self, file: &str, _: &[u8]) -> Result<Vec<u8>, Problem> {
        versioned::to_toml(file, self, FORMAT)
    }

    /// Figures only ever get better. A key goes only when this copy has replaced it by a newer kind of key.
    fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let mut merged = ours.clone();
        for (key, best) in &theirs.levels {
            let was_replaced = !ours.levels.contains_key(key) && base.levels.get(key) == Some(best);
            if !was_replaced {
                merged.add(key.clone(), *best);
            }
        }
        merged
    }
}

/// The player's [`Best`] for each level.
pub struct Progress {
    store: Store,
    bests: StoredFile<Bests>,
    /// A cache, since the level list asks for the same levels in every frame.
    puzzle_ids: RefCell<HashMap<Place, (Arc<Level>, String)>>,
}

impl Progress {
    /// It is empty until [`Self::load`] is called.
    pub fn new(store: &Store) -> Self {
        let bests = StoredFile::new(store.home.join("progress.toml"));
        Self { store: store.clone(), bests, puzzle_ids: RefCell::default() }
    }

    pub fn best(&self, file: &LevelFile) -> Best {
        self.key(file).map(|key| self.best_under(&key)).unwrap_or_default()
    }

    /// Like [`Self::best`], for a level that has not been read. This reads it, unless it is a bundled one.
    pub fn best_at(&self, place: &Place) -> Best {
        match place {
            Place::Bundled(name) => self.best_under(name),
            Place::File(path) => match Input::read(path).and_then(|input| input.level()) {
                Ok(file) => self.best(&file),
                Err(_) => Best::default(),
            },
            Place::Received(_) | Place::Nowhere => Best::default(),
        }
    }

    fn best_under(&self, key: &str) -> Best {
        self.bests.levels.get(key).copied().unwrap_or_default()
    }

    /// The days whose daily puzzles are solved.
    pub fn solved_days(&self) -> impl Iterator<Item = Date> {
        let solved = self.bests.levels.iter().filter(|(_, best)| best.solved);
        solved.filter_map(|(key, _)| Place::Bundled(key.clone()).day())
    }

    /// Adds what the file holds. A damaged file is set aside, and one from a newer version is left alone.
    pub fn load(&mut self) -> Result<(), Problem> {
        self.bests.load()?;
        if self.replace_path_keys() {
            // Until that is saved, renaming a level would lose its figures. A read-only disk is no error.
            drop(self.bests.save());
        }
        Ok(())
    }

    /// Moves the figures that are kept by path to their levels' keys, and says whether there were any.
    /// Those of a file that cannot be read now stay until it can.
    fn replace_path_keys(&mut self) -> bool {
        let old_and_new = |old_key: &String| Some((old_key.clone(), self.key_for_path_key(old_key)?));
        let renames: Vec<_> = self.bests.levels.keys().filter_map(old_and_new).collect();
        for (old_key, new_key) in &renames {
            let best = self.bests.levels.remove(old_key).unwrap_or_default();
            self.bests.add(new_key.clone(), best);
        }
        !renames.is_empty()
    }

    fn key_for_path_key(&self, old_key: &str) -> Option<String> {
        let path = self.store.home.join(old_key.strip_prefix(PATH_KEY_PREFIX)?);
        if !Storage::is_file(&path) {
            return None;
        }
        self.key(&Input::read(&path).ok()?.level().ok()?)
    }

    /// Keeps the better of each figure, and saves. If that fails, the figures stay in memory.
    pub fn record(&mut self, file: &LevelFile, game: Best) -> Result<(), Problem> {
        let Some(key) = self.key(file) else { return Ok(()) };
        let mut best = self.best_under(&key);
        best.merge(game);
        if best != Best::default() {
            self.bests.levels.insert(key, best);
        }
        self.save()
    }

    /// Merges in the same file from another data folder, as [`StoredFile::import`] does.
    pub(super) fn import(&mut self, file: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.bests.import(file, bytes)
    }

    /// Saves what an earlier try could not.
    pub fn save(&mut self) -> Result<(), Problem> {
        self.bests.save()
    }

    /// The key of a level's figures, unless it has no place. All of the user's own levels count as one pack, so
    /// that they can move between folders.
    pub fn key(&self, file: &LevelFile) -> Option<String> {
        match &file.place {
            Place::Bundled(name) => Some(name.clone()),
            Place::File(_) => Some(match self.store.installed_name(&file.place) {
                Some(pack) => format!("pack:{pack}/{}", self.puzzle_id(file)),
                None => format!("own:{}", self.puzzle_id(file)),
            }),
            Place::Received(_) => Some(format!("received:{}", self.puzzle_id(file))),
            Place::Nowhere => None,
        }
    }

    fn puzzle_id(&self, file: &LevelFile) -> String {
        let mut ids = self.puzzle_ids.borrow_mut();
        if let Some((level, id)) = ids.get(&file.place)
            && (Arc::ptr_eq(level, &file.level) || *level == file.level)
        {
            return id.clone();
        }
        let mut id = file.level.puzzle_id();
        if matches!(file.place, Place::Received(_)) {
            // Nothing else tells one stranger's level from a copy of it whose mods pay more.
            id += &code_digest(&file.level).to_string();
        }
        ids.insert(file.place.clone(), (file.level.clone(), id.clone()));
        id
    }
}

/// A hash of the Lua in the mods that a level carries.
fn code_digest(level: &Level) -> Digest {
    let mut code = Vec::new();
    for source in level.scripts.values() {
        match source {
            ModSource::File(text) => code.push(text.as_bytes()),
            ModSource::Folder(files) => {
                let lua_files = files.iter().filter(|(path, _)| is_lua(path));
                code.extend(lua_files.flat_map(|(path, bytes)| [path.as_bytes(), bytes]));
            }
        }
    }
    Digest::of(&code.join(&0))
}
