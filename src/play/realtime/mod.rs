//! The 60 Hz loop. It moves the piece, and animates turns that the rules have already resolved. It needs no window.
//!
//! A [`Simulation`] has one [`PlayerSlot`] for each board. A slot joins three things: the game (a `Session`), the
//! [`BoardLoop`] that animates it, and the driver that steers it, which is a player, the CPU or a replay.
//! `stepping.rs` has the one step that live play, replays and `ochimono match` all take.

mod block;
mod board_loop;
mod controller;
mod cursor;
mod dialogue;
mod driver;
mod effects;
mod falling;
mod finesse;
mod hand_drawing;
mod key_tally;
mod overlay;
mod pad;
mod pair;
mod record;
mod scene;
mod simulation;
mod slot;
mod snapshot;
mod sound_cue;
mod stepping;
#[cfg(test)]
mod tests;
mod timing;
mod verify;
mod versus;

pub use board_loop::BoardLoop;
pub use controller::{Controller, Part};
pub use driver::cpu_style;
pub use effects::{PopupKind, sway};
pub use finesse::Press;
pub use key_tally::{FinesseFault, KeyTally};
pub use overlay::{Change, Item, Overlay};
pub use pad::Button;
pub use scene::{CELEBRATION_FRAMES, Scene};
pub use simulation::Simulation;
pub use slot::PlayerSlot;
pub use snapshot::{BoardSnapshot, Snapshot};
pub use sound_cue::SoundCue;
pub use timing::{FRAMES_PER_SECOND, Handling, Timing};
pub use verify::{difference_from_record, verify};
pub use versus::{BEAT_FRAMES, GO_FRAMES, Round, Stage};
