//! The last line of defense against a runaway mod.
//!
//! Lua's instruction hook never fires inside a library function, and a slow string pattern can
//! stay in one for hours. So mods run on a thread of their own, which the caller can walk away from.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::{Fault, Script};
use crate::problem::Problem;

/// How long one mod may run in one turn. The instruction budget ends ordinary loops much sooner.
const TIME_LIMIT: Duration = Duration::from_millis(800);

/// The most that counts of the time between two looks at a thread. After a longer gap the whole
/// process has most likely been stopped, as by a laptop's lid, and that is no mod's fault.
const LONGEST_GAP: Duration = Duration::from_millis(100);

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
    call: Mutex<Option<Arc<Script>>>,
    /// Counts the turns, and whatever else gives a fresh allowance.
    turn: AtomicUsize,
    seen: Mutex<Sightings>,
    /// The mod's line that was last seen running, or 0.
    line: AtomicUsize,
    abandoned: AtomicBool,
    instructions: AtomicU64,
}

/// How long each mod has been seen running in one turn.
#[derive(Default)]
struct Sightings {
    turn: usize,
    last: Option<Instant>,
    times: Vec<(Arc<Script>, Duration)>,
}

impl Sightings {
    /// Notes that `script` is running, and returns its time in this turn.
    fn add(&mut self, script: &Arc<Script>, turn: usize, now: Instant) -> Duration {
        if self.turn != turn {
            *self = Self { turn, ..Self::default() };
        }
        let gap = self.last.replace(now).map_or(Duration::ZERO, |last| (now - last).min(LONGEST_GAP));
        let known = self.times.iter().position(|(known, _)| Arc::ptr_eq(known, script));
        let place = known.unwrap_or_else(|| {
            self.times.push((script.clone(), Duration::ZERO));
            self.times.len() - 1
        });
        self.times[place].1 += gap;
        self.times[place].1
    }
}

impl Watchdog {
    pub(super) fn begin_turn(&self) {
        self.turn.fetch_add(1, Ordering::Relaxed);
    }

    pub(super) fn watch<T>(&self, script: &Arc<Script>, call: impl FnOnce() -> T) -> T {
        *lock(&self.call) = Some(script.clone());
        let result = call();
        *lock(&self.call) = None;
        result
    }

    pub(super) fn count(&self, instructions: u64) {
        // Only the thread itself counts, so this need not be one atomic step.
        self.instructions.store(self.instructions().wrapping_add(instructions), Ordering::Relaxed);
    }

    /// All that have been charged to mods on this thread.
    pub fn instructions(&self) -> u64 {
        self.instructions.load(Ordering::Relaxed)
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
        let script = lock(&self.call).clone()?;
        let time = lock(&self.seen).add(&script, self.turn.load(Ordering::Relaxed), Instant::now());
        (time > TIME_LIMIT).then_some(script)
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
    let stuck = watchdogs.find(|watchdog| watchdog.overdue().is_some_and(|other| other.same_source(script)));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopped_process_costs_a_mod_next_to_nothing_and_a_stuck_call_adds_up() {
        let (script, start, mut seen) = (Arc::new(Script::of("a", "")), Instant::now(), Sightings::default());
        let mut look = |turn, millis| seen.add(&script, turn, start + Duration::from_millis(millis));
        look(1, 0);
        assert_eq!(look(1, 3_600_000), LONGEST_GAP);
        assert_eq!(look(2, 3_600_020), Duration::ZERO);
        assert!((2..=42).map(|looks| look(2, 3_600_000 + 20 * looks)).max() > Some(TIME_LIMIT));
    }
}
