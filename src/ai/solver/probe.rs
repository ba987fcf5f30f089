//! What the questions that follow a verdict share. Each is answered by searching puzzles that differ a little.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::{Limits, Line, Search, Tally};
use crate::host::clock::Stopwatch;
use crate::host::{Watchdog, in_parallel};
use crate::mods::game::{Engine, GameConfig, Record};
use crate::rules::level::Level;

/// Runs searches and games inside a job, until the job is canceled or its time is up.
pub struct Prober<'a> {
    watchdog: &'a Arc<Watchdog>,
    threads: usize,
    stopwatch: Stopwatch,
    time_limit: Option<Duration>,
}

impl<'a> Prober<'a> {
    pub fn new(watchdog: &'a Arc<Watchdog>, threads: usize, time_limit: Option<Duration>) -> Self {
        Self { watchdog, threads: threads.max(1), stopwatch: Stopwatch::start(), time_limit }
    }

    pub fn must_stop(&self) -> bool {
        self.watchdog.is_canceled() || self.time_limit.is_some_and(|limit| self.stopwatch.elapsed() >= limit)
    }

    /// Runs a search, and returns its tally and its [`Search::barren_branches`]. `None` if it was cut short, or
    /// if a mod has failed: then it proves nothing.
    pub fn search(&self, config: &GameConfig, search: Search<'_>) -> Option<(Tally, Vec<Line>)> {
        let must_stop = || self.must_stop();
        let search = search.until(&must_stop);
        let results = in_parallel(self.watchdog, self.threads, |_, watchdog| {
            let result = search.work_on_game(config, &[], self.threads, watchdog, &|_| ());
            result.inspect_err(|_| search.stop())
        });
        if self.must_stop() || results.iter().any(Result::is_err) {
            return None;
        }
        Some((search.tally(), search.barren_branches().to_vec()))
    }

    /// Runs a search on this thread alone, and gives up after `moves` moves. Most of a small search's time would
    /// go into starting threads and splitting the tree for them.
    pub fn search_briefly(&self, config: &GameConfig, limits: Limits, moves: usize) -> Option<Tally> {
        let moves_made = AtomicUsize::new(0);
        let must_stop = || moves_made.fetch_add(1, Relaxed) >= moves || self.must_stop();
        let search = Search::whole(limits).until(&must_stop);
        search.work_on_game(config, &[], 1, self.watchdog, &|_| ()).ok()?;
        Some(search.tally()).filter(|tally| tally.complete || tally.count == limits.stop_after)
    }

    /// Plays a line as far as it is legal. `None` if a mod fails.
    pub fn play(&self, config: &GameConfig, line: &Line) -> Option<Record> {
        let (_, record) = Engine::start(config, line, self.watchdog).ok()?;
        Some(record).filter(|_| !self.watchdog.is_canceled())
    }
}

/// The same game, of a level that has been changed.
pub fn edited(config: &GameConfig, change: impl FnOnce(&mut Level)) -> GameConfig {
    let mut config = config.clone();
    change(Arc::make_mut(&mut config.level));
    config
}
