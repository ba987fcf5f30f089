//! Draws shapes into one smooth-edged mesh with no texture. Each drawing chooses its own unit of length.

use std::f32::consts::TAU;

use egui::emath::Rot2;
use egui::{Color32, Mesh, Painter, Pos2, Vec2, vec2};

use super::path::Triangles;

/// The color that is written as `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// What a shape is colored with.
#[derive(Clone, Copy)]
pub enum Brush {
    Solid(Color32),
    /// Two heights, and the colors at them. The color changes evenly between the two.
    Gradient([f32; 2], [Color32; 2]),
}

impl From<Color32> for Brush {
    fn from(color: Color32) -> Self {
        Self::Solid(color)
    }
}

impl Brush {
    fn color_at(self, point: Vec2) -> Color32 {
        match self {
            Self::Solid(color) => color,
            Self::Gradient([top, bottom], [from, to]) => {
                from.lerp_to_gamma(to, ((point.y - top) / (bottom - top)).clamp(0.0, 1.0))
            }
        }
    }
}

/// A mesh that is being drawn, with the coordinates that are in force.
pub struct Canvas {
    mesh: Mesh,
    origin: Pos2,
    /// Where a step of one unit goes on the screen: a step along x, and one along y.
    axes: [Vec2; 2],
    pixels_per_point: f32,
}

impl Canvas {
    /// An empty canvas whose unit is `unit` points long, with y downward.
    pub fn new(painter: &Painter, origin: Pos2, unit: f32) -> Self {
        let axes = [unit * Vec2::X, unit * Vec2::Y];
        Self { mesh: Mesh::default(), origin, axes, pixels_per_point: painter.pixels_per_point() }
    }

    pub fn into_mesh(self) -> Mesh {
        self.mesh
    }

    /// Hands all that has been drawn to the painter.
    pub fn paint(self, painter: &Painter) {
        painter.add(self.mesh);
    }

    /// Draws with the origin moved to `at`, and with other axes.
    pub fn transformed(&mut self, at: impl Into<Vec2>, axes: [Vec2; 2], draw: impl FnOnce(&mut Self)) {
        let old_origin = self.origin;
        let old_axes = self.axes;
        self.origin += self.on_screen(at.into());
        self.axes = axes.map(|axis| self.on_screen(axis));
        draw(self);
        self.origin = old_origin;
        self.axes = old_axes;
    }

    /// Draws with the origin moved to `at`, scaled, and turned clockwise by `angle` radians.
    pub fn placed(&mut self, at: impl Into<Vec2>, scale: f32, angle: f32, draw: impl FnOnce(&mut Self)) {
        let turn = Rot2::from_angle(angle);
        self.transformed(at, [Vec2::X, Vec2::Y].map(|axis| scale * (turn * axis)), draw);
    }

    /// Draws twice: as it is, and in a mirror at x = 0.
    pub fn mirrored(&mut self, draw: impl Fn(&mut Self)) {
        draw(self);
        self.transformed(Vec2::ZERO, [-Vec2::X, Vec2::Y], draw);
    }

    /// Fills a path, which is written as SVG path data.
    pub fn fill(&mut self, path: &'static str, brush: impl Into<Brush>) {
        let triangles = Triangles::of(path, None, self.pixels_per_unit());
        self.add(&triangles, -self.half_pixel(), self.half_pixel(), brush.into());
    }

    /// Draws a line along a path, with round ends and corners. `width` must be one of a few constants.
    pub fn stroke(&mut self, path: &'static str, width: f32, brush: impl Into<Brush>) {
        let triangles = Triangles::of(path, Some(width), self.pixels_per_unit());
        let solid_reach = (width / 2.0 - self.half_pixel()).max(0.0);
        self.add(&triangles, solid_reach, width / 2.0 + self.half_pixel(), brush.into());
    }

    pub fn disc(&mut self, center: impl Into<Vec2>, radius: f32, brush: impl Into<Brush>) {
        self.oval(center, [radius; 2], brush);
    }

    pub fn oval(&mut self, center: impl Into<Vec2>, radii: [f32; 2], brush: impl Into<Brush>) {
        let half_pixel = Vec2::splat(self.half_pixel());
        let radii = Vec2::from(radii);
        self.fan(center.into(), (radii - half_pixel).max(Vec2::ZERO), radii + half_pixel, brush.into());
    }

