//! What the player's history adds up to.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::outcome::{Figures, MIN_PIECES_FOR_RATES};
use crate::rules::RuleSet;
use crate::store::{Activity, HistoryEntry};
use crate::text::words::Named;

/// The most points on a curve. In a longer history, one point stands for several games.
const MAX_POINTS: usize = 120;

/// A figure that is plotted game by game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Rating,
    BestChain,
    /// The mean length of the chains that were set off.
    TypicalChain,
    /// Pieces a second.
    Pace,
    /// Garbage sent a minute.
    Attack,
}

impl Trend {
    pub const ALL: [Self; 5] = [Self::Rating, Self::BestChain, Self::TypicalChain, Self::Pace, Self::Attack];

    /// This figure in one game, or `None` if the game says nothing about it.
    fn value(self, game: &HistoryEntry) -> Option<f64> {
        let is_timed = matches!(game.activity, Activity::Solo | Activity::Race | Activity::Versus);
        let counts = game.counts && is_timed;
        let has_chains = counts && game.chains > 0 && game.rules != RuleSet::Tetromino.name();
        let has_rates = counts && game.pieces >= MIN_PIECES_FOR_RATES;
        let figures =
            Figures { pieces: game.pieces, sent: game.sent, frames: game.frames, ..Figures::default() };
        match self {
            Self::Rating => game.rating.map(f64::from),
            Self::BestChain if has_chains => Some(game.best_chain as f64),
            Self::TypicalChain if has_chains => Some(game.links as f64 / game.chains as f64),
            Self::Pace if has_rates => Some(f64::from(figures.pace()) / 100.0),
            Self::Attack if has_rates && game.activity == Activity::Versus => {
                Some(f64::from(figures.attack()) / 100.0)
            }
            _ => None,
        }
    }

    fn curve(self, games: &[HistoryEntry]) -> Vec<Point> {
        let point_of = |game: &HistoryEntry| Some(Point { at: game.at, value: self.value(game)? });
        let points: Vec<Point> = games.iter().filter_map(point_of).collect();
        let games_a_point = points.len().div_ceil(MAX_POINTS).max(1);
        points.chunks(games_a_point).map(|points| self.merge(points)).collect()
    }

    /// One point that stands for several, of which there must be at least one.
    fn merge(self, points: &[Point]) -> Point {
        let last = points[points.len() - 1];
        let values = points.iter().map(|point| point.value);
        let value = match self {
            Self::Rating => last.value,
            Self::BestChain => values.fold(0.0, f64::max),
            Self::TypicalChain | Self::Pace | Self::Attack => values.sum::<f64>() / points.len() as f64,
        };
        Point { value, ..last }
    }
}

/// The value of a [`Trend`] at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub at: Timestamp,
    pub value: f64,
}

/// The totals, curves and personal bests of a history.
#[derive(Default)]
pub struct Statistics {
    pub games: usize,
    /// The time played in all games together.
    pub frames: u64,
    curves: [Vec<Point>; Trend::ALL.len()],
    /// The best game of each level and activity, apart from puzzles.
    pub bests: Vec<HistoryEntry>,
}

/// A number that is higher for the better of two games of one level. `None` if the game cannot be a best.
pub(super) fn merit(game: &HistoryEntry) -> Option<i64> {
    match game.activity {
        _ if !game.counts => None,
        Activity::Solo | Activity::Streak | Activity::Rush => Some(game.score),
        Activity::Race | Activity::Versus if game.won => Some(-i64::from(game.frames)),
        Activity::Race | Activity::Versus | Activity::Puzzle | Activity::Rated => None,
    }
}

impl Statistics {
    pub fn of(games: &[HistoryEntry]) -> Self {
        let mut bests = BTreeMap::new();
        for game in games.iter().filter(|game| merit(game).is_some()) {
            let best = bests.entry((game.activity, &game.level)).or_insert(game);
            if merit(game) > merit(best) {
                *best = game;
            }
        }
        Self {
            games: games.len(),
            frames: games.iter().map(|game| u64::from(game.frames)).sum(),
            curves: Trend::ALL.map(|trend| trend.curve(games)),
            bests: bests.into_values().cloned().collect(),
        }
    }

    pub fn curve(&self, trend: Trend) -> &[Point] {
        &self.curves[trend as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(activity: Activity) -> HistoryEntry {
        HistoryEntry { counts: true, won: true, rules: "tsu".into(), ..HistoryEntry::now(activity) }
    }

    #[test]
    fn a_best_is_the_highest_score_or_the_quickest_win_that_counts() {
        let solo = |score, counts| HistoryEntry { score, counts, ..game(Activity::Solo) };
        let race = |frames, won| HistoryEntry { frames, won, ..game(Activity::Race) };
        let games = [
            solo(50, true),
            solo(90, false),
            solo(70, true),
            race(10, false),
            race(40, true),
            race(60, true),
        ];
        let bests: Vec<_> =
            Statistics::of(&games).bests.iter().map(|best| (best.score, best.frames)).collect();
        assert_eq!(bests, [(70, 0), (0, 40)]);
    }

    #[test]
    fn a_long_history_keeps_its_peak_and_its_mean() {
        let solo = |number: usize| HistoryEntry {
            best_chain: if number == 777 { 12 } else { 3 },
            chains: 2,
            links: 5,
            ..game(Activity::Solo)
        };
        let statistics = Statistics::of(&(0..10_000).map(solo).collect::<Vec<_>>());
        let values = |trend| statistics.curve(trend).iter().map(|point| point.value).collect::<Vec<_>>();
        assert_eq!(values(Trend::BestChain).iter().filter(|&&links| links == 12.0).count(), 1);
        assert_eq!(values(Trend::TypicalChain), [2.5; MAX_POINTS]);
        assert!(values(Trend::Attack).is_empty());
    }
}
