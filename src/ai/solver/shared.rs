//! What the threads of one search share: its tasks, and what each has found.
//!
//! Tasks are the subtrees at one depth, in listing order. Results are read in that order too, so
//! they do not depend on which thread finished first.

use std::any::Any;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::Line;
use super::cache::{CountCache, MemoryBudget};

const TABLE_BYTES: usize = 192 << 20;
/// For all the threads' own tables together.
const THREAD_TABLE_BYTES: usize = 160 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Stop on finding this many solutions.
    pub stop_after: u64,
    /// How many of them to list.
    pub list: usize,
}

impl Limits {
    pub fn all(list: usize) -> Self {
        Self { stop_after: u64::MAX, list }
    }

    pub fn first(count: usize) -> Self {
        Self { stop_after: count as u64, list: count }
    }
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub count: u64,
    /// Whether `count` is the whole count.
    pub complete: bool,
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Unsolvable,
    Unique,
    Multiple,
    /// One found, and the search did not finish.
    Solvable,
    /// None found, and the search did not finish.
    Unknown,
}

impl Tally {
    pub fn verdict(&self) -> Verdict {
        match (self.count, self.complete) {
            (0, true) => Verdict::Unsolvable,
            (0, false) => Verdict::Unknown,
            (1, true) => Verdict::Unique,
            (1, false) => Verdict::Solvable,
            _ => Verdict::Multiple,
        }
    }
}

/// The verdict in plain words.
impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let count = crate::text::words::grouped(self.count.try_into().unwrap_or(i64::MAX));
        match self.verdict() {
            Verdict::Unsolvable => f.write_str(t!("Unsolvable")),
            Verdict::Unknown => f.write_str(t!("No solution found so far")),
            Verdict::Unique => f.write_str(t!("One solution")),
            Verdict::Solvable => f.write_str(t!("At least one solution")),
            Verdict::Multiple if self.complete => f.write_str(&t!("%{count} solutions", count)),
            Verdict::Multiple => f.write_str(&t!("At least %{count} solutions", count)),
        }
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unsolvable => "unsolvable",
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solvable => "solvable",
            Self::Unknown => "unknown",
        }
    }
}

/// One task's solutions so far.
#[derive(Clone, Default)]
pub(super) struct Found {
    pub count: u64,
    pub lines: Vec<Line>,
}

#[derive(Default)]
struct Results {
    /// `None` until a thread has split the tree.
    tasks: Option<usize>,
    finished: usize,
    found: BTreeMap<usize, Found>,
    /// Different winning lines, which the tasks may or may not have come to.
    scouted: Vec<Line>,
    /// The workers own the table, so that it is freed on their threads.
    cache: Option<Weak<dyn Any + Send + Sync>>,
}

impl Results {
    fn walked(&self) -> u64 {
        self.found.values().fold(0, |sum, found| sum.saturating_add(found.count))
    }

    fn count(&self) -> u64 {
        self.walked().max(self.scouted.len() as u64)
    }
}

pub struct Search {
    limits: Limits,
    /// The least number of tasks to split the tree into.
    pub(super) split: usize,
    pub(super) cache_bytes: usize,
    pub(super) budget: MemoryBudget,
    next_task: AtomicUsize,
    has_a_scout: AtomicBool,
    /// Tasks from this one on have nothing to add.
    needless_from: AtomicUsize,
    is_canceled: Box<dyn Fn() -> bool + Send + Sync>,
    results: Mutex<Results>,
}

impl Search {
    /// A search that threads can share, and whose progress can be told.
    pub fn new(limits: Limits) -> Self {
        Self { split: 200, ..Self::whole(limits) }
    }

    /// A search for one thread.
    pub fn whole(limits: Limits) -> Self {
        Self {
            limits,
            split: 1,
            cache_bytes: TABLE_BYTES,
            budget: MemoryBudget::new(THREAD_TABLE_BYTES),
            next_task: AtomicUsize::new(0),
            has_a_scout: AtomicBool::new(false),
            needless_from: AtomicUsize::new(usize::MAX),
            is_canceled: Box::new(|| false),
            results: Mutex::default(),
        }
    }

