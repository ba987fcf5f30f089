//! Solution counts of positions that have been searched to the end, shared by the threads.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::host::IS_BROWSER;

/// How many parts the table has. Each has a lock of its own, so that threads seldom wait.
const SHARDS: usize = 256;

/// The size of a search's table on this host, given its size on the desktop. A page gets a quarter: it may run several
/// searches at once, and a phone closes a tab that holds a few hundred megabytes.
pub const fn for_this_host(size: usize) -> usize {
    if IS_BROWSER { size / 4 } else { size }
}

/// The bytes that the threads of one search may still take for tables of their own, however many threads
/// there are.
#[derive(Clone, Default)]
pub struct MemoryBudget(Arc<AtomicUsize>);

impl MemoryBudget {
    pub fn new(bytes: usize) -> Self {
        Self(Arc::new(AtomicUsize::new(bytes)))
    }

    /// Takes this many bytes if they are left, and says whether they were.
    pub fn take(&self, bytes: usize) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes)).is_ok()
    }

    /// Doubles a table's `room` for entries, unless it has the `most` or the bytes are not left. Says whether it has.
    pub fn double(&self, room: &mut usize, most: usize, entry_bytes: usize) -> bool {
        let may_grow = *room < most && self.take(*room * entry_bytes);
        *room <<= u32::from(may_grow);
        may_grow
    }
}

/// The number of solutions from each of many positions. When it is full, it forgets some.
pub struct CountCache<K> {
    shards: Vec<Mutex<FxHashMap<K, Entry>>>,
    max_in_a_shard: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    count: u64,
    /// How many moves from the root the position was.
    depth: usize,
}

impl<K: Hash + Eq> CountCache<K> {
    /// A table that stays within about `bytes`.
    pub fn new(bytes: usize, key_heap_bytes: usize) -> Self {
        let slots = bytes / SHARDS / (size_of::<(K, Entry)>() + key_heap_bytes + 1);
        // A map has a power of two of slots, and doubles when seven in eight are taken.
        let max_in_a_shard = (1 << slots.max(8).ilog2()) * 7 / 8;
        Self { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), max_in_a_shard }
    }

    fn shard(&self, key: &K) -> MutexGuard<'_, FxHashMap<K, Entry>> {
        // The map itself uses the hash's lowest and highest bits. The hash is as wide as a `usize`.
        let index = (FxBuildHasher.hash_one(key) >> (usize::BITS / 2)) as usize % SHARDS;
        self.shards[index].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: &K) -> Option<u64> {
        self.shard(key).get(key).map(|entry| entry.count)
    }

    pub fn put(&self, key: K, count: u64, depth: usize) {
        let mut shard = self.shard(&key);
        if shard.len() >= self.max_in_a_shard {
            forget_deepest(&mut shard);
        }
        shard.insert(key, Entry { count, depth });
    }
}

/// Frees at least half of a shard. The deepest positions are the cheapest to search again.
fn forget_deepest<K: Hash + Eq>(shard: &mut FxHashMap<K, Entry>) {
    let mut depths: Vec<usize> = shard.values().map(|entry| entry.depth).collect();
    let middle = depths.len() / 2;
    let cut = *depths.select_nth_unstable(middle).1;
    // Removing in place would leave tombstones, which make a map grow.
    let kept: Vec<_> = shard.drain().filter(|(_, entry)| entry.depth < cut).collect();
    shard.extend(kept);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_keeps_its_size_and_its_shallow_positions() {
        let cache = CountCache::new(1 << 20, 0);
        cache.put(0_u64, 7, 1);
        (1..400_000).for_each(|key| cache.put(key, key, 5));
        let slots: usize = cache.shards.iter().map(|shard| shard.lock().unwrap().capacity()).sum();
        assert!(slots * size_of::<(u64, Entry)>() <= 1 << 20);
        assert_eq!([0, 1, 399_999].map(|key| cache.get(&key)), [Some(7), None, Some(399_999)]);
    }
}
