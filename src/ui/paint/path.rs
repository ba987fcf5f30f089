//! Turns SVG path data into smooth-edged triangles, once for each path and level of detail.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{Vec2, vec2};
use kurbo::{BezPath, PathEl};
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::{EndpointId, Path, Polygon};
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexBuffers,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// How far a straight piece may stray from its curve, in pixels.
const TOLERANCE: f32 = 0.25;

/// A point on a path, with the direction in which the shape's edge lies from it.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub position: Vec2,
    /// A step along it moves the edge outward by one unit, so it is longer than 1 at a corner.
    pub normal: Vec2,
}

/// The triangles of a shape, with a fringe around it that fades out.
///
/// Each anchor stands for two vertices: `2 * i` is solid and just inside the edge, and `2 * i + 1` is clear and
/// just outside it. The painter places them, since the fringe is one pixel wide at any scale.
#[derive(Default)]
pub struct Triangles {
    pub anchors: Vec<Anchor>,
    pub indices: Vec<u32>,
}

/// Which triangles are wanted.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// The address of the path's text.
    path: *const str,
    /// The power of two above the number of pixels in a unit.
    detail: i32,
    /// The bits of the pen's width, or `None` for a fill.
    pen: Option<u32>,
}

thread_local! {
    static CACHE: RefCell<FxHashMap<Key, Rc<Triangles>>> = RefCell::default();
}

impl Triangles {
    /// The inside of `path`, or with a `pen` its line of that width, with round ends and corners.
    ///
    /// The result is kept for good, so a pen's width must be one of a few constants.
    pub fn of(path: &'static str, pen: Option<f32>, pixels_per_unit: f32) -> Rc<Self> {
        let detail = pixels_per_unit.log2().ceil().clamp(-2.0, 6.0);
        let key = Key { path, detail: detail as i32, pen: pen.map(f32::to_bits) };
        let make = || {
            let curves = BezPath::from_svg(path);
            debug_assert!(curves.is_ok(), "{path}");
            let curves = curves.unwrap_or_default();
            let tolerance = TOLERANCE / detail.exp2();
            let mut triangles = Self::default();
            match pen {
                Some(width) => triangles.add_stroke(&curves, width, tolerance),
                None => polygons(&curves, tolerance).iter().for_each(|corners| triangles.add_fill(corners)),
            }
            Rc::new(triangles)
        };
        CACHE.with_borrow_mut(|cache| cache.entry(key).or_insert_with(make).clone())
    }

    fn add_fill(&mut self, corners: &[Point]) {
        let first = self.anchors.len() as u32;
        let count = corners.len() as u32;
        self.anchors.extend(outline_anchors(corners));
        let polygon = Polygon { points: corners, closed: true };
        let options = FillOptions::non_zero().with_tolerance(1e-4);
        let describe = |vertex: FillVertex| (vertex.as_endpoint_id(), vertex.position());
        let mut mesh = VertexBuffers::<(Option<EndpointId>, Point), u32>::new();
        let mut builder = BuffersBuilder::new(&mut mesh, describe);
        let result = FillTessellator::new().tessellate_with_ids(
            polygon.id_iter(),
            &polygon,
            None,
            &options,
            &mut builder,
        );
        debug_assert!(result.is_ok(), "{result:?}");
        for index in mesh.indices {
            let anchor = match mesh.vertices[index as usize] {
                (Some(corner), _) => first + corner.0,
                // The outline crosses itself here.
                (None, crossing) => {
                    self.anchors.push(Anchor { position: to_vec2(crossing), normal: Vec2::ZERO });
                    self.anchors.len() as u32 - 1
                }
            };
            self.indices.push(2 * anchor);
        }
        for corner in 0..count {
            self.add_fringe(first + corner, first + (corner + 1) % count);
        }
    }

