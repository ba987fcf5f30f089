//! PNG and JPEG images.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};

use super::Pixels;
use super::checks::damaged;

/// The most pixels along either side.
const MAX_SIDE: u32 = 4096;

/// An image no larger than this is taken for pixel art, whose squares stay sharp as it grows.
const PIXEL_ART_SIDE: usize = 32;

/// The image's width and height, or why it cannot be used.
pub fn check(bytes: &[u8]) -> Result<[f32; 2], String> {
    decode(bytes).map(|pixels| pixels.size.map(|side| side as f32))
}

/// The image at `size`, or at its own size where the graphics card would enlarge it as well.
pub fn draw(bytes: &[u8], size: [usize; 2]) -> Option<Pixels> {
    let original = decode(bytes).ok()?;
    let [width, height] = original.size;
    let is_pixel_art = width.max(height) <= PIXEL_ART_SIDE;
    let grows = size[0] >= width && size[1] >= height;
    Some(if grows && !is_pixel_art { original } else { resized(&original, size) })
}

fn decode(bytes: &[u8]) -> Result<Pixels, String> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(damaged)?;
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE {
        return Err(t!(
            "it is %{width} by %{height} pixels, and the limit is %{most} a side",
            width,
            height,
            most = MAX_SIDE
        ));
    }
    // A camera stores a portrait photo on its side, with a note of how to turn it.
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    let size = [image.width() as usize, image.height() as usize];
    let mut rgba = image.into_rgba8().into_raw();
    premultiply(&mut rgba);
    Ok(Pixels { size, rgba })
}

fn premultiply(rgba: &mut [u8]) {
    for [colors @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
        if *alpha < u8::MAX {
            *colors = colors.map(|color| ((u16::from(color) * u16::from(*alpha) + 127) / 255) as u8);
        }
    }
}

/// Averages pixels to shrink an image, and repeats them to enlarge it, so that no edge is blurred.
fn resized(old: &Pixels, size: [usize; 2]) -> Pixels {
    // The old pixels that a new one covers along one axis. There is always at least one.
    let covered = |axis: usize, at: usize| {
        let start = at * old.size[axis] / size[axis];
        let end = (at + 1) * old.size[axis] / size[axis];
        start..end.max(start + 1)
    };
    let old_pixels = old.rgba.as_chunks::<4>().0;
    let mut rgba = Vec::with_capacity(4 * size[0] * size[1]);
    for y in 0..size[1] {
        for x in 0..size[0] {
            let columns = covered(0, x);
            let rows = covered(1, y);
            let count = columns.len() * rows.len();
            let mut sums = [0; 4];
            for pixel in rows.flat_map(|row| &old_pixels[row * old.size[0]..][columns.clone()]) {
                sums = std::array::from_fn(|channel| sums[channel] + usize::from(pixel[channel]));
            }
            rgba.extend(sums.map(|sum| (sum / count) as u8));
        }
    }
    Pixels { size, rgba }
}
