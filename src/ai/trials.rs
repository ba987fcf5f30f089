//! Numbered trials on several threads, whose results come back in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::host::wire::PlainData;
use crate::host::{Context, Job, JobError, Task, Watchdog, in_parallel};
use crate::mods::game::Failure;

/// What one trial has found, if anything.
pub type TrialResult<T> = Result<Option<T>, Failure>;

/// Runs `trial` for each number below `count`, and passes the results to `take` in the order of their
/// numbers.
///
/// It returns when all are done, when `take` breaks, or when the job is canceled.
pub fn run_trials<T: Send>(
    count: usize,
    threads: usize,
    watchdog: &Arc<Watchdog>,
    trial: impl Fn(usize, &Arc<Watchdog>) -> TrialResult<T> + Sync,
    take: impl FnMut(usize, TrialResult<T>) -> ControlFlow<()> + Send,
) {
    let next_to_start = AtomicUsize::new(0);
    let results = Mutex::new(InOrder { take, next: 0, early: BTreeMap::new(), has_stopped: false });
    in_parallel(watchdog, threads, |_, watchdog| {
        loop {
            let number = next_to_start.fetch_add(1, Ordering::Relaxed);
            if number >= count {
                return;
            }
            let result = trial(number, watchdog);
            // A trial that was canceled halfway has no result to trust.
            if watchdog.is_canceled() {
                return;
            }
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results.add(number, result);
            if results.has_stopped {
                return;
            }
        }
    });
}

/// Holds back each result until all those with lower numbers have been taken.
struct InOrder<T, F> {
    take: F,
    next: usize,
    early: BTreeMap<usize, TrialResult<T>>,
    has_stopped: bool,
}

impl<T, F: FnMut(usize, TrialResult<T>) -> ControlFlow<()>> InOrder<T, F> {
    fn add(&mut self, number: usize, result: TrialResult<T>) {
        self.early.insert(number, result);
        while !self.has_stopped
            && let Some(result) = self.early.remove(&self.next)
        {
            self.has_stopped = (self.take)(self.next, result).is_break();
            self.next += 1;
        }
    }
}

/// The plain data that a set of numbered trials works from.
pub trait TrialSet: PlainData + Sync {
    type Find: PlainData;

    fn count(&self) -> usize;

    fn run(&self, number: usize, watchdog: &Arc<Watchdog>) -> TrialResult<Self::Find>;
}

#[derive(Serialize, Deserialize)]
struct RunTrials<S> {
    set: S,
    threads: usize,
}

impl<S: TrialSet> Task for RunTrials<S> {
    type Answer = TrialResult<S::Find>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        let trial = |number, watchdog: &Arc<Watchdog>| self.set.run(number, watchdog);
        run_trials(self.set.count(), self.threads, context.watchdog(), trial, |_, result| {
            context.send(result);
            ControlFlow::Continue(())
        });
    }
}

/// Owns a job, and polls it for the result of its next trial.
type PollJob<T> = Box<dyn Fn() -> Option<Result<TrialResult<T>, JobError>> + Send>;

/// A [`TrialSet`] that runs in the background. Dropping it stops its job.
pub struct Trials<T> {
    poll_job: PollJob<T>,
    taken: usize,
    count: usize,
}

impl<T: Send + 'static> Trials<T> {
    pub(super) fn start(set: impl TrialSet<Find = T>, threads: usize) -> Self {
        let count = set.count();
        let job = Job::start(RunTrials { set, threads });
        Self { poll_job: Box::new(move || job.poll()), taken: 0, count }
    }

    /// How many trials have been read, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.taken, self.count)
    }

    pub fn is_done(&self) -> bool {
        self.taken == self.count
    }

    /// The next find, if it has come in. It never waits.
    pub fn poll(&mut self) -> TrialResult<T> {
        while let Some(answer) = (self.poll_job)() {
            let result = answer?;
            self.taken += 1;
            if let Some(find) = result? {
                return Ok(Some(find));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_taken_in_order_and_none_after_a_break() {
        let mut taken = Vec::new();
        let square = |number: usize, _: &Arc<Watchdog>| Ok(Some(number * number));
        run_trials(usize::MAX, 3, &Arc::default(), square, |number, result| {
            taken.push(result.unwrap().unwrap());
            if number < 4 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!(taken, [0, 1, 4, 9, 16]);
    }
}
