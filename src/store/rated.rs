//! The rated puzzles that have been made ahead.

use serde::{Deserialize, Serialize};

use super::{Content, Store, StoredFile, Unreadable, versioned};
use crate::formats::Source;
use crate::rules::Rng;
use crate::text::Problem;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatedPuzzle {
    pub theme: String,
    pub rating: i32,
    pub source: Source,
    /// How many solutions it has. Earlier releases did not say, and allowed many.
    pub solutions: Option<u64>,
    /// The level as TOML.
    pub level: String,
}

impl RatedPuzzle {
    /// What tells the puzzle from all others. The history stores it, so it must never change.
    pub fn id(&self) -> String {
        format!("p{:016x}", Rng::stream(&self.level, "id").draw())
    }
}

/// The rated puzzles that wait to be played, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stock {
    /// The file names of the replays that have been searched for missed chains.
    pub searched: Vec<String>,
    pub puzzles: Vec<RatedPuzzle>,
    /// The puzzles that the player has been shown. Each is served again until it has been tried.
    pub shown: Vec<RatedPuzzle>,
}

/// The layout of `rated-stock.toml`.
#[derive(Serialize, Deserialize)]
struct StockFile {
    stock: Stock,
}

impl Content for Stock {
    fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Unreadable> {
        versioned::from_toml(file, bytes, FORMAT).map(|file: StockFile| file.stock)
    }

    fn to_bytes(&self, file: &str, _: &[u8]) -> Result<Vec<u8>, Problem> {
        versioned::to_toml(file, &StockFile { stock: self.clone() }, FORMAT)
    }

    fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        Self {
            searched: merge_lists(&base.searched, &ours.searched, &theirs.searched),
            puzzles: merge_lists(&base.puzzles, &ours.puzzles, &theirs.puzzles),
            shown: merge_lists(&base.shown, &ours.shown, &theirs.shown),
        }
    }
}

/// Their list, without the items that this copy has removed and with those that it has added.
fn merge_lists<T: Clone + PartialEq>(base: &[T], ours: &[T], theirs: &[T]) -> Vec<T> {
    let kept = theirs.iter().filter(|item| ours.contains(item) || !base.contains(item));
    let added = ours.iter().filter(|item| !base.contains(item) && !theirs.contains(item));
    kept.chain(added).cloned().collect()
}

impl Store {
    /// The stock's document, not yet loaded.
    pub fn stock(&self) -> StoredFile<Stock> {
        StoredFile::new(self.home.join("rated-stock.toml"))
    }
}
