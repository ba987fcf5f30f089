//! What the player has solved, and their best games.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Place, Store, stored};
use crate::problem::Problem;

const FORMAT: u32 = 1;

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
}

impl Progress {
    /// Nothing yet: see [`Self::load`].
    pub fn new(store: &Store) -> Self {
        Self { store: store.clone(), levels: BTreeMap::new(), is_unsaved: false }
    }

    pub fn best(&self, place: &Place) -> Best {
        self.key(place).and_then(|key| self.levels.get(&key).copied()).unwrap_or_default()
    }

    /// Adds what the file holds. A damaged file is set aside, and one from a newer version is left alone.
    pub fn load(&mut self) -> Result<(), Problem> {
        for (key, best) in
            stored::read::<Stored>(&self.path(), FORMAT)?.map(|stored| stored.levels).unwrap_or_default()
        {
            self.levels.entry(key).or_default().merge(best);
        }
        Ok(())
    }

    /// Keeps the better of each figure, and saves. If that fails, the figures stay in memory.
    pub fn record(&mut self, place: &Place, game: Best) -> Result<(), Problem> {
        let Some(key) = self.key(place) else { return Ok(()) };
        let best = self.levels.entry(key).or_default();
        let before = *best;
        best.merge(game);
        self.is_unsaved |= *best != before;
        self.save()
    }

    /// Saves what an earlier try could not.
    pub fn save(&mut self) -> Result<(), Problem> {
        if self.is_unsaved {
            // Another running copy may have saved since, and must not do so meanwhile.
            let _lock = stored::lock(&self.path())?;
            self.load()?;
            stored::write(&self.path(), &Stored { format: FORMAT, levels: self.levels.clone() })?;
            self.is_unsaved = false;
        }
        Ok(())
    }

    fn path(&self) -> PathBuf {
        self.store.home.join("progress.toml")
    }

    /// Levels in the data folder go by their path within it, so that the folder can move.
    fn key(&self, place: &Place) -> Option<String> {
        match place {
            Place::Bundled(name) => Some(name.clone()),
            Place::File(path) => {
                let path = path.strip_prefix(&self.store.home).unwrap_or(path);
                Some(format!("file:{}", path.to_string_lossy().replace('\\', "/")))
            }
            Place::Nowhere => None,
        }
    }
}
