//! Fat, rounded letters. egui has only a light font, so each text is stamped many times around a ring.

use std::f32::consts::TAU;
use std::sync::Arc;

use egui::emath::{GuiRounding, TSTransform};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Galley, Painter, Pos2, Shape, TextFormat, Vec2, vec2};

use crate::ui::theme;

/// How much a stroke gains on each side, as a share of the size.
const WEIGHT: f32 = 0.034;

pub struct Lettering {
    galley: Arc<Galley>,
    size: f32,
    color: Color32,
}

impl Lettering {
    pub fn new(painter: &Painter, text: &str, size: f32, color: Color32) -> Self {
        Self::within(painter, text, size, color, f32::INFINITY)
    }

    /// Cut short with an ellipsis if it is wider than `width`.
    pub fn within(painter: &Painter, text: &str, size: f32, color: Color32, width: f32) -> Self {
        // Whole sizes keep the font's texture from filling up as the window is resized.
        let size = size.round().clamp(4.0, 200.0);
        let format = TextFormat {
            extra_letter_spacing: 1.6 * WEIGHT * size,
            ..TextFormat::simple(FontId::proportional(size), color)
        };
        let wrap = TextWrapping::truncate_at_width(width);
        let job = LayoutJob { wrap, ..LayoutJob::single_section(text.to_owned(), format) };
        Self { galley: painter.layout_job(job), size, color }
    }

    pub fn size(&self) -> Vec2 {
        self.galley.size()
    }

    /// As plain bold text.
    pub fn paint(&self, painter: &Painter, top_left: Pos2) {
        let pixel = 1.0 / painter.pixels_per_point();
        let top_left = top_left.round_to_pixels(painter.pixels_per_point());
        let radius = WEIGHT * self.size;
        // egui sets text on whole pixels, so the least that a letter can gain is one, to the side.
        let offsets =
            if radius < 0.8 * pixel { vec![vec2(pixel, 0.0)] } else { ring(radius * 0.8, 8).collect() };
        for offset in offsets.into_iter().chain([Vec2::ZERO]) {
            painter.galley(top_left + offset, self.galley.clone(), self.color);
        }
    }

    /// With a dark edge and a shadow, to be read over anything.
    pub fn paint_outlined(&self, painter: &Painter, center: Pos2, scale: f32) {
        let mut text = Shape::galley((-self.size() / 2.0).to_pos2(), self.galley.clone(), self.color);
        text.transform(TSTransform::new(center.to_vec2(), scale));
        let Shape::Text(text) = text else { return };
        let stamp = |offset: Vec2, color: Color32| {
            painter.galley_with_override_text_color(text.pos + offset, text.galley.clone(), color);
        };
        let unit = self.size * scale;
        // The edge is stretched downward, which makes the shadow.
        let edge = ring(0.13 * unit, 20).chain(ring(0.08 * unit, 10));
        edge.for_each(|offset| stamp(offset * vec2(1.0, 1.23) + vec2(0.0, 0.03 * unit), theme::INK));
        ring(WEIGHT * unit, 12).chain([Vec2::ZERO]).for_each(|offset| stamp(offset, self.color));
    }

    /// Outlined, and shrunk if it would be wider than `width`.
    pub fn paint_fitted(&self, painter: &Painter, center: Pos2, width: f32) {
        self.paint_outlined(painter, center, (width / self.size().x).min(1.0));
    }
}

fn ring(radius: f32, count: u8) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |at| radius * Vec2::angled(TAU * f32::from(at) / f32::from(count)))
}
