//! One rated puzzle after another: which comes next, what it counts for, and when a streak or a rush is over.

use std::sync::Arc;

use super::attempt::{RatedAttempt, Stake};
use super::maker::PuzzleKind;
use super::ratings::{FIRST_RATING, PlayerRatings};
use super::stock_keeper::StockKeeper;
use crate::ai::generator::Theme;
use crate::formats::Source;
use crate::play::results::Records;
use crate::store::{LevelFile, Place, RatedPuzzle};
use crate::text::Problem;
use crate::text::language::tr;
use crate::text::words::Named;

const RUSH_SECONDS: f64 = 180.0;

/// What each solved puzzle adds to the rating of the next, in a streak.
const STREAK_STEP: i32 = 50;

/// What each solved puzzle adds to the rating of the next, in a rush.
const RUSH_STEP: i32 = 30;

/// About how far one result moves the rating of the next puzzle.
const RATING_SWING: i32 = 120;

/// A way to play rated puzzles. A streak and a rush are called challenges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drill {
    /// Puzzles for the rating, in one theme or in the mix.
    Rated(Option<Theme>),
    /// Harder and harder puzzles, until the first miss.
    Streak,
    /// As many puzzles as three minutes and three misses allow.
    Rush,
}

impl Drill {
    pub fn title(self) -> &'static str {
        match self {
            Self::Rated(None) => t!("The mix"),
            Self::Rated(Some(theme)) => theme.title(),
            Self::Streak => t!("Streak run"),
            Self::Rush => t!("Rush"),
        }
    }

    /// The number of misses that ends a challenge. `None` for a drill that goes on for ever.
    pub fn lives(self) -> Option<usize> {
        match self {
            Self::Rated(_) => None,
            Self::Streak => Some(1),
            Self::Rush => Some(3),
        }
    }

    fn stake(self) -> Stake {
        match self {
            Self::Rated(_) => Stake::Rating,
            Self::Streak => Stake::Streak,
            Self::Rush => Stake::Rush,
        }
    }
}

/// A puzzle that has come to the board.
#[derive(Clone)]
pub struct Served {
    pub puzzle: RatedPuzzle,
    pub file: LevelFile,
    pub theme: Theme,
    pub stake: Stake,
    /// Whether the first try has solved it, once that is decided.
    pub solved: Option<bool>,
    /// What that result has added to the overall rating.
    pub rating_change: i32,
}

/// A drill that is under way.
pub struct Training {
    pub drill: Drill,
    pub ratings: PlayerRatings,
    /// The puzzle on the board.
    pub served: Option<Served>,
    /// The puzzles that have been decided so far, and last the one in which a rush's time ran out.
    pub played: Vec<Served>,
    /// The most puzzles that were solved in an earlier challenge of this kind.
    pub to_beat: u32,
    /// The time that is left in a rush.
    pub seconds_left: Option<f64>,
    stock_keeper: StockKeeper,
}

impl Training {
    pub fn new(drill: Drill, stock_keeper: StockKeeper, records: &Records) -> Self {
        let ratings = PlayerRatings::read(records);
        let mut training = Self {
            drill,
            ratings,
            served: None,
            played: Vec::new(),
            to_beat: 0,
            seconds_left: None,
            stock_keeper,
        };
        training.start_again();
        training
    }

    /// Begins the drill from its start.
    pub(super) fn start_again(&mut self) {
        self.served = None;
        self.played.clear();
        self.to_beat = self.ratings.best_streak;
        if self.drill == Drill::Rush {
            self.to_beat = self.ratings.best_rush;
            self.seconds_left = Some(RUSH_SECONDS);
        }
        self.order_puzzles();
    }

    /// Has the first puzzles of every drill made, before the player has chosen one.
    pub fn prepare_all(stock_keeper: &mut StockKeeper, ratings: &PlayerRatings) {
        let mix_at = |rating| ratings.mix().into_iter().map(move |theme| PuzzleKind { theme, rating });
        let each_theme = Theme::all().map(|theme| PuzzleKind { theme, rating: ratings.aim(Some(theme)) });
        stock_keeper.prepare(mix_at(ratings.aim(None)).chain(each_theme).chain(mix_at(FIRST_RATING)));
    }

    pub fn solved(&self) -> u32 {
        self.played.iter().filter(|served| served.solved == Some(true)).count() as u32
    }

    pub fn misses(&self) -> usize {
        self.played.iter().filter(|served| served.solved == Some(false)).count()
    }

    /// Whether a challenge has ended.
    pub fn is_over(&self) -> bool {
        self.drill.lives().is_some_and(|lives| self.misses() >= lives) || self.seconds_left == Some(0.0)
    }

    /// Whether a streak or a rush is under way.
    pub fn is_challenge_on(&self) -> bool {
        self.drill.lives().is_some() && !self.is_over()
    }

    /// Whether the puzzle on the board still counts.
    pub fn is_at_stake(&self) -> bool {
        !self.is_over() && self.served.as_ref().is_some_and(|served| served.solved.is_none())
    }

    /// The kinds of puzzle that would suit the player now, best first.
    fn wanted_kinds(&self) -> Vec<PuzzleKind> {
        let solved = self.solved() as i32;
        let rating = match self.drill {
            Drill::Rated(theme) => self.ratings.aim(theme),
            Drill::Streak => FIRST_RATING + STREAK_STEP * solved,
            Drill::Rush => FIRST_RATING + RUSH_STEP * solved,
        };
        let themes = match self.drill {
            Drill::Rated(Some(theme)) => vec![theme],
            _ => self.ratings.mix(),
        };
        themes.into_iter().map(|theme| PuzzleKind { theme, rating }).collect()
    }

