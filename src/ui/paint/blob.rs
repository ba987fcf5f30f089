//! Paints cells. Each kind of blob has its own shape, so that color is never the only difference.

use std::f32::consts::{FRAC_PI_4, FRAC_PI_8, TAU};
use std::sync::LazyLock;

use egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};

use super::canvas::rgb;
use super::face::{Face, Mood};
use super::fills::{Fills, Outline};
use super::images::{self, Sprite};
use super::{block, modded};
use crate::mods::media::Image;
use crate::rules::parts::{Emblem, Figure, Look, Paint};
use crate::rules::{Cell, ModContent};
use crate::ui::theme;

/// The least size, in pixels, at which a blob has a face, an edge and a shadow.
const MIN_DETAILED_SIZE: f32 = 15.0;

/// The shape of each kind of blob, in the order of the cells' numbers.
static SHAPES: LazyLock<[Outline; Cell::BLOBS.len()]> = LazyLock::new(|| {
    let peak = |off: f32, width: f32| (1.0 - off.hypot(0.05) / width).max(0.0).powf(1.7);
    [
        Outline::radial(|_| 0.42),
        Outline::radial(|_| 0.435),
        // A drop.
        Outline::radial(|angle| 0.41 + 0.135 * peak(angle, 1.0)),
        // Cat's ears.
        Outline::radial(|angle| 0.405 + 0.22 * peak(angle.abs() - 0.628, 0.52)),
        // A rounded square.
        Outline::radial(|angle| 0.42 / (angle.sin().powi(4) + angle.cos().powi(4)).powf(0.25)),
        // A star.
        Outline::radial(|angle| 0.415 + 0.062 * (5.0 * angle).cos()),
        // A pebble.
        Outline::radial(|angle| 0.37 - 0.025 * (2.0 * angle).cos() + 0.012 * (3.0 * angle + 1.0).sin()),
        // A nut.
        Outline::radial(|angle| 0.43 / ((angle + FRAC_PI_8).rem_euclid(FRAC_PI_4) - FRAC_PI_8).cos()),
    ]
});

/// The neck between two joined blobs: a horizontal one, and a vertical one.
static NECKS: LazyLock<[Outline; 2]> = LazyLock::new(|| {
    // Its ends round off well inside the blobs, so that no corner pokes out of any shape.
    let half = |x: f32| (0.275 - 0.035 * (x * TAU / 0.56).cos()) * (1.0 - (x / 0.5).powi(6)).max(0.0).sqrt();
    let upper = (0..50_u8).map(|at| f32::from(at) / 50.0 - 0.5).map(|x| vec2(x, -half(x)));
    let horizontal: Vec<Vec2> = upper.clone().chain(upper.map(|point| -point)).collect();
    let vertical: Vec<Vec2> = horizontal.iter().map(|point| point.rot90()).collect();
    [Outline::new(&horizontal), Outline::new(&vertical)]
});

/// The color of one of the rule sets' own cells, in the player's palette.
pub fn color_of(cell: Cell) -> Color32 {
    let looks = theme::looks();
    let colors = looks.palette.colors(looks.has_high_contrast);
    let family: &[u32] = if cell.is_block() { &colors.blocks } else { &colors.blobs };
    // What has no color of its own is as gray as hard garbage.
    let own = family.get(usize::from(cell.number()).wrapping_sub(1));
    rgb(*own.unwrap_or(&colors.blobs[usize::from(Cell::HARD.number()) - 1]))
}

/// One cell as it is to be painted, whether it is a blob, a block or a mod's cell.
#[derive(Clone)]
pub struct Blob {
    pub cell: Cell,
    /// How it looks, if it is a mod's cell.
    pub look: Option<Look>,
    /// The image that a mod or a skin has in place of its shape and face.
    pub image: Option<Image>,
    pub center: Pos2,
    /// The side of its square.
    pub size: f32,
    /// Above 0 it is flattened, and below it is stretched.
    pub squash: f32,
    pub mood: Mood,
    /// Whether it joins the blob on its right, and the one above.
    pub joins: [bool; 2],
    /// Whether it has a white edge.
    pub marked: bool,
}

impl Blob {
    /// One of the rule sets' own cells.
    pub fn new(cell: Cell, center: Pos2, size: f32) -> Self {
        Self {
            cell,
            look: cell.is_modded().then_some(Look::UNKNOWN),
            image: images::of_cell(cell),
            center,
            size,
            squash: 0.0,
            mood: Mood::Calm,
            joins: [false; 2],
            marked: false,
        }
    }

    /// Any cell, including those that mods have added to `content`.
    pub fn of(content: &ModContent, cell: Cell, center: Pos2, size: f32) -> Self {
        let image = match content.kind(cell) {
            Some(kind) => kind.image.clone(),
            None => images::of_cell(cell),
        };
        Self { look: content.look(cell), image, ..Self::new(cell, center, size) }
    }

    pub fn color(&self) -> Color32 {
        match self.look {
            Some(look) => modded::color(look),
            None => color_of(self.cell),
        }
    }

    fn is_block(&self) -> bool {
        match self.look {
            Some(look) => look.figure == Figure::Block,
            None => self.cell.is_block(),
        }
    }

    /// The cell whose face it has.
    fn face(&self) -> Option<Cell> {
        match self.look {
            Some(Look { emblem: Emblem::Face, paint: Paint::Like(cell), .. }) => Some(cell),
            Some(Look { emblem: Emblem::Face, .. }) => Some(Cell::RED),
            Some(_) => None,
            None => Some(self.cell),
        }
    }

