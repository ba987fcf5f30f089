//! The first try at a rated puzzle, and its line in the player's history.

use crate::ai::generator::Theme;
use crate::store::{Activity, HistoryEntry, RatedPuzzle};
use crate::text::words::Named;

/// The highest rating of a puzzle that is believed. An edited history may hold any number.
const MAX_PUZZLE_RATING: u32 = 4000;

/// What an attempt counts toward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    Rating,
    Streak,
    Rush,
    /// The attempt counts toward nothing, since the puzzle was missed before and has come back.
    SecondChance,
}

/// How the first try at one puzzle went.
#[derive(Clone, Debug, PartialEq)]
pub struct RatedAttempt {
    pub stake: Stake,
    pub solved: bool,
    /// In a streak or a rush, the puzzles that have been solved so far, this one included.
    pub solved_so_far: u32,
    pub theme: Theme,
    pub puzzle_id: String,
    pub puzzle_rating: i32,
    /// The puzzle as TOML if it was missed, so that it can come back. Otherwise it is empty.
    pub missed_level: String,
}

impl RatedAttempt {
    pub fn new(puzzle: &RatedPuzzle, theme: Theme, stake: Stake, solved: bool) -> Self {
        Self {
            stake,
            solved,
            solved_so_far: 0,
            theme,
            puzzle_id: puzzle.id(),
            puzzle_rating: puzzle.rating,
            missed_level: if solved { String::new() } else { puzzle.level.clone() },
        }
    }

    /// `None` for a line about any other game, or about a theme that is not known.
    pub fn from_history(entry: &HistoryEntry) -> Option<Self> {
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
            solved_so_far: entry.score.try_into().ok()?,
            theme: Theme::all().find(|theme| theme.name() == entry.theme)?,
            puzzle_id: entry.puzzle.clone(),
            puzzle_rating: entry.puzzle_rating?.min(MAX_PUZZLE_RATING) as i32,
            missed_level: entry.missed_puzzle.clone(),
        })
    }

    pub fn into_history(self) -> HistoryEntry {
        let (activity, title) = match self.stake {
            Stake::Rating | Stake::SecondChance => (Activity::Rated, self.theme.title()),
            Stake::Streak => (Activity::Streak, text!("Streak run")),
            Stake::Rush => (Activity::Rush, text!("Rush")),
        };
        HistoryEntry {
            title: title.into(),
            puzzle: self.puzzle_id,
            won: self.solved,
            counts: self.stake != Stake::SecondChance,
            score: self.solved_so_far.into(),
            theme: self.theme.name().into(),
            puzzle_rating: self.puzzle_rating.try_into().ok(),
            missed_puzzle: self.missed_level,
            ..HistoryEntry::now(activity)
        }
    }
}