    fn add_stroke(&mut self, curves: &BezPath, width: f32, tolerance: f32) {
        let options = StrokeOptions::tolerance(tolerance)
            .with_line_width(width)
            .with_line_cap(LineCap::Round)
            .with_line_join(LineJoin::Round);
        let anchor_of = |vertex: StrokeVertex| Anchor {
            position: to_vec2(vertex.position_on_path()),
            normal: to_vec2(vertex.normal().to_point()),
        };
        let mut mesh = VertexBuffers::<Anchor, u32>::new();
        let mut builder = BuffersBuilder::new(&mut mesh, anchor_of);
        let result = StrokeTessellator::new().tessellate_path(&to_lyon(curves), &options, &mut builder);
        debug_assert!(result.is_ok(), "{result:?}");
        self.anchors = mesh.vertices;
        self.indices = mesh.indices.iter().map(|index| 2 * index).collect();
        for [from, to] in outer_edges(&mesh.indices) {
            self.add_fringe(from, to);
        }
    }

    /// Adds the two fading triangles along the edge between two anchors.
    fn add_fringe(&mut self, from: u32, to: u32) {
        let [from, to] = [2 * from, 2 * to];
        self.indices.extend([from, from + 1, to, to, from + 1, to + 1]);
    }
}

/// The edges that belong to just one of these triangles.
fn outer_edges(indices: &[u32]) -> FxHashSet<[u32; 2]> {
    let mut edges = FxHashSet::default();
    for &[a, b, c] in indices.as_chunks().0 {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            let edge = [from.min(to), from.max(to)];
            if !edges.remove(&edge) {
                edges.insert(edge);
            }
        }
    }
    edges
}

/// The corners of a polygon, each with its outward normal.
fn outline_anchors(corners: &[Point]) -> impl Iterator<Item = Anchor> {
    let count = corners.len();
    let corner = move |index: usize| to_vec2(corners[index % count]);
    let double_area: f32 = (0..count).map(|index| corner(index).dot(corner(index + 1).rot90())).sum();
    (0..count).map(move |index| {
        let arriving = (corner(index) - corner(index + count - 1)).normalized();
        let leaving = (corner(index + 1) - corner(index)).normalized();
        // The limit cuts the normal of a sharp spike short.
        let to_the_left = (arriving + leaving).rot90() / (1.0 + arriving.dot(leaving)).max(0.5);
        Anchor { position: corner(index), normal: double_area.signum() * to_the_left }
    })
}

/// Each unbroken run of a path as a polygon, with no corner repeated.
fn polygons(curves: &BezPath, tolerance: f32) -> Vec<Vec<Point>> {
    let mut polygons: Vec<Vec<Point>> = Vec::new();
    kurbo::flatten(curves, tolerance.into(), |element| match (element, polygons.last_mut()) {
        (PathEl::MoveTo(to), _) => polygons.push(vec![to_point(to)]),
        (PathEl::LineTo(to), Some(corners)) => corners.push(to_point(to)),
        _ => {}
    });
    let is_same = |a: Point, b: Point| (a - b).square_length() < 1e-6;
    for corners in &mut polygons {
        corners.dedup_by(|a, b| is_same(*a, *b));
        let first = corners[0];
        corners.pop_if(|last| is_same(*last, first));
    }
    polygons.retain(|corners| corners.len() >= 3);
    polygons
}

