//! The host of the program on Linux, Windows and macOS.

#[cfg(feature = "gui")]
pub mod clipboard;
#[cfg(feature = "gui")]
mod folder_watcher;
#[cfg(feature = "gamepad")]
pub mod gamepads;
mod parallel;
#[cfg(feature = "gui")]
pub mod sound;
mod storage;
pub mod system;
mod watchdog;
mod worker;

use std::hash::{BuildHasher, RandomState};

#[cfg(feature = "gui")]
pub use folder_watcher::FolderWatcher;
pub use parallel::{MAX_THREADS, all_cores, in_parallel, parallel_map};
pub use storage::{Lock, ScratchFolder};
pub use watchdog::{Watchdog, find_stuck};
pub(super) use worker::Worker;

/// A number that is different each time.
pub fn random_number() -> u32 {
    RandomState::new().hash_one(()) as u32
}
