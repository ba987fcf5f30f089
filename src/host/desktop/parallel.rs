//! Spreads one piece of work over the processor's cores, and returns when all of it is done.

use std::panic::resume_unwind;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::Watchdog;
use super::worker::new_thread;

/// The most threads that one job may use. Each reserves a stack for Lua.
pub const MAX_THREADS: usize = 64;

/// How many threads can run at the same time on this machine.
pub fn all_cores() -> usize {
    // On Linux, asking reads several files, and each search asks.
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS))
}

/// Calls `work` once for each number below `threads`, side by side, and returns the results in that order.
///
/// This is for work that runs mods, inside a job whose watchdog is `watchdog`. Each call gets a watchdog of its
/// own, which is canceled and watched along with the job's. The calls may also run one after another, so one
/// must never wait for a call that has not started.
pub fn in_parallel<T: Send>(
    watchdog: &Arc<Watchdog>,
    threads: usize,
    work: impl Fn(usize, &Arc<Watchdog>) -> T + Sync,
) -> Vec<T> {
    let work = &work;
    std::thread::scope(|scope| {
        let start = |number| {
            let child = watchdog.new_child();
            (number, new_thread().spawn_scoped(scope, move || work(number, &child)))
        };
        let others: Vec<_> = (1..threads.min(MAX_THREADS)).map(start).collect();
        let mut results = vec![work(0, watchdog)];
        for (number, thread) in others {
            results.push(match thread {
                Ok(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
                Err(_) => work(number, watchdog),
            });
        }
        results
    })
}

/// Maps each item on all cores, and keeps their order. `map` must not run mods.
pub fn parallel_map<T: Sync, U: Send>(items: &[T], map: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    items.par_iter().map(map).collect()
}
