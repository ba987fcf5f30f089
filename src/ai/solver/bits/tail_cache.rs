//! The counts of the positions two pairs from the end that one thread has searched.
//!
//! One of them costs about as much as a few visits to the shared table, so they have a table of
//! their own with no lock. It starts small enough for the processor's cache, and grows with the search.

use super::Node;
use crate::ai::solver::cache::MemoryBudget;

const MIN_SLOTS: usize = 1 << 6;
/// A larger table has a few more hits, and loses more than they gain in waits for memory.
const MAX_SLOTS: usize = 1 << 16;

type Entry = Option<(Node, u32)>;

pub struct TailCache {
    /// A part of each entry's hash, which tells most misses without reading the entry.
    checks: Vec<u16>,
    entries: Vec<Entry>,
    /// How many counts have been put in since it last tried to grow.
    stored: usize,
}

impl TailCache {
    pub fn new() -> Self {
        Self::with_slots(MIN_SLOTS)
    }

    fn with_slots(slots: usize) -> Self {
        Self { checks: vec![0; slots], entries: vec![None; slots], stored: 0 }
    }

    /// The slot for a hash, and the check that goes with it.
    #[inline(always)]
    fn place_of(&self, hash: u64) -> (usize, u16) {
        (hash as usize & (self.entries.len() - 1), (hash >> (u64::BITS - u16::BITS)) as u16)
    }

    #[inline(always)]
    pub fn get(&self, node: &Node, hash: u64) -> Option<u32> {
        let (slot, check) = self.place_of(hash);
        if self.checks[slot] != check {
            return None;
        }
        self.entries[slot].as_ref().filter(|(known, _)| known == node).map(|(_, count)| *count)
    }

    #[inline(always)]
    pub fn put(&mut self, node: &Node, hash: u64, count: u32) {
        let (slot, check) = self.place_of(hash);
        self.checks[slot] = check;
        self.entries[slot] = Some((*node, count));
        self.stored += 1;
    }

    /// Starts afresh at four times the size, once enough work has been done to pay for that.
    pub fn grow_if_due(&mut self, budget: &MemoryBudget) {
        let slots = 4 * self.entries.len();
        // Most hits are on positions that were put in lately, so each step up gains less.
        if slots <= MAX_SLOTS && self.stored > slots * (2 + slots / 1024) {
            self.stored = 0;
            if budget.take(slots * size_of::<(Entry, u16)>()) {
                *self = Self::with_slots(slots);
            }
        }
    }
}
