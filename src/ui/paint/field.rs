//! A board's place on the screen, and the board at rest.

use egui::{Color32, CornerRadius, Mesh, Painter, Pos2, Rect, Vec2, pos2, vec2};

use super::{Blob, Icon};
use crate::rules::{Grid, ModContent, Pos, Settings};
use crate::ui::theme;

/// Where a board is on the screen, and how large its squares are.
#[derive(Clone, Copy)]
pub struct Field {
    /// The visible rows.
    pub rect: Rect,
    /// The side of one square.
    pub cell: f32,
    /// The number of visible rows.
    height: usize,
}

impl Field {
    /// A field of `width` columns and `height` rows, whose squares are `cell` points wide.
    pub fn new(bottom_left: Pos2, cell: f32, width: usize, height: usize) -> Self {
        let size = cell * vec2(width as f32, height as f32);
        Self { rect: Rect::from_min_size(bottom_left - vec2(0.0, size.y), size), cell, height }
    }

    /// Lays boards out in `area` as large as they can be, in as many rows as that takes.
    ///
    /// Each board is given as its width and height. `margin` is the number of cells to leave free at the top
    /// left of each, and at the bottom right.
    pub fn arrange(area: Rect, boards: &[[usize; 2]], margin: [Vec2; 2]) -> Vec<Self> {
        let to_vec2 = |&[x, y]: &[usize; 2]| vec2(x as f32, y as f32);
        // The room for one board and the room for all of them, in cells.
        let slot = boards.iter().map(to_vec2).fold(Vec2::ZERO, Vec2::max) + margin[0] + margin[1];
        let extent = |columns: usize| slot * to_vec2(&[columns, boards.len().div_ceil(columns)]);
        let cell_size = |columns: usize| (area.size() / extent(columns)).min_elem();
        let columns = (1..=boards.len()).max_by(|&a, &b| cell_size(a).total_cmp(&cell_size(b))).unwrap_or(1);
        let cell = cell_size(columns).floor().max(1.0);
        let origin = (area.center() - cell * extent(columns) / 2.0).round();
        let mut fields = Vec::new();
        for (index, &[width, height]) in boards.iter().enumerate() {
            let slot_corner = slot * to_vec2(&[index % columns, index / columns]);
            let bottom_left = slot_corner + vec2(margin[0].x, slot.y - margin[1].y);
            fields.push(Self::new((origin + cell * bottom_left).round(), cell, width, height));
        }
        fields
    }

    /// The size that a cell would have if the board were six wide, so that text suits any board.
    pub fn unit(&self) -> f32 {
        self.rect.size().min_elem() / 6.0
    }

    /// The same field, this many cells to the right and down.
    pub fn moved(&self, by: Vec2) -> Self {
        Self { rect: self.rect.translate(self.cell * by), ..*self }
    }

    /// The middle of the square at a column and a row, which need not be whole numbers.
    pub fn at(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.rect.left_bottom() + self.cell * vec2(x + 0.5, -y - 0.5)
    }

    /// The middle of a square.
    pub fn center(&self, pos: Pos) -> Pos2 {
        self.at([pos.x as f32, pos.y as f32])
    }

    /// The whole of a square.
    pub fn square(&self, pos: Pos) -> Rect {
        Rect::from_center_size(self.center(pos), Vec2::splat(self.cell))
    }

    /// The square under a point. Those above the board and to its right count too.
    pub fn pos_at(&self, point: Pos2) -> Option<Pos> {
        let x = (point.x - self.rect.left()) / self.cell;
        let y = (self.rect.bottom() - point.y) / self.cell;
        if x >= 0.0 && y >= 0.0 { Some(Pos::new(x as usize, y as usize)) } else { None }
    }

    /// The visible rows and this many above them.
    pub fn with_headroom(&self, rows: usize) -> Rect {
        self.rect.with_min_y(self.rect.top() - rows as f32 * self.cell)
    }

