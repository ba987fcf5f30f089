//! All that the program needs from the system that it runs on: threads, files, the clock, sound and dialogs.
//!
//! The code outside `host` and `cli` is synchronous, and starts no thread, opens no file and reads no clock.
//! `desktop` and `browser` offer the same names, and a build has one of them.

#[cfg(target_family = "wasm")]
mod browser;
pub mod clock;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod job;
#[cfg(feature = "gui")]
pub mod samples;
mod storage;
pub mod wire;

#[cfg(target_family = "wasm")]
use browser as platform;
#[cfg(not(target_family = "wasm"))]
use desktop as platform;
pub use job::{Context, Job, JobError, Task, Watched};
pub use platform::*;
pub use storage::{PathKind, Storage};

/// Whether the program runs in a web page, where it has no folders to show and cannot quit.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");
