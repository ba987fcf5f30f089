//! What the threads of one search share: its branches, its table of counts and its findings.

use std::any::Any;
use std::hash::Hash;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::cache::{CountCache, MemoryBudget, for_this_host};
use super::findings::{Findings, News, Solutions};
use super::{Limits, Line, Tally, steps_in};
use crate::rules::Move;

/// The size of the table of counts that the threads share.
const SHARED_TABLE_BYTES: usize = for_this_host(192 << 20);
/// The size of all the threads' own tables together.
const OWN_TABLES_BYTES: usize = for_this_host(48 << 20);

/// Enough branches to keep every thread busy, and to move a progress bar smoothly.
const BRANCHES_TO_SHARE: usize = 200;

/// One search of one tree. Each thread that takes part calls [`Self::work`].
///
/// Every thread reads it before each move, so it shares no cache line with what a thread writes as it walks.
#[repr(align(128))]
pub struct Search<'a> {
    /// The least number of branches to split the tree into.
    pub(super) min_branches: usize,
    pub(super) table_bytes: usize,
    /// Lines of more steps than this are left out.
    pub(super) max_steps: Option<usize>,
    /// The starts of lines that are known not to win. They are left out as the tree is split.
    pub(super) barren: &'a [Line],
    /// The moves that lead to each branch, once the tree has been split.
    pub(super) branch_lines: OnceLock<Vec<Line>>,
    pub(super) budget: MemoryBudget,
    /// A [`CountCache`] of the model's keys, once a thread has asked for it.
    table: Mutex<Option<Arc<dyn Any + Send + Sync>>>,
    next_branch: AtomicUsize,
    has_a_scout: AtomicBool,
    /// Branches from this one on have nothing to add.
    first_needless_branch: AtomicUsize,
    findings: Mutex<Findings>,
    is_canceled: &'a (dyn Fn() -> bool + Sync),
    on_news: Box<dyn Fn(&News) + Sync + 'a>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Search<'a> {
    /// A search that is split into many branches, so that threads can share it and its progress can be told.
    pub fn split(limits: Limits) -> Self {
        Self { min_branches: BRANCHES_TO_SHARE, ..Self::whole(limits) }
    }

    /// A search of one branch, for one thread.
    pub fn whole(limits: Limits) -> Self {
        Self {
            min_branches: 1,
            table_bytes: SHARED_TABLE_BYTES,
            max_steps: None,
            barren: &[],
            branch_lines: OnceLock::new(),
            budget: MemoryBudget::new(OWN_TABLES_BYTES),
            table: Mutex::new(None),
            next_branch: AtomicUsize::new(0),
            has_a_scout: AtomicBool::new(false),
            first_needless_branch: AtomicUsize::new(usize::MAX),
            findings: Mutex::new(Findings::new(limits)),
            is_canceled: &|| false,
            on_news: Box::new(|_| ()),
        }
    }

    /// Makes the search stop as soon as `is_canceled` says so. It is asked before each move of the walk.
    pub fn until(self, is_canceled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { is_canceled, ..self }
    }

    /// Makes the search leave out the lines of more than `steps` steps.
    pub(super) fn within(self, steps: usize) -> Self {
        Self { max_steps: Some(steps), ..self }
    }

    /// Makes the search leave out the lines that start like one of `barren`, which must not win.
    pub(super) fn skipping(self, barren: &'a [Line]) -> Self {
        Self { barren, ..self }
    }

    /// Makes the search pass all of its news to `on_news`.
    pub(super) fn reporting_to(self, on_news: impl Fn(&News) + Sync + 'a) -> Self {
        Self { on_news: Box::new(on_news), ..self }
    }

    pub fn stop(&self) {
        self.first_needless_branch.store(0, Relaxed);
    }

    pub fn tally(&self) -> Tally {
        lock(&self.findings).tally()
    }

    /// Whether a line has more steps than the search allows.
    #[inline]
    pub(super) fn is_too_long(&self, line: &[Move]) -> bool {
        self.max_steps.is_some_and(|max| steps_in(line) > max)
    }

    /// The starts of the lines that come before the first solution, and so do not win. The search must have
    /// ended by itself.
    pub(super) fn barren_branches(&self) -> &[Line] {
        let walked = lock(&self.findings).branches_before_first_solution();
        self.branch_lines.get().map_or(&[], |lines| &lines[..walked])
    }

    pub(super) fn report(&self, news: News) {
        let mut findings = lock(&self.findings);
        (self.on_news)(&news);
        findings.add(news);
        if let Some(branch) = findings.first_needless_branch() {
            self.first_needless_branch.fetch_min(branch, Relaxed);
        }
    }

    /// Does one thread's share of a search whose root has already won. The only solution has no moves.
    pub(super) fn count_win_at_root(&self) {
        if self.claim_branch() == 0 {
            self.report(News::Split(1));
            self.report(News::Found {
                branch: 0,
                solutions: Solutions { count: 1, lines: vec![Line::new()] },
            });
            self.report(News::BranchesFinished(1));
        }
    }

    /// The table of counts. The first thread that asks makes it.
    pub(super) fn table<K: Hash + Eq + Send + 'static>(&self, key_heap_bytes: usize) -> Arc<CountCache<K>> {
        let mut slot = lock(&self.table);
        if let Some(existing) = slot.clone()
            && let Ok(table) = existing.downcast()
        {
            return table;
        }
        let table = Arc::new(CountCache::new(self.table_bytes, key_heap_bytes));
        *slot = Some(table.clone());
        table
    }

    /// The number of a branch that no other thread has taken. It may be past the last.
    pub(super) fn claim_branch(&self) -> usize {
        self.next_branch.fetch_add(1, Relaxed)
    }

    /// True for the first thread that asks.
    pub(super) fn claim_the_scout(&self) -> bool {
        !self.has_a_scout.swap(true, Relaxed)
    }

    /// Whether so few solutions are known that one more would change the verdict.
    pub(super) fn is_verdict_open(&self) -> bool {
        lock(&self.findings).count() < 2
    }

    pub(super) fn is_needless(&self, branch: usize) -> bool {
        branch >= self.first_needless_branch.load(Relaxed) || (self.is_canceled)()
    }

    /// What a branch still has to find and to list.
    pub(super) fn limits_for(&self, branch: usize) -> Limits {
        lock(&self.findings).limits_for(branch)
    }
}
