//! The board painter. All of it is vector shapes, sized by the cell.

mod blob;
mod block;
mod effects;
mod emblem;
mod face;
mod field;
mod fills;
mod icon;
mod lettering;
mod live;
mod modded;
mod rows;
mod step;
mod tray;

pub use blob::{Blob, backdrop, blobs, color_of};
pub use effects::{arrival, confetti};
pub use emblem::window_icon;
pub use face::Mood;
pub use field::Field;
pub use icon::Icon;
pub use lettering::Lettering;
pub use live::live;
pub use step::{step, step_size, step_squares};
pub use tray::tray;
