//! Fills egui's triangles as its shader does: colors are premultiplied, and blend in gamma space.
//!
//! egui smooths an edge with a fading strip of triangles, so one sample a pixel is enough.

use std::ops::Range;

use egui::epaint::{Vertex, WHITE_UV};
use egui::{ColorImage, Mesh, Pos2, Rect};

type Pixel = [u8; 4];

/// A picture in memory, row by row from the top.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Raster {
    pub size: [usize; 2],
    pub pixels: Vec<Pixel>,
}

impl Raster {
    pub fn filled(size: [usize; 2], color: egui::Color32) -> Self {
        Self { size, pixels: vec![color.to_array(); size[0] * size[1]] }
    }

    pub fn to_image(&self) -> ColorImage {
        ColorImage::from_rgba_premultiplied(self.size, self.pixels.as_flattened())
    }

    /// The bytes of a PNG, which carries the text of `level` if that is given.
    pub fn to_png(&self, level: Option<&str>) -> Result<Vec<u8>, png::EncodingError> {
        let rgb: Vec<[u8; 3]> = self.pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        crate::formats::picture::write(self.size, rgb.as_flattened(), level)
    }

    /// Draws the part of `mesh` that is inside `clip`.
    pub fn draw(&mut self, mesh: &Mesh, texture: &ColorImage, clip: Rect) {
        let within = |low: f32, high: f32, size: usize| pixel_after(low)..pixel_after(high).min(size);
        let clip =
            [within(clip.min.x, clip.max.x, self.size[0]), within(clip.min.y, clip.max.y, self.size[1])];
        for corners in mesh.indices.as_chunks::<3>().0 {
            let corner = |at: usize| &mesh.vertices[corners[at] as usize];
            self.triangle([corner(0), corner(1), corner(2)], texture, &clip);
        }
    }

    fn triangle(&mut self, corners: [&Vertex; 3], texture: &ColorImage, clip: &[Range<usize>; 2]) {
        let [a, b, c] = corners;
        let Some(outline) = Outline::of([a.pos, b.pos, c.pos], clip) else { return };
        let is_untextured = a.uv == WHITE_UV && b.uv == WHITE_UV && c.uv == WHITE_UV;
        if is_untextured && a.color == b.color && a.color == c.color {
            let color = a.color.to_array();
            return self.each_span(&outline, |_, _, span| match color {
                [.., 255] => span.fill(color),
                _ => span.iter_mut().for_each(|pixel| blend(pixel, color)),
            });
        }
        let color = Slope::of(corners, |corner| corner.color.to_array().map(f32::from));
        if is_untextured {
            return self.each_span(&outline, |x, y, span| {
                span.iter_mut()
                    .zip(color.along(x, y))
                    .for_each(|(pixel, color)| blend(pixel, rounded(color)));
            });
        }
        let uv = Slope::of(corners, |corner| [corner.uv.x, corner.uv.y]);
        self.each_span(&outline, |x, y, span| {
            for ((pixel, color), uv) in span.iter_mut().zip(color.along(x, y)).zip(uv.along(x, y)) {
                if let Some(texel) = sample(texture, uv) {
                    blend(pixel, rounded(std::array::from_fn(|at| color[at] * texel[at] / 255.0)));
                }
            }
        });
    }

    /// Calls `fill` with each row of a triangle's pixels, and the column and the row where it starts.
    fn each_span(&mut self, outline: &Outline, mut fill: impl FnMut(usize, usize, &mut [Pixel])) {
        for y in outline.rows.clone() {
            let columns = outline.columns_at(y);
            if !columns.is_empty() {
                fill(columns.start, y, &mut self.pixels[y * self.size[0]..][columns]);
            }
        }
    }
}

/// The first pixel whose middle is at or past `edge`. It avoids `f32::ceil`, which is slow on older processors.
fn pixel_after(edge: f32) -> usize {
    let edge = (edge - 0.5).clamp(0.0, 1e6);
    let whole = edge as i32;
    (whole + i32::from((whole as f32) < edge)) as usize
}

/// The pixels of a triangle. Two triangles work out a shared side alike, so no pixel is missed or filled twice.
struct Outline {
    rows: Range<usize>,
    columns: Range<usize>,
    /// The sides from top to bottom, from the top to the middle corner, and from there to the bottom.
    /// Each is given as its upper end, and how far it goes right in one row.
    sides: [(Pos2, f32); 3],
}

