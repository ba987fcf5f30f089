//! The 60 Hz loop. It moves the piece and plays back turns that the rules have already resolved,
//! and needs no window.

mod adviser;
mod block;
mod board_loop;
mod controller;
mod cpu_input;
mod cursor;
mod danger;
mod falling;
mod overlay;
mod pad;
mod pair;
mod record;
mod scene;
mod simulation;
mod slot;
mod sound_cue;
#[cfg(test)]
mod tests;
mod timing;
mod versus;

pub use adviser::Adviser;
pub use board_loop::BoardLoop;
pub use controller::{Controller, Part};
pub use cpu_input::cpu_style;
pub use overlay::{Change, Item, Overlay};
pub use pad::Button;
pub use record::verify;
pub use scene::{CELEBRATION, PopupKind, Scene, sway};
pub use simulation::Simulation;
pub use slot::{Driver, PlayerSlot};
pub use sound_cue::SoundCue;
pub use timing::{FRAMES_A_SECOND, Handling, Timing};
pub use versus::{BEAT, GO, Round, Stage};
