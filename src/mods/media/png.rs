//! PNG images.

use std::io::Cursor;

use png::{Decoder, Transformations};

use super::{Pixels, damaged};

const MAX_SIDE: u32 = 4096;

/// An image no larger is taken for pixel art, whose squares stay sharp as it grows.
const PIXEL_ART_SIDE: usize = 32;

pub fn check(bytes: &[u8]) -> Result<[f32; 2], String> {
    decode(bytes).map(|pixels| pixels.size.map(|side| side as f32))
}

pub fn pixels(bytes: &[u8], size: [usize; 2]) -> Option<Pixels> {
    let own = decode(bytes).ok()?;
    let is_smooth = own.size[0].max(own.size[1]) > PIXEL_ART_SIDE;
    Some(if is_smooth && size[0] >= own.size[0] && size[1] >= own.size[1] {
        own
    } else {
        resized(&own, size)
    })
}

fn decode(bytes: &[u8]) -> Result<Pixels, String> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if width.max(height) > MAX_SIDE {
        return Err(t!(
            "it is %{width} by %{height} pixels, and the limit is %{most} a side",
            width,
            height,
            most = MAX_SIDE
        ));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut rgba = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut rgba).map_err(damaged)?;
    rgba.truncate(frame.buffer_size());
    if frame.color_type.samples() == 2 {
        rgba = rgba.as_chunks().0.iter().flat_map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect();
    }
    for [colors @ .., alpha] in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
        *colors = colors.map(|color| ((u16::from(color) * u16::from(*alpha) + 127) / 255) as u8);
    }
    Ok(Pixels { size: [frame.width as usize, frame.height as usize], rgba })
}

/// Each new pixel is the mean of the old ones that start in it, or else the one that it starts in.
fn resized(old: &Pixels, size: [usize; 2]) -> Pixels {
    let span = |axis: usize, at: usize| {
        let [start, end] = [at, at + 1].map(|edge| edge * old.size[axis] / size[axis]);
        start..end.max(start + 1)
    };
    let pixels = old.rgba.as_chunks::<4>().0;
    let mean = |x: usize, y: usize| {
        let (columns, rows, mut sum) = (span(0, x), span(1, y), [0; 4]);
        for pixel in rows.clone().flat_map(|row| &pixels[row * old.size[0]..][columns.clone()]) {
            sum = std::array::from_fn(|at| sum[at] + usize::from(pixel[at]));
        }
        sum.map(|sum| (sum / (columns.len() * rows.len())) as u8)
    };
    Pixels { size, rgba: (0..size[0] * size[1]).flat_map(|at| mean(at % size[0], at / size[0])).collect() }
}
