//! Mods whose state is a value, and whose hooks are remembered by what they read.
//!
//! From a given state a hook is a pure function of what it reads, and what it reads next depends only
//! on the answers so far. So its calls form a tree, with a question at each fork and an effect at each
//! leaf, and Lua runs only for a call that leaves the tree.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxHashMap;

use super::effect::{Answer, Effect};
use super::reads::{Field, HookCall, Read, Source, Subject};
use super::recording::Recorder;
use super::sandbox::BUDGET;
use super::{Obstacle, Script};
use crate::host::Watchdog;
use crate::rules::{
    Change, Goal, Hook, HookEvent, Hooks, OptionValues, Overflow, Payment, RuleAnswer, RuleQuery, Setup,
    State, Status, Summary,
};
use crate::text::words::Named;

/// Past this many instructions in a turn, only playing it for real can say whether it is within the budget.
pub const SAFE_COST: u64 = BUDGET / 2;

/// The state of all of a game's mods. It means something only to the [`Memo`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModState {
    memo: u32,
    number: u32,
}

/// One mod's hook, or the test of one goal.
#[derive(Clone, Copy, Debug)]
pub struct Callee {
    /// The mod's place.
    pub by: usize,
    number: u32,
    sees_argument: bool,
}

/// A call that has been made before.
pub struct Remembered {
    pub effect: Effect,
    pub next: ModState,
    /// No less than the instructions that it took.
    pub cost: u64,
    /// Whether it read the board or where a piece landed, or did anything whose outcome depends on them.
    has_looked: bool,
}

#[derive(Clone, Copy)]
enum Branch {
    /// With a number for the fork.
    Asks(Read, u32),
    Leaf(u32),
}

/// Why a turn must be played for real, and the place of the mod that is the cause.
pub type Blocked = (usize, Obstacle);

pub struct Memo {
    /// No other has it.
    number: u32,
    mods: Vec<Recorder>,
    /// By hook, in the mods' order.
    callees: Vec<Vec<Callee>>,
    goals: Vec<(Goal, Option<Callee>)>,
    /// Each mod's snapshot, for each state.
    states: Vec<Vec<u32>>,
    state_numbers: FxHashMap<Vec<u32>, u32>,
    /// By a word for the fork or the root, and then the answer there.
    branches: FxHashMap<Box<[u64]>, Branch>,
    leaves: Vec<Remembered>,
    call_bytes: usize,
    has_read_total: bool,
    has_read_landing: bool,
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
        let load = |(by, (script, options))| {
            Recorder::load(script, seed, setup, options, watchdog.clone()).map_err(|obstacle| (by, obstacle))
        };
        let mods: Vec<Recorder> =
            scripts.iter().zip(options).enumerate().map(load).collect::<Result<_, _>>()?;
        let mut callees = vec![Vec::new(); Hook::NAMES.len()];
        for (hook, (by, recorder)) in
            Hook::all().flat_map(|hook| mods.iter().enumerate().map(move |it| (hook, it)))
        {
            let number = (by * Hook::NAMES.len() + hook as usize) as u32;
            let bound = recorder.running.bound(hook);
            callees[hook as usize].extend(bound.map(|bound| Callee {
                by,
                number,
                sees_argument: bound.sees_argument,
            }));
        }
        let first = vec![0; mods.len()];
        Ok(Self {
            number: COUNT.fetch_add(1, Ordering::Relaxed),
            mods,
            callees,
            goals: Vec::new(),
            states: vec![first.clone()],
            state_numbers: FxHashMap::from_iter([(first, 0)]),
            branches: FxHashMap::default(),
            leaves: Vec::new(),
            call_bytes: 0,
            has_read_total: false,
            has_read_landing: false,
            words: Vec::new(),
        })
    }

    /// Before the opening.
    pub fn first_state(&self) -> ModState {
        ModState { memo: self.number, number: 0 }
    }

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

    pub fn callees(&self, hook: Hook) -> &[Callee] {
        &self.callees[hook as usize]
    }

    /// `None` if no mod tests it, or it has not been tested yet.
    pub fn tester(&self, goal: &Goal) -> Option<Callee> {
        self.goals.iter().find(|(known, _)| known == goal)?.1
    }

    /// About how much memory the remembered calls take.
    pub fn call_bytes(&self) -> usize {
        self.call_bytes
    }

    /// About how much memory the states take, Lua's included.
    pub fn state_bytes(&self) -> usize {
        self.mods.iter().map(Recorder::bytes).sum::<usize>() + self.states.len() * 200
    }

    /// States stay good.
    pub fn forget_calls(&mut self) {
        (self.branches, self.leaves, self.call_bytes) = Default::default();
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
            match *self.branches.get(&words[..])? {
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
            let fork = match self.branches.get(&words[..]) {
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
        if self.branches.contains_key(&words[..]) {
            return Err(Obstacle::Other);
        }
        self.add_branch(words, Branch::Leaf(self.leaves.len() as u32));
        let next = if made.snapshot == before { state } else { self.with(state, callee.by, made.snapshot) };
        self.call_bytes += made.effect.bytes() + size_of::<Remembered>();
        self.leaves.push(Remembered { effect: made.effect, next, cost: made.cost, has_looked });
        Ok(self.leaves.len() - 1)
    }

    fn add_branch(&mut self, key: &[u64], branch: Branch) {
        // A map may be less than half full.
        self.call_bytes += size_of_val(key) + 16 + 2 * size_of::<(Box<[u64]>, Branch)>();
        self.branches.insert(key.into(), branch);
    }

    /// `state` with another snapshot for one mod.
    fn with(&mut self, state: ModState, by: usize, snapshot: u32) -> ModState {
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
            state = self.with(state, by, snapshot);
        }
        Ok(state)
    }

    /// The hooks for one turn from `state`.
    pub fn turn(&mut self, state: ModState) -> MemoTurn<'_> {
        MemoTurn { memo: self, state, has_looked: false, cost: 0, ending: None }
    }
}

