//! The board painter. All of it is vector shapes, sized by the cell.

#![allow(dead_code, unused_imports, reason = "the screens do not use every scene and face yet")]

mod announcements;
mod attack;
mod backdrop;
mod blob;
mod block;
mod bursts;
mod canvas;
mod face;
mod field;
mod fills;
mod glyphs;
mod icon;
mod lettering;
mod line_clear;
mod live;
mod modded;
mod path;
mod plate;
mod portrait;
mod step;
mod tray;
mod window_icon;

pub use announcements::{arrival, countdown, headline};
pub use attack::{ATTACK_FLIGHT, attack};
pub use backdrop::{Backdrop, backdrop};
pub use blob::{Blob, blobs, color_of};
pub use bursts::confetti;
pub use face::Mood;
pub use field::Field;
pub use icon::Icon;
pub use lettering::Lettering;
pub use live::live;
pub use plate::{plate, spotlight, star};
pub use portrait::{Expression, portrait, portrait_color};
pub use step::{step, step_size, step_squares};
pub use tray::tray;
pub use window_icon::window_icon;
