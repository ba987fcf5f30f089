//! The images and sounds of mods.
//!
//! Each file is checked when a mod names it, in every build, so that a mod fails alike with and without a
//! window. It is decoded only when it is shown or heard.

mod bitmap;
mod checks;
mod image;
mod skin;
mod sound;
mod svg;
mod svg_limits;
mod svg_styles;
#[cfg(test)]
pub mod tests;

pub use image::Pixels;
pub use skin::{CUES, Skin};
pub use sound::{Clip, MUSIC_SECONDS, SOUND_SECONDS};

pub use crate::rules::assets::{Image, Sound};
