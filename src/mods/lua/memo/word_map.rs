//! A hash map whose keys are short lists of numbers.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// A search looks up millions of keys of a few words each. A map of slices would allocate each, and would hash
/// and compare them as bytes, with a library call for each comparison.
pub struct WordMap<V> {
    table: HashTable<Entry<V>>,
    /// All the keys, one after another.
    words: Vec<u64>,
}

struct Entry<V> {
    /// Where its key is in [`WordMap::words`].
    start: u32,
    length: u32,
    value: V,
}

impl<V> Entry<V> {
    #[inline]
    fn key<'a>(&self, words: &'a [u64]) -> &'a [u64] {
        &words[self.start as usize..][..self.length as usize]
    }
}

impl<V> Default for WordMap<V> {
    fn default() -> Self {
        Self { table: HashTable::new(), words: Vec::new() }
    }
}

#[inline]
fn hash(words: &[u64]) -> u64 {
    let mut hasher = FxHasher::default();
    words.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}

impl<V> WordMap<V> {
    /// About how much memory an entry takes. Both the table and the list of words may be half empty.
    pub fn bytes_for(key: &[u64]) -> usize {
        2 * (size_of::<Entry<V>>() + size_of_val(key))
    }

    #[inline]
    pub fn get(&self, key: &[u64]) -> Option<&V> {
        let is_key = |other: &[u64]| other.len() == key.len() && other.iter().zip(key).all(|(a, b)| a == b);
        self.table.find(hash(key), |entry| is_key(entry.key(&self.words))).map(|entry| &entry.value)
    }

    /// Adds a key that is not in the map yet.
    pub fn insert_new(&mut self, key: &[u64], value: V) {
        let entry = Entry { start: self.words.len() as u32, length: key.len() as u32, value };
        self.words.extend_from_slice(key);
        self.table.insert_unique(hash(key), entry, |other| hash(other.key(&self.words)));
    }
}
