//! A PNG or an SVG that can be drawn at any size.

use super::{Checked, Packed, png, svg, unusable};
use crate::rules::mod_files::{ModFiles, has_extension};

#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    file: Packed,
    is_svg: bool,
    size: [f32; 2],
}

/// Rows from the top, with premultiplied alpha.
pub struct Pixels {
    pub size: [usize; 2],
    pub rgba: Vec<u8>,
}

impl Image {
    pub fn read(files: &ModFiles, path: &str) -> Result<Self, String> {
        static SIZES: [Checked<[f32; 2]>; 2] = [Checked::new(), Checked::new()];
        let (file, is_svg) = (Packed::of(files, path)?, has_extension(path.trim(), &["svg"]));
        let check = if is_svg { svg::check } else { png::check };
        let size = match is_svg || has_extension(path.trim(), &["png"]) {
            true => SIZES[usize::from(is_svg)].get_or(&file, || check(&file.bytes)),
            false => Err(t!("an image must be a PNG or an SVG").into()),
        };
        Ok(Self { size: size.map_err(|cause| unusable(path, cause))?, file, is_svg })
    }

    pub fn id(&self) -> u64 {
        self.file.id
    }

    /// Its own width and height.
    pub fn size(&self) -> [f32; 2] {
        self.size
    }

    /// With `side` pixels along its longer side, or fewer if more would show nothing more.
    pub fn pixels(&self, side: usize) -> Option<Pixels> {
        let scale = side as f32 / self.size[0].max(self.size[1]);
        let size = self.size.map(|length| ((length * scale).round() as usize).clamp(1, side.max(1)));
        if self.is_svg { svg::pixels(&self.file.bytes, size) } else { png::pixels(&self.file.bytes, size) }
    }
}
