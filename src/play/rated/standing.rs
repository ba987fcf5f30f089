//! How the player stands, which follows from their attempts alone. No clock has a part in it.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::attempt::{Attempt, Stake};
use crate::ai::generator::Theme;
use crate::ai::solver::Difficulty;
use crate::store::RatedPuzzle;
use crate::text::words::Named;

/// A puzzle's rating is this for no difficulty, and so much more for each point of it.
const EASIEST: f64 = 500.0;
const RATING_A_POINT: f64 = 60.0;

/// How far off a puzzle's rating is taken to be.
const PUZZLE_DEVIATION: f64 = 80.0;

const NEWCOMER: Glicko2Rating = Glicko2Rating { rating: 900.0, deviation: 500.0, volatility: 0.06 };

/// Of a theme's rating, which starts from the overall one.
const THEME_DEVIATION: f64 = 200.0;

/// A rating with a greater deviation is still a guess.
const SETTLED: f64 = 120.0;

/// A player solves three in four of the puzzles that are so far below their rating.
const MARGIN: i32 = 195;

/// The attempts in which a new player finds their level.
const PLACEMENT: usize = 30;

/// A missed puzzle comes back after so many others.
const RETURNS_AFTER: usize = 10;

pub fn rating_of(difficulty: Difficulty) -> i32 {
    (EASIEST + RATING_A_POINT * difficulty.0).round() as i32
}

pub fn difficulty_at(rating: i32) -> Difficulty {
    Difficulty((f64::from(rating) - EASIEST) / RATING_A_POINT)
}

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    glicko: Glicko2Rating,
    pub attempts: usize,
    pub solved: usize,
}

impl Rating {
    fn new(glicko: Glicko2Rating) -> Self {
        Self { glicko, attempts: 0, solved: 0 }
    }

    pub fn points(&self) -> i32 {
        self.glicko.rating.round() as i32
    }

    fn add(&mut self, puzzle: i32, solved: bool) {
        let puzzle = Glicko2Rating { rating: puzzle.into(), deviation: PUZZLE_DEVIATION, ..NEWCOMER };
        let outcome = if solved { Outcomes::WIN } else { Outcomes::LOSS };
        self.glicko = glicko2(&self.glicko, &puzzle, &outcome, &Glicko2Config::new()).0;
        self.attempts += 1;
        self.solved += usize::from(solved);
    }
}

/// With a question mark while it is still a guess.
impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.points(), if self.glicko.deviation > SETTLED { "?" } else { "" })
    }
}

/// A puzzle that has not been solved since it was missed.
struct Missed {
    attempt: Attempt,
    /// The number of attempts at which it comes back.
    due: usize,
}

pub struct Standing {
    pub overall: Rating,
    /// After each attempt that counted toward it.
    pub ratings: Vec<i32>,
    pub best_streak: u32,
    pub best_rush: u32,
    themes: BTreeMap<Theme, Rating>,
    /// Those that have been played, the latest last.
    recent_themes: Vec<Theme>,
    missed: Vec<Missed>,
    seen: HashSet<String>,
    attempts: usize,
}

impl Standing {
    pub fn of(attempts: impl IntoIterator<Item = Attempt>) -> Self {
        let mut standing = Self {
            overall: Rating::new(NEWCOMER),
            ratings: Vec::new(),
            best_streak: 0,
            best_rush: 0,
            themes: BTreeMap::new(),
            recent_themes: Vec::new(),
            missed: Vec::new(),
            seen: HashSet::new(),
            attempts: 0,
        };
        attempts.into_iter().for_each(|attempt| standing.add(attempt));
        standing
    }

    pub fn add(&mut self, attempt: Attempt) {
        let Attempt { stake, solved, run, theme, rating: against, .. } = attempt;
        match stake {
            Stake::Rating => {
                let mut own = self.in_theme(theme);
                own.add(against, solved);
                self.themes.insert(theme, own);
                self.overall.add(against, solved);
                self.ratings.push(self.overall.points());
            }
            Stake::Streak => self.best_streak = self.best_streak.max(run),
            Stake::Rush => self.best_rush = self.best_rush.max(run),
            Stake::SecondChance => {}
        }
        self.attempts += 1;
        self.recent_themes.retain(|&other| other != theme);
        self.recent_themes.push(theme);
        self.seen.insert(attempt.id.clone());
        self.missed.retain(|missed| missed.attempt.id != attempt.id);
        if !solved {
            self.missed.push(Missed { attempt, due: self.attempts + RETURNS_AFTER });
        }
    }

    pub fn in_theme(&self, theme: Theme) -> Rating {
        let Glicko2Rating { deviation, .. } = self.overall.glicko;
        let fresh = || {
            Rating::new(Glicko2Rating { deviation: deviation.max(THEME_DEVIATION), ..self.overall.glicko })
        };
        self.themes.get(&theme).copied().unwrap_or_else(fresh)
    }

    /// The lowest rated of those that have been played, if there are two to compare.
    pub fn weakest_theme(&self) -> Option<Theme> {
        let (theme, _) = self.themes.iter().min_by_key(|(theme, rating)| (rating.points(), theme.name()))?;
        (self.themes.len() > 1).then_some(*theme)
    }

    /// The rating of the puzzles to serve. A new player who keeps winning gets harder ones, since
    /// another easy win would say little of how strong they are.
    pub fn aim(&self, theme: Option<Theme>) -> i32 {
        let Rating { attempts, solved, .. } = self.overall;
        let margin = match attempts - solved {
            0 if attempts > 0 => -MARGIN,
            misses if attempts < PLACEMENT && 4 * misses < solved => 0,
            _ => MARGIN,
        };
        theme.map_or(self.overall, |theme| self.in_theme(theme)).points() - margin
    }

    /// The basic themes and any other in which a puzzle has been solved, the longest unplayed first.
    pub fn mix(&self) -> Vec<Theme> {
        let mut themes: Vec<_> =
            Theme::all().filter(|&theme| theme.is_basic() || self.in_theme(theme).solved > 0).collect();
        themes.sort_by_key(|theme| self.recent_themes.iter().position(|recent| recent == theme));
        themes
    }

    /// The misses whose puzzles are due to come back, in this theme or in any, oldest first.
    pub fn due(&self, theme: Option<Theme>) -> impl Iterator<Item = &Attempt> {
        let due =
            self.missed.iter().filter(|missed| missed.due <= self.attempts).map(|missed| &missed.attempt);
        due.filter(move |attempt| theme.is_none_or(|theme| attempt.theme == theme))
    }

    pub fn missed_count(&self) -> usize {
        self.missed.len()
    }

    pub fn has_seen(&self, puzzle: &RatedPuzzle) -> bool {
        self.seen.contains(&puzzle.id())
    }
}
