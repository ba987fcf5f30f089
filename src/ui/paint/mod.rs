//! The board painter. All of it is vector shapes, sized by the cell.

#![allow(dead_code, unused_imports, reason = "the screens do not use every scene and face yet")]

mod backdrop;
mod blob;
mod block;
mod canvas;
mod effects;
mod face;
mod field;
mod fills;
mod glyphs;
mod icon;
mod lettering;
mod live;
mod modded;
mod path;
mod portrait;
mod rows;
mod step;
mod tray;
mod window_icon;

pub use backdrop::{Backdrop, backdrop};
pub use blob::{Blob, blobs, color_of};
pub use effects::{arrival, confetti};
pub use face::Mood;
pub use field::Field;
pub use icon::Icon;
pub use lettering::Lettering;
pub use live::live;
pub use portrait::{Expression, portrait, portrait_color};
pub use step::{step, step_size, step_squares};
pub use tray::tray;
pub use window_icon::window_icon;
