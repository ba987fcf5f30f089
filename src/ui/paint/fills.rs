//! Fills the shapes of cells quickly, each as one fan of triangles. Unlike egui's fills, they need not be convex.

use std::f32::consts::TAU;

use egui::epaint::Vertex;
use egui::{Color32, Mesh, Painter, Pos2, Vec2, vec2};

/// The sizes, in pixels, up to which each level of detail serves. The last serves beyond too.
const DETAILS: [f32; 8] = [6.0, 12.0, 24.0, 36.0, 50.0, 100.0, 200.0, 1000.0];

/// How far, in pixels, an edge may stray from its curve.
const TOLERANCE: f32 = 0.22;

/// A point of a curve, and its outward normal.
type Point = (Vec2, Vec2);

/// A closed curve, at each level of detail. It is about 1 across, and all of it can be seen from the origin.
pub struct Outline([Vec<Point>; DETAILS.len()]);

impl Outline {
    /// An outline through points that run clockwise on the screen.
    pub fn new(points: &[Vec2]) -> Self {
        let count = points.len();
        let normal = |at: usize| {
            let along = (points[(at + 1) % count] - points[(at + count - 1) % count]).normalized();
            vec2(along.y, -along.x)
        };
        let closed: Vec<Point> = (0..count).chain([0]).map(|at| (points[at], normal(at))).collect();
        Self(DETAILS.map(|pixels| simplified(&closed, TOLERANCE / pixels)))
    }

    /// An outline with the given radius at each angle. The angle runs clockwise from -π to π with 0 at the top.
    pub fn radial(radius: impl Fn(f32) -> f32) -> Self {
        const POINTS: u8 = 160;
        let angles = (0..POINTS).map(|at| (f32::from(at) / f32::from(POINTS) - 0.5) * TAU);
        Self::new(&angles.map(|angle| radius(angle) * vec2(angle.sin(), -angle.cos())).collect::<Vec<_>>())
    }
}

/// Leaves out the points of a curve that lie within `tolerance` of a straight edge between two others.
fn simplified(mut curve: &[Point], tolerance: f32) -> Vec<Point> {
    let mut kept = Vec::new();
    while let [first, _, ..] = curve {
        let is_straight = |&end: &usize| {
            let across = (curve[end].0 - first.0).normalized().rot90();
            curve[..end].iter().all(|(point, _)| (*point - first.0).dot(across).abs() <= tolerance)
        };
        kept.push(*first);
        curve = &curve[(2..curve.len()).take_while(is_straight).last().unwrap_or(1)..];
    }
    kept
}

/// Many fills in one mesh.
pub struct Fills {
    mesh: Mesh,
    pixels_per_point: f32,
}

impl Fills {
    /// An empty mesh with room for about this many fills.
    pub fn new(painter: &Painter, fills: usize) -> Self {
        let mut mesh = Mesh::default();
        mesh.reserve_vertices(40 * fills);
        mesh.reserve_triangles(60 * fills);
        Self { mesh, pixels_per_point: painter.pixels_per_point() }
    }

    /// Fills `outline`, stretched by `scale` and then grown by `grow` on every side.
    pub fn add(&mut self, outline: &Outline, center: Pos2, scale: Vec2, grow: f32, color: Color32) {
        let detail = DETAILS.partition_point(|&max_size| max_size < scale.max_elem() * self.pixels_per_point);
        let points = &outline.0[detail.min(DETAILS.len() - 1)];
        let hub = self.mesh.vertices.len() as u32;
        let count = points.len() as u32;
        let feather = 0.5 / self.pixels_per_point;
        self.mesh.colored_vertex(center, color);
        self.mesh.vertices.extend(points.iter().flat_map(|&(point, normal)| {
            let edge = center + point * scale + normal * grow;
            let inner = Vertex::untextured(edge - normal * feather, color);
            [inner, Vertex::untextured(edge + normal * feather, Color32::TRANSPARENT)]
        }));
        self.mesh.indices.extend((0..count).flat_map(|index| {
            let this = hub + 1 + 2 * index;
            let next = if index + 1 == count { hub + 1 } else { this + 2 };
            [hub, this, next, this, this + 1, next, next, this + 1, next + 1]
        }));
    }

    /// Hands all the fills to the painter.
    pub fn paint(self, painter: &Painter) {
        painter.add(self.mesh);
    }
}
