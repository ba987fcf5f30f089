//! Checks and draws a mod's image of any kind.

use super::checks::{CheckCache, unusable};
use super::{Image, bitmap, svg};
use crate::rules::assets::AssetFile;
use crate::rules::mod_files::{BITMAP_EXTENSIONS, ModFiles, has_extension};

/// A drawn image.
#[derive(Serialize, Deserialize)]
pub struct Pixels {
    /// The width and the height.
    pub size: [usize; 2],
    /// Rows from the top, with premultiplied alpha.
    pub rgba: Vec<u8>,
}

impl Image {
    /// Checks the file at `path` in a mod's folder. `None` stands for one that a replay has left out.
    pub fn read(files: &ModFiles, path: &str) -> Result<Option<Self>, String> {
        static SVG_SIZES: CheckCache<[f32; 2]> = CheckCache::new();
        static BITMAP_SIZES: CheckCache<[f32; 2]> = CheckCache::new();

        let is_svg = has_extension(path.trim(), &["svg"]);
        if !is_svg && !has_extension(path.trim(), &BITMAP_EXTENSIONS) {
            return Err(unusable(path, t!("an image must be a PNG, a JPEG or an SVG").into()));
        }
        if files.is_left_out(path) {
            return Ok(None);
        }
        let file = AssetFile::new(files.get(path)?);
        let size = if is_svg {
            SVG_SIZES.get_or_check(&file, || svg::check(&file.bytes))
        } else {
            BITMAP_SIZES.get_or_check(&file, || bitmap::check(&file.bytes))
        };
        let size = size.map_err(|cause| unusable(path, cause))?;
        Ok(Some(Self { file, is_svg, size }))
    }

    /// A number that is the same for images with the same bytes.
    pub fn id(&self) -> u64 {
        self.file.hash
    }

    /// Its own width and height.
    pub fn size(&self) -> [f32; 2] {
        self.size
    }

    /// Draws it with `side` pixels along its longer side, or fewer if more would show no more detail.
    pub fn pixels(&self, side: usize) -> Option<Pixels> {
        let scale = side as f32 / self.size[0].max(self.size[1]);
        let size = self.size.map(|length| ((length * scale).round() as usize).clamp(1, side.max(1)));
        if self.is_svg { svg::draw(&self.file.bytes, size) } else { bitmap::draw(&self.file.bytes, size) }
    }
}
