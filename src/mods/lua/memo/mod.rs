//! Mods whose state is a value, and whose hooks are remembered by what they read. Lua runs only for a call
//! that is not in the [`CallTree`] yet.

mod obstacle;
mod profile;
mod read_log;
pub mod reads;
mod recorder;
mod snapshot;
mod tree;
mod turn;
mod word_map;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxHashMap;

use obstacle::Place;
pub use obstacle::{Blocked, Lessons, Obstacle};
use profile::{Novelty, Profile};
pub use read_log::ReadLog;
use reads::{Field, GridCall, Hidden, Read, Source};
use recorder::{Recorded, Recorder, ScanHabit};
use tree::{Added, CallTree, Remembered};
use turn::MemoTurn;

use super::Script;
use super::hooks::HookCall;
use super::hooks::effect::Answer;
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
    /// What the mod gets stand-ins for.
    pub hidden: Hidden,
    /// No other callee of the memo has this number.
    number: u32,
    sees_argument: bool,
}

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
    calls: CallTree,
    /// By the callee's number.
    scan_habits: FxHashMap<u32, ScanHabit>,
    /// Whether a hook's further calls are noted by other reads than those in `calls`.
    has_new_habit: bool,
    profile: Rc<RefCell<Profile>>,
    /// The hook that has last made a new state.
    last_writer: Option<Place>,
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
        lessons: &Lessons,
        watchdog: &Arc<Watchdog>,
    ) -> Result<Self, Blocked> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let mut mods = Vec::new();
        let mut callees = vec![Vec::new(); Hook::NAMES.len()];
        for (by, (script, options)) in scripts.iter().zip(options).enumerate() {
            let recorder = Recorder::load((by, script), seed, setup, options, lessons, watchdog.clone());
            let recorder = recorder.map_err(|obstacle| Blocked::by(by, obstacle))?;
            for bound in Hook::all().filter_map(|hook| recorder.running.bound(hook)) {
                let hook = bound.hook as usize;
                let number = (by * Hook::NAMES.len() + hook) as u32;
                callees[hook].push(Callee {
                    by,
                    hidden: recorder.hidden,
                    number,
                    sees_argument: bound.sees_argument,
                });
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
            calls: CallTree::default(),
            scan_habits: FxHashMap::default(),
            has_new_habit: false,
            profile: lessons.profile.clone(),
            last_writer: None,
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

    /// Whether a mod keeps a stand-in in this state. A later call may then tell apart two games that have it.
    pub fn holds_stand_ins(&self, state: ModState) -> bool {
        let snapshots = &self.states[state.number as usize];
        self.mods.iter().zip(snapshots).any(|(recorder, &snapshot)| recorder.holds_stand_ins(snapshot))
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
            let callee =
                by.map(|by| Callee { by, hidden: self.mods[by].hidden, number, sees_argument: false });
            self.goals.push((goal.clone(), callee));
        }
        self.tester(goal)
    }

    /// About how much memory the remembered calls take.
    pub fn call_bytes(&self) -> usize {
        self.calls.bytes
    }

    /// About how much memory the states take, Lua's included.
    pub fn state_bytes(&self) -> usize {
        self.mods.iter().map(Recorder::bytes).sum::<usize>() + self.states.len() * 200
    }

    /// Frees the remembered calls. The states that this memo has given stay valid.
    pub fn forget_calls(&mut self) {
        self.calls = CallTree::default();
    }

    /// What this call did before, if it has been made. `words` is room to work in.
    #[inline]
    pub fn recall(
        &self,
        state: ModState,
        callee: Callee,
        source: &mut impl Source,
        words: &mut Vec<u64>,
    ) -> Option<&Remembered> {
        self.calls.find(state, callee, source, words).map(|leaf| &self.calls.leaves[leaf])
    }

    /// Recalls a call, or else makes it. Returns the index of its leaf.
    fn call(&mut self, state: ModState, callee: Callee, call: HookCall<'_>) -> Result<usize, Blocked> {
        let mut source = GridCall::new(call, callee.hidden);
        if let Some(leaf) = self.calls.find(state, callee, &mut source, &mut self.words) {
            return Ok(leaf);
        }
        let leaf = self.record(state, callee, call);
        leaf.map_err(|obstacle| Blocked { place: self.place_of_last_call(callee, call), obstacle })
    }

    fn place_of_last_call(&self, callee: Callee, call: HookCall<'_>) -> Place {
        Place::in_call(callee.by, call.subject.hook(), self.mods[callee.by].line_of_last_call())
    }

    /// Makes a call, adds it to the tree, and returns the index of its leaf.
    fn record(&mut self, state: ModState, callee: Callee, call: HookCall<'_>) -> Result<usize, Obstacle> {
        if std::mem::take(&mut self.has_new_habit) {
            self.forget_calls();
        }
        let max_single_reads = self.scan_habits.entry(callee.number).or_default().max_single_reads();
        let recorder = &mut self.mods[callee.by];
        recorder.prepare_log(max_single_reads, self.profile.borrow().wants_a_sample());
        let before = self.states[state.number as usize][callee.by];
        let Recorded { effect, snapshot, cost } = recorder.call(before, &call)?;
        let state_count = self.states.len();
        let next = if snapshot == before { state } else { self.with_snapshot(state, callee.by, snapshot) };
        let place = self.place_of_last_call(callee, call);
        if self.states.len() > state_count {
            self.last_writer = Some(place);
        }

        let log = self.mods[callee.by].log();
        let habit = self.scan_habits.entry(callee.number).or_default();
        habit.add(&log);
        self.has_new_habit = habit.max_single_reads() != max_single_reads;
        self.has_read_total |= log.has(Read::Total);
        self.has_read_landing |=
            call.subject.hook() == Some(Hook::Lock) && log.has(Read::Field(Field::Cells));
        let has_looked = log.reads.iter().any(|noted| noted.read.is_of_squares())
            || !effect.writes.is_empty()
            || matches!(effect.answer, Answer::Groups(_) | Answer::Garbage(_));
        let remembered = Remembered { effect, next, cost, has_looked };
        let mut source = GridCall::new(call, callee.hidden);
        let added = self.calls.add((state, callee), &mut source, &log.reads, remembered, &mut self.words);
        let Added { leaf, new_answer } = added.ok_or(Obstacle::Other)?;

        let cause = match new_answer {
            _ if self.states.len() > state_count => (place, Novelty::Variables),
            Some(noted) => (Place { line: noted.line.or(place.line), ..place }, Novelty::of(noted.read)),
            None if callee.sees_argument && has_given(&source) => (place, Novelty::Argument),
            None => (self.last_writer.unwrap_or(place), Novelty::Variables),
        };
        self.profile.borrow_mut().add(cost, cause);
        Ok(leaf)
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
            let snapshot =
                self.mods[by].reseed(before, seed).map_err(|obstacle| Blocked::by(by, obstacle))?;
            state = self.with_snapshot(state, by, snapshot);
        }
        Ok(state)
    }

    /// The hooks for one turn from `state`.
    pub fn turn(&mut self, state: ModState) -> MemoTurn<'_> {
        MemoTurn::new(self, state)
    }
}

/// Whether a call has a part of its argument that is not read field by field.
fn has_given(source: &GridCall<'_>) -> bool {
    let mut words = Vec::new();
    source.answer(Read::Given, &mut words);
    !words.is_empty()
}
