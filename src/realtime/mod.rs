//! The 60 Hz loop. It moves the piece and plays back turns that the rules have already resolved,
//! and needs no window.

mod block;
mod controller;
mod lane;
mod noise;
mod pad;
mod pair;
mod pilot;
mod record;
mod scene;
mod seat;
mod table;
#[cfg(test)]
mod tests;
mod timing;
mod versus;

pub use controller::{Controller, Part};
pub use lane::Lane;
pub use noise::Noise;
pub use pad::Button;
pub use record::verify;
pub use scene::{CELEBRATION, PopupKind, Scene, sway};
pub use seat::{Driver, Seat};
pub use table::Table;
pub use timing::Timing;
pub use versus::{COUNTDOWN, GO, Round, Stage};
