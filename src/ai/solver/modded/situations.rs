//! Packs and unpacks states.
//!
//! A search meets countless boards, but few different queues and agendas. So all of a state except its cells
//! and its totals is kept once, as a [`Situation`], and a [`PackedState`] holds only the number of that.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::landings::Landings;
use super::packed_state::{COUNTED_KINDS, PackedState, Removed};
use super::planes::Squares;
use super::puzzle::Puzzle;
use crate::ai::solver::key::{DecidingTotals, StateKey};
use crate::mods::lua::ModState;
use crate::rules::{State, Step};

/// A state that would need one more situation than this is not packed.
const MAX_SITUATIONS: usize = 2000;

/// About how much memory one [`Landings`] takes.
const LANDINGS_BYTES: usize = 1000;

/// A state whose next move plays a step of the queue. Its cells, its score and its removed cells mean
/// nothing.
pub struct Situation {
    pub state: State,
    /// The step that the next move plays.
    pub step: Step,
    /// What [`State::first_unseen_step`] says of `state`.
    pub first_unseen: usize,
    /// The state in the turn of that move.
    pub in_turn: State,
    /// Whether no move follows that turn, unless a mod's order changes `in_turn`.
    pub is_last: bool,
    /// The number of `in_turn` as a situation of its own, once it has been needed.
    following: Cell<Option<u32>>,
}

/// Every situation of one thread's search, with the moves that it allows on each outline of a board.
pub struct Situations {
    by_number: Vec<Rc<Situation>>,
    numbers: FxHashMap<StateKey, u32>,
    /// By the filled squares and the situation's number.
    landings: FxHashMap<(Squares, u32), Option<Rc<Landings>>>,
    max_landings: usize,
}

impl Situations {
    /// Its landings take about `memory_bytes` at most.
    pub fn new(memory_bytes: usize) -> Self {
        Self {
            by_number: Vec::new(),
            numbers: FxHashMap::default(),
            landings: FxHashMap::default(),
            max_landings: memory_bytes / LANDINGS_BYTES,
        }
    }

    /// `None` if the state has a cell with no code, or no situation.
    pub fn pack(&mut self, puzzle: &Puzzle, state: &State, mods: ModState) -> Option<PackedState> {
        let mut removed = Removed::default();
        if puzzle.counts_removed {
            for (count, kind) in removed.iter_mut().zip(COUNTED_KINDS) {
                *count = state.removed[kind.index()].try_into().ok()?;
            }
        }
        let board = puzzle.palette.pack(&state.grid)?;
        Some(PackedState { board, score: state.score, removed, mods, situation: self.number_of(state)? })
    }

    pub fn unpack(&self, puzzle: &Puzzle, packed: &PackedState) -> State {
        let mut state = self.by_number[packed.situation as usize].state.clone();
        state.grid = puzzle.palette.unpack(&packed.board, state.grid.width(), state.grid.rows());
        state.score = packed.score;
        for (count, kind) in packed.removed.into_iter().zip(COUNTED_KINDS) {
            state.removed[kind.index()] = count.into();
        }
        state
    }

    /// The number of the situation that `state` is in. `None` if its next move plays no step of the queue.
    pub fn number_of(&mut self, state: &State) -> Option<u32> {
        let key = StateKey::without_cells(state, DecidingTotals::NONE);
        if let Some(&number) = self.numbers.get(&key) {
            return Some(number);
        }
        let (step, hand) = state.hand().play(state, false)?;
        if state.offer().is_some() || step.action().is_some() || self.by_number.len() == MAX_SITUATIONS {
            return None;
        }
        let in_turn = state.at_start_of_turn(hand);
        let number = self.by_number.len() as u32;
        self.numbers.insert(key, number);
        self.by_number.push(Rc::new(Situation {
            state: state.clone(),
            step,
            first_unseen: state.first_unseen_step(),
            is_last: in_turn.is_out_of_moves(),
            in_turn,
            following: Cell::new(None),
        }));
        Some(number)
    }

    /// The number of the situation that follows `situation`, after a turn that has changed only cells and
    /// totals.
    pub fn number_after(&mut self, situation: &Situation) -> Option<u32> {
        if situation.following.get().is_none() {
            situation.following.set(self.number_of(&situation.in_turn));
        }
        situation.following.get()
    }

    /// The moves from `packed`. `None` if its next step has a cell with no code.
    pub fn landings(&mut self, puzzle: &Puzzle, packed: &PackedState) -> Option<Rc<Landings>> {
        let outline = (packed.board.filled(), packed.situation);
        if let Some(known) = self.landings.get(&outline) {
            return known.clone();
        }
        if self.landings.len() > self.max_landings {
            self.landings.clear();
        }
        let situation = self.by_number[packed.situation as usize].clone();
        let found = Landings::of(&self.unpack(puzzle, packed), situation, puzzle).map(Rc::new);
        self.landings.insert(outline, found.clone());
        found
    }
}
