//! Draws paths, in units of a drawing's own, into one smooth-edged mesh with no texture.

use std::f32::consts::TAU;

use egui::emath::Rot2;
use egui::{Color32, Mesh, Painter, Pos2, Vec2, vec2};

use super::path::{self, Contour};

/// Where a line turns by more than the angle with this cosine, its corner is rounded.
const SHARP_TURN: f32 = 0.8;

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

#[derive(Clone, Copy)]
pub enum Brush {
    Solid(Color32),
    /// From one color at one height to another at another.
    Gradient([f32; 2], [Color32; 2]),
}

impl From<Color32> for Brush {
    fn from(color: Color32) -> Self {
        Self::Solid(color)
    }
}

impl Brush {
    fn at(self, point: Vec2) -> Color32 {
        match self {
            Self::Solid(color) => color,
            Self::Gradient([top, bottom], [from, to]) => {
                from.lerp_to_gamma(to, ((point.y - top) / (bottom - top)).clamp(0.0, 1.0))
            }
        }
    }
}

pub struct Canvas {
    mesh: Mesh,
    origin: Pos2,
    /// Where a step of one unit goes: to the right, and down.
    axes: [Vec2; 2],
    pixels_per_point: f32,
}

impl Canvas {
    /// `unit` is in points.
    pub fn new(painter: &Painter, origin: Pos2, unit: f32) -> Self {
        let axes = [unit * Vec2::X, unit * Vec2::Y];
        Self { mesh: Mesh::default(), origin, axes, pixels_per_point: painter.pixels_per_point() }
    }

    pub fn into_mesh(self) -> Mesh {
        self.mesh
    }

    pub fn paint(self, painter: &Painter) {
        painter.add(self.mesh);
    }

    /// Draws with the origin moved to `at`, and with other axes.
    pub fn transformed(&mut self, at: impl Into<Vec2>, axes: [Vec2; 2], draw: impl FnOnce(&mut Self)) {
        let before = (self.origin, self.axes);
        (self.origin, self.axes) =
            (self.origin + self.on_screen(at.into()), axes.map(|axis| self.on_screen(axis)));
        draw(self);
        (self.origin, self.axes) = before;
    }

    /// `angle` is clockwise, in radians.
    pub fn placed(&mut self, at: impl Into<Vec2>, scale: f32, angle: f32, draw: impl FnOnce(&mut Self)) {
        let turn = Rot2::from_angle(angle);
        self.transformed(at, [Vec2::X, Vec2::Y].map(|axis| scale * (turn * axis)), draw);
    }

    /// Draws as it is, and again in a mirror at x = 0.
    pub fn mirrored(&mut self, draw: impl Fn(&mut Self)) {
        draw(self);
        self.transformed(Vec2::ZERO, [-Vec2::X, Vec2::Y], draw);
    }

    fn on_screen(&self, way: Vec2) -> Vec2 {
        way.x * self.axes[0] + way.y * self.axes[1]
    }

    fn pixels_a_unit(&self) -> f32 {
        (self.axes[0].length() * self.pixels_per_point).max(0.01)
    }

    fn vertex(&mut self, point: Vec2, color: Color32) {
        self.mesh.colored_vertex(self.origin + self.on_screen(point), color);
    }

    fn next_index(&self) -> u32 {
        self.mesh.vertices.len() as u32
    }

    /// Fills between two pairs of vertices, each given by its first.
    fn quad(&mut self, a: u32, b: u32) {
        self.mesh.indices.extend([a, a + 1, b, b, a + 1, b + 1]);
    }

    pub fn fill(&mut self, path: &'static str, brush: impl Into<Brush>) {
        let brush = brush.into();
        path::contours(path, self.pixels_a_unit())
            .iter()
            .for_each(|contour| self.fill_contour(contour, brush));
    }

    pub fn fill_contour(&mut self, contour: &Contour, brush: Brush) {
        let (first, count) = (self.next_index(), contour.points.len() as u32);
        let feather = 0.5 / self.pixels_a_unit() * contour.winding();
        for (at, &point) in contour.points.iter().enumerate() {
            let outward = feather * miter(contour.directions(at));
            self.vertex(point - outward, brush.at(point));
            self.vertex(point + outward, Color32::TRANSPARENT);
            self.quad(first + 2 * at as u32, first + 2 * ((at as u32 + 1) % count));
        }
        self.mesh.indices.extend(contour.triangles().iter().map(|index| first + 2 * index));
    }

    /// With round ends and corners.
    pub fn stroke(&mut self, path: &'static str, width: f32, brush: impl Into<Brush>) {
        let brush = brush.into();
        for contour in path::contours(path, self.pixels_a_unit()).iter() {
            self.stroke_contour(contour, width / 2.0, brush);
        }
    }

