//! The game with its mods as a model, for rules and goals that the mods have a say in.
//!
//! [`Stepped`] is the transition itself, through a [`Stepper`]. [`Packed`] plays remembered turns on
//! bitboards, and hands every other to the first.

mod aims;
mod landings;
mod last_piece;
mod links;
mod neighborhood;
mod packed;
mod palette;
mod planes;
mod puzzle;
mod sources;
mod spot;
mod stepped;
mod turn;

use packed::Packed;
use stepped::Stepped;

use crate::ai::solver::Search;
use crate::mods::game::{Failure, Position, Stepper};
use crate::rules::{GoalKind, Hook, State};
use crate::text::Problem;
use crate::text::words::Named;

/// Whether the mods can change which lines win. Event hooks change nothing but the score.
pub fn have_a_say(state: &State, listens_to: impl Fn(Hook) -> bool) -> bool {
    let is_in_a_turn = |hook: Hook| !matches!(hook, Hook::Start | Hook::BeforeGame | Hook::End | Hook::Worth);
    let mut hooks = Hook::all().filter(|&hook| listens_to(hook));
    // A rule hook or a goal may read the score, or a variable that an event hook has set.
    state.setup.has_goal(GoalKind::Modded)
        || hooks.any(|hook| is_in_a_turn(hook) && (hook.is_rule() || state.setup.has_goal(GoalKind::Score)))
        || state.content().lands_whole
        || state.has_other_moves()
}

/// Does one thread's share of a search from `root`. `on_slowness` is told once if it has to go slowly.
pub fn work(
    search: &Search,
    stepper: &mut Stepper,
    root: &Position,
    on_slowness: &dyn Fn(&Problem),
) -> Result<(), Failure> {
    match Packed::new(Stepped::new(stepper, root, on_slowness)) {
        Ok(packed) => search.work(packed),
        Err(stepped) => search.work(*stepped),
    }
}
