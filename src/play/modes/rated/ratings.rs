//! The player's ratings and missed puzzles. They follow from the attempts alone, and no clock has a part in them.

use std::collections::HashSet;
use std::fmt;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::attempt::{RatedAttempt, Stake};
use super::themes::ThemeResults;
use crate::ai::generator::Theme;
use crate::ai::solver::Difficulty;
use crate::play::results::Records;
use crate::store::{HistoryEntry, RatedPuzzle};
use crate::text::words::Named;

/// The rating of a puzzle with no difficulty.
const EASIEST_RATING: f64 = 500.0;

/// What each point of difficulty adds to a puzzle's rating.
const RATING_PER_DIFFICULTY: f64 = 60.0;

/// How far off a puzzle's rating is taken to be.
const PUZZLE_DEVIATION: f64 = 80.0;

const NEWCOMER: Glicko2Rating = Glicko2Rating { rating: 900.0, deviation: 500.0, volatility: 0.06 };

/// A rating with a greater deviation is still a guess.
const MAX_SETTLED_DEVIATION: f64 = 120.0;

/// A player solves three in four of the puzzles that are this far below their rating.
const COMFORT_MARGIN: i32 = 195;

/// The number of attempts in which a new player finds their level.
const PLACEMENT_ATTEMPTS: usize = 30;

/// The rating of the first puzzle of a new player, of a streak and of a rush.
pub(super) const FIRST_RATING: i32 = 750;

/// The most that the first, second and each later win in a row raise the puzzles' rating. One more pair is about 280.
const MAX_RISES: [i32; 5] = [60, 75, 90, 105, 120];

/// A missed puzzle comes back after this many others.
const RETURNS_AFTER: usize = 10;

pub(super) fn rating_of(difficulty: Difficulty) -> i32 {
    (EASIEST_RATING + RATING_PER_DIFFICULTY * difficulty.0).round() as i32
}

pub(super) fn difficulty_at(rating: i32) -> Difficulty {
    Difficulty((f64::from(rating) - EASIEST_RATING) / RATING_PER_DIFFICULTY)
}

/// The player's rating, overall or in one theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    pub points: i32,
    /// Whether there are too few results to be sure of it.
    pub is_guess: bool,
    pub attempts: usize,
    pub solved: usize,
}

/// Shows the points, with a question mark while they are a guess.
impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.points, if self.is_guess { "?" } else { "" })
    }
}

/// A puzzle that has not been solved since it was missed.
struct Missed {
    attempt: RatedAttempt,
    /// It comes back once the player has made this many attempts in all.
    due_at: usize,
}

/// All that the player's rated attempts add up to.
pub struct PlayerRatings {
    /// The overall rating after each attempt that counted toward it.
    pub overall_history: Vec<i32>,
    pub best_streak: u32,
    pub best_rush: u32,
    glicko: Glicko2Rating,
    /// The rating of the puzzles to serve in the mix.
    aim: i32,
    wins_in_a_row: usize,
    /// How many of the attempts in `overall_history` were solved.
    solved: usize,
    themes: ThemeResults,
    /// The themes that have been played, the latest last.
    recent_themes: Vec<Theme>,
    missed: Vec<Missed>,
    tried_puzzle_ids: HashSet<String>,
    /// The number of attempts of every kind.
    attempts: usize,
}

impl PlayerRatings {
    /// From the attempts of every running copy. A history that cannot be read is reported when it is next saved.
    pub fn read(records: &Records) -> Self {
        Self::from_history(&records.history.read().unwrap_or_default().entries)
    }

    pub fn from_history(entries: &[HistoryEntry]) -> Self {
        Self::of(entries.iter().filter_map(RatedAttempt::from_history))
    }

    pub fn of(attempts: impl IntoIterator<Item = RatedAttempt>) -> Self {
        let mut ratings = Self {
            overall_history: Vec::new(),
            best_streak: 0,
            best_rush: 0,
            glicko: NEWCOMER,
            aim: FIRST_RATING,
            wins_in_a_row: 0,
            solved: 0,
            themes: ThemeResults::default(),
            recent_themes: Vec::new(),
            missed: Vec::new(),
            tried_puzzle_ids: HashSet::new(),
            attempts: 0,
        };
        for attempt in attempts {
            ratings.add(attempt);
        }
        ratings
    }

    pub fn add(&mut self, attempt: RatedAttempt) {
        match attempt.stake {
            Stake::Rating => self.rate(&attempt),
            Stake::Streak => self.best_streak = self.best_streak.max(attempt.solved_so_far),
            Stake::Rush => self.best_rush = self.best_rush.max(attempt.solved_so_far),
            Stake::SecondChance => {}
        }
        self.attempts += 1;
        self.recent_themes.retain(|&theme| theme != attempt.theme);
        self.recent_themes.push(attempt.theme);
        self.tried_puzzle_ids.insert(attempt.puzzle_id.clone());
        self.missed.retain(|missed| missed.attempt.puzzle_id != attempt.puzzle_id);
        if !attempt.solved {
            self.missed.push(Missed { attempt, due_at: self.attempts + RETURNS_AFTER });
        }
    }

