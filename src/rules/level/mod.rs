//! A level: its rules, mods, goals and boards, and the game that these set up.

mod board;
mod match_settings;
mod modded;
mod mode_facts;
mod origin;
mod practice;
mod setup;
mod variants;

use std::collections::BTreeMap;
use std::path::Path;

pub use board::{Board, Rows};
pub use match_settings::{MAX_STRENGTH, MAX_WINS, MatchSettings};
pub use origin::Origin;
pub use practice::Practice;

use crate::rules::mod_files::ModSource;
use crate::rules::{
    Goal, Grid, Legend, Mode, Opening, OptionValue, OptionValues, Overrides, RuleSet, Settings,
};
use crate::text::words::normalize_name;

pub const MAX_BOARDS: usize = 8;
pub const MAX_GOALS: usize = 16;
pub const MAX_MODS: usize = 32;
pub const MAX_QUEUE: usize = 1000;
/// The most garbage that one drop can put on one column.
pub const MAX_DROP: u8 = 49;

/// All that a level's file says. A text that the file leaves out is empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub title: String,
    pub author: String,
    pub hint: String,
    pub rules: RuleSet,
    /// `None` leaves it to the goals: see [`Self::mode`].
    pub mode: Option<Mode>,
    pub contest: MatchSettings,
    pub seed: String,
    pub opening: Opening,
    pub practice: Option<Practice>,
    pub mods: Vec<String>,
    pub options: BTreeMap<String, OptionValues>,
    /// The source of each mod that the file carries, by its name.
    pub scripts: BTreeMap<String, ModSource>,
    pub legend: Legend,
    pub settings: Overrides,
    pub goals: Vec<Goal>,
    /// There is always at least one board.
    pub boards: Vec<Board>,
    pub origin: Origin,
}

impl Level {
    /// The level of an empty file.
    pub fn blank(file: &str) -> Self {
        Self {
            title: String::new(),
            author: String::new(),
            hint: String::new(),
            rules: RuleSet::default(),
            mode: None,
            contest: MatchSettings::default(),
            seed: String::new(),
            opening: Opening::default(),
            practice: None,
            mods: Vec::new(),
            options: BTreeMap::new(),
            scripts: BTreeMap::new(),
            legend: Legend::new(),
            settings: Overrides::new(),
            goals: Vec::new(),
            boards: vec![Board::default()],
            origin: Origin::new(file),
        }
    }

    /// The title, or else the file's name.
    pub fn name(&self) -> &str {
        match self.title.trim() {
            "" => Path::new(&self.origin.file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(""),
            title => title,
        }
    }

    pub fn has_mod(&self, name: &str) -> bool {
        self.mods.iter().any(|other| normalize_name(other) == normalize_name(name))
    }

    /// Adds the mods of `other` that this level lacks, with their options.
    pub fn add_mods_of(&mut self, other: &Self) {
        for name in &other.mods {
            if !self.has_mod(name) {
                self.mods.push(name.clone());
                for (option, value) in other.options_of(name) {
                    self.set_option(name, &option, value);
                }
            }
        }
    }

    /// The values that the level gives to the options of the mod with this name.
    pub fn options_of(&self, name: &str) -> OptionValues {
        let found = self.options.iter().find(|(key, _)| normalize_name(key) == normalize_name(name));
        found.map(|(_, values)| values.clone()).unwrap_or_default()
    }

    /// Sets a mod's option under whatever spelling the level already uses for it.
    pub fn set_option(&mut self, name: &str, option: &str, value: OptionValue) {
        fn spelling<T>(map: &BTreeMap<String, T>, name: &str) -> String {
            map.keys()
                .find(|key| normalize_name(key) == normalize_name(name))
                .map_or(name, String::as_str)
                .to_owned()
        }
        let values = self.options.entry(spelling(&self.options, name)).or_default();
        values.insert(spelling(values, option), value);
    }

    pub fn rules_of(&self, board: usize) -> RuleSet {
        self.boards[board].rules.unwrap_or(self.rules)
    }

    /// A board's settings: the rule set's, then the mode's, the mods', the level's and the board's own.
    pub fn settings_of(&self, board: usize, from_mods: &Overrides) -> Settings {
        let board = &self.boards[board];
        Settings::new(
            board.rules.unwrap_or(self.rules),
            &[&self.mode_settings(), from_mods, &self.settings, &board.settings],
        )
    }

    /// A board's cells, cut or padded to its size.
    pub fn grid_of(&self, board: usize, from_mods: &Overrides) -> Grid {
        let settings = self.settings_of(board, from_mods);
        Grid::from_rows(settings.width, settings.rows(), &self.boards[board].cells.0)
    }
}
