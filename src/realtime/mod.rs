//! The 60 Hz loop. It moves the piece and plays back turns that the rules have already resolved,
//! and needs no window.

mod block;
mod controller;
mod lane;
mod pad;
mod pair;
mod scene;
mod table;
#[cfg(test)]
mod tests;
mod timing;

pub use controller::{Controller, Part};
pub use lane::Lane;
pub use pad::Button;
pub use scene::{CELEBRATION, PopupKind, Scene, sway};
pub use table::{Seat, Table};
pub use timing::Timing;
