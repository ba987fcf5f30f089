//! Smooth-edged fills of shapes that are not convex, which egui cannot fill by itself.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Pos2, Vec2, vec2};

/// A closed curve, every part of which can be seen from the origin.
pub struct Outline {
    /// Clockwise on the screen, each with its outward normal.
    points: Vec<(Vec2, Vec2)>,
}

impl Outline {
    pub fn new(points: &[Vec2]) -> Self {
        let count = points.len();
        let normal = |at: usize| {
            let along = (points[(at + 1) % count] - points[(at + count - 1) % count]).normalized();
            vec2(along.y, -along.x)
        };
        Self { points: (0..count).map(|at| (points[at], normal(at))).collect() }
    }

    /// From the radius at each angle, which runs clockwise from -π to π with 0 at the top.
    pub fn radial(radius: impl Fn(f32) -> f32) -> Self {
        const POINTS: u8 = 80;
        let angles = (0..POINTS).map(|at| (f32::from(at) / f32::from(POINTS) - 0.5) * TAU);
        Self::new(&angles.map(|angle| radius(angle) * vec2(angle.sin(), -angle.cos())).collect::<Vec<_>>())
    }
}

/// Many fills in one mesh.
pub struct Fills {
    mesh: Mesh,
    /// Half a pixel.
    feather: f32,
    /// Small shapes use only every so many of their points.
    stride: usize,
}

impl Fills {
    /// For shapes about `size` across.
    pub fn new(painter: &Painter, size: f32) -> Self {
        let pixels = size * painter.pixels_per_point();
        let stride = [80.0, 24.0].into_iter().position(|least| pixels >= least).map_or(4, |rank| rank + 1);
        Self { mesh: Mesh::default(), feather: 0.5 / painter.pixels_per_point(), stride }
    }

    /// Fills `outline`, stretched by `scale` and then grown by `grow` on every side.
    pub fn add(&mut self, outline: &Outline, center: Pos2, scale: Vec2, grow: f32, color: Color32) {
        let hub = self.mesh.vertices.len() as u32;
        self.mesh.colored_vertex(center, color);
        let points = outline.points.iter().step_by(self.stride);
        let count = points.len() as u32;
        for (index, &(point, normal)) in (0..).zip(points) {
            let edge = center + point * scale + normal * grow;
            self.mesh.colored_vertex(edge - normal * self.feather, color);
            self.mesh.colored_vertex(edge + normal * self.feather, Color32::TRANSPARENT);
            let (this, next) = (hub + 1 + 2 * index, hub + 1 + 2 * ((index + 1) % count));
            self.mesh.indices.extend([hub, this, next, this, this + 1, next, next, this + 1, next + 1]);
        }
    }

    pub fn paint(self, painter: &Painter) {
        painter.add(self.mesh);
    }
}
