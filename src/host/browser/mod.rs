//! The host of the program in a web page. The same module runs in the page and in each of its workers.

mod folder_watcher;
mod js;
pub mod page;
mod protocol;
mod serve;
pub mod sound;
mod storage;
pub mod system;
mod watchdog;
mod worker;

use std::sync::Arc;

pub use folder_watcher::FolderWatcher;
pub use storage::{Lock, ScratchFolder};
pub use watchdog::{Watchdog, find_stuck};
pub(super) use worker::Worker;

/// A number that is different each time.
pub fn random_number() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

/// Workers share no memory, so each job has one thread.
pub fn all_cores() -> usize {
    1
}

/// Calls `work` once for each number below `threads`, one after another.
pub fn in_parallel<T>(
    watchdog: &Arc<Watchdog>,
    threads: usize,
    work: impl Fn(usize, &Arc<Watchdog>) -> T,
) -> Vec<T> {
    (0..threads.max(1)).map(|number| work(number, watchdog)).collect()
}

pub fn parallel_map<T, U>(items: &[T], map: impl Fn(&T) -> U) -> Vec<U> {
    items.iter().map(map).collect()
}