    /// Makes it stop as soon as `is_canceled` says so.
    pub fn until(self, is_canceled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_canceled: Box::new(is_canceled), ..self }
    }

    pub fn stop(&self) {
        self.needless_from.store(0, Relaxed);
    }

    /// The share of the tasks that are finished.
    pub fn progress(&self) -> f32 {
        let results = self.results();
        results.tasks.map_or(0.0, |tasks| results.finished as f32 / tasks.max(1) as f32)
    }

    /// The solutions found so far.
    pub fn count(&self) -> u64 {
        self.results().count()
    }

    pub fn tally(&self) -> Tally {
        let results = self.results();
        let count = results.count();
        let Limits { stop_after, list } = self.limits;
        let mut lines: Vec<&Line> = results.found.values().flat_map(|found| &found.lines).collect();
        if results.walked() < count {
            lines = results.scouted.iter().collect();
        }
        Tally {
            count: count.min(stop_after),
            complete: count < stop_after && results.tasks == Some(results.finished),
            lines: lines.into_iter().take(stop_after.min(list as u64) as usize).cloned().collect(),
        }
    }

    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Joins the search. Every thread splits the tree in the same way, into `tasks`.
    pub(super) fn join<K: Hash + Eq + Send + 'static>(
        &self,
        tasks: usize,
        key_heap_bytes: usize,
    ) -> Arc<CountCache<K>> {
        let mut results = self.results();
        results.tasks = Some(tasks);
        let existing = results.cache.as_ref().and_then(|cache| cache.upgrade()?.downcast().ok());
        let cache = existing.unwrap_or_else(|| Arc::new(CountCache::new(self.cache_bytes, key_heap_bytes)));
        results.cache = Some(Arc::downgrade(&cache) as Weak<CountCache<K>>);
        cache
    }

    pub(super) fn claim(&self) -> usize {
        self.next_task.fetch_add(1, Relaxed)
    }

    /// True for the first thread that asks.
    pub(super) fn claim_the_scout(&self) -> bool {
        !self.has_a_scout.swap(true, Relaxed)
    }

    /// Adds the scout's wins, and says whether more of them could change the verdict.
    pub(super) fn report_scouted(&self, wins: Vec<Line>) -> bool {
        let mut results = self.results();
        for line in wins {
            if !results.scouted.contains(&line) {
                results.scouted.push(line);
            }
        }
        if results.scouted.len() as u64 >= self.limits.stop_after {
            self.stop();
        }
        results.count() < 2
    }

    pub(super) fn is_needless(&self, task: usize) -> bool {
        task >= self.needless_from.load(Relaxed) || (self.is_canceled)()
    }

    /// What a task still has to find, given those before it. Their counts only ever grow.
    pub(super) fn limits_for(&self, task: usize) -> Limits {
        let Limits { stop_after, list } = self.limits;
        let mut before = 0_u64;
        for (_, found) in self.results().found.range(..task) {
            before = before.saturating_add(found.count);
        }
        Limits {
            stop_after: stop_after.saturating_sub(before),
            list: (list as u64).saturating_sub(before) as usize,
        }
    }

    /// Adds to a task's solutions.
    pub(super) fn report(&self, task: usize, news: Found) {
        let mut results = self.results();
        let found = results.found.entry(task).or_default();
        found.count = found.count.saturating_add(news.count);
        found.lines.extend(news.lines);
        let mut sum = 0_u64;
        for (&task, found) in &results.found {
            sum = sum.saturating_add(found.count);
            if sum >= self.limits.stop_after {
                self.needless_from.fetch_min(task, Relaxed);
                return;
            }
        }
    }

    pub(super) fn finish_task(&self) {
        self.results().finished += 1;
    }
}