    /// Has puzzles made for now, and for after the next few results.
    fn order_puzzles(&mut self) {
        let wanted = self.wanted_kinds();
        let shifted =
            |by: i32| wanted.iter().map(move |&kind| PuzzleKind { rating: kind.rating + by, ..kind });
        self.stock_keeper
            .prepare([0, RATING_SWING, -RATING_SWING, 2 * RATING_SWING].into_iter().flat_map(shifted));
    }

    pub(super) fn poll_stock(&mut self) {
        self.stock_keeper.poll();
    }

    /// Serves the next puzzle, if one is ready. If none is, ask again soon.
    pub fn draw(&mut self) -> Option<LevelFile> {
        let drawn = self.left_untried().or_else(|| self.second_chance()).or_else(|| self.fresh_puzzle());
        if drawn.is_some() || !self.stock_keeper.is_working() {
            self.order_puzzles();
        }
        Some(self.served.insert(drawn?).file.clone())
    }

    /// Puts one of [`Self::played`] back on the board, once a challenge is over. It counts for nothing.
    pub(super) fn revisit(&mut self, index: usize) -> Option<LevelFile> {
        let served = self.played.get(index).filter(|_| self.is_over())?.clone();
        Some(self.served.insert(served).file.clone())
    }

    /// The index in [`Self::played`] of the puzzle on the board.
    pub fn served_index(&self) -> Option<usize> {
        let served = self.served.as_ref()?;
        self.played.iter().rposition(|played| played.puzzle == served.puzzle)
    }

    /// A puzzle that the player has seen and walked away from.
    fn left_untried(&mut self) -> Option<Served> {
        if self.drill.stake() != Stake::Rating {
            return None;
        }
        let wanted = self.wanted_kinds();
        let shown = self.stock_keeper.shown(|puzzle| self.ratings.has_tried(puzzle));
        let is_wanted = |puzzle: &&RatedPuzzle| wanted.iter().any(|kind| kind.theme.name() == puzzle.theme);
        shown.iter().filter(is_wanted).find_map(|puzzle| serve(puzzle.clone(), Stake::Rating))
    }

    /// A missed puzzle that is due. There are never two in a row, so that a pile of them cannot hold up the rating.
    fn second_chance(&self) -> Option<Served> {
        let Drill::Rated(theme) = self.drill else { return None };
        if self.served.as_ref().is_some_and(|served| served.stake == Stake::SecondChance) {
            return None;
        }
        self.ratings.due(theme).find_map(|missed| {
            let puzzle = RatedPuzzle {
                theme: missed.theme.name().into(),
                rating: missed.puzzle_rating,
                source: Source::OwnGame,
                solutions: None,
                level: missed.missed_level.clone(),
            };
            serve(puzzle, Stake::SecondChance)
        })
    }

    fn fresh_puzzle(&mut self) -> Option<Served> {
        let wanted = self.wanted_kinds();
        let puzzle = self.stock_keeper.take(&wanted, |puzzle| self.ratings.has_tried(puzzle))?;
        let served = serve(puzzle, self.drill.stake())?;
        if served.stake == Stake::Rating {
            self.stock_keeper.keep_shown(&served.puzzle);
        }
        Some(served)
    }

    /// Counts the puzzle on the board as solved or missed. Only the first call for a puzzle does anything.
    pub fn decide(&mut self, is_solved: bool, records: &mut Records) -> Result<(), Problem> {
        let is_at_stake = self.is_at_stake();
        let solved_so_far = self.solved() + u32::from(is_solved);
        let Some(served) = self.served.as_mut().filter(|_| is_at_stake) else { return Ok(()) };
        let mut attempt = RatedAttempt::new(&served.puzzle, served.theme, served.stake, is_solved);
        if self.drill.lives().is_some() {
            attempt.solved_so_far = solved_so_far;
        }
        let mut entry = attempt.clone().into_history();

        let rating_before = self.ratings.overall().points;
        self.ratings.add(attempt);
        let rating = self.ratings.overall().points;
        served.solved = Some(is_solved);
        served.rating_change = rating - rating_before;
        if served.stake == Stake::Rating {
            entry.rating = rating.try_into().ok();
            entry.theme_rating = self.ratings.in_theme(served.theme).points.try_into().ok();
        }
        self.played.push(served.clone());
        self.order_puzzles();
        records.history.add(entry)
    }

    /// Takes time off the clock of a rush.
    pub(super) fn spend(&mut self, seconds: f64) {
        self.seconds_left = self.seconds_left.map(|left| (left - seconds).max(0.0));
        if self.is_over() {
            self.played.extend(self.served.clone());
        }
    }
}

/// Makes a level of a puzzle. `None` if its text has been damaged.
fn serve(puzzle: RatedPuzzle, stake: Stake) -> Option<Served> {
    let theme = Theme::parse(&puzzle.theme).ok()?;
    // As a bundled level it gets the bundled mods, under which it was proved.
    let mut file = LevelFile::parse("rated", Place::Bundled("rated".into()), puzzle.level.as_bytes()).ok()?;
    file.bytes = None;
    let level = Arc::make_mut(&mut file.level);
    level.title = theme.title().into();
    level.hint = tr(&level.hint).into();
    Some(Served { puzzle, file, theme, stake, solved: None, rating_change: 0 })
}
