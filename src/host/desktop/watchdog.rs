//! Notices a mod that is stuck on a job's thread.
//!
//! Lua's instruction budget ends ordinary loops. But it is never checked inside a library function, and a slow
//! string pattern can stay in one for hours. The job's owner then gets an error, and leaves the thread behind.

use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use crate::host::{JobError, Watched};

/// How long one mod may run in one turn. The instruction budget ends ordinary loops much sooner.
const TIME_LIMIT: Duration = Duration::from_millis(800);

/// The most that counts of the time between two checks of a thread. After a longer gap the whole
/// process has most likely been suspended, as by a laptop's lid, and that is no mod's fault.
const MAX_GAP: Duration = Duration::from_millis(100);

/// The watchdogs of threads whose job was dropped in the middle of a call.
static LEFT_BEHIND: Mutex<Vec<Weak<Watchdog>>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What one thread of a job is doing, as seen from outside it.
#[derive(Default)]
pub struct Watchdog {
    /// The mod that is being called now.
    call: Mutex<Option<Arc<dyn Watched>>>,
    /// Goes up with each turn, and with anything else that gives the mods a fresh allowance of time.
    turn: AtomicUsize,
    times: Mutex<TurnTimes>,
    /// The mod's line that was last seen running, or 0.
    line: AtomicUsize,
    /// Shared by all the threads of a job.
    is_canceled: Arc<AtomicBool>,
    instructions: AtomicU64,
    /// The watchdogs of the threads that this one has started.
    children: Mutex<Vec<Weak<Watchdog>>>,
}

/// How long each mod has been seen running in one turn.
#[derive(Default)]
struct TurnTimes {
    turn: usize,
    last_check: Option<Instant>,
    by_mod: Vec<(Arc<dyn Watched>, Duration)>,
}

impl TurnTimes {
    /// Notes that `running` is being called, and returns its time in this turn.
    fn add(&mut self, running: &Arc<dyn Watched>, turn: usize, now: Instant) -> Duration {
        if self.turn != turn {
            *self = Self { turn, ..Self::default() };
        }
        let last_check = self.last_check.replace(now).unwrap_or(now);
        let known = self.by_mod.iter().position(|(known, _)| Arc::ptr_eq(known, running));
        let index = known.unwrap_or_else(|| {
            self.by_mod.push((running.clone(), Duration::ZERO));
            self.by_mod.len() - 1
        });
        let (_, time) = &mut self.by_mod[index];
        *time += (now - last_check).min(MAX_GAP);
        *time
    }
}

impl Watchdog {
    /// Gives the mods on this thread a fresh allowance of time.
    pub fn begin_turn(&self) {
        self.turn.fetch_add(1, Ordering::Relaxed);
    }

    /// Runs `call`, and charges its time to `running`.
    pub fn watch<T>(&self, running: Arc<dyn Watched>, call: impl FnOnce() -> T) -> T {
        *lock(&self.call) = Some(running);
        let result = call();
        *lock(&self.call) = None;
        result
    }

    /// Adds to [`Self::instructions`].
    pub fn count(&self, instructions: u64) {
        // Only the thread itself counts, so this need not be one atomic step.
        self.instructions.store(self.instructions().wrapping_add(instructions), Ordering::Relaxed);
    }

    /// How many Lua instructions have been charged to mods on this thread.
    pub fn instructions(&self) -> u64 {
        self.instructions.load(Ordering::Relaxed)
    }

    /// Notes the line that the mod has reached, for the message if it gets stuck there.
    pub fn set_line(&self, line: Option<usize>) {
        self.line.store(line.unwrap_or(0), Ordering::Relaxed);
    }

    /// The mod's line that was last seen running.
    pub fn line(&self) -> Option<usize> {
        Some(self.line.load(Ordering::Relaxed)).filter(|&line| line > 0)
    }

    /// Whether the owner has dropped this thread's job.
    pub fn is_canceled(&self) -> bool {
        self.is_canceled.load(Ordering::Relaxed)
    }

    /// A watchdog for another thread of the same job.
    pub(super) fn new_child(&self) -> Arc<Self> {
        let child = Arc::new(Self { is_canceled: self.is_canceled.clone(), ..Self::default() });
        let mut children = lock(&self.children);
        children.retain(|other| other.strong_count() > 0);
        children.push(Arc::downgrade(&child));
        child
    }

    fn children(&self) -> Vec<Arc<Self>> {
        lock(&self.children).iter().filter_map(Weak::upgrade).collect()
    }

    /// Tells all the threads of the job to stop, and remembers those that are inside a call.
    pub(super) fn cancel(self: &Arc<Self>) {
        self.is_canceled.store(true, Ordering::Relaxed);
        if lock(&self.call).is_some() {
            lock(&LEFT_BEHIND).push(Arc::downgrade(self));
        }
        self.children().iter().for_each(Self::cancel);
    }

    /// The mod that has run past its time on this thread.
    fn overdue(&self) -> Option<Arc<dyn Watched>> {
        let running = lock(&self.call).clone()?;
        let turn = self.turn.load(Ordering::Relaxed);
        let time = lock(&self.times).add(&running, turn, Instant::now());
        (time > TIME_LIMIT).then_some(running)
    }

    /// The error of a mod that has run past its time on any thread of the job.
    pub(super) fn stuck_call(&self) -> Option<JobError> {
        match self.overdue() {
            Some(stuck) => Some(stuck.stuck_error(self.line())),
            None => self.children().iter().find_map(|child| child.stuck_call()),
        }
    }
}

/// The error of a mod that is still stuck on a thread that was left behind, if `is_same` accepts that mod.
/// Running it again would only leave another thread behind.
pub fn find_stuck<W: Watched>(is_same: impl Fn(&W) -> bool) -> Option<JobError> {
    let mut threads = lock(&LEFT_BEHIND);
    threads.retain(|watchdog| watchdog.strong_count() > 0);
    threads.iter().filter_map(Weak::upgrade).find_map(|watchdog| {
        let stuck: Arc<dyn Any> = watchdog.overdue()?;
        let stuck = stuck.downcast_ref().filter(|&stuck| is_same(stuck))?;
        Some(stuck.stuck_error(watchdog.line()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mods::lua::Script;

    #[test]
    fn a_suspended_process_costs_a_mod_next_to_nothing_and_a_stuck_call_adds_up() {
        let script: Arc<dyn Watched> = Arc::new(Script::of("a", ""));
        let start = Instant::now();
        let mut times = TurnTimes::default();
        let mut check = |turn, millis| times.add(&script, turn, start + Duration::from_millis(millis));
        check(1, 0);
        assert_eq!(check(1, 3_600_000), MAX_GAP);
        assert_eq!(check(2, 3_600_020), Duration::ZERO);
        assert!((2..=42).map(|checks| check(2, 3_600_000 + 20 * checks)).max() > Some(TIME_LIMIT));
    }
}
