//! Pictures that are made with no display. They use the window's own painter, and a rasterizer in place of the GPU.

mod camera;
mod card;
mod dialog;
mod film;
mod gif_painter;
mod gif_writer;
mod raster;
mod saving;
mod sheet;
mod still;
pub(super) mod system_fonts;
#[cfg(test)]
mod tests;

pub use dialog::ShareDialog;
pub use film::{Film, Span};
pub use saving::{FileBytes, Saving, report_to};
pub use sheet::sheet;
pub use still::{Solution, Still};

/// A function that is told how much of some long work is done, from 0 to 1. It returns whether to go on.
pub type Progress<'a> = &'a mut dyn FnMut(f32) -> bool;

/// Why some long work has no result.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stopped {
    Canceled,
    Failed(String),
}

impl Stopped {
    /// A failure with this cause.
    pub fn by(cause: impl std::fmt::Display) -> Self {
        Self::Failed(cause.to_string())
    }
}

/// Tells `progress` how much is done, and fails if it wants to stop.
fn report(progress: Progress, share: f32) -> Result<(), Stopped> {
    if progress(share) { Ok(()) } else { Err(Stopped::Canceled) }
}
