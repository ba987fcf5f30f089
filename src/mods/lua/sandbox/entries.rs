//! Compares what a Lua object held at two times.

use super::raw::{Entry, Slot};

/// Entries in an order that does not depend on how Lua has stored them.
pub fn sorted(entries: &[Entry]) -> Vec<Entry> {
    let mut entries = entries.to_vec();
    entries.sort_unstable();
    entries
}

/// The writes that make an object that holds `held` hold `wanted`. Both are sorted.
pub fn differences<'a>(held: &'a [Entry], wanted: &'a [Entry]) -> impl Iterator<Item = Entry> + 'a {
    let is_wanted = |place: &Slot| wanted.binary_search_by_key(place, |entry| entry.0).is_ok();
    let removed = held.iter().filter(move |(place, _)| !is_wanted(place));
    let changed = wanted.iter().filter(|entry| held.binary_search(entry).is_err());
    removed.map(|&(place, _)| (place, Slot::Nil)).chain(changed.copied())
}
