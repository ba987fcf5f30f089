//! What the player's history adds up to.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::judge::FAIR_SAMPLE;
use super::outcome::Figures;
use crate::rules::RuleSet;
use crate::store::{Activity, HistoryEntry};
use crate::text::words::Named;

/// A longer history is drawn with several games to a point.
const MOST_POINTS: usize = 120;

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

    /// `None` for a game that says nothing of it.
    fn value(self, game: &HistoryEntry) -> Option<f64> {
        let is_live =
            game.counts && matches!(game.activity, Activity::Solo | Activity::Race | Activity::Versus);
        let has_chains = is_live && game.chains > 0 && game.rules != RuleSet::Tetromino.name();
        let is_long = is_live && game.pieces >= FAIR_SAMPLE;
        let figures =
            Figures { pieces: game.pieces, sent: game.sent, frames: game.frames, ..Figures::default() };
        match self {
            Self::Rating => game.rating.map(f64::from),
            Self::BestChain => has_chains.then_some(game.best_chain as f64),
            Self::TypicalChain => has_chains.then(|| game.links as f64 / game.chains as f64),
            Self::Pace => is_long.then(|| f64::from(figures.pace()) / 100.0),
            Self::Attack => {
                (is_long && game.activity == Activity::Versus).then(|| f64::from(figures.attack()) / 100.0)
            }
        }
    }

    fn curve(self, games: &[HistoryEntry]) -> Vec<Point> {
        let all: Vec<_> =
            games.iter().filter_map(|game| Some(Point { at: game.at, value: self.value(game)? })).collect();
        let merged = |points: &[Point]| {
            let (last, values) = (points[points.len() - 1], points.iter().map(|point| point.value));
            let value = match self {
                Self::Rating => last.value,
                Self::BestChain => values.fold(0.0, f64::max),
                Self::TypicalChain | Self::Pace | Self::Attack => values.sum::<f64>() / points.len() as f64,
            };
            Point { value, ..last }
        };
        all.chunks(all.len().div_ceil(MOST_POINTS).max(1)).map(merged).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub at: Timestamp,
    pub value: f64,
}

#[derive(Default)]
pub struct Statistics {
    pub games: usize,
    pub frames: u64,
    curves: [Vec<Point>; Trend::ALL.len()],
    /// The best game of each level and mode, puzzles apart.
    pub bests: Vec<HistoryEntry>,
    /// The rated puzzles' themes with the player's rating in each, weakest first.
    pub themes: Vec<(String, u32)>,
}

/// Higher for the better game of one level. `None` for one that cannot be a best.
fn merit(game: &HistoryEntry) -> Option<i64> {
    match game.activity {
        _ if !game.counts => None,
        Activity::Solo | Activity::Streak | Activity::Rush => Some(game.score),
        Activity::Race | Activity::Versus => game.won.then(|| -i64::from(game.frames)),
        Activity::Puzzle | Activity::Rated => None,
    }
}

impl Statistics {
    pub fn of(games: &[HistoryEntry]) -> Self {
        let (mut bests, mut themes) = (BTreeMap::new(), BTreeMap::new());
        for game in games {
            if merit(game).is_some() {
                let best = bests.entry((game.activity, &game.level)).or_insert(game);
                *best = if merit(game) > merit(best) { game } else { best };
            }
            themes.extend(game.theme_rating.map(|rating| (&game.theme, rating)));
        }
        let mut themes: Vec<_> = themes.into_iter().map(|(theme, rating)| (theme.clone(), rating)).collect();
        themes.sort_by_key(|(_, rating)| *rating);
        Self {
            games: games.len(),
            frames: games.iter().map(|game| u64::from(game.frames)).sum(),
            curves: Trend::ALL.map(|trend| trend.curve(games)),
            bests: bests.into_values().cloned().collect(),
            themes,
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
        assert_eq!(values(Trend::TypicalChain), [2.5; MOST_POINTS]);
        assert!(values(Trend::Attack).is_empty());
    }

    #[test]
    fn the_weakest_theme_goes_by_the_latest_ratings() {
        let rated = |theme: &str, rating| HistoryEntry {
            theme: theme.into(),
            theme_rating: Some(rating),
            ..game(Activity::Rated)
        };
        let games = [rated("dig", 900), rated("spins", 1200), rated("dig", 1300)];
        assert_eq!(Statistics::of(&games).themes, [("spins".into(), 1200), ("dig".into(), 1300)]);
    }
}
