//! The game with its mods as a model, for rules and goals that the mods have a say in.
//!
//! [`Stepped`] plays any game on a grid, through a [`Stepper`]. [`Packed`] plays the same turn on bitboards
//! wherever all its hooks are remembered, and hands every other turn to the first.

mod bonds;
mod landings;
mod last_piece;
mod neighborhood;
mod packed;
mod packed_state;
mod palette;
mod planes;
mod playfield;
mod puzzle;
mod quiet;
mod rehearsal;
mod situations;
mod sources;
mod stepped;

use packed::Packed;
pub use rehearsal::Rehearsal;
use stepped::Stepped;

use super::Search;
use super::twins::TwinsMerged;
use crate::mods::game::{Failure, Position, Stepper};
use crate::text::Problem;

/// Does one thread's share of a search from `root`. `on_slowness` is told once if a mod makes it slow.
pub fn work(
    search: &Search<'_>,
    stepper: &mut Stepper,
    root: &Position,
    on_slowness: &dyn Fn(&Problem),
) -> Result<(), Failure> {
    match Packed::new(Stepped::new(stepper, root, on_slowness)) {
        Ok(packed) => search.work(TwinsMerged(packed), None),
        Err(stepped) => search.work(TwinsMerged(*stepped), None),
    }
}
