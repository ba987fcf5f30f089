//! The rated puzzles that have been made ahead.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Store, stored};
use crate::formats::Source;
use crate::rules::Rng;
use crate::text::Problem;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatedPuzzle {
    pub theme: String,
    pub rating: i32,
    pub source: Source,
    /// As TOML.
    pub level: String,
}

impl RatedPuzzle {
    /// The same in every version.
    pub fn id(&self) -> String {
        format!("p{:016x}", Rng::stream(&self.level, "id").draw())
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stock {
    /// The file names of the replays that have been searched for missed chains.
    pub searched: Vec<String>,
    pub puzzles: Vec<RatedPuzzle>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    stock: Stock,
}

impl Store {
    fn stock_path(&self) -> PathBuf {
        self.home.join("rated-stock.toml")
    }

    pub fn read_stock(&self) -> Result<Stock, Problem> {
        Ok(stored::read::<Stored>(&self.stock_path(), FORMAT)?.map(|it| it.stock).unwrap_or_default())
    }

    /// Of two running copies the last wins, which only costs the other's puzzles.
    pub fn save_stock(&self, stock: Stock) -> Result<(), Problem> {
        self.read_stock()?;
        stored::write(&self.stock_path(), &Stored { format: FORMAT, stock })
    }
}
