//! Work in the background. Requests go in and answers come out, both as plain data.

use std::any::Any;
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::platform::{Watchdog, Worker};
use super::wire::PlainData;
use crate::text::Problem;

/// How often a caller that waits for a job checks whether a mod is stuck in it.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

/// A request for background work, and the code that answers it.
///
/// A thread runs it on the desktop. In a browser it runs in a worker, which shares no memory with its owner.
pub trait Task: PlainData {
    type Answer: PlainData;
    /// What a job keeps from one request to the next, such as its Lua states. It never leaves the job.
    type State: Default + 'static;

    /// Whether the task reads or writes files. A browser's worker has none unless it is given a copy of them.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    const USES_FILES: bool = false;

    /// Does the work, and sends any number of answers. Long work returns once [`Context::is_canceled`].
    ///
    /// A task may start a job of its own only if that ends by itself, since a worker runs it to its end at once.
    fn run(self, state: &mut Self::State, context: &Context<Self::Answer>);
}

/// Why a job will give no more answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobError {
    /// The name of the mod that is stuck. It is empty if the job has stopped for another reason.
    pub culprit: String,
    pub problem: Problem,
}

impl JobError {
    fn stopped() -> Self {
        let problem = Problem::in_file("Ochimono", t!("the game's thread has stopped"));
        Self { culprit: String::new(), problem }
    }
}

/// Code that may get stuck, which is to say a mod.
pub trait Watched: Any + Send + Sync {
    /// The error that reports it as stuck, at `line` if that is known.
    fn stuck_error(&self, line: Option<usize>) -> JobError;
}

/// What a worker tells the owner of its job.
#[derive(Serialize, Deserialize)]
pub(super) enum Message<A> {
    Answer(A),
    Progress(f32),
    RequestDone,
}

/// Why a worker has no message.
pub(super) enum Silence {
    Working,
    Stuck(JobError),
    /// It has crashed, or could not be started.
    Gone,
}

/// A running task's link to the owner of its job.
pub struct Context<A> {
    pub(super) tell_owner: Box<dyn Fn(Message<A>) + Send + Sync>,
    pub(super) watchdog: Arc<Watchdog>,
    /// How many requests have been sent and not yet started.
    pub(super) queued: Arc<AtomicUsize>,
}

impl<A> Context<A> {
    /// Passes an answer to the owner. It is dropped if the owner has gone.
    pub fn send(&self, answer: A) {
        (self.tell_owner)(Message::Answer(answer));
    }

    /// Reports how much of the request is done, from 0 to 1.
    pub fn set_progress(&self, share: f32) {
        (self.tell_owner)(Message::Progress(share));
    }

    /// Whether the owner has dropped the job.
    pub fn is_canceled(&self) -> bool {
        self.watchdog.is_canceled()
    }

    /// Whether another request was already waiting when this one began. A task of which only the newest request
    /// matters can then return at once.
    pub fn has_newer_request(&self) -> bool {
        self.queued.load(Ordering::Relaxed) > 0
    }

    /// The watchdog under which this task must run any mod.
    pub fn watchdog(&self) -> &Arc<Watchdog> {
        &self.watchdog
    }
}

/// Runs the requests that it is sent, in order, in the background. Dropping it cancels them.
pub struct Job<T: Task> {
    worker: Worker<T>,
    /// How many requests may still give an answer.
    unfinished: Cell<usize>,
    progress: Cell<f32>,
}

impl<T: Task> Job<T> {
    /// Starts a job with its first request.
    pub fn start(request: T) -> Self {
        let job = Self { worker: Worker::start(), unfinished: Cell::new(0), progress: Cell::new(0.0) };
        job.send(request);
        job
    }

    /// Sends `request` to the job in `slot`, or starts a job there with it.
    pub fn send_or_start(slot: &mut Option<Self>, request: T) -> &Self {
        match slot {
            Some(job) => {
                job.send(request);
                job
            }
            None => slot.insert(Self::start(request)),
        }
    }

    /// Adds a request, which runs after those that were sent before it.
    pub fn send(&self, request: T) {
        self.unfinished.set(self.unfinished.get() + 1);
        self.worker.send(request);
    }

