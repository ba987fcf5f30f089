//! One rated puzzle after another: which comes next, what it counts for, and when a streak or a rush is over.

use std::rc::Rc;
use std::sync::Arc;

use super::attempt::{Attempt, Stake};
use super::standing::{Rating, Standing};
use super::supply::{Supply, Wish};
use crate::ai::generator::Theme;
use crate::formats::Source;
use crate::play::Records;
use crate::store::{HistoryEntry, LevelFile, Place, RatedPuzzle};
use crate::text::Problem;
use crate::text::language::tr;
use crate::text::words::Named;

const RUSH_SECONDS: f64 = 180.0;

/// A streak and a rush start at this rating, and each puzzle that is solved adds so much.
const FIRST_RATING: i32 = 750;
const STREAK_STEP: i32 = 50;
const RUSH_STEP: i32 = 30;

/// About how far one puzzle moves what is wished for next.
const SWING: i32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drill {
    /// For the rating, in one theme or in a mix.
    Rated(Option<Theme>),
    /// Harder and harder, until the first miss.
    Streak,
    /// As many as three minutes and three misses allow.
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

    /// The misses that end a run of it.
    pub fn lives(self) -> Option<usize> {
        match self {
            Self::Rated(_) => None,
            Self::Streak => Some(1),
            Self::Rush => Some(3),
        }
    }
}

/// The puzzle on the board.
pub struct Served {
    pub puzzle: RatedPuzzle,
    pub theme: Theme,
    pub stake: Stake,
    /// Whether the first try has solved it, once that is decided.
    pub solved: Option<bool>,
    /// What that has done to the overall rating.
    pub change: i32,
}

pub struct Training {
    pub drill: Drill,
    pub standing: Standing,
    pub served: Option<Served>,
    /// Whether each puzzle of this run was solved.
    pub results: Vec<bool>,
    /// The best streak or rush before this one.
    pub to_beat: u32,
    /// Of a rush.
    pub seconds_left: Option<f64>,
    supply: Rc<Supply>,
}

impl Training {
    pub fn new(drill: Drill, supply: Rc<Supply>, records: &Records) -> Self {
        let standing = Standing::of(records.attempts());
        let to_beat = if drill == Drill::Rush { standing.best_rush } else { standing.best_streak };
        let seconds_left = (drill == Drill::Rush).then_some(RUSH_SECONDS);
        let training =
            Self { drill, standing, served: None, results: Vec::new(), to_beat, seconds_left, supply };
        training.order();
        training
    }

    /// The same drill from its start.
    pub(super) fn again(&self, records: &Records) -> Self {
        Self::new(self.drill, self.supply.clone(), records)
    }

    /// Has the first puzzles of every drill made, before one is chosen.
    pub fn prepare_all(supply: &Supply, standing: &Standing) {
        let at = |rating| standing.mix().into_iter().map(move |theme| Wish { theme, rating });
        let themes = Theme::all().map(|theme| Wish { theme, rating: standing.aim(Some(theme)) });
        supply.prepare(at(standing.aim(None)).chain(themes).chain(at(FIRST_RATING)));
    }

    pub fn solved(&self) -> u32 {
        self.results.iter().filter(|&&solved| solved).count() as u32
    }

    pub fn misses(&self) -> usize {
        self.results.len() - self.solved() as usize
    }

    /// Whether a streak or a rush has ended.
    pub fn is_over(&self) -> bool {
        self.drill.lives().is_some_and(|lives| self.misses() >= lives) || self.seconds_left == Some(0.0)
    }

    /// Whether the puzzle on the board still counts.
    pub fn is_at_stake(&self) -> bool {
        !self.is_over() && self.served.as_ref().is_some_and(|served| served.solved.is_none())
    }

