//! The calls of hooks that have been made, by what they read.
//!
//! From a given state a hook is a pure function of what it reads, and what it reads next depends only
//! on the answers so far. So its calls form a tree, with a question at each fork and an effect at each
//! leaf.

use super::read_log::Noted;
use super::reads::{Read, Source};
use super::word_map::WordMap;
use super::{Callee, ModState};
use crate::mods::lua::hooks::effect::{Effect, Write};

/// A call that has been made before.
pub struct Remembered {
    pub effect: Effect,
    /// The state that it left.
    pub next: ModState,
    /// An upper bound on the instructions that it took.
    pub cost: u64,
    /// Whether it read the board or where a piece landed, or did anything whose outcome depends on them.
    pub(super) has_looked: bool,
}

/// A point at which a hook asks a question.
struct Fork {
    read: Read,
    /// The hook's changes to the board that come before this question, and came before no earlier one.
    writes: Box<[Write]>,
}

/// A node of the tree, as an index into [`CallTree::forks`] or [`CallTree::leaves`].
#[derive(Clone, Copy)]
enum Branch {
    Fork(u32),
    Leaf(u32),
}

/// Where a new call has been added to the tree.
pub struct Added {
    pub leaf: usize,
    /// The read to which it was the first to get its answer. `None` if it was the first call of its kind.
    pub new_answer: Option<Noted>,
}

#[derive(Default)]
pub struct CallTree {
    /// The key of a branch is a word for the fork or the root that it grows from, and then the answer there.
    branches: WordMap<Branch>,
    forks: Vec<Fork>,
    pub leaves: Vec<Remembered>,
    /// About how much memory it takes.
    pub bytes: usize,
}

impl CallTree {
    /// The index of this call's leaf, if it has been made. `words` is room to work in.
    #[inline]
    pub fn find(
        &self,
        state: ModState,
        callee: Callee,
        source: &mut impl Source,
        words: &mut Vec<u64>,
    ) -> Option<usize> {
        start_key(state, callee, source, words);
        loop {
            match *self.branches.get(words)? {
                Branch::Leaf(leaf) => return Some(leaf as usize),
                Branch::Fork(fork) => self.fork_key(fork, source, words)?,
            }
        }
    }

    /// Adds a call that has made these `reads`. `None` if it has gone another way than an earlier call on the
    /// same answers, so that something that it read was missed.
    pub fn add(
        &mut self,
        (state, callee): (ModState, Callee),
        source: &mut impl Source,
        reads: &[Noted],
        remembered: Remembered,
        words: &mut Vec<u64>,
    ) -> Option<Added> {
        let mut new_answer = None;
        let mut writes_seen = 0;
        start_key(state, callee, source, words);
        for noted in reads {
            let writes = remembered.effect.writes.get(writes_seen..noted.writes)?;
            writes_seen = noted.writes;
            let is_same = |fork: &Fork| fork.read == noted.read && *fork.writes == *writes;
            let fork = match self.branches.get(words) {
                Some(&Branch::Fork(fork)) if is_same(&self.forks[fork as usize]) => {
                    new_answer = Some(*noted);
                    fork
                }
                Some(_) => return None,
                None => {
                    let fork = self.forks.len() as u32;
                    self.bytes += 2 * size_of::<Fork>() + size_of_val(writes);
                    self.forks.push(Fork { read: noted.read, writes: writes.into() });
                    self.add_branch(words, Branch::Fork(fork));
                    fork
                }
            };
            self.fork_key(fork, source, words)?;
        }
        if self.branches.get(words).is_some() {
            return None;
        }
        let leaf = self.leaves.len();
        self.add_branch(words, Branch::Leaf(leaf as u32));
        self.bytes += remembered.effect.bytes() + size_of::<Remembered>();
        self.leaves.push(remembered);
        Some(Added { leaf, new_answer })
    }

    fn add_branch(&mut self, key: &[u64], branch: Branch) {
        self.bytes += WordMap::<Branch>::bytes_for(key);
        self.branches.insert_new(key, branch);
    }

    /// Makes `words` the key of the branch that a call takes at a fork.
    #[inline]
    fn fork_key(&self, fork: u32, source: &mut impl Source, words: &mut Vec<u64>) -> Option<()> {
        let Fork { read, writes } = &self.forks[fork as usize];
        if !writes.is_empty() {
            source.write(writes)?;
        }
        words.clear();
        words.push(fork.into());
        source.answer(*read, words);
        Some(())
    }
}

/// Makes `words` the key of the first branch of a call.
#[inline]
fn start_key(state: ModState, callee: Callee, source: &impl Source, words: &mut Vec<u64>) {
    words.clear();
    words.push(u64::from(callee.number + 1) << 32 | u64::from(state.number));
    if callee.sees_argument {
        source.answer(Read::Given, words);
    }
}
