//! Finds a mod's hooks, calls them, and reads back what they did.
//!
//! To add a hook:
//! 1. In `rules/hooks.rs`, name it in [`Hook`] and describe its call in [`HookEvent`] or [`RuleQuery`]. Then
//!    call it from the transition.
//! 2. In `arguments.rs`, build the table that it is given. In `memo/reads.rs`, turn the same values into the
//!    numbers by which a call is remembered. The compiler asks for both.
//! 3. If it returns an answer, read that in `answers.rs` and apply it in `effect.rs`.
//! 4. The mod of a stored replay may have a helper of that name, so hide the hook from it as `first_api.rs` does.
//! 5. Describe it in `scripts/ochimono.d.lua` and in the manual, and list it in `.luacheckrc`.
//!    `tests/annotations.rs` fails until the first two agree with the program.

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