impl Outline {
    fn of([a, b, c]: [Pos2; 3], [columns, rows]: &[Range<usize>; 2]) -> Option<Self> {
        let ordered = |a: Pos2, b: Pos2| if a.y <= b.y { (a, b) } else { (b, a) };
        let (a, b) = ordered(a, b);
        let (b, bottom) = ordered(b, c);
        let (top, middle) = ordered(a, b);
        let rows = pixel_after(top.y).max(rows.start)..pixel_after(bottom.y).min(rows.end);
        let side = |from: Pos2, to: Pos2| (from, (to.x - from.x) / (to.y - from.y));
        if rows.is_empty() {
            return None;
        }
        Some(Self {
            rows,
            columns: columns.clone(),
            sides: [side(top, bottom), side(top, middle), side(middle, bottom)],
        })
    }

    fn columns_at(&self, row: usize) -> Range<usize> {
        let y = row as f32 + 0.5;
        let cross = |(from, slope): (Pos2, f32)| pixel_after(from.x + (y - from.y) * slope);
        let [long, upper, lower] = self.sides;
        let (middle_corner, _) = lower;
        let one = cross(long);
        let other = cross(if y < middle_corner.y { upper } else { lower });
        one.min(other).max(self.columns.start)..one.max(other).min(self.columns.end)
    }
}

/// Values that change evenly across a triangle.
struct Slope<const COUNT: usize> {
    origin: Pos2,
    first: [f32; COUNT],
    right: [f32; COUNT],
    down: [f32; COUNT],
}

impl<const COUNT: usize> Slope<COUNT> {
    fn of([a, b, c]: [&Vertex; 3], values: impl Fn(&Vertex) -> [f32; COUNT]) -> Self {
        let to_b = b.pos - a.pos;
        let to_c = c.pos - a.pos;
        let scale = 1.0 / (to_b.x * to_c.y - to_c.x * to_b.y);
        let [first, b, c] = [a, b, c].map(values);
        let mix = |of_b: f32, of_c: f32| {
            std::array::from_fn(|at| scale * (of_b * (b[at] - first[at]) + of_c * (c[at] - first[at])))
        };
        Self { origin: a.pos, first, right: mix(to_c.y, -to_b.y), down: mix(-to_c.x, to_b.x) }
    }

    /// The values at each pixel of row `y`, from column `x` on.
    fn along(&self, x: usize, y: usize) -> impl Iterator<Item = [f32; COUNT]> {
        let x = x as f32 + 0.5 - self.origin.x;
        let y = y as f32 + 0.5 - self.origin.y;
        let mut next = std::array::from_fn(|at| self.first[at] + x * self.right[at] + y * self.down[at]);
        std::iter::repeat_with(move || {
            let now: [f32; COUNT] = next;
            next = std::array::from_fn(|at| now[at] + self.right[at]);
            now
        })
    }
}

/// Adding 2^23 leaves the nearest whole number in a float's low bits, which is far faster than a cast.
fn rounded(color: [f32; 4]) -> Pixel {
    std::array::from_fn(|at| (color[at].clamp(0.0, 255.0) + 8_388_608.0).to_bits() as u8)
}

fn blend(pixel: &mut Pixel, color: Pixel) {
    let kept = u16::from(255 - color[3]);
    *pixel =
        std::array::from_fn(|at| color[at].saturating_add(((u16::from(pixel[at]) * kept + 127) / 255) as u8));
}

/// The color between the four nearest texels. `None` where all four are clear, as most of a letter's box is.
fn sample(texture: &ColorImage, [u, v]: [f32; 2]) -> Option<[f32; 4]> {
    let around = |share: f32, count: usize| {
        let at = (share * count as f32 - 0.5).max(0.0);
        let before = (at as usize).min(count - 1);
        (before, (before + 1).min(count - 1), at - before as f32)
    };
    let width = texture.width();
    let pixels = texture.pixels();
    let (left, right, x) = around(u, width);
    let (top, bottom, y) = around(v, texture.height());
    let texel = |x: usize, y: usize| pixels[y * width + x].to_array();
    let four = [texel(left, top), texel(right, top), texel(left, bottom), texel(right, bottom)];
    let between = |from: f32, to: f32, share: f32| from + share * (to - from);
    if four == [[0; 4]; 4] {
        return None;
    }
    Some(std::array::from_fn(|channel| {
        let value = |texel: usize| f32::from(four[texel][channel]);
        between(between(value(0), value(1), x), between(value(2), value(3), x), y)
    }))
}
