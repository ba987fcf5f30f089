//! Notices a mod that is stuck in a worker.
//!
//! The page cannot look into a worker, so the worker reports when it goes into a mod and comes out. A search
//! calls mods far too often for that. So after the first reports of a request, they come only now and then.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::protocol::{Report, RunningMod};
use super::serve;
use crate::host::clock::Stopwatch;
use crate::host::{JobError, Watched};

/// How long the mods may run in one turn. A phone must have time for all that the instruction budget allows.
const TIME_LIMIT: Duration = Duration::from_secs(4);

/// The most that counts of the time between two checks. After a longer gap, the tab has been asleep.
const MAX_GAP: Duration = Duration::from_millis(250);

/// How many reports a request may send at once, and the time between those after them.
const PROMPT_REPORTS: u32 = 24;
const REPORT_INTERVAL: Duration = Duration::from_millis(20);

/// What this worker is doing.
struct Activity {
    running: Option<Arc<dyn Watched>>,
    turn: usize,
    line: Option<usize>,
    /// Whether the page has yet to hear of the latest change.
    has_changed: bool,
    prompt_reports: u32,
    since_report: Stopwatch,
}

thread_local! {
    static ACTIVITY: RefCell<Activity> = RefCell::new(Activity {
        running: None,
        turn: 0,
        line: None,
        has_changed: false,
        prompt_reports: 0,
        since_report: Stopwatch::start(),
    });
}

impl Activity {
    fn report_if_due(&mut self) {
        if !self.has_changed || (self.prompt_reports == 0 && self.since_report.elapsed() < REPORT_INTERVAL) {
            return;
        }
        self.has_changed = false;
        self.prompt_reports = self.prompt_reports.saturating_sub(1);
        self.since_report = Stopwatch::start();
        let running = self.running.as_ref();
        let running =
            running.map(|call| RunningMod { turn: self.turn, if_stuck: call.stuck_error(self.line) });
        serve::report(&Report::<()>::Running(running));
    }

    fn set_running(running: Option<Arc<dyn Watched>>) {
        ACTIVITY.with_borrow_mut(|activity| {
            activity.running = running;
            activity.has_changed = true;
            activity.report_if_due();
        });
    }
}

pub(super) fn begin_request() {
    ACTIVITY.with_borrow_mut(|activity| activity.prompt_reports = PROMPT_REPORTS);
}

/// What a job's mods are doing.
#[derive(Default)]
pub struct Watchdog {
    instructions: AtomicU64,
}

impl Watchdog {
    /// Gives the mods a fresh allowance of time.
    pub fn begin_turn(&self) {
        ACTIVITY.with_borrow_mut(|activity| activity.turn = activity.turn.wrapping_add(1));
    }

    /// Runs `call`, and charges its time to `running`.
    pub fn watch<T>(&self, running: Arc<dyn Watched>, call: impl FnOnce() -> T) -> T {
        Activity::set_running(Some(running));
        let result = call();
        Activity::set_running(None);
        result
    }

    /// Adds to [`Self::instructions`].
    pub fn count(&self, instructions: u64) {
        self.instructions.fetch_add(instructions, Ordering::Relaxed);
    }

    /// How many Lua instructions have been charged to the job's mods.
    pub fn instructions(&self) -> u64 {
        self.instructions.load(Ordering::Relaxed)
    }

    /// Notes the line that the mod has reached, for the message if it gets stuck there.
    pub fn set_line(&self, line: Option<usize>) {
        ACTIVITY.with_borrow_mut(|activity| {
            activity.line = line;
            activity.has_changed |= line.is_some();
            activity.report_if_due();
        });
    }

    /// The mod's line that was last seen running.
    pub fn line(&self) -> Option<usize> {
        ACTIVITY.with_borrow(|activity| activity.line)
    }

    /// Always false, since the page ends the worker of a job that it has dropped.
    pub fn is_canceled(&self) -> bool {
        ACTIVITY.with_borrow_mut(Activity::report_if_due);
        false
    }
}

/// Always `None`, since no stuck worker is left running.
pub fn find_stuck<W: Watched>(_: impl Fn(&W) -> bool) -> Option<JobError> {
    None
}

/// The page's count of how long a worker's mods have run in one turn.
#[derive(Default)]
pub(super) struct StuckTimer {
    running: Option<RunningMod>,
    turn: usize,
    time: Duration,
    since_check: Option<Stopwatch>,
}

impl StuckTimer {
    pub fn set(&mut self, running: Option<RunningMod>) {
        if let Some(RunningMod { turn, .. }) = running
            && turn != self.turn
        {
            *self = Self { turn, ..Self::default() };
        }
        self.running = running;
    }

    /// The error of the running mod, once the turn has taken too long.
    pub fn check(&mut self) -> Option<JobError> {
        let gap = self.since_check.replace(Stopwatch::start()).map_or(Duration::ZERO, Stopwatch::elapsed);
        let running = self.running.as_ref()?;
        self.time += gap.min(MAX_GAP);
        (self.time > TIME_LIMIT).then(|| running.if_stuck.clone())
    }
}
