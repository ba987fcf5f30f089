//! The player's days at the daily puzzle.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::ai::generator::MakeDaily;
use crate::host::Job;
use crate::store::{Input, LevelFile, Place, Progress};
use crate::text::Problem;

/// The puzzle of one day, while it is being generated in the background.
pub struct PendingDaily {
    date: Date,
    job: Job<MakeDaily>,
}

impl PendingDaily {
    pub fn start(date: Date) -> Self {
        Self { date, job: Job::start(MakeDaily(date)) }
    }

    /// The puzzle, once it is ready. It is given only once.
    pub fn poll(&self) -> Option<Result<LevelFile, Problem>> {
        Some(match self.job.poll()? {
            Ok(Ok(level)) => Input::daily(self.date, &level).level(),
            Ok(Err(cause)) => Err(Problem::in_file("daily", cause)),
            Err(error) => Err(error.problem),
        })
    }
}

/// The dates whose puzzles are solved. It does not matter when they were solved, so a wrong clock loses nothing.
pub struct SolvedDays(BTreeSet<Date>);

impl SolvedDays {
    pub fn of(progress: &Progress) -> Self {
        Self(progress.solved_days().collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Each stretch of solved days in a row, as its last day and its length.
    fn streaks(&self) -> impl Iterator<Item = (Date, usize)> {
        let mut streaks: Vec<(Date, usize)> = Vec::new();
        for &day in &self.0 {
            match streaks.last_mut() {
                Some((last_day, length)) if last_day.tomorrow().ok() == Some(day) => {
                    *last_day = day;
                    *length += 1;
                }
                _ => streaks.push((day, 1)),
            }
        }
        streaks.into_iter()
    }

    /// The length of the streak that is still alive. One that ends after today is from before the clock was set back.
    pub fn streak(&self, today: Date) -> usize {
        let yesterday = today.yesterday().unwrap_or(today);
        self.streaks().filter(|&(end, _)| end >= yesterday).map(|(_, length)| length).max().unwrap_or(0)
    }

    pub fn longest_streak(&self) -> usize {
        self.streaks().map(|(_, length)| length).max().unwrap_or(0)
    }
}

/// The most misses that a shared result shows as squares.
const MAX_MISS_SQUARES: u32 = 9;

/// What to tell a friend about a solved day. It says nothing of the board or the moves.
pub fn daily_result(progress: &Progress, date: Date, today: Date) -> Option<String> {
    let best = progress.best_at(&Place::daily(date));
    if !best.solved {
        return None;
    }
    let squares =
        "🟥".repeat(best.misses.min(MAX_MISS_SQUARES) as usize) + if best.hinted { "🟨" } else { "🟩" };
    let tries = best.misses.saturating_add(1);
    let how = if best.hinted {
        t!("Solved on try %{tries}, with a hint", tries)
    } else {
        t!("Solved on try %{tries}", tries)
    };
    let mut text = format!("{}\n{squares} {how}", t!("Ochimono daily puzzle, %{date}", date));
    if let days @ 2.. = SolvedDays::of(progress).streak(today) {
        text += &format!("\n{}", t!("%{days} days in a row", days));
    }
    Some(text)
}
