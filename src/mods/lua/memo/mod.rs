//! Mods whose state is a value, and whose hooks are remembered by what they read.
//!
//! From a given state a hook is a pure function of what it reads, and what it reads next depends only
//! on the answers so far. So its calls form a tree, with a question at each fork and an effect at each
//! leaf, and Lua runs only for a call that leaves the tree.

pub mod reads;
mod recorder;
mod snapshot;
mod turn;
mod word_map;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxHashMap;
use word_map::WordMap;

use reads::{Field, Read, Source};
pub use recorder::Obstacle;
use recorder::Recorder;
use turn::MemoTurn;

use super::Script;
use super::hooks::HookCall;
use super::hooks::effect::{Answer, Effect};
use super::sandbox::MAX_INSTRUCTIONS;
use crate::host::Watchdog;
use crate::rules::{Goal, Hook, OptionValues, Setup};
use crate::text::words::Named;

/// Past this many instructions in a turn, only playing it for real can say whether it is within the budget.
pub const SAFE_COST: u64 = MAX_INSTRUCTIONS / 2;

/// The state of all of a game's mods. It means something only to the [`Memo`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModState {
    memo: u32,
    number: u32,
}

/// One mod's hook, or the test of one goal.
#[derive(Clone, Copy, Debug)]
pub struct Callee {
    /// The mod's index.
    pub by: usize,
    /// No other callee of the memo has this number.
    number: u32,
    sees_argument: bool,
}

/// A call that has been made before.
pub struct Remembered {
    pub effect: Effect,
    /// The state that it left.
    pub next: ModState,
    /// An upper bound on the instructions that it took.
    pub cost: u64,
    /// Whether it read the board or where a piece landed, or did anything whose outcome depends on them.
    has_looked: bool,
}

/// A node of the tree of a hook's calls.
#[derive(Clone, Copy)]
enum Branch {
    /// A fork, with the question that the hook asks there and the fork's own number.
    Asks(Read, u32),
    /// An index into [`Memo::leaves`].
    Leaf(u32),
}

/// Why a turn must be played for real, and the index of the mod that is the cause.
pub type Blocked = (usize, Obstacle);

/// All the mods of a game, and the calls of their hooks that have been made.
pub struct Memo {
    /// No other memo has this number.
    number: u32,
    mods: Vec<Recorder>,
    /// For each hook, the mods that have it, in order.
    callees: Vec<Vec<Callee>>,
    /// Each goal that has been tested, and the mod that tests it.
    goals: Vec<(Goal, Option<Callee>)>,
    /// For each state, the number of each mod's snapshot.
    states: Vec<Vec<u32>>,
    state_numbers: FxHashMap<Vec<u32>, u32>,
    /// The key of a branch is a word for the fork or the root that it grows from, and then the answer there.
    branches: WordMap<Branch>,
    leaves: Vec<Remembered>,
    call_bytes: usize,
    has_read_total: bool,
    has_read_landing: bool,
    /// Room to build keys in.
    words: Vec<u64>,
}

