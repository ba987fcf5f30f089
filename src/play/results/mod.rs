//! How a game is judged, and what is kept of it.

mod judge;
mod near_miss;
mod outcome;
mod records;
mod splits;
mod statistics;

pub(super) use judge::{Attempt, highest_scoring_board, judge, record_best, record_unfinished, solo_replay};
pub use near_miss::NearMiss;
pub use outcome::{Credit, Figures, Outcome};
pub use records::Records;
pub use splits::{SPLITS, Splits};
pub use statistics::{MatchRecord, Point, Statistics, Trend};
