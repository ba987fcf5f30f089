//! The player's days at the daily puzzle.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::ai::generator::daily;
use crate::store::{Input, LevelFile, Place, Progress};
use crate::text::Problem;

pub fn daily_level(date: Date) -> Result<LevelFile, Problem> {
    Input::daily(date, &daily(date).map_err(|cause| Problem::in_file("daily", cause))?).level()
}

/// The dates whose puzzles are solved. When that was done plays no part, so a clock that is wrong loses nothing.
pub struct SolvedDays(BTreeSet<Date>);

impl SolvedDays {
    pub fn of(progress: &Progress) -> Self {
        Self(progress.solved_days().collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Each run of days in a row, as its last day and its length.
    fn runs(&self) -> impl Iterator<Item = (Date, usize)> {
        let is_solved = |day: Option<Date>| day.filter(|day| self.0.contains(day));
        let ends = self.0.iter().filter(move |day| is_solved(day.tomorrow().ok()).is_none());
        ends.map(move |&end| {
            (end, std::iter::successors(Some(end), |day| is_solved(day.yesterday().ok())).count())
        })
    }

    /// The run that is still alive. One that ends after today is from before the clock was set back.
    pub fn streak(&self, today: Date) -> usize {
        let yesterday = today.yesterday().unwrap_or(today);
        self.runs().filter(|&(end, _)| end >= yesterday).map(|(_, length)| length).max().unwrap_or(0)
    }

    pub fn longest_streak(&self) -> usize {
        self.runs().map(|(_, length)| length).max().unwrap_or(0)
    }
}

/// The most tries that are drawn one by one.
const MOST_SQUARES: u32 = 9;

/// What to tell a friend about a solved day. It says nothing of the board or the moves.
pub fn daily_result(progress: &Progress, date: Date, today: Date) -> Option<String> {
    let best = Some(progress.best_at(&Place::daily(date))).filter(|best| best.solved)?;
    let squares =
        "🟥".repeat(best.misses.min(MOST_SQUARES) as usize) + if best.hinted { "🟨" } else { "🟩" };
    let tries = best.misses.saturating_add(1);
    let how = match best.hinted {
        true => t!("Solved on try %{tries}, with a hint", tries),
        false => t!("Solved on try %{tries}", tries),
    };
    let mut text = format!("{}\n{squares} {how}", t!("Ochimono daily puzzle, %{date}", date));
    if let days @ 2.. = SolvedDays::of(progress).streak(today) {
        text += &format!("\n{}", t!("%{days} days in a row", days));
    }
    Some(text)
}
