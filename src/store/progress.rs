//! What the player has solved, and their best games.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Place, Store, files};
use crate::problem::Problem;

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    pub solved: bool,
    pub score: i64,
    pub chain: usize,
}

impl Best {
    fn merge(&mut self, other: Self) {
        self.solved |= other.solved;
        self.score = self.score.max(other.score);
        self.chain = self.chain.max(other.chain);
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
}

impl Progress {
    /// Nothing yet: see [`Self::load`].
    pub fn new(store: &Store) -> Self {
        Self { store: store.clone(), levels: BTreeMap::new() }
    }

    pub fn best(&self, place: &Place) -> Best {
        self.key(place).and_then(|key| self.levels.get(&key).copied()).unwrap_or_default()
    }

    /// Adds what the file holds. A damaged file is set aside, and one from a newer version is left alone.
    pub fn load(&mut self) -> Result<(), Problem> {
        let path = self.path();
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            read => read.map_err(|error| files::failed("read", &path, &error))?,
        };
        let cause = match toml::from_slice::<Stored>(&bytes) {
            Ok(stored) if stored.format <= FORMAT => {
                stored
                    .levels
                    .into_iter()
                    .for_each(|(key, best)| self.levels.entry(key).or_default().merge(best));
                return Ok(());
            }
            Ok(_) => "it was made by a newer version of Ochimono, so progress is not saved".to_owned(),
            Err(error) => {
                let mut names =
                    (1..).map(|number: u32| path.with_extension(format!("damaged-{number}.toml")));
                let aside = names.find(|name| !name.exists()).unwrap_or_default();
                std::fs::rename(&path, &aside).map_err(|error| files::failed("set aside", &path, &error))?;
                format!("it is damaged ({}), and was set aside as {}", error.message(), aside.display())
            }
        };
        Err(Problem::in_file(path.display(), cause))
    }

    /// Keeps the better of each figure, and saves. If that fails, the figures stay in memory.
    pub fn record(&mut self, place: &Place, game: Best) -> Result<(), Problem> {
        let Some(key) = self.key(place) else { return Ok(()) };
        let best = self.levels.entry(key).or_default();
        let before = *best;
        best.merge(game);
        if *best == before {
            return Ok(());
        }
        // Another running copy may have saved since.
        self.load()?;
        let stored = Stored { format: FORMAT, levels: self.levels.clone() };
        let text =
            toml::to_string(&stored).map_err(|error| Problem::in_file(self.path().display(), error))?;
        files::write(&self.path(), text.as_bytes())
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