    /// The next answer, if it has come. This never waits.
    pub fn poll(&self) -> Option<Result<T::Answer, JobError>> {
        self.wait_for(Duration::ZERO)
    }

    /// The next answer, if it comes within about `patience`. The window must use [`Self::poll`].
    pub fn wait_for(&self, patience: Duration) -> Option<Result<T::Answer, JobError>> {
        while !self.is_done() {
            match self.worker.receive(patience) {
                Ok(Message::Answer(answer)) => return Some(Ok(answer)),
                Ok(Message::Progress(share)) => self.progress.set(share),
                Ok(Message::RequestDone) => self.unfinished.set(self.unfinished.get() - 1),
                Err(Silence::Working) => return None,
                Err(Silence::Stuck(error)) => return Some(Err(error)),
                Err(Silence::Gone) => {
                    self.unfinished.set(0);
                    return Some(Err(JobError::stopped()));
                }
            }
        }
        None
    }

    /// Sleeps for up to `patience`, or until a request is done, while the answers pile up for [`Self::poll`].
    /// A task with many small answers would be slowed by waking its owner for each.
    pub fn sleep_until_done(&self, patience: Duration) {
        self.worker.sleep_until_done(patience);
    }

    /// Waits for the next answer. `None` means that every request is done. The window must use [`Self::poll`].
    pub fn wait_for_next(&self) -> Option<Result<T::Answer, JobError>> {
        while !self.is_done() {
            if let Some(answer) = self.wait_for(WATCH_INTERVAL) {
                return Some(answer);
            }
        }
        None
    }

    /// Waits for an answer that is certain to come. The window must use [`Self::poll`].
    pub fn wait(&self) -> Result<T::Answer, JobError> {
        self.wait_for_next().unwrap_or_else(|| Err(JobError::stopped()))
    }

    /// Whether polling has found every request to be done, and taken all of their answers.
    pub fn is_done(&self) -> bool {
        self.unfinished.get() == 0
    }

    /// How much of its work the task had done at the last poll, from 0 to 1, as far as it reports that.
    pub fn progress(&self) -> f32 {
        self.progress.get()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::in_parallel;

    /// Answers with the sum of all the numbers so far.
    #[derive(Serialize, Deserialize)]
    struct Add(u32);

    impl Task for Add {
        type Answer = u32;
        type State = u32;

        fn run(self, sum: &mut u32, context: &Context<u32>) {
            *sum += self.0;
            context.send(*sum);
        }
    }

    #[test]
    fn requests_run_in_order_and_share_their_state() {
        let job = Job::start(Add(1));
        job.send(Add(20));
        job.send(Add(300));
        let answers: Vec<_> = std::iter::from_fn(|| job.wait_for_next()).collect();
        assert_eq!(answers, [Ok(1), Ok(21), Ok(321)]);
        assert!(job.is_done());
    }

    /// Works on three threads until it is canceled, and then tells the test how many of them stopped.
    #[derive(Serialize, Deserialize)]
    struct Spin;

    static STOPPED_THREADS: std::sync::OnceLock<usize> = std::sync::OnceLock::new();

    impl Task for Spin {
        type Answer = ();
        type State = ();

        fn run(self, (): &mut (), context: &Context<()>) {
            context.send(());
            let stopped = in_parallel(context.watchdog(), 3, |_, watchdog| {
                while !watchdog.is_canceled() {
                    std::thread::yield_now();
                }
            });
            STOPPED_THREADS.set(stopped.len()).unwrap();
        }
    }

    #[test]
    fn dropping_a_job_stops_all_of_its_threads() {
        let job = Job::start(Spin);
        job.wait().unwrap();
        drop(job);
        assert_eq!(*STOPPED_THREADS.wait(), 3);
    }

    #[derive(Serialize, Deserialize)]
    struct Panic;

    impl Task for Panic {
        type Answer = ();
        type State = ();

        fn run(self, (): &mut (), _: &Context<()>) {
            panic!("as the test asks");
        }
    }

    #[test]
    fn a_task_that_panics_is_an_error_and_not_an_endless_wait() {
        assert_eq!(Job::start(Panic).wait_for_next(), Some(Err(JobError::stopped())));
    }
}
