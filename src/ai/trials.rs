//! Numbered trials on several threads, whose results come back in order.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::host::Watchdog;
use crate::mods::game::Failure;
use crate::mods::lua::Supervised;

/// What one trial found, if anything.
type Trial<T> = Result<Option<T>, Failure>;

/// A trial with its number.
type Numbered<T> = (usize, Trial<T>);

/// Dropping it stops its threads.
pub struct Trials<T> {
    /// Each sends its trials, then `None`.
    workers: Vec<Supervised<Option<Numbered<T>>>>,
    early: BTreeMap<usize, Trial<T>>,
    taken: usize,
    count: usize,
}

impl<T: Send + 'static> Trials<T> {
    pub(super) fn start(
        count: usize,
        threads: usize,
        trial: impl Fn(usize, &Arc<Watchdog>) -> Trial<T> + Send + Sync + 'static,
    ) -> Self {
        let shared = Arc::new((AtomicUsize::new(0), trial));
        let worker = |_| {
            let shared = shared.clone();
            Supervised::spawn(move |watchdog, results| {
                let (next, trial) = &*shared;
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for number in numbers.take_while(|&number| number < count && !watchdog.is_canceled()) {
                    drop(results.send(Some((number, trial(number, &watchdog)))));
                }
                drop(results.send(None));
            })
        };
        Self { workers: (0..threads.max(1)).map(worker).collect(), early: BTreeMap::new(), taken: 0, count }
    }

    /// How many trials have been read, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.taken, self.count)
    }

    pub fn is_done(&self) -> bool {
        self.taken == self.count
    }

    /// The next find, if it has come in. It never waits.
    pub fn poll(&mut self) -> Trial<T> {
        for index in (0..self.workers.len()).rev() {
            while let Some(message) = self.workers[index].poll(Duration::ZERO) {
                let Some((number, trial)) = message? else {
                    self.workers.swap_remove(index);
                    break;
                };
                self.early.insert(number, trial);
            }
        }
        while let Some(trial) = self.early.remove(&self.taken) {
            self.taken += 1;
            if let Some(find) = trial? {
                return Ok(Some(find));
            }
        }
        Ok(None)
    }
}
