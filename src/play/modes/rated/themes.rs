//! How much better or worse the player does in each theme than in all of them together.
//!
//! Only the results count, and never their order. A running rating for each theme would make
//! whichever theme was played first look weakest, since the player's rating was still low then.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use crate::ai::generator::Theme;

/// How fast the log-odds of solving a puzzle rise with each point of rating, on Glicko's scale.
const SLOPE: f64 = LN_10 / 400.0;

/// What is assumed of a player before any result.
const ANY_PLAYER: Estimate = Estimate { rating: 1200.0, deviation: 500.0 };

/// How far a player's strength in one theme is expected to be from their overall strength.
const THEME_DEVIATION: f64 = 200.0;

/// A rating, and its standard deviation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub rating: f64,
    pub deviation: f64,
}

/// The results in some set of puzzles.
#[derive(Default)]
pub(super) struct Results {
    /// How many puzzles of each rating were tried.
    tried: BTreeMap<i32, usize>,
    pub solved: usize,
}

impl Results {
    fn add(&mut self, puzzle_rating: i32, is_solved: bool) {
        *self.tried.entry(puzzle_rating).or_default() += 1;
        self.solved += usize::from(is_solved);
    }

    pub fn attempts(&self) -> usize {
        self.tried.values().sum()
    }

    /// Sums `term` over the puzzles. It is given the chance that a player of this `rating` solves each.
    fn sum_over_chances(&self, rating: f64, term: impl Fn(f64) -> f64) -> f64 {
        let chance = |puzzle: i32| 1.0 / (1.0 + (SLOPE * (f64::from(puzzle) - rating)).exp());
        self.tried.iter().map(|(&puzzle, &count)| count as f64 * term(chance(puzzle))).sum()
    }

    /// The likeliest rating, given these results and the `prior` belief.
    fn estimate(&self, prior: Estimate) -> Estimate {
        let prior_weight = prior.deviation.powi(-2);
        let mut low = -4000.0;
        let mut high = 8000.0;
        while high - low > 0.1 {
            let middle = f64::midpoint(low, high);
            let surprise = self.solved as f64 - self.sum_over_chances(middle, |chance| chance);
            if SLOPE * surprise > prior_weight * (middle - prior.rating) {
                low = middle;
            } else {
                high = middle;
            }
        }
        let information = SLOPE.powi(2) * self.sum_over_chances(low, |chance| chance * (1.0 - chance));
        Estimate { rating: low, deviation: (prior_weight + information).sqrt().recip() }
    }
}

/// The player's rated results, theme by theme.
#[derive(Default)]
pub(super) struct ThemeResults {
    all: Results,
    by_theme: BTreeMap<Theme, Results>,
    /// The lead of each played theme. It is worked out when it is first needed.
    leads: OnceCell<BTreeMap<Theme, Estimate>>,
}

impl ThemeResults {
    pub fn add(&mut self, theme: Theme, puzzle_rating: i32, is_solved: bool) {
        self.all.add(puzzle_rating, is_solved);
        self.by_theme.entry(theme).or_default().add(puzzle_rating, is_solved);
        self.leads.take();
    }

    /// `None` for a theme that has not been played.
    pub fn of(&self, theme: Theme) -> Option<&Results> {
        self.by_theme.get(&theme)
    }

    /// The points by which the player is stronger in this theme than overall. They are negative in a weak theme.
    pub fn lead(&self, theme: Theme) -> Estimate {
        let leads = self.leads.get_or_init(|| self.work_out_leads());
        leads.get(&theme).copied().unwrap_or(Estimate { rating: 0.0, deviation: THEME_DEVIATION })
    }

    fn work_out_leads(&self) -> BTreeMap<Theme, Estimate> {
        let prior = Estimate { rating: self.all.estimate(ANY_PLAYER).rating, deviation: THEME_DEVIATION };
        // Both sides of the comparison have the same prior, so a theme that is the only one played has no lead.
        let overall = self.all.estimate(prior).rating;
        let lead = |results: &Results| {
            let own = results.estimate(prior);
            Estimate { rating: own.rating - overall, ..own }
        };
        self.by_theme.iter().map(|(&theme, results)| (theme, lead(results))).collect()
    }
}
