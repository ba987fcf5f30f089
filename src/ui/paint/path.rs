//! Curves written as SVG path data, cut into straight pieces and triangles once for each size.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use egui::{Vec2, vec2};
use kurbo::{BezPath, PathEl};
use rustc_hash::FxHashMap;

/// How far, in pixels, a piece may stray from its curve.
const TOLERANCE: f32 = 0.25;

/// One unbroken run of a path.
pub struct Contour {
    pub points: Vec<Vec2>,
    pub is_closed: bool,
    triangles: OnceCell<Vec<u32>>,
}

impl Contour {
    pub fn new(mut points: Vec<Vec2>, is_closed: bool) -> Self {
        points.dedup_by(|a, b| (*a - *b).length_sq() < 1e-6);
        if is_closed && points.len() > 1 && (points[0] - points[points.len() - 1]).length_sq() < 1e-6 {
            points.pop();
        }
        Self { points, is_closed, triangles: OnceCell::new() }
    }

    /// Those of its inside, as indices of its points.
    pub fn triangles(&self) -> &[u32] {
        self.triangles.get_or_init(|| self.clip_ears())
    }

    /// Cuts off one corner after another, each time one that points outward and covers no other.
    fn clip_ears(&self) -> Vec<u32> {
        let (winding, mut triangles) = (self.winding(), Vec::new());
        let side = |from: usize, to: usize, point: usize| {
            let [from, to, point] = [from, to, point].map(|index| self.points[index]);
            winding * (to - from).rot90().dot(from - point)
        };
        let mut left: Vec<usize> = (0..self.points.len()).collect();
        while left.len() >= 3 {
            let corner = |at: usize| [left.len() - 1, 0, 1].map(|step| left[(at + step) % left.len()]);
            let is_ear = |&at: &usize| {
                let [a, b, c] = corner(at);
                let is_covered = |&point: &usize| {
                    ![a, b, c].contains(&point)
                        && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| side(from, to, point) >= 0.0)
                };
                side(a, b, c) >= 0.0 && !left.iter().any(is_covered)
            };
            let ear = (0..left.len()).find(is_ear).unwrap_or(0);
            triangles.extend(corner(ear).map(|index| index as u32));
            left.remove(ear);
        }
        triangles
    }

    /// The directions of the pieces that arrive at a point and leave it. At an open end they are the same.
    pub fn directions(&self, at: usize) -> [Vec2; 2] {
        let last = self.points.len() - 1;
        let piece = |from: usize| {
            (self.points[if from == last { 0 } else { from + 1 }] - self.points[from]).normalized()
        };
        let before = if at > 0 {
            at - 1
        } else if self.is_closed {
            last
        } else {
            0
        };
        [piece(before), piece(if at == last && !self.is_closed { before } else { at })]
    }

    /// 1 if it runs clockwise on the screen, and otherwise -1.
    pub fn winding(&self) -> f32 {
        let next = self.points.iter().cycle().skip(1);
        self.points.iter().zip(next).map(|(a, b)| a.x * b.y - a.y * b.x).sum::<f32>().signum()
    }
}

/// By the address of a path's text, and the power of two above its pixels a unit.
type Cache = FxHashMap<(*const str, i32), Rc<[Contour]>>;

thread_local! {
    static CONTOURS: RefCell<Cache> = RefCell::default();
}

pub fn contours(path: &'static str, pixels_a_unit: f32) -> Rc<[Contour]> {
    let detail = pixels_a_unit.log2().ceil().clamp(-2.0, 6.0);
    let cut = || flatten(path, TOLERANCE / detail.exp2()).into();
    CONTOURS.with_borrow_mut(|cache| cache.entry((path, detail as i32)).or_insert_with(cut).clone())
}

fn flatten(path: &str, tolerance: f32) -> Vec<Contour> {
    let parsed = BezPath::from_svg(path);
    debug_assert!(parsed.is_ok(), "{path}");
    let mut runs: Vec<(Vec<Vec2>, bool)> = Vec::new();
    kurbo::flatten(parsed.unwrap_or_default(), tolerance.into(), |element| {
        match (element, runs.last_mut()) {
            (PathEl::MoveTo(to), _) => runs.push((vec![vec2(to.x as f32, to.y as f32)], false)),
            (PathEl::LineTo(to), Some((points, _))) => points.push(vec2(to.x as f32, to.y as f32)),
            (PathEl::ClosePath, Some((_, is_closed))) => *is_closed = true,
            _ => {}
        }
    });
    runs.into_iter().map(|(points, is_closed)| Contour::new(points, is_closed)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_triangles_of_a_notched_shape_cover_just_its_area_whichever_way_it_runs() {
        for path in ["M0 0H1V2H2V0H3V3H0Z", "M1 2V0H0V3H3V0H2V2Z"] {
            let contour = &contours(path, 1.0)[0];
            let area = |corners: &[u32]| {
                let [a, b, c] = [0, 1, 2].map(|at| contour.points[corners[at] as usize]);
                (b - a).rot90().dot(c - a).abs() / 2.0
            };
            assert_eq!(contour.triangles().chunks(3).map(area).sum::<f32>(), 7.0, "{path}");
        }
    }
}
