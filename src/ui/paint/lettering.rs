//! Fat, rounded letters for titles and numbers.
//!
//! A text is drawn in the game's own alphabet if that has all of its letters. Any other text is set in egui's
//! light font, and stamped many times around a ring to make it bold.

use std::f32::consts::TAU;
use std::sync::Arc;

use egui::emath::{GuiRounding, TSTransform};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Galley, Painter, Pos2, Shape, TextFormat, Vec2, vec2};

use super::canvas::{Brush, Canvas};
use super::glyphs::glyph;
use crate::ui::theme;

/// How much a stamped stroke gains on each side, as a share of the size.
const WEIGHT: f32 = 0.034;

/// The alphabet's unit, as a share of the text's size.
const UNIT: f32 = 0.06;

/// The width of the pen, in the alphabet's units.
const PEN: f32 = 2.6;

/// The space between two letters' paths, in the alphabet's units.
const SPACING: f32 = 3.6;

/// The width of the dark edge, in the alphabet's units.
const EDGE: f32 = 1.5;

/// How far an outlined letter leans to the right for each unit of its height.
const SLANT: f32 = 0.13;

/// A line that is too wide shrinks to no less than this share of its size, and to no less than this size.
const MIN_SHRINK: f32 = 0.6;
const MIN_SHRUNK_SIZE: f32 = 9.0;

