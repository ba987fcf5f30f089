//! The last line of defense against a runaway mod.
//!
//! Lua's instruction hook never fires inside a library function, and a slow string pattern can
//! stay in one for hours. So mods run on a thread of their own, which the caller can walk away from.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::{Fault, Script};
use crate::problem::Problem;

/// How long one mod may run in one turn. The instruction budget ends ordinary loops much sooner.
pub const TIME_LIMIT: Duration = Duration::from_millis(800);

/// Room for Lua's deepest nesting of C calls, in an unoptimized build too.
const STACK_BYTES: usize = 16 << 20;

/// Threads that were left in the middle of a call. Running such a script again would only leave another.
static LEFT_BEHIND: Mutex<Vec<Weak<Watchdog>>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a script thread is doing, as seen from outside it.
#[derive(Default)]
pub struct Watchdog {
    call: Mutex<Option<(Arc<Script>, Instant)>>,
    /// The mod's line that was last seen running, or 0.
    line: AtomicUsize,
    abandoned: AtomicBool,
}

impl Watchdog {
    pub(super) fn watch<T>(&self, script: &Arc<Script>, allowed: Duration, call: impl FnOnce() -> T) -> T {
        *lock(&self.call) = Some((script.clone(), Instant::now() + allowed));
        let result = call();
        *lock(&self.call) = None;
        result
    }

    pub(super) fn set_line(&self, line: Option<usize>) {
        self.line.store(line.unwrap_or(0), Ordering::Relaxed);
    }

    pub(super) fn line(&self) -> Option<usize> {
        Some(self.line.load(Ordering::Relaxed)).filter(|&line| line > 0)
    }

    /// Whether nobody waits for this thread any more.
    pub fn is_abandoned(&self) -> bool {
        self.abandoned.load(Ordering::Relaxed)
    }

    fn overdue(&self) -> Option<Arc<Script>> {
        let call = lock(&self.call);
        call.as_ref().filter(|(_, deadline)| Instant::now() > *deadline).map(|(script, _)| script.clone())
    }

    fn fault(&self, script: &Script) -> Fault {
        let cause =
            t!("it ran for too long in one turn; look for a slow string pattern or a huge string or table");
        script.fault(self.line(), cause)
    }
}

/// Fails if an earlier run of the same source is still stuck.
pub(super) fn refuse_if_stuck(script: &Script) -> Result<(), Fault> {
    let mut threads = lock(&LEFT_BEHIND);
    threads.retain(|watchdog| watchdog.strong_count() > 0);
    let mut watchdogs = threads.iter().filter_map(Weak::upgrade);
    let stuck = watchdogs.find(|watchdog| watchdog.overdue().is_some_and(|other| other.text == script.text));
    stuck.map_or(Ok(()), |watchdog| Err(watchdog.fault(script)))
}

/// A thread that runs mods and sends back results. Dropping this walks away from it.
pub struct Supervised<T> {
    results: Receiver<T>,
    watchdog: Arc<Watchdog>,
}

impl<T: Send + 'static> Supervised<T> {
    pub fn spawn(job: impl FnOnce(Arc<Watchdog>, Sender<T>) + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        let watchdog = Arc::new(Watchdog::default());
        let for_job = watchdog.clone();
        let thread = std::thread::Builder::new().name("mods".into()).stack_size(STACK_BYTES);
        // If the thread cannot start, its sender is dropped, and `poll` reports that.
        drop(thread.spawn(move || job(for_job, sender)));
        Self { results, watchdog }
    }

    /// The next result, if it comes within `patience`.
    pub fn poll(&self, patience: Duration) -> Option<Result<T, Fault>> {
        match self.results.recv_timeout(patience) {
            Ok(result) => Some(Ok(result)),
            Err(RecvTimeoutError::Timeout) => {
                self.watchdog.overdue().map(|script| Err(self.watchdog.fault(&script)))
            }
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

impl<T> Drop for Supervised<T> {
    fn drop(&mut self) {
        self.watchdog.abandoned.store(true, Ordering::Relaxed);
        if lock(&self.watchdog.call).is_some() {
            lock(&LEFT_BEHIND).push(Arc::downgrade(&self.watchdog));
        }
    }
}
