//! All that the program needs from the system that it runs on: threads, files, the clock, sound and dialogs.
//!
//! The code outside `host` and `cli` is synchronous, and starts no thread, opens no file and reads no clock.

#[cfg(feature = "gui")]
pub mod clipboard;
pub mod clock;
#[cfg(feature = "gui")]
pub mod desktop;
#[cfg(feature = "gui")]
mod folder_watcher;
#[cfg(feature = "gamepad")]
pub mod gamepads;
mod job;
mod parallel;
#[cfg(feature = "gui")]
pub mod sound;
mod storage;
mod watchdog;

#[cfg(feature = "gui")]
pub use folder_watcher::FolderWatcher;
pub use job::{Context, Job, JobError, Task};
pub use parallel::{MAX_THREADS, all_cores, in_parallel, parallel_map};
pub use storage::{Lock, ScratchFolder, Storage};
pub use watchdog::{Watchdog, Watched, find_stuck};