fn to_lyon(curves: &BezPath) -> Path {
    let mut builder = Path::svg_builder();
    for element in curves {
        match element {
            PathEl::MoveTo(to) => _ = builder.move_to(to_point(to)),
            PathEl::LineTo(to) => _ = builder.line_to(to_point(to)),
            PathEl::QuadTo(control, to) => _ = builder.quadratic_bezier_to(to_point(control), to_point(to)),
            PathEl::CurveTo(a, b, to) => _ = builder.cubic_bezier_to(to_point(a), to_point(b), to_point(to)),
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.build()
}

fn to_point(at: kurbo::Point) -> Point {
    point(at.x as f32, at.y as f32)
}

fn to_vec2(at: Point) -> Vec2 {
    vec2(at.x, at.y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::paint::canvas::scatter;
    use crate::ui::paint::glyphs::glyph;

    /// The area of the solid triangles and the area of the fringe, for a fringe that is 0.02 wide.
    fn areas(path: &'static str, pen: Option<f32>) -> [f32; 2] {
        let triangles = Triangles::of(path, pen, 64.0);
        let vertex = |index: u32| {
            let anchor = triangles.anchors[index as usize / 2];
            anchor.position + anchor.normal * (pen.unwrap_or(0.0) / 2.0 + 0.02 * (index % 2) as f32)
        };
        let mut areas = [0.0; 2];
        for corners in triangles.indices.as_chunks::<3>().0 {
            let [a, b, c] = corners.map(vertex);
            let is_fringe = corners.iter().any(|index| index % 2 == 1);
            areas[usize::from(is_fringe)] += (b - a).rot90().dot(c - a).abs() / 2.0;
        }
        areas
    }

    #[test]
    fn a_notched_shape_is_covered_and_fringed_on_its_outside_whichever_way_it_runs() {
        for path in ["M0 0H1V2H2V0H3V3H0Z", "M1 2V0H0V3H3V0H2V2Z"] {
            let [solid, fringe] = areas(path, None);
            assert_eq!(solid, 7.0, "{path}");
            // A band outside the outline, which is 16 long, gains four corners. One inside would lose them.
            assert!((fringe - (16.0 * 0.02 + 4.0 * 0.02 * 0.02)).abs() < 1e-4, "{path}: {fringe}");
        }
    }

    #[test]
    fn the_pen_covers_all_that_is_within_its_reach_of_every_letter_and_no_more() {
        use kurbo::ParamCurveNearest;
        let mut faults = Vec::new();
        for (letter, (_, path)) in ('!'..='z').filter_map(|letter| Some((letter, glyph(letter)?))) {
            let segments: Vec<_> = BezPath::from_svg(path).unwrap().segments().collect();
            for pen in [2.6, 6.0] {
                let Triangles { anchors, indices } = &*Triangles::of(path, Some(pen), 8.0);
                let vertex = |index: u32| {
                    let anchor = anchors[index as usize / 2];
                    anchor.position + anchor.normal * pen / 2.0
                };
                let solid = indices
                    .as_chunks::<3>()
                    .0
                    .iter()
                    .filter(|corners| corners.iter().all(|index| index % 2 == 0));
                let solid: Vec<_> = solid.map(|corners| corners.map(vertex)).collect();
                for number in 0..600 {
                    let point = Vec2::from(scatter(number)) * vec2(16.0, 20.0) - Vec2::splat(4.0);
                    let target = kurbo::Point::new(point.x.into(), point.y.into());
                    let distances = segments.iter().map(|segment| segment.nearest(target, 1e-3).distance_sq);
                    let depth = pen / 2.0 - distances.fold(f64::MAX, f64::min).sqrt() as f32;
                    let is_covered = solid.iter().any(|&[a, b, c]| {
                        let sides =
                            [[a, b], [b, c], [c, a]].map(|[from, to]| (to - from).rot90().dot(point - from));
                        sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
                    });
                    if depth.abs() > 0.1 && is_covered != (depth > 0.0) {
                        faults.push((letter, pen, point, depth));
                    }
                }
            }
        }
        assert!(faults.is_empty(), "{faults:?}");
    }

    #[test]
    fn a_line_has_round_ends_and_a_fringe_all_around() {
        use std::f32::consts::PI;
        let [solid, fringe] = areas("M0 0H5", Some(2.0));
        assert!((solid - (10.0 + PI)).abs() < 0.05, "{solid}");
        assert!((fringe / 0.02 - (10.0 + 2.0 * PI)).abs() < 0.1, "{fringe}");
    }
}
