//! What the player has solved, and their best games.
//!
//! A bundled level goes by its name. Any other goes by its pack and [`Level::puzzle_id`], so that it can be
//! renamed, moved or updated, and starts afresh only when its puzzle changes.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Input, LevelFile, Place, Store, stored};
use crate::rules::level::Level;
use crate::text::Problem;

const FORMAT: u32 = 1;

/// Release 0.1.0 kept a user's level under this and its path, which within the data folder is relative.
const BY_PATH: &str = "file:";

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

fn is_zero(rate: &u32) -> bool {
    *rate == 0
}

impl Best {
    fn merge(&mut self, other: Self) {
        let wins = [*self, other].into_iter().filter(|best| best.solved);
        self.hinted = wins.map(|best| best.hinted).min().unwrap_or(false);
        self.solved |= other.solved;
        self.seen |= other.seen;
        (self.pace, self.attack) = (self.pace.max(other.pace), self.attack.max(other.attack));
        self.misses = self.misses.max(other.misses);
        self.score = self.score.max(other.score);
        self.chain = self.chain.max(other.chain);
        self.frames = self.frames.into_iter().chain(other.frames).min();
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    #[serde(default)]
    levels: BTreeMap<String, Best>,
}

pub struct Progress {
    store: Store,
    levels: BTreeMap<String, Best>,
    is_unsaved: bool,
    /// The list asks for the same levels in every frame.
    puzzle_ids: RefCell<HashMap<Place, (Arc<Level>, String)>>,
}

impl Progress {
    /// Nothing yet: see [`Self::load`].
    pub fn new(store: &Store) -> Self {
        Self {
            store: store.clone(),
            levels: BTreeMap::new(),
            is_unsaved: false,
            puzzle_ids: RefCell::default(),
        }
    }

    pub fn best(&self, file: &LevelFile) -> Best {
        self.key(file).and_then(|key| self.levels.get(&key).copied()).unwrap_or_default()
    }

    /// For a level that is not at hand. Unless it is a bundled one, it has to be read.
    pub fn best_at(&self, place: &Place) -> Best {
        match place {
            Place::Bundled(name) => self.levels.get(name).copied(),
            Place::File(path) => {
                Input::read(path).and_then(|it| it.level()).ok().map(|file| self.best(&file))
            }
            Place::Nowhere => None,
        }
        .unwrap_or_default()
    }

    /// Those whose daily puzzles are solved.
    pub fn solved_days(&self) -> impl Iterator<Item = Date> {
        let solved = self.levels.iter().filter(|(_, best)| best.solved);
        solved.filter_map(|(key, _)| Place::Bundled(key.clone()).day())
    }

    /// Adds what the file holds. A damaged file is set aside, and one from a newer version is left alone.
    pub fn load(&mut self) -> Result<(), Problem> {
        if self.read()? {
            // Until that is saved, a rename would lose them. On a read-only disk it is done at each start.
            drop(self.write());
        }
        Ok(())
    }

    /// Says whether any of it has been migrated.
    fn read(&mut self) -> Result<bool, Problem> {
        let (stored, mut has_migrated) = (stored::read::<Stored>(&self.path(), FORMAT)?, false);
        for (key, best) in stored.map(|stored| stored.levels).unwrap_or_default() {
            let migrated = self.migrated(&key);
            if migrated.is_some() {
                self.levels.remove(&key);
                has_migrated = true;
            }
            self.levels.entry(migrated.unwrap_or(key)).or_default().merge(best);
        }
        Ok(has_migrated)
    }

    /// Today's key for one of release 0.1.0. That of a file which cannot be read now is kept for when it can.
    fn migrated(&self, key: &str) -> Option<String> {
        let path = Some(self.store.home.join(key.strip_prefix(BY_PATH)?)).filter(|path| path.is_file())?;
        self.key(&Input::read(&path).ok()?.level().ok()?)
    }

    /// Keeps the better of each figure, and saves. If that fails, the figures stay in memory.
    pub fn record(&mut self, file: &LevelFile, game: Best) -> Result<(), Problem> {
        let Some(key) = self.key(file) else { return Ok(()) };
        let best = self.levels.entry(key).or_default();
        let before = *best;
        best.merge(game);
        self.is_unsaved |= *best != before;
        self.save()
    }

    /// Saves what an earlier try could not.
    pub fn save(&mut self) -> Result<(), Problem> {
        if self.is_unsaved {
            self.write()?;
            self.is_unsaved = false;
        }
        Ok(())
    }

    fn write(&mut self) -> Result<(), Problem> {
        // Another running copy may have saved since, and must not do so meanwhile.
        let _lock = stored::lock(&self.path())?;
        self.read()?;
        stored::write(&self.path(), &Stored { format: FORMAT, levels: self.levels.clone() })
    }

    fn path(&self) -> PathBuf {
        self.store.home.join("progress.toml")
    }

    /// The user's own levels count as one pack, so that they can move between its folders.
    pub fn key(&self, LevelFile { level, place, .. }: &LevelFile) -> Option<String> {
        match place {
            Place::Bundled(name) => Some(name.clone()),
            Place::File(_) => {
                let pack =
                    self.store.installed_name(place).map_or("own:".into(), |name| format!("pack:{name}/"));
                Some(pack + &self.puzzle_id(place, level))
            }
            Place::Nowhere => None,
        }
    }

    fn puzzle_id(&self, place: &Place, level: &Arc<Level>) -> String {
        let mut ids = self.puzzle_ids.borrow_mut();
        match ids.get(place).filter(|(known, _)| Arc::ptr_eq(known, level) || known == level) {
            Some((_, id)) => id.clone(),
            None => ids.entry(place.clone()).insert_entry((level.clone(), level.puzzle_id())).get().1.clone(),
        }
    }
}

#[cfg(test)]
impl Progress {
    /// For a bundled level, which need not exist.
    pub fn record_at(&mut self, place: &Place, game: Best) -> Result<(), Problem> {
        self.record(&LevelFile { place: place.clone(), ..LevelFile::unsaved(Level::blank("")) }, game)
    }
}
