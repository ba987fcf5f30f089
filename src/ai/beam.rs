//! The beam search: it looks far ahead by keeping only the best few positions at each depth.
//!
//! The CPU's searches and the solver's scout all use it. Each says what a node is and how it is expanded.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::portable_hash::portable_hash;

/// A position in a beam search.
pub trait BeamNode {
    /// What tells positions apart, for [`Self::key`].
    type Key: Hash + Eq;

    /// Higher is better. Of two equal nodes, the one that was added first is kept.
    fn value(&self) -> i64;

    /// Of the nodes that have the same key, only the best is kept. A node with no key is never merged.
    fn key(&self) -> Option<Self::Key> {
        None
    }
}

/// The positions of one depth, of which the best will be expanded.
#[derive(Clone)]
pub struct Beam<N> {
    width: usize,
    depth: usize,
    candidates: Vec<N>,
}

impl<N: BeamNode> Beam<N> {
    /// Starts from the positions after one move. At each depth, `width` positions are expanded.
    pub fn new(width: usize, candidates: Vec<N>) -> Self {
        Self { width, depth: 1, candidates }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// How many moves lead to the candidates.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// All the positions of this depth, in the order in which they were added.
    pub fn candidates(&self) -> &[N] {
        &self.candidates
    }

    /// Where the children of the nodes that [`Self::descend`] has returned are to be added.
    pub fn candidates_mut(&mut self) -> &mut Vec<N> {
        &mut self.candidates
    }

    /// Goes one move deeper, and returns the best candidates, best first, for the caller to expand.
    ///
    /// If none of them passes `is_planned`, the best candidate that does is returned too. A search can so
    /// follow the line that it chose last time, however badly that line starts.
    pub fn descend(&mut self, is_planned: impl Fn(&N) -> bool) -> Vec<N> {
        let mut chosen = self.best();
        let is_planned = |&index: &usize| is_planned(&self.candidates[index]);
        if !chosen.iter().any(is_planned) {
            let planned = (0..self.candidates.len()).filter(is_planned);
            chosen.extend(planned.min_by_key(|&index| Reverse(self.candidates[index].value())));
        }
        self.depth += 1;
        self.take(&chosen)
    }

    /// Saves memory by dropping the candidates that can no longer be among the best. If it has dropped any,
    /// it returns the value that a new candidate must beat.
    pub fn trim(&mut self) -> Option<i64> {
        if self.candidates.len() <= self.width {
            return None;
        }
        let best = self.take(&self.best());
        self.candidates.extend(best);
        self.candidates.last().map(N::value)
    }

    /// Removes all candidates, and returns those with these indices, in the same order.
    fn take(&mut self, indices: &[usize]) -> Vec<N> {
        // Removing from the back first leaves the other indices as they are.
        let mut order: Vec<usize> = (0..indices.len()).collect();
        order.sort_unstable_by_key(|&rank| Reverse(indices[rank]));
        let mut taken: Vec<Option<N>> = indices.iter().map(|_| None).collect();
        for rank in order {
            taken[rank] = Some(self.candidates.swap_remove(indices[rank]));
        }
        self.candidates.clear();
        taken.into_iter().flatten().collect()
    }

    /// The indices of the best different candidates, best first.
    fn best(&self) -> Vec<usize> {
        // One integer holds the value above the index, which sorts quickly and leaves no ties to a library.
        let sort_key = |(index, node): (usize, &N)| (-i128::from(node.value()) << 64) + index as i128;
        let mut order: Vec<i128> = self.candidates.iter().enumerate().map(sort_key).collect();
        let mut unsorted = &mut order[..];
        let mut keys = FxHashSet::default();
        let mut best = Vec::with_capacity(self.width.min(self.candidates.len()) + 1);
        // Most candidates are never needed, so they are sorted only one width at a time.
        while best.len() < self.width && !unsorted.is_empty() {
            if unsorted.len() > self.width {
                unsorted.select_nth_unstable(self.width);
            }
            let (next_best, rest) = unsorted.split_at_mut(self.width.min(unsorted.len()));
            next_best.sort_unstable();
            let indices = next_best.iter().map(|&sort_key| sort_key as u64 as usize);
            let is_new = |&index: &usize| self.candidates[index].key().is_none_or(|key| keys.insert(key));
            let room = self.width - best.len();
            best.extend(indices.filter(is_new).take(room));
            unsorted = rest;
        }
        best
    }
}

/// Remembers positions by their hashes, so that a search can skip a repeated one before it rates it.
///
/// It has a fixed size, and may forget a position or mistake one. That only costs a beam search a node.
#[derive(Clone)]
pub struct SeenPositions {
    hashes: Vec<u64>,
}

impl SeenPositions {
    /// Has room for at least `slots` hashes.
    pub fn new(slots: usize) -> Self {
        Self { hashes: vec![0; slots.next_power_of_two()] }
    }

    /// Notes a position, and returns whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, position: &impl Hash) -> bool {
        let hash = portable_hash(position);
        let slot = hash as usize & (self.hashes.len() - 1);
        std::mem::replace(&mut self.hashes[slot], hash) != hash
    }

    pub fn clear(&mut self) {
        self.hashes.fill(0);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::seeded;

    #[derive(Clone, Debug, PartialEq)]
    struct Node {
        value: i64,
        key: Option<u8>,
        index: usize,
    }

    impl BeamNode for Node {
        type Key = u8;

        fn value(&self) -> i64 {
            self.value
        }

        fn key(&self) -> Option<u8> {
            self.key
        }
    }

    fn nodes(values_and_keys: impl IntoIterator<Item = (i64, Option<u8>)>) -> Vec<Node> {
        let numbered = values_and_keys.into_iter().enumerate();
        numbered.map(|(index, (value, key))| Node { value, key, index }).collect()
    }

    #[test]
    fn it_keeps_the_best_different_nodes_as_a_stable_sort_would() {
        let value = prop_oneof![-5..5_i64, any::<i64>()];
        let candidates = prop::collection::vec((value, prop::option::of(0..6_u8)), 0..60);
        proptest!(seeded(200), |(candidates in candidates, width in 1..12_usize)| {
            let mut expected = nodes(candidates.clone());
            expected.sort_by_key(|node| Reverse(node.value));
            let mut keys = FxHashSet::default();
            expected.retain(|node| node.key.is_none_or(|key| keys.insert(key)));
            expected.truncate(width);

            let mut beam = Beam::new(width, nodes(candidates));
            prop_assert_eq!(&beam.clone().descend(|_| false), &expected);
            beam.trim();
            prop_assert_eq!(&beam.descend(|_| false), &expected);
        });
    }

    #[test]
    fn it_also_keeps_the_best_node_of_the_planned_line() {
        let beam = Beam::new(1, nodes([(1, None), (9, None), (3, None), (2, None)]));
        let kept = |is_planned: fn(&Node) -> bool| -> Vec<i64> {
            beam.clone().descend(is_planned).iter().map(|node| node.value).collect()
        };
        assert_eq!(kept(|node| node.value < 5), [9, 3]);
        assert_eq!(kept(|node| node.value > 2), [9]);
    }
}
