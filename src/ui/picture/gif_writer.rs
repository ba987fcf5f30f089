//! Writes a GIF with one palette. Each of its frames holds only what has changed since the frame before.

use std::borrow::Cow;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::raster::Raster;

/// The palette's last entry, which leaves a pixel as it was.
const UNCHANGED: u8 = 255;

/// How many shades there are. Colors that differ only in the two low bits of each channel have the same shade.
const SHADES: usize = 1 << 18;

/// The index of a pixel's shade.
fn shade([red, green, blue, _]: [u8; 4]) -> usize {
    usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)
}

/// The color in the middle of a shade.
fn color(shade: usize) -> [u8; 4] {
    let channel = |shift: usize| ((shade >> shift) as u8) << 2 | 2;
    [channel(12), channel(6), channel(0), 255]
}

/// How often each shade has been seen.
pub struct Samples(Vec<u32>);

impl Default for Samples {
    fn default() -> Self {
        Self(vec![0; SHADES])
    }
}

impl Samples {
    pub fn add(&mut self, raster: &Raster) {
        for &pixel in &raster.pixels {
            self.0[shade(pixel)] += 1;
        }
    }

    /// Each shade weighs as the square root of its count. Otherwise the background would take the whole palette.
    fn palette(&self) -> NeuQuant {
        let weighted =
            |(shade, count): (usize, &u32)| std::iter::repeat_n(color(shade), count.isqrt() as usize);
        let colors: Vec<[u8; 4]> = self.0.iter().enumerate().flat_map(weighted).collect();
        let skip = (colors.len() / 30_000).clamp(1, 30);
        NeuQuant::new(skip as i32, usize::from(UNCHANGED), colors.as_flattened())
    }
}

pub struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    palette: NeuQuant,
    /// The palette's entry for each shade, or [`UNCHANGED`] until it is first needed.
    entries: Vec<u8>,
    /// The entry that each pixel shows.
    shown: Vec<u8>,
    /// The newest frame. It is written when a different one comes, since its delay grows until then.
    last: Option<Frame<'static>>,
}

impl GifWriter {
    pub fn new([width, height]: [usize; 2], samples: &Samples) -> Result<Self, EncodingError> {
        let palette = samples.palette();
        let colors = [palette.color_map_rgb(), vec![0; 3]].concat();
        let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &colors)?;
        encoder.set_repeat(Repeat::Infinite)?;
        let entries = vec![UNCHANGED; SHADES];
        let shown = vec![UNCHANGED; width * height];
        Ok(Self { encoder, palette, entries, shown, last: None })
    }

    /// Adds a picture that stays for `delay` hundredths of a second.
    pub fn add(&mut self, raster: Raster, delay: u16) -> Result<(), EncodingError> {
        let wanted: Vec<u8> = raster.pixels.iter().map(|&pixel| self.entry(pixel)).collect();
        if let Some(frame) = difference(&self.shown, &wanted, raster.size[0]) {
            self.write_last()?;
            self.last = Some(frame);
        }
        if let Some(last) = &mut self.last {
            last.delay = last.delay.saturating_add(delay);
        }
        self.shown = wanted;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>, EncodingError> {
        self.write_last()?;
        self.encoder.into_inner()
    }

    fn write_last(&mut self) -> Result<(), EncodingError> {
        match self.last.take() {
            Some(last) => self.encoder.write_frame(&last),
            None => Ok(()),
        }
    }

    fn entry(&mut self, pixel: [u8; 4]) -> u8 {
        let entry = &mut self.entries[shade(pixel)];
        if *entry == UNCHANGED {
            *entry = self.palette.index_of(&color(shade(pixel))) as u8;
        }
        *entry
    }
}

/// The smallest frame that turns `old` into `new`, if they differ.
fn difference(old: &[u8], new: &[u8], width: usize) -> Option<Frame<'static>> {
    let rows = || old.chunks(width).zip(new.chunks(width));
    let top = rows().position(|(old, new)| old != new)?;
    let bottom = rows().rposition(|(old, new)| old != new)?;
    let rows = || rows().take(bottom + 1).skip(top);
    let differs = |(old, new): (&u8, &u8)| old != new;
    let left = rows().filter_map(|(old, new)| old.iter().zip(new).position(differs)).min()?;
    let right = rows().filter_map(|(old, new)| old.iter().zip(new).rposition(differs)).max()?;
    let mut buffer = Vec::with_capacity((right + 1 - left) * (bottom + 1 - top));
    for (old, new) in rows() {
        for (&old, &new) in old[left..=right].iter().zip(&new[left..=right]) {
            // A pixel that has not changed may still continue a run of its color, which packs better.
            buffer.push(if old != new || buffer.last() == Some(&new) { new } else { UNCHANGED });
        }
    }
    Some(Frame {
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: (bottom + 1 - top) as u16,
        buffer: Cow::Owned(buffer),
        ..Frame::default()
    })
}
