//! What the mods of a position have been through.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use crate::mods::lua::ModState;
use crate::rules::{Move, Setup, State};

/// One thing that a stepper has done with its mods.
pub enum Operation {
    /// It has played the opening of this board.
    Open(Arc<Setup>),
    Play {
        from: State,
        played: Move,
        /// Whether the move is one of [`State::moves`], and so need not be checked.
        is_listed: bool,
    },
    /// It has given the mods other random streams, and left the state as it was.
    Reseed { state: State, seed: u64 },
}

/// A list of operations that shares its earlier ones with other histories.
pub struct History {
    /// The last operation.
    pub operation: Operation,
    /// The state of the mods after it, if that has been captured.
    pub mods_after: Cell<Option<ModState>>,
    earlier: Option<Rc<History>>,
}

/// What has to be done again to bring the mods to the start of a history's last operation.
pub struct Backlog<'a> {
    /// The history to start from. `None` is the mods as they were loaded.
    pub start: Option<&'a Rc<History>>,
    /// The histories whose last operations follow it, in order.
    pub steps: Vec<&'a Rc<History>>,
}

impl History {
    pub fn new(earlier: Option<&Rc<Self>>, operation: Operation) -> Rc<Self> {
        Rc::new(Self { operation, mods_after: Cell::new(None), earlier: earlier.cloned() })
    }

    /// The operations before the last, as far back as the latest history that the mods `can_start_from`.
    pub fn backlog(&self, can_start_from: impl Fn(&Rc<Self>) -> bool) -> Backlog<'_> {
        let mut steps = Vec::new();
        let mut start = self.earlier.as_ref();
        while let Some(history) = start
            && !can_start_from(history)
        {
            steps.push(history);
            start = history.earlier.as_ref();
        }
        steps.reverse();
        Backlog { start, steps }
    }
}
