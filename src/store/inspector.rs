//! Runs the files of mods in the background, to see what they declare.

use std::collections::VecDeque;

use crate::host::Job;
use crate::mods::game::Inspect;
use crate::mods::lua::{ModInfo, Script};
use crate::text::Problem;

/// What has been found out about one mod.
pub struct Inspected {
    pub script: Script,
    pub info: Result<ModInfo, Problem>,
}

/// A queue of mods, which one job runs one after another, so that slow mods cannot take every core.
#[derive(Default)]
pub struct Inspector {
    queue: VecDeque<Script>,
    job: Option<Job<Inspect>>,
}

impl Inspector {
    /// Adds a mod to the queue, unless it is there already.
    pub fn request(&mut self, script: &Script) {
        if self.queue.contains(script) {
            return;
        }
        self.queue.push_back(script.clone());
        if let Some(job) = &self.job {
            job.send(Inspect(script.clone()));
        }
    }

    /// Keeps the queue going, and returns the next result if it has come. This never waits.
    pub fn poll(&mut self) -> Option<Inspected> {
        if self.job.is_none() {
            let mut requests = self.queue.iter().cloned().map(Inspect);
            let job = Job::start(requests.next()?);
            requests.for_each(|request| job.send(request));
            self.job = Some(job);
        }
        let answer = self.job.as_ref()?.poll()?;
        let script = self.queue.pop_front()?;
        // Dropping the job also ends a mod that is stuck. The rest of the queue then gets a new job.
        if answer.is_err() || self.queue.is_empty() {
            self.job = None;
        }
        let info = match answer {
            Ok(info) => info.map_err(|fault| fault.problem),
            Err(error) => Err(error.problem),
        };
        Some(Inspected { script, info })
    }

    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty()
    }
}
