//! The counts of the tails that one thread has searched lately.
//!
//! A tail costs about as much as a few cache misses in the shared table, and most come up again
//! soon or never. So they have a table of their own that is small enough to stay in the cache.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Node;

const SLOTS: usize = 1 << 13;

pub struct TailCache(Vec<Option<(Node, u32)>>);

impl TailCache {
    /// For a search that is this many steps deep.
    pub fn new(steps: usize) -> Self {
        Self(vec![None; if steps > 4 { SLOTS } else { 1 }])
    }

    #[inline(always)]
    pub fn slot(&mut self, node: &Node) -> &mut Option<(Node, u32)> {
        let index = FxBuildHasher.hash_one(node) as usize & (self.0.len() - 1);
        &mut self.0[index]
    }
}