    fn stroke_contour(&mut self, contour: &Contour, radius: f32, brush: Brush) {
        let (count, mut previous) = (contour.points.len(), None);
        for step in 0..count + usize::from(contour.is_closed) {
            let (point, [before, after]) = (contour.points[step % count], contour.directions(step % count));
            let is_end = !contour.is_closed && (step == 0 || step == count - 1);
            let is_sharp = before.dot(after) < SHARP_TURN;
            if is_sharp {
                self.extend_line(&mut previous, point, before.rot90(), radius, brush);
                previous = None;
            }
            let across = if is_sharp { after.rot90() } else { miter([before, after]) };
            self.extend_line(&mut previous, point, across, radius, brush);
            if is_sharp || is_end {
                self.disc(point, radius, brush);
            }
        }
    }

    /// Adds four vertices across a line, and joins them to the `previous` four.
    fn extend_line(
        &mut self,
        previous: &mut Option<u32>,
        point: Vec2,
        across: Vec2,
        radius: f32,
        brush: Brush,
    ) {
        let (first, feather) = (self.next_index(), 0.5 / self.pixels_a_unit());
        let (inner, outer) = ((radius - feather).max(0.0) * across, (radius + feather) * across);
        self.vertex(point - outer, Color32::TRANSPARENT);
        self.vertex(point - inner, brush.at(point - inner));
        self.vertex(point + inner, brush.at(point + inner));
        self.vertex(point + outer, Color32::TRANSPARENT);
        if let Some(previous) = previous.replace(first) {
            (0..3).for_each(|band| self.quad(previous + band, first + band));
        }
    }

    pub fn disc(&mut self, center: impl Into<Vec2>, radius: f32, brush: impl Into<Brush>) {
        self.oval(center, [radius; 2], brush);
    }

    pub fn oval(&mut self, center: impl Into<Vec2>, radii: [f32; 2], brush: impl Into<Brush>) {
        let feather = Vec2::splat(0.5 / self.pixels_a_unit());
        let radii = Vec2::from(radii);
        self.fan(center.into(), [(radii - feather).max(Vec2::ZERO), radii + feather], brush.into());
    }

    /// A light that fades from its middle to nothing.
    pub fn glow(&mut self, center: impl Into<Vec2>, radii: [f32; 2], color: Color32) {
        let center = center.into();
        // Two cones on each other hide the rim that one alone would show.
        for reach in [1.0, 0.6] {
            self.fan(center, [Vec2::ZERO, reach * Vec2::from(radii)], color.gamma_multiply(0.55).into());
        }
    }

    /// An oval that is solid to its inner radii, and fades to its outer.
    fn fan(&mut self, center: Vec2, [inner, outer]: [Vec2; 2], brush: Brush) {
        let count = (4.5 * (outer.max_elem() * self.pixels_a_unit()).sqrt()).clamp(6.0, 96.0) as u32;
        let (hub, turn, mut way) = (self.next_index(), Rot2::from_angle(TAU / count as f32), vec2(1.0, 0.0));
        self.vertex(center, brush.at(center));
        for index in 0..count {
            self.vertex(center + way * inner, brush.at(center + way * inner));
            self.vertex(center + way * outer, Color32::TRANSPARENT);
            let [this, next] = [index, (index + 1) % count].map(|index| hub + 1 + 2 * index);
            self.mesh.indices.extend([hub, this, next]);
            self.quad(this, next);
            way = turn * way;
        }
    }

    /// A wedge of light that fades toward `reach`. Its angles are clockwise from the right.
    pub fn ray(&mut self, from: impl Into<Vec2>, angles: [f32; 2], reach: f32, color: Color32) {
        let (from, first) = (from.into(), self.next_index());
        self.vertex(from, color);
        for angle in angles {
            self.vertex(from + reach * Vec2::angled(angle), Color32::TRANSPARENT);
        }
        self.mesh.add_triangle(first, first + 1, first + 2);
    }
}

/// The way to the left of a corner, as long as keeps both its sides one unit off. A spike's is cut short.
fn miter([before, after]: [Vec2; 2]) -> Vec2 {
    (before + after).rot90() / (1.0 + before.dot(after)).max(0.5)
}

/// From 0 to 1 with no pattern, and the same way every time.
pub fn scatter<const COUNT: usize>(number: usize) -> [f32; COUNT] {
    std::array::from_fn(|which| {
        let mixed = ((number * 8 + which + 1) as u32).wrapping_mul(0x9e37_79b9);
        let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b);
        ((mixed ^ (mixed >> 13)).wrapping_mul(0xc2b2_ae35) >> 8) as f32 / (1 << 24) as f32
    })
}

/// A star of four points, one unit in radius.
pub const SPARKLE: &str = "M0-1Q.14-.14 1 0Q.14.14 0 1Q-.14.14-1 0Q-.14-.14 0-1Z";
/// The same with five.
pub const STAR: &str = "M0-1L.29-.4.95-.31.48.15.59.81 0 .5-.59.81-.48.15-.95-.31-.29-.4Z";
