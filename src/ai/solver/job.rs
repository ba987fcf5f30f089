//! The ways to run a search: in the background, or inside a job that is running already.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::findings::{Findings, News};
use super::{Limits, Search, Tally};
use crate::host::clock::Stopwatch;
use crate::host::{Context, Job, Task, Watchdog, all_cores, in_parallel};
use crate::mods::game::{Failure, GameConfig, Position, Stepper};
use crate::rules::Move;
use crate::text::Problem;

/// A request to count a puzzle's solutions.
#[derive(Serialize, Deserialize)]
struct Solve {
    config: GameConfig,
    limits: Limits,
    threads: usize,
    time_limit: Option<Duration>,
}

/// What a [`Solve`] tells its owner.
#[derive(Serialize, Deserialize)]
enum Report {
    News(News),
    /// A mod makes the search slow, for this reason.
    Slow(Problem),
    Done(Result<(), Failure>),
}

/// How often finished branches are reported. Most take less time than a message does in a browser.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(15);

/// The finished branches that the owner has not heard of, and the time since it last heard of any.
struct UnsentProgress(Mutex<(usize, Stopwatch)>);

impl UnsentProgress {
    fn add(&self, branches: usize, context: &Context<Report>) {
        let mut unsent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        unsent.0 += branches;
        if unsent.1.elapsed() >= PROGRESS_INTERVAL {
            drop(unsent);
            self.send(context);
        }
    }

    fn send(&self, context: &Context<Report>) {
        let mut unsent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (branches, _) = std::mem::replace(&mut *unsent, (0, Stopwatch::start()));
        context.send(Report::News(News::BranchesFinished(branches)));
    }
}

impl Task for Solve {
    type Answer = Report;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Report>) {
        let stopwatch = Stopwatch::start();
        let progress = UnsentProgress(Mutex::new((0, stopwatch)));
        let is_out_of_time = || self.time_limit.is_some_and(|limit| stopwatch.elapsed() >= limit);
        let must_stop = || context.is_canceled() || is_out_of_time();
        let search = Search::split(self.limits).until(&must_stop).reporting_to(|news| match *news {
            News::BranchesFinished(count) => progress.add(count, context),
            _ => context.send(Report::News(news.clone())),
        });
        let on_slowness = |cause: &Problem| context.send(Report::Slow(cause.clone()));
        let threads = self.threads.max(1);
        let results = in_parallel(context.watchdog(), threads, |_, watchdog| {
            let result = search.work_on_game(&self.config, &[], threads, watchdog, &on_slowness);
            result.inspect_err(|_| search.stop())
        });
        progress.send(context);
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
        Self::start_for(config, limits, threads, None)
    }

    /// Starts a search that gives up by itself after `time_limit`.
    pub fn start_for(
        config: &GameConfig,
        limits: Limits,
        threads: usize,
        time_limit: Option<Duration>,
    ) -> Self {
        let job = Job::start(Solve { config: config.clone(), limits, threads, time_limit });
        Self { job, findings: Findings::new(limits), slowness: None, ending: None }
    }

    /// Why the search has to play every line from the start, once it has found that it must.
    pub fn slowness(&self) -> Option<&Problem> {
        self.slowness.as_ref()
    }

    /// What the search had found at the last [`Self::poll`], and how far it had got.
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// Takes in the search's news, after waiting up to `patience` for its end. Returns the result once it has
    /// ended.
    pub fn poll(&mut self, patience: Duration) -> Option<Result<Tally, Failure>> {
        if self.ending.is_none() {
            self.job.sleep_until_done(patience);
        }
        while self.ending.is_none() {
            match self.job.poll()? {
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

/// Searches on from the moves in `played`, on this thread, until the search ends or its job is canceled.
pub(in crate::ai) fn solve_here(
    config: &GameConfig,
    played: &[Move],
    limits: Limits,
    watchdog: &Arc<Watchdog>,
) -> Result<Tally, Failure> {
    let is_canceled = || watchdog.is_canceled();
    let search = Search::whole(limits).until(&is_canceled);
    // Such a search may be running on every core, so it takes only one core's share of memory.
    search.work_on_game(config, played, all_cores(), watchdog, &|_| ())?;
    Ok(search.tally())
}

/// Searches from any position of a stepper, on this thread. The stepper keeps what it learns of the mods.
pub(in crate::ai) fn solve_from(
    stepper: &mut Stepper,
    root: &Position,
    limits: Limits,
    watchdog: &Arc<Watchdog>,
) -> Result<Tally, Failure> {
    let is_canceled = || watchdog.is_canceled();
    let search = Search::whole(limits).until(&is_canceled);
    search.work_with_stepper(stepper, root, &|_| ())?;
    Ok(search.tally())
}
