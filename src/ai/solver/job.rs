//! A search under a level's mods, for a caller that polls.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::modded;
use crate::ai::solver::{Limits, Search, Tally};
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig, Position, Stepper};
use crate::mods::lua::Supervised;
use crate::rules::level::Level;
use crate::rules::{Mode, Move, State};
use crate::text::Problem;
use crate::text::language::tr;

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

/// For what all threads of a search remember of the mods, beside the table of positions.
const MOD_MEMORY_BYTES: usize = 160 << 20;

/// Dropping it stops its threads.
pub struct Solver {
    search: Arc<Search>,
    slowness: Arc<OnceLock<Problem>>,
    /// Those that are still at work.
    workers: Vec<Supervised<Result<(), Failure>>>,
}

impl Solver {
    pub fn start(config: &GameConfig, limits: Limits, threads: usize) -> Self {
        let (search, slowness) = (Arc::new(Search::new(limits)), Arc::new(OnceLock::new()));
        let worker = |_| {
            let (config, search, slowness) = (config.clone(), search.clone(), slowness.clone());
            Supervised::spawn(move |watchdog, done| {
                let on_slowness = |cause: &Problem| drop(slowness.set(cause.clone()));
                drop(done.send(work(&search, &config, &[], &watchdog, threads.max(1), &on_slowness)));
            })
        };
        let workers = (0..threads.max(1)).map(worker).collect();
        Self { search, slowness, workers }
    }

    /// Why it has to play every line from the start, once it has found that it must.
    pub fn slowness(&self) -> Option<&Problem> {
        self.slowness.get()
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
pub(in crate::ai) fn solve_here(
    config: &GameConfig,
    played: &[Move],
    limits: Limits,
    watchdog: &Arc<Watchdog>,
) -> Result<Tally, Failure> {
    let search = search_until_abandoned(limits, watchdog);
    work(&search, config, played, watchdog, crate::host::all_cores(), &|_| ())?;
    Ok(search.tally())
}

/// The same from any position of a stepper, which keeps what it learns of the mods for the next search.
pub(in crate::ai) fn solve_from(
    stepper: &mut Stepper,
    root: &Position,
    limits: Limits,
    watchdog: &Arc<Watchdog>,
) -> Result<Tally, Failure> {
    let search = search_until_abandoned(limits, watchdog);
    if modded::have_a_say(&root.state, |hook| stepper.listens_to(hook)) {
        modded::work(&search, stepper, root, &|_| ())?;
    } else {
        work_without_hooks(&search, stepper.config(), &root.state, watchdog, stepper.memory_bytes)?;
    }
    Ok(search.tally())
}

fn search_until_abandoned(limits: Limits, watchdog: &Arc<Watchdog>) -> Search {
    let watched = watchdog.clone();
    Search::whole(limits).until(move || watched.is_canceled())
}

fn work_without_hooks(
    search: &Search,
    config: &GameConfig,
    root: &State,
    watchdog: &Arc<Watchdog>,
    memory_bytes: usize,
) -> Result<(), Failure> {
    if root.is_standard() {
        search.work_from(root);
        return Ok(());
    }
    // Only the models for mods are quick with their cells and pieces.
    let (mut stepper, root) = Stepper::without_hooks(config, root, watchdog)?;
    stepper.memory_bytes = memory_bytes;
    modded::work(search, &mut stepper, &root, &|_| ())
}

fn work(
    search: &Search,
    config: &GameConfig,
    played: &[Move],
    watchdog: &Arc<Watchdog>,
    threads: usize,
    on_slowness: &dyn Fn(&Problem),
) -> Result<(), Failure> {
    let (engine, record) = Engine::start(config, played, watchdog)?;
    let have_a_say = modded::have_a_say(&record.state, |hook| engine.listens_to(hook));
    if !have_a_say && config.level.goals.is_empty() {
        return Err(Failure::Level(nothing_to_solve(&config.level, tr(NO_GOAL))));
    }
    if !have_a_say {
        return work_without_hooks(search, config, &record.state, watchdog, MOD_MEMORY_BYTES / threads);
    }
    let (mut stepper, root) = Stepper::around(engine, config, played, watchdog)?;
    stepper.memory_bytes = MOD_MEMORY_BYTES / threads;
    modded::work(search, &mut stepper, &root, on_slowness)
}
