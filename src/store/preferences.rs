//! The player's own settings.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Store, stored};
use crate::problem::Problem;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    format: u32,
    /// The frames before a held key repeats.
    pub das: u32,
    /// The frames between its repeats, or 0 for straight to the wall.
    pub arr: u32,
    /// In percent.
    pub volume: u32,
    pub muted: bool,
    /// A code such as `ja`, or nothing for the system's.
    pub language: String,
    pub reduced_motion: bool,
    pub high_contrast: bool,
    pub full_screen: bool,
    /// The keys of each action that has been rebound, by their names.
    pub keys: BTreeMap<String, Vec<String>>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            format: FORMAT,
            das: 10,
            arr: 2,
            volume: 60,
            muted: false,
            language: String::new(),
            reduced_motion: false,
            high_contrast: false,
            full_screen: false,
            keys: BTreeMap::new(),
        }
    }
}

impl Store {
    fn preferences_path(&self) -> PathBuf {
        self.home.join("settings.toml")
    }

    pub fn preferences(&self) -> Result<Preferences, Problem> {
        Ok(stored::read(&self.preferences_path(), FORMAT)?.unwrap_or_default())
    }

    pub fn save_preferences(&self, preferences: &Preferences) -> Result<(), Problem> {
        // Reading first keeps a damaged or newer file from being written over.
        self.preferences()?;
        stored::write(&self.preferences_path(), preferences)
    }
}