    /// Its middle and its size after squashing, which leaves its bottom where it was.
    pub(super) fn squashed(&self) -> (Pos2, Vec2) {
        let sunk = self.center + vec2(0.0, 0.44 * self.squash * self.size);
        (sunk, self.size * vec2(1.0 + self.squash, 1.0 - self.squash))
    }

    /// Adds its shape and its necks in one color, raised by `lift` and grown by `grow`, both in cells.
    fn add_layer(&self, fills: &mut Fills, lift: f32, grow: f32, color: Color32) {
        let (center, scale) = self.squashed();
        // An edge that was moved inward would cross itself at an ear's tip, so a shape shrinks by scale.
        let shrunk = scale * (1.0 + grow.min(0.0) / 0.43);
        let lift = vec2(0.0, lift * self.size);
        let grow = grow * self.size;
        let outline = match self.look {
            Some(look) => modded::outline(look),
            None => &SHAPES[self.cell.index()],
        };
        fills.add(outline, center - lift, shrunk, grow.max(0.0), color);
        for (side, direction) in [Vec2::RIGHT, Vec2::UP].into_iter().enumerate() {
            if self.joins[side] {
                let center = self.center + direction * self.size / 2.0 - lift;
                fills.add(&NECKS[side], center, Vec2::splat(self.size), grow, color);
            }
        }
    }

    fn sprite(&self, painter: &Painter) -> Option<Sprite> {
        Sprite::of(painter, self.image.as_ref()?, self.size)
    }

    /// Paints what lies behind its image: a light if it is marked, and a bar for each of its bonds.
    fn paint_underlay(&self, painter: &Painter) {
        if self.marked {
            let square = Rect::from_center_size(self.center, Vec2::splat(1.04 * self.size));
            let radius = if self.is_block() { 0.16 } else { 0.5 } * self.size;
            painter.rect_filled(square, radius, Color32::from_white_alpha(170));
        }
        let Some(look) = self.look else { return };
        for (side, direction) in [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].into_iter().enumerate() {
            if look.links & (1 << side) != 0 {
                let end = self.center + 0.5 * self.size * direction;
                painter.line_segment([self.center, end], (0.4 * self.size, self.color()));
            }
        }
    }

    /// Paints it faintly, to show where it would land.
    pub fn paint_ghost(&self, painter: &Painter) {
        if let Some(sprite) = self.sprite(painter) {
            return sprite.paint(
                painter,
                self.center,
                Vec2::splat(0.86 * self.size),
                Color32::from_white_alpha(90),
            );
        } else if self.is_block() {
            return block::paint_ghost(painter, self);
        }
        let mut fills = Fills::new(painter, 2);
        let color = self.color();
        self.add_layer(&mut fills, 0.0, -0.04, color.lerp_to_gamma(theme::INK, 0.15));
        self.add_layer(&mut fills, 0.0, -0.095, color.lerp_to_gamma(theme::INK, 0.75));
        fills.paint(painter);
    }
}

/// Paints cells of any kind.
pub fn blobs(painter: &Painter, cells: &[Blob]) {
    let mut with_images = Vec::new();
    let mut round = Vec::with_capacity(cells.len());
    for blob in cells {
        match blob.sprite(painter) {
            Some(sprite) => with_images.push((blob, sprite)),
            None if blob.is_block() => {
                block::paint(painter, blob);
                modded::decorate(painter, blob);
            }
            None => round.push(blob),
        }
    }
    paint_in_layers(painter, &round);
    for blob in round {
        modded::decorate(painter, blob);
    }
    for (blob, _) in &with_images {
        blob.paint_underlay(painter);
    }
    for (blob, sprite) in with_images {
        let (center, scale) =
            if blob.is_block() { (blob.center, Vec2::splat(blob.size)) } else { blob.squashed() };
        sprite.paint(painter, center, scale, Color32::WHITE);
        if let Some(look) = blob.look {
            modded::paint_emblem(painter, blob, look.emblem);
        }
    }
}

/// Paints all the edges, then all the shadows, bodies and faces, so that joined blobs look like one.
fn paint_in_layers(painter: &Painter, blobs: &[&Blob]) {
    let Some(first) = blobs.first() else { return };
    let is_detailed = first.size * painter.pixels_per_point() >= MIN_DETAILED_SIZE;
    let darker = |blob: &Blob, by: f32| blob.color().lerp_to_gamma(theme::SHADE, by);
    let mut fills = Fills::new(painter, 7 * blobs.len());
    for blob in blobs {
        if blob.marked {
            blob.add_layer(&mut fills, 0.0, 0.06, Color32::WHITE);
        } else if is_detailed {
            blob.add_layer(&mut fills, 0.0, 0.035, darker(blob, 0.66));
        }
    }
    for blob in blobs {
        let color = if is_detailed { darker(blob, 0.24) } else { blob.color() };
        blob.add_layer(&mut fills, 0.0, 0.0, color);
    }
    if !is_detailed {
        return fills.paint(painter);
    }
    for blob in blobs {
        blob.add_layer(&mut fills, 0.035, -0.04, blob.color());
    }
    let mut features = Vec::new();
    for blob in blobs {
        if let Some(face) = blob.face() {
            let (center, scale) = blob.squashed();
            Face { center, scale, fills: &mut fills, shapes: &mut features }.draw(face, blob.mood);
        }
    }
    fills.paint(painter);
    painter.extend(features);
}
