//! The nearest result of an unsolvable puzzle.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Measured;
use crate::ai::solver::{FindNearest, Limits, Solver, Verdict};
use crate::host::{Job, all_cores};
use crate::mods::game::GameConfig;
use crate::store::{LevelFile, Place, Store};

/// Raises the first goal of a puzzle to `above` more than any line reaches. Returns how long the verdict takes
/// then, and how long it takes to prove the nearest result. A goal with no number is left as it is.
pub fn nearest(level: &str, above: i64) -> Measured<[Duration; 2]> {
    let LevelFile { level, place, .. } = LevelFile::parse("bench", Place::Nowhere, level.as_bytes())?;
    let scripts = Store::at("none").scripts_of(&level, &place)?;
    let mut config = GameConfig { level, scripts, board: 0, seed: String::new() };
    if config.level.goals[0].kind.counts() {
        Arc::make_mut(&mut config.level).goals[0].count.number = 1_000_000;
        Arc::make_mut(&mut config.level).goals[0].count.number = prove_nearest(&config)? + above;
    }
    let mut best = [Duration::MAX; 2];
    for _ in 0..3 {
        let start = Instant::now();
        let tally =
            Solver::start(&config, Limits::all(1), all_cores()).wait().map_err(|it| it.to_string())?;
        best[0] = best[0].min(start.elapsed());
        if tally.verdict() != Verdict::Unsolvable {
            return Err("the puzzle can be won".into());
        }
        let start = Instant::now();
        prove_nearest(&config)?;
        best[1] = best[1].min(start.elapsed());
    }
    Ok(best)
}

fn prove_nearest(config: &GameConfig) -> Measured<i64> {
    let job = Job::start(FindNearest { config: config.clone(), threads: all_cores(), time_limit: None });
    let mut answers = std::iter::from_fn(|| job.wait_for_next()?.ok());
    Ok(answers.find(|nearest| nearest.is_best).ok_or("no result is proved")?.reached)
}
