//! What the page and a worker tell each other about a job.

use std::path::PathBuf;

use super::storage::File;
use crate::host::JobError;
use crate::host::job::Message;

/// Files that live only in memory. A worker gets a copy of the page's, and sends back those that it writes.
pub type Files = Vec<(PathBuf, File)>;

/// From the page to a worker.
#[derive(Serialize, Deserialize)]
pub struct Request<T> {
    pub task: T,
    pub language: String,
    pub files: Files,
}

/// From a worker to the page.
#[derive(Serialize, Deserialize)]
pub(in crate::host) enum Report<A> {
    Message(Message<A>),
    Wrote(Files),
    /// The worker has gone into a mod, or has come out of it.
    Running(Option<RunningMod>),
}

/// A mod that a worker is running.
#[derive(Serialize, Deserialize)]
pub struct RunningMod {
    /// Changes whenever the mods get a fresh allowance of time.
    pub turn: usize,
    /// What to report if the call does not end.
    pub if_stuck: JobError,
}