#[inline]
fn start_key(state: ModState, callee: Callee, source: &impl Source, words: &mut Vec<u64>) {
    words.clear();
    words.push(u64::from(callee.number + 1) << 32 | u64::from(state.number));
    if callee.sees_argument {
        source.answer(Read::Given, words);
    }
}

#[inline]
fn fork_key(fork: u32, read: Read, source: &impl Source, words: &mut Vec<u64>) {
    words.clear();
    words.push(fork.into());
    source.answer(read, words);
}

/// It leaves no notes, and words no fault: a turn that goes wrong is to be played for real.
pub struct MemoTurn<'a> {
    memo: &'a mut Memo,
    pub state: ModState,
    /// Whether any call has depended on the board, or on where a piece landed.
    pub has_looked: bool,
    cost: u64,
    /// The mod that has ended the game, and how.
    ending: Option<(usize, Status)>,
}

impl MemoTurn<'_> {
    fn call(&mut self, callee: Callee, call: HookCall<'_>) -> Result<&Effect, Blocked> {
        let Remembered { effect, next, cost, has_looked } = self.memo.call(self.state, callee, &call)?;
        self.has_looked |= has_looked;
        (self.state, self.cost) = (*next, self.cost + cost);
        if self.cost > SAFE_COST { Err((callee.by, Obstacle::NearBudget)) } else { Ok(effect) }
    }
}

fn pay(by: usize, effect: &Effect, payment: &mut Payment) {
    if let Some(points) = effect.points.filter(|&points| points != payment.points) {
        payment.changes.push(Change { by, added: points - payment.points });
        payment.points = points;
    }
}

impl Hooks for MemoTurn<'_> {
    type Error = Blocked;

    fn fire(&mut self, state: &State, event: HookEvent<'_>, payment: &mut Payment) -> Result<(), Blocked> {
        for index in 0..self.memo.callees(event.hook()).len() {
            let callee = self.memo.callees(event.hook())[index];
            let call = HookCall { state, subject: Subject::Event(event), offered: payment.points };
            pay(callee.by, self.call(callee, call)?, payment);
        }
        Ok(())
    }

    fn next_with(&self, hook: Hook, from: usize) -> Option<usize> {
        self.memo.callees(hook).iter().map(|callee| callee.by).find(|&by| by >= from)
    }

    fn rule(&mut self, by: usize, state: &State, query: &mut RuleQuery<'_>) -> Result<RuleAnswer, Blocked> {
        let Some(&callee) = self.memo.callees(query.hook()).iter().find(|callee| callee.by == by) else {
            return Ok(RuleAnswer::default());
        };
        let effect = self.call(callee, HookCall { state, subject: Subject::Query(query), offered: 0 })?;
        let mut answer = effect.apply(state, query);
        pay(by, effect, &mut answer.payment);
        match answer.ending.and_then(|status| self.ending.replace((by, status))) {
            Some((other, earlier)) if other != by && Some(earlier) != answer.ending => {
                Err((by, Obstacle::Fault))
            }
            _ => Ok(answer),
        }
    }

    fn meets(&mut self, state: &State, goal: &Goal, turn: Summary, _: &mut Payment) -> Result<bool, Blocked> {
        let Memo { mods, goals, .. } = self.memo;
        if !goals.iter().any(|(known, _)| known == goal) {
            let number = (mods.len() * Hook::NAMES.len() + goals.len()) as u32;
            let by = mods.iter().position(|recorder| recorder.running.tests(goal));
            goals.push((goal.clone(), by.map(|by| Callee { by, number, sees_argument: false })));
        }
        let Some(callee) = self.memo.tester(goal) else { return Ok(false) };
        let call = HookCall { state, subject: Subject::Goal(goal, turn), offered: 0 };
        Ok(self.call(callee, call)?.answer == Answer::Yes)
    }

    fn refuse(&mut self, by: usize, _: Overflow) -> Result<(), Blocked> {
        Err((by, Obstacle::Fault))
    }

    fn stop_chain(&mut self) -> Result<(), Blocked> {
        Err((0, Obstacle::Fault))
    }
}