impl Memo {
    /// Loads the mods. `options` has one entry for each.
    pub fn new(
        scripts: &[Script],
        seed: &str,
        setup: &Arc<Setup>,
        options: &[OptionValues],
        watchdog: &Arc<Watchdog>,
    ) -> Result<Self, Blocked> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let mut mods = Vec::new();
        let mut callees = vec![Vec::new(); Hook::NAMES.len()];
        for (by, (script, options)) in scripts.iter().zip(options).enumerate() {
            let recorder = Recorder::load(script, seed, setup, options, watchdog.clone());
            let recorder = recorder.map_err(|obstacle| (by, obstacle))?;
            for bound in Hook::all().filter_map(|hook| recorder.running.bound(hook)) {
                let hook = bound.hook as usize;
                let number = (by * Hook::NAMES.len() + hook) as u32;
                callees[hook].push(Callee { by, number, sees_argument: bound.sees_argument });
            }
            mods.push(recorder);
        }
        let first = vec![0; mods.len()];
        Ok(Self {
            number: COUNT.fetch_add(1, Ordering::Relaxed),
            mods,
            callees,
            goals: Vec::new(),
            states: vec![first.clone()],
            state_numbers: FxHashMap::from_iter([(first, 0)]),
            branches: WordMap::default(),
            leaves: Vec::new(),
            call_bytes: 0,
            has_read_total: false,
            has_read_landing: false,
            words: Vec::new(),
        })
    }

    /// The mods' state before the opening.
    pub fn first_state(&self) -> ModState {
        ModState { memo: self.number, number: 0 }
    }

    /// Whether a state is one that this memo has given.
    pub fn knows(&self, state: ModState) -> bool {
        state.memo == self.number
    }

    /// Whether any hook has read `game.score` so far.
    pub fn has_read_total(&self) -> bool {
        self.has_read_total
    }

    /// Whether any `onLock` has read where its piece landed so far. That can tell apart two moves that
    /// leave the same board.
    pub fn has_read_landing(&self) -> bool {
        self.has_read_landing
    }

    /// The mods that have a hook, in order.
    #[inline]
    pub fn callees(&self, hook: Hook) -> &[Callee] {
        &self.callees[hook as usize]
    }

    /// The index of the first mod that has a hook, among the mods from index `from` on.
    #[inline(always)]
    pub fn next_mod_with(&self, hook: Hook, from: usize) -> Option<usize> {
        self.callees(hook).iter().map(|callee| callee.by).find(|&by| by >= from)
    }

    /// The test of a goal. `None` if no mod tests it, or it has not been tested yet.
    pub fn tester(&self, goal: &Goal) -> Option<Callee> {
        self.goals.iter().find(|(known, _)| known == goal)?.1
    }

    /// Like [`Self::tester`], but it looks among the mods for a goal that is new.
    fn find_tester(&mut self, goal: &Goal) -> Option<Callee> {
        if !self.goals.iter().any(|(known, _)| known == goal) {
            let number = (self.mods.len() * Hook::NAMES.len() + self.goals.len()) as u32;
            let by = self.mods.iter().position(|recorder| recorder.running.goal_test(goal).is_some());
            self.goals.push((goal.clone(), by.map(|by| Callee { by, number, sees_argument: false })));
        }
        self.tester(goal)
    }

    /// About how much memory the remembered calls take.
    pub fn call_bytes(&self) -> usize {
        self.call_bytes
    }

    /// About how much memory the states take, Lua's included.
    pub fn state_bytes(&self) -> usize {
        self.mods.iter().map(Recorder::bytes).sum::<usize>() + self.states.len() * 200
    }

    /// Frees the remembered calls. The states that this memo has given stay valid.
    pub fn forget_calls(&mut self) {
        self.branches = WordMap::default();
        self.leaves = Vec::new();
        self.call_bytes = 0;
    }

    /// What this call did before, if it has been made. `words` is room to work in.
    #[inline]
    pub fn recall(
        &self,
        state: ModState,
        callee: Callee,
        source: &impl Source,
        words: &mut Vec<u64>,
    ) -> Option<&Remembered> {
        self.find_leaf(state, callee, source, words).map(|leaf| &self.leaves[leaf])
    }

    #[inline]
    fn find_leaf(
        &self,
        state: ModState,
        callee: Callee,
        source: &impl Source,
        words: &mut Vec<u64>,
    ) -> Option<usize> {
        start_key(state, callee, source, words);
        loop {
            match *self.branches.get(words)? {
                Branch::Leaf(leaf) => return Some(leaf as usize),
                Branch::Asks(read, fork) => fork_key(fork, read, source, words),
            }
        }
    }

    /// Recalls a call, or else makes it.
    fn call(&mut self, state: ModState, callee: Callee, call: &HookCall<'_>) -> Result<&Remembered, Blocked> {
        let mut words = std::mem::take(&mut self.words);
        let leaf = match self.find_leaf(state, callee, call, &mut words) {
            Some(leaf) => leaf,
            None => self.record(state, callee, call, &mut words).map_err(|obstacle| (callee.by, obstacle))?,
        };
        self.words = words;
        Ok(&self.leaves[leaf])
    }

    /// Makes a call, adds it to the tree, and returns the index of its leaf.
    fn record(
        &mut self,
        state: ModState,
        callee: Callee,
        call: &HookCall<'_>,
        words: &mut Vec<u64>,
    ) -> Result<usize, Obstacle> {
        let before = self.states[state.number as usize][callee.by];
        let made = self.mods[callee.by].call(before, call)?;
        self.has_read_total |= made.reads.contains(&Read::Total);
        if call.subject.hook() == Some(Hook::Lock) {
            self.has_read_landing |= made.reads.contains(&Read::Field(Field::Cells));
        }
        let has_looked = made.reads.iter().any(|read| read.is_of_squares())
            || !made.effect.writes.is_empty()
            || matches!(made.effect.answer, Answer::Groups(_) | Answer::Garbage(_));
        start_key(state, callee, call, words);
        for read in made.reads {
            let fork = match self.branches.get(words) {
                Some(&Branch::Asks(known, fork)) if known == read => fork,
                // It has gone another way on the same answers, so something that it read was missed.
                Some(_) => return Err(Obstacle::Other),
                None => {
                    let fork = self.branches.len() as u32;
                    self.add_branch(words, Branch::Asks(read, fork));
                    fork
                }
            };
            fork_key(fork, read, call, words);
        }
        if self.branches.get(words).is_some() {
            return Err(Obstacle::Other);
        }
        self.add_branch(words, Branch::Leaf(self.leaves.len() as u32));
        let next =
            if made.snapshot == before { state } else { self.with_snapshot(state, callee.by, made.snapshot) };
        self.call_bytes += made.effect.bytes() + size_of::<Remembered>();
        self.leaves.push(Remembered { effect: made.effect, next, cost: made.cost, has_looked });
        Ok(self.leaves.len() - 1)
    }

    fn add_branch(&mut self, key: &[u64], branch: Branch) {
        // A map may be less than half full.
        self.call_bytes += size_of_val(key) + 16 + 2 * size_of::<(Box<[u64]>, Branch)>();
        self.branches.insert_new(key, branch);
    }

    /// `state` with another snapshot for one mod.
    fn with_snapshot(&mut self, state: ModState, by: usize, snapshot: u32) -> ModState {
        let mut snapshots = self.states[state.number as usize].clone();
        snapshots[by] = snapshot;
        let number = *self.state_numbers.entry(snapshots).or_insert_with_key(|snapshots| {
            self.states.push(snapshots.clone());
            self.states.len() as u32 - 1
        });
        ModState { number, ..state }
    }

    /// `state` with other random streams.
    pub fn reseed(&mut self, mut state: ModState, seed: u64) -> Result<ModState, Blocked> {
        for by in 0..self.mods.len() {
            let before = self.states[state.number as usize][by];
            let snapshot = self.mods[by].reseed(before, seed).map_err(|obstacle| (by, obstacle))?;
            state = self.with_snapshot(state, by, snapshot);
        }
        Ok(state)
    }

    /// The hooks for one turn from `state`.
    pub fn turn(&mut self, state: ModState) -> MemoTurn<'_> {
        MemoTurn::new(self, state)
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

/// Makes `words` the key of the branch that a call takes at a fork.
#[inline]
fn fork_key(fork: u32, read: Read, source: &impl Source, words: &mut Vec<u64>) {
    words.clear();
    words.push(fork.into());
    source.answer(read, words);
}