    /// Paints the empty well, with a cross on the square that loses the game when it is filled.
    pub fn paint_well(&self, painter: &Painter, settings: &Settings, mut rim: Color32) {
        let mut ground = theme::INK;
        if theme::looks().has_high_contrast {
            rim = rim.lerp_to_gamma(Color32::WHITE, 0.7);
            ground = Color32::BLACK;
        }
        self.paint_walls(painter, rim, ground);
        let mut checks = Mesh::default();
        for y in 0..self.height {
            // The checks are lit from the floor.
            let light = 0.11 - 0.075 * y as f32 / self.height as f32;
            for x in (0..settings.width).filter(|x| (x + y) % 2 == 1) {
                checks.add_colored_rect(self.square(Pos::new(x, y)), ground.lerp_to_gamma(rim, light));
            }
        }
        painter.add(checks);
        if settings.rules.facts().has_death_cell && !settings.deals_no_pieces {
            let center = self.center(Pos::new(settings.spawn_column(), settings.height - 1));
            Icon::Cross.paint(painter, center, 0.5 * self.cell, theme::BAD.lerp_to_gamma(theme::INK, 0.3));
        }
    }

    /// Paints the cup that holds the cells, with a knob on top of each wall.
    fn paint_walls(&self, painter: &Painter, rim: Color32, ground: Color32) {
        let gap = (0.1 * self.cell).round();
        let wall = (0.17 * self.cell.max(self.unit().min(2.0 * self.cell))).round().max(1.0);
        let edge = 0.35 * wall;
        let radius = 0.42 * self.cell;
        let cup = |radius: f32| CornerRadius { sw: radius as u8, se: radius as u8, ..CornerRadius::ZERO };
        let top = self.rect.top();
        let inside = self.rect.expand(gap).with_min_y(top);
        let outside = inside.expand(wall).with_min_y(top);
        let shadow = outside.expand(edge).with_min_y(top).with_max_y(outside.bottom() + 2.0 * edge);
        let gleam = inside.expand(wall / 2.0).with_min_y(top);
        painter.rect_filled(shadow, cup(radius + wall + edge), rim.lerp_to_gamma(theme::INK, 0.8));
        painter.rect_filled(outside, cup(radius + wall), rim.lerp_to_gamma(theme::SHADE, 0.25));
        painter.rect_filled(gleam, cup(radius + wall / 2.0), rim.lerp_to_gamma(Color32::WHITE, 0.15));
        painter.rect_filled(inside.with_min_y(top - 0.5), cup(radius), ground);
        for x in [outside.left() + wall / 2.0, outside.right() - wall / 2.0] {
            let knob = pos2(x, top);
            painter.circle(knob, wall, rim, (edge, rim.lerp_to_gamma(theme::INK, 0.8)));
            let glint = knob - Vec2::splat(0.3 * wall);
            painter.circle_filled(glint, 0.3 * wall, rim.lerp_to_gamma(Color32::WHITE, 0.7));
        }
    }

    /// A blob for each of the grid's cells, joined to the neighbors that it could pop with.
    pub fn blobs<'a>(
        &'a self,
        grid: &'a Grid,
        content: &'a ModContent,
    ) -> impl Iterator<Item = (Pos, Blob)> + 'a {
        grid.filled().map(|(pos, cell)| {
            let joins = [Pos::new(pos.x + 1, pos.y), Pos::new(pos.x, pos.y + 1)]
                .map(|other| cell.is_color() && other.y < self.height && grid.get(other) == Some(cell));
            (pos, Blob { joins, ..Blob::of(content, cell, self.center(pos), self.cell) })
        })
    }

    /// Paints a frame around a square.
    pub fn outline(&self, painter: &Painter, pos: Pos, color: Color32) {
        let width = (0.08 * self.cell).max(1.5);
        painter.rect_stroke(self.square(pos), 0.2 * self.cell, (width, color), egui::StrokeKind::Inside);
    }

    /// Paints the cells of a grid, at rest.
    pub fn paint_grid(&self, painter: &Painter, grid: &Grid, content: &ModContent) {
        super::blobs(painter, &self.blobs(grid, content).map(|(_, blob)| blob).collect::<Vec<_>>());
    }
}
