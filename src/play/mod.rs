//! What lies between the rules and any front end: a sitting at a level, what follows what, and what counts and is kept.

mod campaign;
mod coach;
mod daily;
mod demonstration;
mod help;
mod judge;
mod mods;
mod near_miss;
mod offer;
mod outcome;
mod playthrough;
mod practice;
mod rated;
pub mod realtime;
mod records;
mod replay_player;
mod replay_summary;
mod review;
mod rival;
mod run;
mod series;
mod start;
mod statistics;
#[cfg(test)]
mod tests;

pub use campaign::{Campaign, Rung, Tally};
pub use daily::{SolvedDays, daily_level, daily_result};
pub use demonstration::Demonstration;
pub use help::{Clue, Trigger};
pub use offer::{Offer, Ticks};
pub use outcome::{Credit, Outcome};
pub use playthrough::{Amendment, Command, Effect, Playthrough, Purpose};
#[cfg(feature = "bench")]
pub use practice::Forecaster;
pub use practice::{Fit, Forecast};
pub use rated::{Drill, Stake, Standing, Supply, Training};
pub use records::Records;
pub use replay_player::{Chart, ReplayPlayer};
pub use replay_summary::ReplaySummary;
pub use review::Review;
pub use rival::can_be_raced;
pub use series::{Series, wins};
pub use start::Start;
pub use statistics::{Point, Statistics, Trend};
