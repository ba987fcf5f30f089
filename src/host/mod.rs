//! All that the program needs from the system that it runs on: threads, files, the clock, sound and dialogs.
//!
//! The code outside `host` and `cli` is synchronous, and starts no thread, opens no file and reads no clock.

pub mod clock;
mod job;
mod parallel;
mod storage;
mod watchdog;

pub use job::{Context, Job, JobError, Task};
pub use parallel::{MAX_THREADS, all_cores, in_parallel, parallel_map};
pub use storage::{Lock, ScratchFolder, Storage};
pub use watchdog::{Watchdog, Watched, find_stuck};
