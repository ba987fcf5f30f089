//! Holds every model of the solver to an oracle that plays every line.
//!
//! The random tests try the same few seeds on every run. For a long run, name more:
//! `SOLVER_SEEDS=0..20000 cargo test --release --lib solver::tests::random`.

mod advice;
mod bundled_mods;
mod oracle;
mod random_game;
mod random_mods;
mod random_no_mods;
mod search;
mod snippets;
mod verdicts;

use std::ops::Range;

/// The seeds that `SOLVER_SEEDS` names, or else this many from 0.
fn seeds(usual_count: u64) -> Range<u64> {
    let Ok(range) = std::env::var("SOLVER_SEEDS") else { return 0..usual_count };
    let (first, end) = range.split_once("..").expect("SOLVER_SEEDS is a range, such as 0..5000");
    first.parse().unwrap()..end.parse().unwrap()
}
