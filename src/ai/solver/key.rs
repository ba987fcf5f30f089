//! When two states of one game are the same to a search.

use crate::rules::tetromino::Feat;
use crate::rules::{Agenda, AttackTotals, Cell, FamilyState, Grid, Measure, Setup, State, Status, Step};

/// Which of a game's running totals can decide its outcome. Leaving out the others lets more positions merge.
#[derive(Clone, Copy)]
pub struct DecidingTotals {
    pub score: bool,
    pub removed: bool,
}

impl DecidingTotals {
    pub const NONE: Self = Self { score: false, removed: false };

    /// The totals that the goals look at.
    pub fn for_goals(setup: &Setup) -> Self {
        Self { score: setup.measures(Measure::Score), removed: setup.measures(Measure::CellsRemoved) }
    }
}

/// All of a puzzle's [`State`] that can make a difference to the rest of the game.
#[derive(PartialEq, Eq, Hash)]
pub struct StateKey {
    grid: Option<Grid>,
    score: Option<i64>,
    removed: Option<Box<[usize; Cell::KINDS]>>,
    turn: usize,
    next: usize,
    dealt: Vec<(usize, Step)>,
    family_state: FamilyState,
    drops: usize,
    frame: u32,
    /// `None` for an empty one, which keeps most keys small.
    agenda: Option<Box<Agenda>>,
    status: Status,
}

impl StateKey {
    pub fn new(state: &State, totals: DecidingTotals) -> Self {
        Self { grid: Some(state.grid.clone()), ..Self::without_cells(state, totals) }
    }

    /// The key that `state` shares with all states that differ from it only in their cells.
    pub fn without_cells(state: &State, totals: DecidingTotals) -> Self {
        // These patterns name every field, so that a new one does not compile until it has a place in the
        // key, or a reason to have none.
        let State {
            // It is the same throughout a search.
            setup: _,
            grid: _,
            score,
            turn,
            next,
            dealt,
            removed,
            // No rule, goal or mod reads it.
            best_chain: _,
            family_state,
            // Only versus reads the others.
            attacks: AttackTotals { drops, carry: _, has_bonus: _, sent: _, received: _ },
            frame,
            agenda,
            status,
        } = state;
        let mut family_state = family_state.clone();
        // The next step replaces what the last one did before anything reads it. An action or a pick does
        // not.
        if let FamilyState::Tetromino(tetromino) = &mut family_state
            && !state.has_other_moves()
        {
            tetromino.feat = Feat::default();
        }
        Self {
            grid: None,
            score: totals.score.then_some(*score),
            removed: totals.removed.then(|| Box::new(*removed)),
            turn: *turn,
            next: *next,
            dealt: dealt.clone(),
            family_state,
            drops: *drops,
            frame: *frame,
            agenda: (*agenda != Agenda::default()).then(|| Box::new(agenda.clone())),
            status: *status,
        }
    }

    /// About how much memory the key of a state like this one holds on the heap.
    pub fn heap_bytes(state: &State) -> usize {
        state.grid.width() * state.grid.rows() * size_of::<Cell>() + 200
    }
}
