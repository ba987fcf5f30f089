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
use crate::rules::{ActionName, Move, State, Step};

/// A state that would need one more situation than this is not packed.
const MAX_SITUATIONS: usize = 2000;

/// About how much memory the map of landings takes for each, beside the landings themselves.
const MAP_ENTRY_BYTES: usize = 128;

/// A state whose next move plays a step of the queue, or an action. Its cells, its score and its removed cells
/// mean nothing.
pub struct Situation {
    pub state: State,
    /// The piece or the garbage drop that is next in the queue, if one is.
    pub step: Option<Step>,
    /// What [`State::first_unseen_step`] says of `state`.
    pub first_unseen: usize,
    /// One for `step`, and one for each action that can be used.
    pub starts: Vec<TurnStart>,
    /// Whether no move follows any of those turns, unless a mod's order changes that.
    pub is_last: bool,
}

/// How the turn of some of a situation's moves starts.
pub struct TurnStart {
    /// `None` for the moves that play the situation's step.
    action: Option<ActionName>,
    pub state: State,
    /// Whether no move follows the turn, unless a mod's order changes `state`.
    pub is_last: bool,
    /// The number of `state` as a situation of its own, once it has been needed.
    following: Cell<Option<u32>>,
}

impl TurnStart {
    fn new(action: Option<ActionName>, state: State) -> Self {
        Self { action, is_last: state.is_out_of_moves(), state, following: Cell::new(None) }
    }

    pub fn is_of(&self, played: Move) -> bool {
        match played {
            Move::Act { action, .. } => self.action == Some(action),
            _ => self.action.is_none(),
        }
    }
}

impl Situation {
    fn of(state: &State) -> Self {
        let played = state.hand().play(state, false).filter(|(step, _)| step.action().is_none());
        let mut starts = Vec::new();
        if let Some((_, hand)) = &played {
            starts.push(TurnStart::new(None, state.at_start_of_turn(hand.clone())));
        }
        for kind in state.usable_actions() {
            starts.push(TurnStart::new(Some(kind.name), state.at_start_of_action(kind.name)));
        }
        Self {
            state: state.clone(),
            step: played.map(|(step, _)| step),
            first_unseen: state.first_unseen_step(),
            is_last: starts.iter().all(|start| start.is_last),
            starts,
        }
    }
}

/// Every situation of one thread's search, with the moves that it allows on each outline of a board.
pub struct Situations {
    by_number: Vec<Rc<Situation>>,
    numbers: FxHashMap<StateKey, u32>,
    /// By the filled squares and the situation's number.
    landings: FxHashMap<(Squares, u32), Option<Rc<Landings>>>,
    landings_bytes: usize,
    max_landings_bytes: usize,
}

impl Situations {
    /// Its landings take about `memory_bytes` at most.
    pub fn new(memory_bytes: usize) -> Self {
        Self {
            by_number: Vec::new(),
            numbers: FxHashMap::default(),
            landings: FxHashMap::default(),
            landings_bytes: 0,
            max_landings_bytes: memory_bytes,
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

    /// The number of the situation that `state` is in. `None` if its next move is a pick.
    pub fn number_of(&mut self, state: &State) -> Option<u32> {
        let key = StateKey::without_cells(state, DecidingTotals::NONE);
        if let Some(&number) = self.numbers.get(&key) {
            return Some(number);
        }
        if state.offer().is_some() || self.by_number.len() == MAX_SITUATIONS {
            return None;
        }
        let number = self.by_number.len() as u32;
        self.numbers.insert(key, number);
        self.by_number.push(Rc::new(Situation::of(state)));
        Some(number)
    }

    /// The number of the situation after a turn that has changed only cells and totals.
    pub fn number_after(&mut self, start: &TurnStart) -> Option<u32> {
        if start.following.get().is_none() {
            start.following.set(self.number_of(&start.state));
        }
        start.following.get()
    }

    /// The moves from `packed`. `None` if its next step has a cell with no code.
    pub fn landings(&mut self, puzzle: &Puzzle, packed: &PackedState) -> Option<Rc<Landings>> {
        let outline = (packed.board.filled(), packed.situation);
        if let Some(known) = self.landings.get(&outline) {
            return known.clone();
        }
        if self.landings_bytes > self.max_landings_bytes {
            self.landings.clear();
            self.landings_bytes = 0;
        }
        let situation = self.by_number[packed.situation as usize].clone();
        let found = Landings::of(&self.unpack(puzzle, packed), situation, puzzle).map(Rc::new);
        self.landings_bytes += MAP_ENTRY_BYTES + found.as_deref().map_or(0, Landings::bytes);
        self.landings.insert(outline, found.clone());
        found
    }
}
