//! Pictures made with no display: the window's own painter, and a rasterizer in place of the GPU.

mod camera;
mod card;
mod dialog;
mod film;
mod gif_writer;
mod raster;
mod saving;
mod sheet;
mod still;
#[cfg(test)]
mod tests;

pub use dialog::ShareDialog;
pub use film::{Film, Span};
pub use saving::Saving;
pub use sheet::sheet;
pub use still::Still;

/// Is told how much of a long job is done, from 0 to 1, and says whether to go on.
pub type Progress<'a> = &'a mut dyn FnMut(f32) -> bool;

/// Why a long job gave nothing.
#[derive(Debug, PartialEq, Eq)]
pub enum Stopped {
    Canceled,
    Failed(String),
}

impl Stopped {
    pub fn by(cause: impl std::fmt::Display) -> Self {
        Self::Failed(cause.to_string())
    }

    fn unless(goes_on: bool) -> Result<(), Self> {
        if goes_on { Ok(()) } else { Err(Self::Canceled) }
    }
}