    /// Draws a light that fades from its middle to nothing.
    pub fn glow(&mut self, center: impl Into<Vec2>, radii: [f32; 2], color: Color32) {
        let center = center.into();
        // Two cones on each other hide the rim that one alone would show.
        for reach in [1.0, 0.6] {
            self.fan(center, Vec2::ZERO, reach * Vec2::from(radii), color.gamma_multiply(0.55).into());
        }
    }

    /// Draws a wedge of light that fades toward `reach`. Its angles are clockwise from the right.
    pub fn ray(&mut self, from: impl Into<Vec2>, angles: [f32; 2], reach: f32, color: Color32) {
        let from = from.into();
        let first = self.next_index();
        self.vertex(from, color);
        for angle in angles {
            self.vertex(from + reach * Vec2::angled(angle), Color32::TRANSPARENT);
        }
        self.mesh.add_triangle(first, first + 1, first + 2);
    }

    /// Adds a shape that is solid as far as `solid_reach` from its path, and fades out at `full_reach`.
    fn add(&mut self, triangles: &Triangles, solid_reach: f32, full_reach: f32, brush: Brush) {
        let first = self.next_index();
        self.mesh.reserve_vertices(2 * triangles.anchors.len());
        for anchor in &triangles.anchors {
            let solid = anchor.position + solid_reach * anchor.normal;
            self.vertex(solid, brush.color_at(solid));
            self.vertex(anchor.position + full_reach * anchor.normal, Color32::TRANSPARENT);
        }
        self.mesh.indices.extend(triangles.indices.iter().map(|index| first + index));
    }

    /// Adds an oval that is solid as far as its `inner` radii, and fades out at its `outer` ones.
    fn fan(&mut self, center: Vec2, inner: Vec2, outer: Vec2, brush: Brush) {
        let count = (4.5 * (outer.max_elem() * self.pixels_per_unit()).sqrt()).clamp(6.0, 96.0) as u32;
        let turn = Rot2::from_angle(TAU / count as f32);
        let hub = self.next_index();
        self.vertex(center, brush.color_at(center));
        let mut direction = vec2(1.0, 0.0);
        for spoke in 0..count {
            let solid = center + direction * inner;
            self.vertex(solid, brush.color_at(solid));
            self.vertex(center + direction * outer, Color32::TRANSPARENT);
            let this = hub + 1 + 2 * spoke;
            let next = hub + 1 + 2 * ((spoke + 1) % count);
            self.mesh.indices.extend([hub, this, next, this, this + 1, next, next, this + 1, next + 1]);
            direction = turn * direction;
        }
    }

    /// Converts a step in units to a step in points.
    fn on_screen(&self, step: Vec2) -> Vec2 {
        step.x * self.axes[0] + step.y * self.axes[1]
    }

    fn pixels_per_unit(&self) -> f32 {
        (self.axes[0].length() * self.pixels_per_point).max(0.01)
    }

    /// Half a pixel, in units. An edge fades over this distance on each of its sides.
    fn half_pixel(&self) -> f32 {
        0.5 / self.pixels_per_unit()
    }

    fn vertex(&mut self, point: Vec2, color: Color32) {
        self.mesh.colored_vertex(self.origin + self.on_screen(point), color);
    }

    fn next_index(&self) -> u32 {
        self.mesh.vertices.len() as u32
    }
}

/// Numbers from 0 to 1 that look random, but are the same every time for the same `number`.
pub fn scatter<const COUNT: usize>(number: usize) -> [f32; COUNT] {
    std::array::from_fn(|which| {
        let mixed = ((number * 8 + which + 1) as u32).wrapping_mul(0x9e37_79b9);
        let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b);
        ((mixed ^ (mixed >> 13)).wrapping_mul(0xc2b2_ae35) >> 8) as f32 / (1 << 24) as f32
    })
}

/// A star of four points, one unit in radius.
pub const SPARKLE: &str = "M0-1Q.14-.14 1 0Q.14.14 0 1Q-.14.14-1 0Q-.14-.14 0-1Z";
/// A star of five points, one unit in radius.
pub const STAR: &str = "M0-1L.29-.4.95-.31.48.15.59.81 0 .5-.59.81-.48.15-.95-.31-.29-.4Z";