enum Letters {
    /// Each letter's path, with the distance from the middle of the text to the letter's left side.
    Drawn(Vec<(f32, &'static str)>),
    Stamped(Arc<Galley>),
}

/// A line of bold text that has been laid out.
pub struct Lettering {
    letters: Letters,
    extent: Vec2,
    size: f32,
    color: Color32,
}

impl Lettering {
    /// Lays out a text that is `size` points high, in the game's alphabet if it can.
    pub fn new(painter: &Painter, text: &str, size: f32, color: Color32) -> Self {
        let Some(glyphs) = text.chars().map(glyph).collect::<Option<Vec<_>>>() else {
            return Self::within(painter, text, size, color, f32::INFINITY);
        };
        let width: f32 = glyphs.iter().map(|(width, _)| width + SPACING).sum();
        let mut letters = Vec::with_capacity(glyphs.len());
        let mut left = (SPACING - width) / 2.0;
        for (letter_width, path) in glyphs {
            letters.push((left, path));
            left += letter_width + SPACING;
        }
        Self { letters: Letters::Drawn(letters), extent: size * vec2(UNIT * width, 1.15), size, color }
    }

    /// Lays out a text in the font, no wider than `width`. See [`fit_line`].
    pub fn within(painter: &Painter, text: &str, size: f32, color: Color32, width: f32) -> Self {
        let format = |size: f32| TextFormat {
            extra_letter_spacing: 1.6 * WEIGHT * size,
            ..TextFormat::simple(FontId::proportional(size), color)
        };
        let (galley, size) = fit_line(painter, text, size, width, &format);
        Self { extent: galley.size(), letters: Letters::Stamped(galley), size, color }
    }

    pub fn size(&self) -> Vec2 {
        self.extent
    }

    /// Paints it as plain bold text.
    pub fn paint(&self, painter: &Painter, top_left: Pos2) {
        match &self.letters {
            Letters::Drawn(letters) => {
                let mut canvas = Canvas::new(painter, top_left + self.extent / 2.0, UNIT * self.size);
                trace(&mut canvas, letters, 0.0, 0.0, 0.9 * PEN, self.color.into());
                canvas.paint(painter);
            }
            Letters::Stamped(galley) => {
                let pixel = 1.0 / painter.pixels_per_point();
                let radius = WEIGHT * self.size;
                let top_left = top_left.round_to_pixels(painter.pixels_per_point());
                // egui sets text on whole pixels, so the least that a letter can gain is one, to the side.
                let offsets = if radius < 0.8 * pixel {
                    vec![vec2(pixel, 0.0)]
                } else {
                    ring(radius * 0.8, 8).collect()
                };
                for offset in offsets.into_iter().chain([Vec2::ZERO]) {
                    painter.galley(top_left + offset, galley.clone(), self.color);
                }
            }
        }
    }

    /// Paints it with a dark edge and a shadow, so that it can be read over anything.
    pub fn paint_outlined(&self, painter: &Painter, center: Pos2, scale: f32) {
        match &self.letters {
            Letters::Drawn(letters) => {
                let mut canvas = Canvas::new(painter, center, UNIT * self.size * scale);
                let shine = [self.color.lerp_to_gamma(Color32::WHITE, 0.6), self.color];
                let side = self.color.lerp_to_gamma(theme::SHADE, 0.5);
                trace(&mut canvas, letters, SLANT, 0.6, PEN + 2.0 * EDGE + 0.4, theme::INK.into());
                trace(&mut canvas, letters, SLANT, 0.8, PEN, side.into());
                trace(&mut canvas, letters, SLANT, 0.0, PEN, Brush::Gradient([-1.5, 10.0], shine));
                canvas.paint(painter);
            }
            Letters::Stamped(galley) => self.stamp_outlined(painter, galley, center, scale),
        }
    }

    fn stamp_outlined(&self, painter: &Painter, galley: &Arc<Galley>, center: Pos2, scale: f32) {
        let mut text = Shape::galley((-self.extent / 2.0).to_pos2(), galley.clone(), self.color);
        text.transform(TSTransform::new(center.to_vec2(), scale));
        let Shape::Text(text) = text else { return };
        let stamp = |offset: Vec2, color: Color32| {
            painter.galley_with_override_text_color(text.pos + offset, text.galley.clone(), color);
        };
        let unit = self.size * scale;
        // The edge is stretched downward, which makes the shadow.
        for offset in ring(0.13 * unit, 20).chain(ring(0.08 * unit, 10)) {
            stamp(offset * vec2(1.0, 1.23) + vec2(0.0, 0.03 * unit), theme::INK);
        }
        for offset in ring(WEIGHT * unit, 12).chain([Vec2::ZERO]) {
            stamp(offset, self.color);
        }
    }

    /// The scale, of at most 1, at which it is no wider than `width`.
    pub fn scale_to_fit(&self, width: f32) -> f32 {
        (width / self.extent.x).min(1.0)
    }

    /// Paints it outlined, and shrunk if it would be wider than `width`.
    pub fn paint_fitted(&self, painter: &Painter, center: Pos2, width: f32) {
        self.paint_outlined(painter, center, self.scale_to_fit(width));
    }
}

/// Lays out one line. If it is wider than `width` it shrinks a little, and only then is cut short with an ellipsis.
/// `format` gives the format for a size. Returns the line and its size.
pub fn fit_line(
    painter: &Painter,
    text: &str,
    size: f32,
    width: f32,
    format: &dyn Fn(f32) -> TextFormat,
) -> (Arc<Galley>, f32) {
    // Whole sizes keep the font's texture from filling up as the window is resized.
    let mut size = size.round().clamp(4.0, 200.0);
    let min_size = (MIN_SHRINK * size).max(MIN_SHRUNK_SIZE);
    loop {
        let wrap = TextWrapping::truncate_at_width(width);
        let job = LayoutJob { wrap, ..LayoutJob::single_section(text.to_owned(), format(size)) };
        let galley = painter.layout_job(job);
        if !galley.elided || size - 1.0 < min_size {
            return (galley, size);
        }
        size -= 1.0;
    }
}

/// Draws all the letters once, with a pen of width `pen`, lowered by `drop`.
fn trace(
    canvas: &mut Canvas,
    letters: &[(f32, &'static str)],
    slant: f32,
    drop: f32,
    pen: f32,
    brush: Brush,
) {
    for &(left, path) in letters {
        let corner = [left + 5.0 * slant, drop - 5.0];
        let axes = [Vec2::X, vec2(-slant, 1.0)];
        canvas.transformed(corner, axes, |canvas| canvas.stroke(path, pen, brush));
    }
}

/// Points that are spread evenly around a circle.
fn ring(radius: f32, count: u8) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |at| radius * Vec2::angled(TAU * f32::from(at) / f32::from(count)))
}
