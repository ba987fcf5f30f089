//! Work in the background. Requests go in and answers come out, both as plain data.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::Duration;

use super::Watchdog;
use crate::text::Problem;

/// Room for Lua's deepest nesting of C calls, in an unoptimized build too.
const STACK_BYTES: usize = 16 << 20;

/// How often a caller that waits for a job checks whether a mod is stuck in it.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

/// A request for background work, and the code that answers it.
///
/// A request and its answers are plain data. They hold no closure, channel, lock or other way for the two sides
/// to share memory that changes, so a host is free to run the task anywhere.
pub trait Task: Send + Sized + 'static {
    type Answer: Send + 'static;
    /// What a job keeps from one request to the next, such as its Lua states. It never leaves the job.
    type State: Default;

    /// Does the work, and sends any number of answers. Long work returns once [`Context::is_canceled`].
    fn run(self, state: &mut Self::State, context: &Context<Self::Answer>);
}

/// Why a job will give no more answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JobError {
    /// The name of the mod that is stuck. It is empty if the job has stopped for another reason.
    pub culprit: String,
    pub problem: Problem,
}

enum Message<A> {
    Answer(A),
    RequestDone,
}

/// What a job's owner and its thread can both see.
#[derive(Default)]
struct Shared {
    watchdog: Arc<Watchdog>,
    /// The bits of an `f32` from 0 to 1.
    progress: AtomicU32,
    /// How many requests have been sent and not yet started.
    queued: AtomicUsize,
}

/// A running task's link to the owner of its job.
pub struct Context<A> {
    messages: Sender<Message<A>>,
    shared: Arc<Shared>,
}

impl<A> Context<A> {
    /// Passes an answer to the owner. It is dropped if the owner has gone.
    pub fn send(&self, answer: A) {
        drop(self.messages.send(Message::Answer(answer)));
    }

    /// Reports how much of the request is done, from 0 to 1.
    pub fn set_progress(&self, share: f32) {
        self.shared.progress.store(share.to_bits(), Ordering::Relaxed);
    }

    /// Whether the owner has dropped the job.
    pub fn is_canceled(&self) -> bool {
        self.shared.watchdog.is_canceled()
    }

    /// Whether another request is waiting, for tasks of which only the newest request matters.
    pub fn has_newer_request(&self) -> bool {
        self.shared.queued.load(Ordering::Relaxed) > 0
    }

    /// The watchdog under which this task must run any mod.
    pub fn watchdog(&self) -> &Arc<Watchdog> {
        &self.shared.watchdog
    }
}

/// Runs the requests that it is sent, in order, on a thread of its own. Dropping it cancels them.
pub struct Job<T: Task> {
    requests: Sender<T>,
    messages: Receiver<Message<T::Answer>>,
    /// Gets a signal when a request is done.
    done_signals: Receiver<()>,
    shared: Arc<Shared>,
    /// How many requests may still give an answer.
    unfinished: Cell<usize>,
}

/// A builder of a thread that can run Lua.
pub(super) fn new_thread() -> std::thread::Builder {
    std::thread::Builder::new().name("job".into()).stack_size(STACK_BYTES)
}

impl<T: Task> Job<T> {
    /// Starts a job with its first request.
    pub fn start(request: T) -> Self {
        let (requests, to_run) = mpsc::channel();
        let (to_owner, messages) = mpsc::channel();
        let (signal_done, done_signals) = mpsc::sync_channel(1);
        let shared = Arc::new(Shared::default());
        let context = Context { messages: to_owner, shared: shared.clone() };
        // If the thread cannot start, its ends of the channels are dropped, and `poll` reports that.
        drop(new_thread().spawn(move || serve(to_run, &context, &signal_done)));
        let job = Self { requests, messages, done_signals, shared, unfinished: Cell::new(0) };
        job.send(request);
        job
    }

    /// Adds a request, which runs after those that were sent before it.
    pub fn send(&self, request: T) {
        self.unfinished.set(self.unfinished.get() + 1);
        self.shared.queued.fetch_add(1, Ordering::Relaxed);
        // If the thread has gone, `poll` reports that.
        drop(self.requests.send(request));
    }

    /// The next answer, if it has come. This never waits.
    pub fn poll(&self) -> Option<Result<T::Answer, JobError>> {
        self.wait_for(Duration::ZERO)
    }

    /// The next answer, if it comes within about `patience`. The window must use [`Self::poll`].
    pub fn wait_for(&self, patience: Duration) -> Option<Result<T::Answer, JobError>> {
        while !self.is_done() {
            match self.messages.recv_timeout(patience) {
                Ok(Message::Answer(answer)) => return Some(Ok(answer)),
                Ok(Message::RequestDone) => self.unfinished.set(self.unfinished.get() - 1),
                Err(RecvTimeoutError::Timeout) => return self.shared.watchdog.stuck_call().map(Err),
                Err(RecvTimeoutError::Disconnected) => {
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
        let _ = self.done_signals.recv_timeout(patience);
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

    /// How much of the running request is done, from 0 to 1, as far as its task reports that.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.shared.progress.load(Ordering::Relaxed))
    }
}

impl<T: Task> Drop for Job<T> {
    fn drop(&mut self) {
        self.shared.watchdog.cancel();
    }
}

impl JobError {
    fn stopped() -> Self {
        let problem = Problem::in_file("Ochimono", t!("the game's thread has stopped"));
        Self { culprit: String::new(), problem }
    }
}

/// The life of a job's thread.
fn serve<T: Task>(requests: Receiver<T>, context: &Context<T::Answer>, signal_done: &SyncSender<()>) {
    let mut state = T::State::default();
    for request in requests.iter().take_while(|_| !context.is_canceled()) {
        context.shared.queued.fetch_sub(1, Ordering::Relaxed);
        context.set_progress(0.0);
        request.run(&mut state, context);
        drop(context.messages.send(Message::RequestDone));
        // One signal that nobody has taken is as good as several.
        let _ = signal_done.try_send(());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::in_parallel;

    /// Answers with the sum of all the numbers so far.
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
    struct Spin(Sender<usize>);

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
            self.0.send(stopped.len()).unwrap();
        }
    }

    #[test]
    fn dropping_a_job_stops_all_of_its_threads() {
        let (sender, stopped) = mpsc::channel();
        let job = Job::start(Spin(sender));
        job.wait().unwrap();
        drop(job);
        assert_eq!(stopped.recv(), Ok(3));
    }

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
