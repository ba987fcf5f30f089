//! The puzzle of a day, which follows from its date alone.

use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;

use super::{Generator, Request};
use crate::host::all_cores;
use crate::mods::game::GameConfig;
use crate::rules::level::Level;
use crate::rules::{Count, Filter, Goal, GoalKind};

/// From Monday on: the goal, its number, and the pairs.
const WEEK: [(GoalKind, i64, usize); 7] = [
    (GoalKind::Chain, 4, 2),
    (GoalKind::ColorsAtOnce, 3, 2),
    (GoalKind::Chain, 5, 2),
    (GoalKind::Chain, 6, 2),
    (GoalKind::Chain, 5, 3),
    (GoalKind::Chain, 6, 3),
    (GoalKind::Chain, 7, 3),
];

pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

pub fn daily(date: Date) -> Result<Level, String> {
    let (kind, number, pieces) = WEEK[date.weekday().to_monday_zero_offset() as usize];
    let goals = vec![Goal::new(kind, Count { number, exact: false }, Filter::All)];
    let level = Level { title: t!("Daily puzzle, %{date}", date), goals, ..Level::blank("daily") };
    let config =
        GameConfig { level: Arc::new(level.clone()), board: 0, seed: String::new(), scripts: Vec::new() };
    let usual = Request::new(config).map_err(|failure| failure.to_string())?;
    let request = Request { pieces, garbage: Some(0), seed: date.to_string(), ..usual };
    let mut generator = Generator::start(request, all_cores())?;
    loop {
        if let Some(board) = generator.poll().map_err(|failure| failure.to_string())? {
            return Ok(Level { boards: vec![board], ..level });
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}
