//! A hash map whose keys are short lists of numbers.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// A search looks up millions of keys of a few words each. A map of slices would hash and compare them as
/// bytes, with a library call for each comparison.
pub struct WordMap<V>(HashTable<(Box<[u64]>, V)>);

impl<V> Default for WordMap<V> {
    fn default() -> Self {
        Self(HashTable::new())
    }
}

#[inline]
fn hash(words: &[u64]) -> u64 {
    let mut hasher = FxHasher::default();
    words.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}

impl<V> WordMap<V> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn get(&self, key: &[u64]) -> Option<&V> {
        let is_key = |other: &[u64]| other.len() == key.len() && other.iter().zip(key).all(|(a, b)| a == b);
        self.0.find(hash(key), |(other, _)| is_key(other)).map(|(_, value)| value)
    }

    /// Adds a key that is not in the map yet.
    pub fn insert_new(&mut self, key: &[u64], value: V) {
        self.0.insert_unique(hash(key), (key.into(), value), |(other, _)| hash(other));
    }
}
