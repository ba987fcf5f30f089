//! A search under a level's mods, for a caller that polls.

use std::sync::Arc;
use std::time::Duration;

use super::findings::{Findings, News};
use super::modded;
use crate::ai::solver::{Limits, Search, Tally};
use crate::host::{Context, Job, Task, Watchdog, all_cores, in_parallel};
use crate::mods::game::{Engine, Failure, GameConfig, Position, Stepper};
use crate::rules::level::Level;
use crate::rules::{Mode, Move, State, Status};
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

/// The memory in which all threads of a search remember what the mods have done.
const MOD_MEMORY_BYTES: usize = 160 << 20;

/// A request to count a puzzle's solutions.
struct Solve {
    config: GameConfig,
    limits: Limits,
    threads: usize,
}

/// What a [`Solve`] tells its owner.
enum Report {
    News(News),
    /// A mod makes the search slow, for this reason.
    Slow(Problem),
    Done(Result<(), Failure>),
}

impl Task for Solve {
    type Answer = Report;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Report>) {
        let search = Search::split(self.limits)
            .until(|| context.is_canceled())
            .reporting_to(|news| context.send(Report::News(news.clone())));
        let on_slowness = |cause: &Problem| context.send(Report::Slow(cause.clone()));
        let threads = self.threads.max(1);
        let results = in_parallel(context.watchdog(), threads, |_, watchdog| {
            work(&search, &self.config, &[], watchdog, threads, &on_slowness).inspect_err(|_| search.stop())
        });
        context.send(Report::Done(results.into_iter().collect()));
    }
}

/// A search that runs in the background. Dropping it stops the search.
pub struct Solver {
    job: Job<Solve>,
    findings: Findings,
    slowness: Option<Problem>,
    /// How the search has ended, once it has.
    ending: Option<Result<(), Failure>>,
}

impl Solver {
    pub fn start(config: &GameConfig, limits: Limits, threads: usize) -> Self {
        let job = Job::start(Solve { config: config.clone(), limits, threads });
        Self { job, findings: Findings::new(limits), slowness: None, ending: None }
    }

    /// Why the search has to play every line from the start, once it has found that it must.
    pub fn slowness(&self) -> Option<&Problem> {
        self.slowness.as_ref()
    }

    /// What the search had found at the last [`Self::poll`], and how far it had got.
    pub fn search(&self) -> &Findings {
        &self.findings
    }

    /// Takes in the search's news, waiting up to `patience` for the first. Returns the result once it has ended.
    pub fn poll(&mut self, mut patience: Duration) -> Option<Result<Tally, Failure>> {
        while self.ending.is_none() {
            match self.job.wait_for(std::mem::take(&mut patience))? {
                Ok(Report::News(news)) => self.findings.add(news),
                Ok(Report::Slow(cause)) => self.slowness = self.slowness.take().or(Some(cause)),
                Ok(Report::Done(result)) => self.ending = Some(result),
                Err(error) => self.ending = Some(Err(error.into())),
            }
        }
        let ending = self.ending.clone()?;
        Some(ending.map(|()| self.findings.tally()))
    }

    /// Waits for the search to end. The window must use [`Self::poll`].
    #[cfg(any(test, feature = "bench"))]
    pub fn wait(mut self) -> Result<Tally, Failure> {
        loop {
            if let Some(result) = self.poll(Duration::from_millis(50)) {
                return result;
            }
        }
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
    work(&search, config, played, watchdog, all_cores(), &|_| ())?;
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

fn search_until_abandoned(limits: Limits, watchdog: &Arc<Watchdog>) -> Search<'_> {
    Search::whole(limits).until(|| watchdog.is_canceled())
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

pub(super) fn work(
    search: &Search,
    config: &GameConfig,
    played: &[Move],
    watchdog: &Arc<Watchdog>,
    threads: usize,
    on_slowness: &dyn Fn(&Problem),
) -> Result<(), Failure> {
    let (engine, record) = Engine::start(config, played, watchdog)?;
    if record.state.status == Status::Won {
        search.count_win_at_root();
        return Ok(());
    }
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
