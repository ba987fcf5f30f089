//! Finds a mod's hooks, calls them, and reads back what they did.
//!
//! ARCHITECTURE.md lists the steps to add a hook.

mod answers;
pub mod arguments;
pub mod bind;
mod call;
pub mod effect;
mod trace;

use crate::rules::{Goal, Hook, HookEvent, RuleQuery, State, Summary};

/// What a mod's function is called about.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Event(HookEvent<'a>),
    Query(&'a RuleQuery<'a>),
    /// Whether one of the mod's goals is met after this turn.
    Goal(&'a Goal, Summary),
}

impl Subject<'_> {
    /// `None` for a goal, whose test is not a hook.
    pub fn hook(&self) -> Option<Hook> {
        match self {
            Self::Event(event) => Some(event.hook()),
            Self::Query(query) => Some(query.hook()),
            Self::Goal(..) => None,
        }
    }
}

/// One call of a hook or of a goal's test.
#[derive(Clone, Copy)]
pub struct HookCall<'a> {
    pub state: &'a State,
    pub subject: Subject<'a>,
    /// The score that its argument starts with.
    pub offered: i64,
}