    fn rate(&mut self, attempt: &RatedAttempt) {
        let puzzle =
            Glicko2Rating { rating: attempt.puzzle_rating.into(), deviation: PUZZLE_DEVIATION, ..NEWCOMER };
        let outcome = if attempt.solved { Outcomes::WIN } else { Outcomes::LOSS };
        (self.glicko, _) = glicko2(&self.glicko, &puzzle, &outcome, &Glicko2Config::new());
        self.solved += usize::from(attempt.solved);
        self.overall_history.push(self.glicko.rating.round() as i32);
        self.themes.add(attempt.theme, attempt.puzzle_rating, attempt.solved);
        let max_rise =
            if attempt.solved { MAX_RISES[self.wins_in_a_row.min(MAX_RISES.len() - 1)] } else { 0 };
        self.aim = self.fitting_rating().min(self.aim.max(FIRST_RATING) + max_rise);
        self.wins_in_a_row = if attempt.solved { self.wins_in_a_row + 1 } else { 0 };
    }

    pub fn overall(&self) -> Rating {
        Rating {
            points: self.glicko.rating.round() as i32,
            is_guess: self.glicko.deviation > MAX_SETTLED_DEVIATION,
            attempts: self.overall_history.len(),
            solved: self.solved,
        }
    }

    /// The overall rating, moved by how much better or worse the player does in this theme.
    pub fn in_theme(&self, theme: Theme) -> Rating {
        let overall = self.overall();
        let lead = self.themes.lead(theme);
        let results = self.themes.of(theme);
        Rating {
            points: overall.points + lead.rating.round() as i32,
            is_guess: overall.is_guess || lead.deviation > MAX_SETTLED_DEVIATION,
            attempts: results.map_or(0, |results| results.attempts()),
            solved: results.map_or(0, |results| results.solved),
        }
    }

    /// The themes that have been played, with the rating in each.
    pub fn themes_weakest_first(&self) -> Vec<(Theme, Rating)> {
        let mut themes: Vec<_> = Theme::all().map(|theme| (theme, self.in_theme(theme))).collect();
        themes.retain(|(_, rating)| rating.attempts > 0);
        themes.sort_by_key(|(_, rating)| rating.points);
        themes
    }

    /// The played theme whose rating is lower than that of every other, if there is one.
    pub fn weakest_theme(&self) -> Option<Theme> {
        match self.themes_weakest_first()[..] {
            [(weakest, lowest), (_, next), ..] if lowest.points < next.points => Some(weakest),
            _ => None,
        }
    }

    /// The rating of the puzzles to serve, in one theme or in the mix. It rises only in small steps.
    pub fn aim(&self, theme: Option<Theme>) -> i32 {
        self.aim + theme.map_or(0, |theme| self.themes.lead(theme).rating.round() as i32)
    }

    /// The rating of the puzzles that would suit the player.
    ///
    /// For a new player who keeps winning it is higher, since another easy win would say little about them.
    fn fitting_rating(&self) -> i32 {
        let overall = self.overall();
        let margin = match overall.attempts - overall.solved {
            0 => -COMFORT_MARGIN,
            misses if overall.attempts < PLACEMENT_ATTEMPTS && 4 * misses < overall.solved => 0,
            _ => COMFORT_MARGIN,
        };
        overall.points - margin
    }

    /// The basic themes, and any other in which a puzzle has been solved. The longest unplayed comes first.
    pub fn mix(&self) -> Vec<Theme> {
        let has_solved = |theme| self.themes.of(theme).is_some_and(|results| results.solved > 0);
        let mut themes: Vec<_> =
            Theme::all().filter(|&theme| theme.is_basic() || has_solved(theme)).collect();
        themes.sort_by_key(|theme| self.recent_themes.iter().position(|recent| recent == theme));
        themes
    }

    /// The misses whose puzzles are due to come back, in one theme or in any. The oldest comes first.
    pub fn due(&self, theme: Option<Theme>) -> impl Iterator<Item = &RatedAttempt> {
        let due = self.missed.iter().filter(|missed| missed.due_at <= self.attempts);
        due.map(|missed| &missed.attempt)
            .filter(move |attempt| theme.is_none_or(|theme| attempt.theme == theme))
    }

    /// How many missed puzzles have not been solved since.
    pub fn missed_count(&self) -> usize {
        self.missed.len()
    }

    pub(super) fn has_tried(&self, puzzle: &RatedPuzzle) -> bool {
        self.tried_puzzle_ids.contains(&puzzle.id())
    }
}
