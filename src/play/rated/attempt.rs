//! The first try at a rated puzzle, and its line in the player's history.

use crate::ai::generator::Theme;
use crate::play::Records;
use crate::store::{Activity, HistoryEntry, RatedPuzzle};
use crate::text::words::Named;

/// An edited file may hold any number.
const HIGHEST_RATING: u32 = 4000;

/// What an attempt counts toward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    Rating,
    Streak,
    Rush,
    /// Nothing: the puzzle was missed before, and has come back.
    SecondChance,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub stake: Stake,
    pub solved: bool,
    /// How many puzzles of its streak or rush are solved, with this one.
    pub run: u32,
    pub theme: Theme,
    /// The rest is of the puzzle.
    pub id: String,
    pub rating: i32,
    /// As TOML, if it was missed, so that it can come back.
    pub level: String,
}

impl Attempt {
    pub fn at(puzzle: &RatedPuzzle, theme: Theme, stake: Stake, solved: bool) -> Self {
        let level = if solved { String::new() } else { puzzle.level.clone() };
        Self { stake, solved, run: 0, theme, id: puzzle.id(), rating: puzzle.rating, level }
    }

    /// `None` for any other game, and for a theme of a later version.
    fn read(entry: HistoryEntry) -> Option<Self> {
        let stake = match entry.activity {
            Activity::Rated if entry.counts => Stake::Rating,
            Activity::Rated => Stake::SecondChance,
            Activity::Streak => Stake::Streak,
            Activity::Rush => Stake::Rush,
            _ => return None,
        };
        Some(Self {
            stake,
            solved: entry.won,
            run: entry.score.try_into().ok()?,
            theme: Theme::all().find(|theme| theme.name() == entry.theme)?,
            id: entry.puzzle,
            rating: entry.puzzle_rating?.min(HIGHEST_RATING) as i32,
            level: entry.missed_puzzle,
        })
    }

    pub fn entry(self) -> HistoryEntry {
        let (activity, title) = match self.stake {
            Stake::Rating | Stake::SecondChance => (Activity::Rated, self.theme.title()),
            Stake::Streak => (Activity::Streak, text!("Streak run")),
            Stake::Rush => (Activity::Rush, text!("Rush")),
        };
        HistoryEntry {
            title: title.into(),
            puzzle: self.id,
            won: self.solved,
            counts: self.stake != Stake::SecondChance,
            score: self.run.into(),
            theme: self.theme.name().into(),
            puzzle_rating: self.rating.try_into().ok(),
            missed_puzzle: self.level,
            ..HistoryEntry::now(activity)
        }
    }
}

impl Records {
    /// Those of every running copy, in order. A history that cannot be read is reported when it is next saved.
    pub fn attempts(&self) -> impl Iterator<Item = Attempt> + use<> {
        self.history.read().unwrap_or_default().entries.into_iter().filter_map(Attempt::read)
    }
}
