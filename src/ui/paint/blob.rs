//! Blobs. Each kind has its own shape, so that none is told by color alone.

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

/// In pixels. Below it a face, an edge and a shadow are only noise.
const SMALLEST_IN_DETAIL: f32 = 15.0;

/// By cell number.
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

/// The waist between two joined blobs: lying, then standing.
static NECKS: LazyLock<[Outline; 2]> = LazyLock::new(|| {
    // Its ends round off well inside the blobs, so that no corner pokes out of any shape.
    let half = |x: f32| (0.275 - 0.035 * (x * TAU / 0.56).cos()) * (1.0 - (x / 0.5).powi(6)).max(0.0).sqrt();
    let upper = (0..50_u8).map(|at| f32::from(at) / 50.0 - 0.5).map(|x| vec2(x, -half(x)));
    let lying: Vec<Vec2> = upper.clone().chain(upper.map(|point| -point)).collect();
    let standing: Vec<Vec2> = lying.iter().map(|point| point.rot90()).collect();
    [Outline::new(&lying), Outline::new(&standing)]
});

pub fn color_of(cell: Cell) -> Color32 {
    let looks = theme::looks();
    let colors = looks.palette.colors(looks.is_stark);
    let family: &[u32] = if cell.is_block() { &colors.blocks } else { &colors.blobs };
    // What has no color of its own is as gray as hard garbage.
    let own = family.get(usize::from(cell.number()).wrapping_sub(1));
    rgb(*own.unwrap_or(&colors.blobs[usize::from(Cell::HARD.number()) - 1]))
}

#[derive(Clone)]
pub struct Blob {
    pub cell: Cell,
    /// Of a mod's cell.
    pub look: Option<Look>,
    /// In place of its shape and face.
    pub image: Option<Image>,
    pub center: Pos2,
    /// The side of its square.
    pub size: f32,
    /// Above 0 it is flattened, and below it is stretched.
    pub squash: f32,
    pub mood: Mood,
    /// Whether it joins the blob on its right, and the one above.
    pub joins: [bool; 2],
    /// Drawn with a white edge.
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

    pub fn of(content: &ModContent, cell: Cell, center: Pos2, size: f32) -> Self {
        let image = content.kind(cell).map_or_else(|| images::of_cell(cell), |kind| kind.image.clone());
        Self { look: content.look(cell), image, ..Self::new(cell, center, size) }
    }

    pub fn color(&self) -> Color32 {
        self.look.map_or_else(|| color_of(self.cell), modded::color)
    }

    fn is_block(&self) -> bool {
        self.look.map_or(self.cell.is_block(), |look| look.figure == Figure::Block)
    }

    /// The cell whose face it has.
    fn face(&self) -> Option<Cell> {
        match self.look {
            Some(Look { emblem: Emblem::Face, paint: Paint::Like(cell), .. }) => Some(cell),
            Some(Look { emblem, .. }) => (emblem == Emblem::Face).then_some(Cell::RED),
            None => Some(self.cell),
        }
    }

    /// Its middle and its size. However it is squashed, it stays on the ground.
    pub(super) fn frame(&self) -> (Pos2, Vec2) {
        let sunk = self.center + vec2(0.0, 0.44 * self.squash * self.size);
        (sunk, self.size * vec2(1.0 + self.squash, 1.0 - self.squash))
    }

    fn add_layer(&self, fills: &mut Fills, lift: f32, grow: f32, color: Color32) {
        let (center, scale) = self.frame();
        // An edge that was moved inward would cross itself at an ear's tip, so a shape shrinks by scale.
        let shrunk = scale * (1.0 + grow.min(0.0) / 0.43);
        let (lift, grow) = (vec2(0.0, lift * self.size), grow * self.size);
        let outline = self.look.map_or_else(|| &SHAPES[self.cell.index()], modded::outline);
        fills.add(outline, center - lift, shrunk, grow.max(0.0), color);
        for ((neck, toward), _) in
            NECKS.iter().zip([Vec2::RIGHT, Vec2::UP]).zip(self.joins).filter(|(_, joins)| *joins)
        {
            fills.add(
                neck,
                self.center + toward * self.size / 2.0 - lift,
                Vec2::splat(self.size),
                grow,
                color,
            );
        }
    }

    fn sprite(&self, painter: &Painter) -> Option<Sprite> {
        Sprite::of(painter, self.image.as_ref()?, self.size)
    }

    /// What lies behind its image: a light if it is marked, and a bar to each cell that it is linked to.
    fn underlay(&self, painter: &Painter) {
        if self.marked {
            let square = Rect::from_center_size(self.center, Vec2::splat(1.04 * self.size));
            let radius = if self.is_block() { 0.16 } else { 0.5 } * self.size;
            painter.rect_filled(square, radius, Color32::from_white_alpha(170));
        }
        let ways = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].into_iter().enumerate();
        for (_, way) in ways.filter(|(side, _)| self.look.is_some_and(|look| look.links >> side & 1 == 1)) {
            painter.line_segment(
                [self.center, self.center + 0.5 * self.size * way],
                (0.4 * self.size, self.color()),
            );
        }
    }

    /// Only its shape, to show where it would be.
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
    let (mut pictured, mut soft) = (Vec::new(), Vec::with_capacity(cells.len()));
    for one in cells {
        match one.sprite(painter) {
            Some(sprite) => pictured.push((one, sprite)),
            None if one.is_block() => {
                block::paint(painter, one);
                one.look.inspect(|&look| modded::decorate(painter, one, look));
            }
            None => soft.push(one),
        }
    }
    layers(painter, &soft);
    soft.iter()
        .filter_map(|one| Some((one, one.look?)))
        .for_each(|(one, look)| modded::decorate(painter, one, look));
    pictured.iter().for_each(|(one, _)| one.underlay(painter));
    for (one, sprite) in pictured {
        let (center, scale) = if one.is_block() { (one.center, Vec2::splat(one.size)) } else { one.frame() };
        sprite.paint(painter, center, scale, Color32::WHITE);
        one.look.inspect(|look| modded::emblem(painter, one, look.emblem));
    }
}

/// Blobs go layer by layer, so that joined ones have one edge and one shadow.
fn layers(painter: &Painter, blobs: &[&Blob]) {
    let Some(first) = blobs.first() else { return };
    let mut fills = Fills::new(painter, 7 * blobs.len());
    let darker = |blob: &Blob, by: f32| blob.color().lerp_to_gamma(theme::SHADE, by);
    let is_detailed = first.size * painter.pixels_per_point() >= SMALLEST_IN_DETAIL;
    for blob in blobs.iter().filter(|blob| is_detailed || blob.marked) {
        let (grow, edge) = if blob.marked { (0.06, Color32::WHITE) } else { (0.035, darker(blob, 0.66)) };
        blob.add_layer(&mut fills, 0.0, grow, edge);
    }
    let (lift, grow) = if is_detailed { (0.035, -0.04) } else { (0.0, 0.0) };
    blobs
        .iter()
        .filter(|_| is_detailed)
        .for_each(|blob| blob.add_layer(&mut fills, 0.0, 0.0, darker(blob, 0.24)));
    blobs.iter().for_each(|blob| blob.add_layer(&mut fills, lift, grow, blob.color()));
    let mut features = Vec::new();
    for (blob, face) in blobs.iter().filter(|_| is_detailed).filter_map(|blob| Some((blob, blob.face()?))) {
        let (center, scale) = blob.frame();
        Face { center, scale, fills: &mut fills, shapes: &mut features }.draw(face, blob.mood);
    }
    fills.paint(painter);
    painter.extend(features);
}
