//! A search under a level's mods, for a caller that polls.

use std::sync::Arc;
use std::time::Duration;

use super::modded::Modded;
use crate::format::level::Level;
use crate::game::{Engine, Failure, GameConfig};
use crate::language::tr;
use crate::problem::Problem;
use crate::rules::{Mode, Move};
use crate::script::{Supervised, Watchdog};
use crate::search::{Limits, Search, Tally};

/// A puzzle with no goal may still be won by a mod's say, which only running the mods can show.
pub fn check_searchable(GameConfig { level, scripts, .. }: &GameConfig) -> Result<(), Problem> {
    let cause = match level.mode() {
        mode if level.goals.is_empty() && (mode != Mode::Puzzle || scripts.is_empty()) => tr(NO_GOAL),
        Mode::Puzzle => return Ok(()),
        _ => t!("its queue goes on at random; only a level with `mode = \"puzzle\"` has an end"),
    };
    Err(nothing_to_solve(level, cause))
}

const NO_GOAL: &str = text!("it has no goal");

fn nothing_to_solve(level: &Level, cause: &str) -> Problem {
    Problem::in_file(&level.origin.file, t!("there is nothing to solve: %{cause}", cause))
}

/// Dropping it stops its threads.
pub struct Solver {
    search: Arc<Search>,
    /// Those that are still at work.
    workers: Vec<Supervised<Result<(), Failure>>>,
}

impl Solver {
    pub fn start(config: &GameConfig, limits: Limits, threads: usize) -> Self {
        let search = Arc::new(Search::new(limits));
        let worker = |_| {
            let (config, search) = (config.clone(), search.clone());
            Supervised::spawn(move |watchdog, done| drop(done.send(work(&search, &config, &[], &watchdog))))
        };
        let workers = (0..threads.max(1)).map(worker).collect();
        Self { search, workers }
    }

    /// What has been found so far, and how far it has got.
    pub fn search(&self) -> &Search {
        &self.search
    }

    /// The result, if the search ends within about `patience`.
    pub fn poll(&mut self, mut patience: Duration) -> Option<Result<Tally, Failure>> {
        for index in (0..self.workers.len()).rev() {
            match self.workers[index].poll(patience).map(|done| done?) {
                Some(Ok(())) => drop(self.workers.swap_remove(index)),
                Some(Err(failure)) => return Some(Err(failure)),
                None => patience = Duration::ZERO,
            }
        }
        self.workers.is_empty().then(|| Ok(self.search.tally()))
    }

    pub fn wait(mut self) -> Result<Tally, Failure> {
        loop {
            if let Some(result) = self.poll(Duration::from_millis(50)) {
                return result;
            }
        }
    }
}

impl Drop for Solver {
    fn drop(&mut self) {
        self.search.stop();
    }
}

/// Searches on from `played`, on a thread that may run mods, until that thread is abandoned.
pub(super) fn solve_here(
    config: &GameConfig,
    played: &[Move],
    limits: Limits,
    watchdog: &Arc<Watchdog>,
) -> Result<Tally, Failure> {
    let watched = watchdog.clone();
    let search = Search::whole(limits).until(move || watched.is_abandoned());
    work(&search, config, played, watchdog)?;
    Ok(search.tally())
}

fn work(
    search: &Search,
    config: &GameConfig,
    played: &[Move],
    watchdog: &Arc<Watchdog>,
) -> Result<(), Failure> {
    let (engine, record) = Engine::start(config, played, watchdog)?;
    if Modded::is_needed(&engine, &record.state) {
        return search.work(Modded::new(engine, &record, config, watchdog));
    }
    if config.level.goals.is_empty() {
        return Err(Failure::Level(nothing_to_solve(&config.level, tr(NO_GOAL))));
    }
    search.work_from(&record.state);
    Ok(())
}
