//! What the player's history adds up to.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::outcome::{Figures, MIN_PIECES_FOR_RATES};
use crate::play::realtime::FRAMES_PER_SECOND;
use crate::rules::RuleSet;
use crate::store::{Activity, HistoryEntry, LevelFile, Progress};

/// The most points on a curve. In a longer history, one point stands for several games.
const MAX_POINTS: usize = 120;

/// The bundled races whose times are plotted.
const SPRINT: &str = "endless/sprint";
const DIG_RACE: &str = "endless/dig-race";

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
    /// The seconds of a finished Sprint.
    SprintTime,
    /// The seconds of a finished dig race.
    DigTime,
    /// Keys a piece.
    Keys,
    /// Finesse faults a piece.
    Faults,
}

impl Trend {
    const ALL: [Self; 9] = [
        Self::Rating,
        Self::BestChain,
        Self::TypicalChain,
        Self::Pace,
        Self::Attack,
        Self::SprintTime,
        Self::DigTime,
        Self::Keys,
        Self::Faults,
    ];

    /// This figure in one game, or `None` if the game says nothing about it.
    fn value(self, game: &HistoryEntry) -> Option<f64> {
        let counts = is_timed_and_counts(game);
        let has_chains = counts && game.chains > 0 && game.family() != RuleSet::Tetromino;
        let has_rates = counts && game.pieces >= MIN_PIECES_FOR_RATES;
        let figures =
            Figures { pieces: game.pieces, sent: game.sent, frames: game.frames, ..Figures::default() };
        let has_finished = |race| counts && game.won && game.level == race;
        let seconds = f64::from(game.frames) / f64::from(FRAMES_PER_SECOND);
        match self {
            Self::SprintTime if has_finished(SPRINT) => Some(seconds),
            Self::DigTime if has_finished(DIG_RACE) => Some(seconds),
            Self::Keys if has_rates => Some(f64::from(game.keys?) / game.pieces as f64),
            Self::Faults if has_rates => Some(f64::from(game.finesse_faults?) / game.pieces as f64),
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

    fn curve(self, games: &[&HistoryEntry]) -> Vec<Point> {
        let point_of = |game: &&HistoryEntry| Some(Point { at: game.at, value: self.value(game)? });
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
            Self::SprintTime | Self::DigTime => values.fold(f64::INFINITY, f64::min),
            Self::TypicalChain | Self::Pace | Self::Attack | Self::Keys | Self::Faults => {
                values.sum::<f64>() / points.len() as f64
            }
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

/// The totals, curves and personal bests of one family's games. Rated puzzles mix the families, so both have those.
#[derive(Default)]
pub struct Statistics {
    pub games: usize,
    /// The timed games of tetrominoes that were played before keys were counted.
    pub games_without_keys: usize,
    /// The time played in all games together.
    pub frames: u64,
    curves: [Vec<Point>; Trend::ALL.len()],
    /// The best game of each level and activity, apart from puzzles.
    pub bests: Vec<HistoryEntry>,
}

fn is_timed_and_counts(game: &HistoryEntry) -> bool {
    game.counts && matches!(game.activity, Activity::Solo | Activity::Race | Activity::Versus)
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
    /// Adds up the games of `family`, which is one of [`RuleSet::FAMILIES`].
    pub fn of(history: &[HistoryEntry], family: RuleSet) -> Self {
        let is_rated = |activity| matches!(activity, Activity::Rated | Activity::Streak | Activity::Rush);
        let games: Vec<&HistoryEntry> =
            history.iter().filter(|game| game.family() == family || is_rated(game.activity)).collect();
        let lacks_keys = |game: &HistoryEntry| {
            is_timed_and_counts(game) && game.family() == RuleSet::Tetromino && game.keys.is_none()
        };
        let mut bests = BTreeMap::new();
        for &game in games.iter().filter(|game| merit(game).is_some()) {
            let best = bests.entry((game.activity, &game.level)).or_insert(game);
            if merit(game) > merit(best) {
                *best = game;
            }
        }
        Self {
            games: games.len(),
            games_without_keys: games.iter().filter(|game| lacks_keys(game)).count(),
            frames: games.iter().map(|game| u64::from(game.frames)).sum(),
            curves: Trend::ALL.map(|trend| trend.curve(&games)),
            bests: bests.into_values().cloned().collect(),
        }
    }

    /// The family of the last timed game, which is the one that the player is likeliest to ask about.
    pub fn last_family(history: &[HistoryEntry]) -> RuleSet {
        history.iter().rfind(|game| is_timed_and_counts(game)).map(HistoryEntry::family).unwrap_or_default()
    }

    pub fn curve(&self, trend: Trend) -> &[Point] {
        &self.curves[trend as usize]
    }
}

/// The matches that the player has won and lost on one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchRecord {
    pub wins: usize,
    pub losses: usize,
}

impl MatchRecord {
    /// Counts the matches on `file` that were played as designed.
    pub fn of(history: &[HistoryEntry], file: &LevelFile, progress: &Progress) -> Self {
        let key = progress.key(file);
        let matches = history.iter().filter(|game| game.counts && Some(&game.level) == key.as_ref());
        let wins = matches.clone().filter(|game| game.won).count();
        Self { wins, losses: matches.count() - wins }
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
            Statistics::of(&games, RuleSet::Tsu).bests.iter().map(|best| (best.score, best.frames)).collect();
        assert_eq!(bests, [(70, 0), (0, 40)]);
    }

    #[test]
    fn each_family_has_its_own_figures_and_only_finished_sprints_have_a_time() {
        let sprint = |frames, won, keys| HistoryEntry {
            level: SPRINT.into(),
            rules: "tetromino".into(),
            pieces: 100,
            frames,
            won,
            keys,
            ..game(Activity::Race)
        };
        let games = [
            sprint(6000, true, None),
            HistoryEntry { pieces: 30, frames: 3600, rules: "classic".into(), ..game(Activity::Solo) },
            sprint(1500, false, Some(400)),
            sprint(3000, true, Some(300)),
        ];
        let [blobs, blocks] = RuleSet::FAMILIES.map(|family| Statistics::of(&games, family));
        let values = |of: &Statistics, trend| of.curve(trend).iter().map(|it| it.value).collect::<Vec<_>>();
        assert_eq!(values(&blobs, Trend::Pace), [0.5]);
        assert_eq!(values(&blocks, Trend::Pace), [1.0, 4.0, 2.0]);
        assert_eq!(values(&blocks, Trend::SprintTime), [100.0, 50.0]);
        assert_eq!(values(&blocks, Trend::Keys), [4.0, 3.0]);
        assert_eq!((blobs.games_without_keys, blocks.games_without_keys), (0, 1));
        assert_eq!((blobs.bests.len(), blocks.bests.len()), (1, 1));
    }

    #[test]
    fn a_long_history_keeps_its_peak_and_its_mean() {
        let solo = |number: usize| HistoryEntry {
            best_chain: if number == 777 { 12 } else { 3 },
            chains: 2,
            links: 5,
            ..game(Activity::Solo)
        };
        let statistics = Statistics::of(&(0..10_000).map(solo).collect::<Vec<_>>(), RuleSet::Tsu);
        let values = |trend| statistics.curve(trend).iter().map(|point| point.value).collect::<Vec<_>>();
        assert_eq!(values(Trend::BestChain).iter().filter(|&&links| links == 12.0).count(), 1);
        assert_eq!(values(Trend::TypicalChain), [2.5; MAX_POINTS]);
        assert!(values(Trend::Attack).is_empty());
    }
}
