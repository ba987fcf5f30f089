//! Playing, with no window: what lies between the rules and a front end.
//!
//! - [`Playthrough`] is one level as the player plays it. It is a [`LiveGame`] and one of the [`modes`].
//! - [`modes`] has a type for each mode, which says what is allowed and what counts.
//! - `aids` has the hints and the coach.
//! - `results` judges a game, and keeps the player's [`Records`].
//! - [`realtime`] is the 60 Hz loop that moves the pieces.
//! - [`Campaign`] is the list of all levels, and says which follows which.

mod aids;
mod campaign;
mod daily;
mod demonstration;
mod game_mods;
mod live_game;
pub mod modes;
mod pending_pack;
mod playthrough;
pub mod realtime;
mod replay_player;
mod replay_summary;
mod results;
mod review;
mod saved_data;
mod start;
#[cfg(test)]
mod tests;

pub use aids::{Clue, Coach, Trigger};
pub use campaign::{Campaign, Rung, Tally};
pub use daily::{PendingDaily, SolvedDays, daily_result};
pub use demonstration::Demonstration;
pub use live_game::{Amendment, Effect, LiveGame};
pub use modes::GameMode;
pub use modes::versus::Series;
pub use pending_pack::{PendingPack, Ticks};
pub use playthrough::{Command, Playthrough};
pub use replay_player::{Chart, ReplayPlayer};
pub use replay_summary::ReplaySummary;
pub use results::{Credit, Figures, MatchRecord, Outcome, Point, Records, Statistics, Trend};
pub use review::{MoveSearch, Review, Steer, Verdict};
pub use start::Start;
