//! What `benches/` measures. It needs the `bench` feature, and is not a stable interface.

mod finesse;
mod mods;
mod nearest;
mod packs;
mod pictures;
mod play;
mod rated;
mod review;
mod solve;
mod training;
mod workshop;

use std::time::Duration;

pub use finesse::sprint_steps;
pub use mods::{modded_verdict, reloads, reloads_in_a_run, turns};
pub use nearest::nearest;
pub use packs::installs;
pub use pictures::pictures;
pub use play::{chain_frames, listing, live_match, marked_frames, undos};
pub use rated::{first_puzzles, simulated_player, theme_names, themed_yield};
pub use review::{Findings, findings, reviews};
pub use solve::{dealt, generated, resolves, search, verdict};
pub use training::{forecasts, statistics};
pub use workshop::{comparison, completions, typing_frames};

/// A measurement, or why it could not be taken.
pub type Measured<T> = Result<T, Box<dyn std::error::Error>>;
type Times = Measured<Vec<Duration>>;

/// Prints a line of a benchmark's results.
pub fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, high, worst] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("{name:<44} median {median:9.2?}   99% {high:9.2?}   worst {worst:9.2?}   of {}", times.len());
}
