//! The puzzle of a day, which follows from its date alone. A date's puzzle must never change.

use std::sync::Arc;

use jiff::civil::Date;

use super::attempts::first_puzzle;
use super::{Brief, Request};
use crate::host::{Context, Task, Watchdog, all_cores};
use crate::mods::game::GameConfig;
use crate::rules::level::Level;
use crate::rules::{Count, Filter, Goal, GoalKind};

/// For each day from Monday on: the kind of goal, its number, and how many pairs there are.
const WEEK: [(GoalKind, i64, usize); 7] = [
    (GoalKind::Chain, 4, 2),
    (GoalKind::ColorsAtOnce, 3, 2),
    (GoalKind::Chain, 5, 2),
    (GoalKind::Chain, 6, 2),
    (GoalKind::Chain, 5, 3),
    (GoalKind::Chain, 6, 3),
    (GoalKind::Chain, 7, 3),
];

/// Asks for the puzzle of a date, in the background. It has one answer.
#[derive(Serialize, Deserialize)]
pub struct MakeDaily(pub Date);

impl Task for MakeDaily {
    type Answer = Result<Level, String>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        context.send(make_daily(self.0, context.watchdog()));
    }
}

/// Makes the puzzle of a date, and waits for it. The window must use [`MakeDaily`].
pub fn daily(date: Date) -> Result<Level, String> {
    // It runs no mod, so nothing can get stuck.
    make_daily(date, &Arc::default())
}

fn make_daily(date: Date, watchdog: &Arc<Watchdog>) -> Result<Level, String> {
    let (kind, number, pieces) = WEEK[date.weekday().to_monday_zero_offset() as usize];
    let goals = vec![Goal::new(kind, Count { number, exact: false }, Filter::All)];
    let level = Level { title: t!("Daily puzzle, %{date}", date), goals, ..Level::blank("daily") };
    let config =
        GameConfig { level: Arc::new(level.clone()), board: 0, seed: String::new(), scripts: Vec::new() };
    let request =
        Request { pieces, colors: 4, garbage: Some(0), seed: date.to_string(), ..Request::new(config) };
    let puzzle = Brief::load(request, watchdog)
        .and_then(|brief| first_puzzle(&brief, usize::MAX, all_cores(), watchdog));
    match puzzle {
        Ok(Some(board)) => Ok(Level { boards: vec![board], ..level }),
        // Only a job that has been dropped comes to this, and nobody reads its answer.
        Ok(None) => Err("canceled".into()),
        Err(failure) => Err(failure.to_string()),
    }
}
