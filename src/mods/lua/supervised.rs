//! Runs a closure as a job. Its callers are each being given a [`Task`] of their own.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::Fault;
use crate::host::{Context, Job, Task, Watchdog};
use crate::text::Problem;

type Work = Box<dyn FnOnce(Arc<Watchdog>) + Send>;

struct Closure(Work);

impl Task for Closure {
    type Answer = ();
    type State = ();

    fn run(self, (): &mut (), context: &Context<()>) {
        self.0(context.watchdog().clone());
    }
}

pub struct Supervised<T> {
    results: Receiver<T>,
    job: Job<Closure>,
}

impl<T: Send + 'static> Supervised<T> {
    pub fn spawn(work: impl FnOnce(Arc<Watchdog>, Sender<T>) + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        Self { results, job: Job::start(Closure(Box::new(move |watchdog| work(watchdog, sender)))) }
    }

    pub fn poll(&self, patience: Duration) -> Option<Result<T, Fault>> {
        match self.results.recv_timeout(patience) {
            Ok(result) => Some(Ok(result)),
            Err(RecvTimeoutError::Timeout) => self.job.poll()?.err().map(|error| Err(error.into())),
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(Fault::new("", Problem::in_file("Ochimono", t!("the game's thread has stopped")))))
            }
        }
    }

    pub fn wait(&self) -> Result<T, Fault> {
        loop {
            if let Some(result) = self.poll(Duration::from_millis(20)) {
                return result;
            }
        }
    }
}