    fn wishes(&self) -> Vec<Wish> {
        let climbed = |step: i32| FIRST_RATING + step * self.solved() as i32;
        let (theme, rating) = match self.drill {
            Drill::Rated(theme) => (theme, self.standing.aim(theme)),
            Drill::Streak => (None, climbed(STREAK_STEP)),
            Drill::Rush => (None, climbed(RUSH_STEP)),
        };
        let themes = theme.map_or_else(|| self.standing.mix(), |theme| vec![theme]);
        themes.into_iter().map(|theme| Wish { theme, rating }).collect()
    }

    /// For what is wanted now, and after a win and a miss.
    fn order(&self) {
        let wishes = self.wishes();
        let shifted = |by: i32| wishes.iter().map(move |&wish| Wish { rating: wish.rating + by, ..wish });
        self.supply.prepare([0, SWING, -SWING, 2 * SWING].into_iter().flat_map(shifted));
    }

    /// The next puzzle, if one is ready. Ask again soon if not.
    pub fn draw(&mut self) -> Option<LevelFile> {
        let drawn = self.second_chance().or_else(|| self.fresh());
        if drawn.is_some() || !self.supply.is_working() {
            self.order();
        }
        let (served, file) = drawn?;
        self.served = Some(served);
        Some(file)
    }

    /// Never two in a row, so that a pile of them does not hold up the rating.
    fn second_chance(&self) -> Option<(Served, LevelFile)> {
        let Drill::Rated(theme) = self.drill else { return None };
        let was_one = self.served.as_ref().is_some_and(|served| served.stake == Stake::SecondChance);
        self.standing.due(theme).filter(|_| !was_one).find_map(|Attempt { theme, rating, level, .. }| {
            let (theme, rating, level) = (theme.name().into(), *rating, level.clone());
            serve(RatedPuzzle { theme, rating, source: Source::OwnGame, level }, Stake::SecondChance)
        })
    }

    fn fresh(&self) -> Option<(Served, LevelFile)> {
        let stake = match self.drill {
            Drill::Rated(_) => Stake::Rating,
            Drill::Streak => Stake::Streak,
            Drill::Rush => Stake::Rush,
        };
        serve(self.supply.take(&self.wishes(), |puzzle| self.standing.has_seen(puzzle))?, stake)
    }

    /// Only the first call for a puzzle counts.
    pub fn decide(&mut self, solved: bool, records: &mut Records) -> Result<(), Problem> {
        let (is_at_stake, before) = (self.is_at_stake(), self.standing.overall.points());
        let run = self.solved() + u32::from(solved);
        let Some(served) = self.served.as_mut().filter(|_| is_at_stake) else { return Ok(()) };
        let run = if self.drill.lives().is_some() { run } else { 0 };
        let attempt = Attempt { run, ..Attempt::at(&served.puzzle, served.theme, served.stake, solved) };
        self.standing.add(attempt.clone());
        self.results.push(solved);
        (served.solved, served.change) = (Some(solved), self.standing.overall.points() - before);
        self.order();
        let after =
            |rating: Rating| rating.points().try_into().ok().filter(|_| attempt.stake == Stake::Rating);
        let (rating, theme_rating) =
            (after(self.standing.overall), after(self.standing.in_theme(attempt.theme)));
        records.history.add(HistoryEntry { rating, theme_rating, ..attempt.entry() })
    }

    pub(super) fn spend(&mut self, seconds: f64) {
        self.seconds_left = self.seconds_left.map(|left| (left - seconds).max(0.0));
    }
}

/// `None` if its file has been damaged.
fn serve(puzzle: RatedPuzzle, stake: Stake) -> Option<(Served, LevelFile)> {
    let theme = Theme::parse(&puzzle.theme).ok()?;
    // As a bundled level it gets the bundled mods, under which it was proved.
    let file = LevelFile::parse("rated", Place::Bundled("rated".into()), puzzle.level.as_bytes()).ok()?;
    let mut level = Arc::unwrap_or_clone(file.level);
    (level.title, level.hint) = (theme.title().into(), tr(&level.hint).into());
    let file = LevelFile { level: level.into(), bytes: None, ..file };
    Some((Served { puzzle, theme, stake, solved: None, change: 0 }, file))
}
