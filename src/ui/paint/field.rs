//! A board's place on the screen, and the board at rest.

use egui::{Color32, CornerRadius, Mesh, Painter, Pos2, Rect, Vec2, pos2, vec2};

use super::{Blob, Icon};
use crate::rules::{Grid, ModContent, Pos, Settings};
use crate::ui::theme;

#[derive(Clone, Copy)]
pub struct Field {
    /// The visible rows.
    pub rect: Rect,
    /// The side of one square.
    pub cell: f32,
    height: usize,
}

impl Field {
    pub fn new(bottom_left: Pos2, cell: f32, width: usize, height: usize) -> Self {
        let size = cell * vec2(width as f32, height as f32);
        Self { rect: Rect::from_min_size(bottom_left - vec2(0.0, size.y), size), cell, height }
    }

    /// Lays boards out in `area` as large as they can be, in as many rows as that takes.
    ///
    /// Each is given in columns and rows, and has `margin` cells free at its top left and bottom right.
    pub fn arrange(area: Rect, boards: &[[usize; 2]], margin: [Vec2; 2]) -> Vec<Self> {
        let cells = |&[width, height]: &[usize; 2]| vec2(width as f32, height as f32);
        let slot = boards.iter().map(cells).fold(Vec2::ZERO, Vec2::max) + margin[0] + margin[1];
        let extent = |across: usize| slot * cells(&[across, boards.len().div_ceil(across)]);
        let fit = |across: usize| (area.size() / extent(across)).min_elem();
        let across = (1..=boards.len()).max_by(|&a, &b| fit(a).total_cmp(&fit(b))).unwrap_or(1);
        let cell = fit(across).floor().max(1.0);
        let origin = (area.center() - cell * extent(across) / 2.0).round();
        let place = |(index, &[width, height]): (usize, &[usize; 2])| {
            let corner =
                slot * cells(&[index % across, index / across]) + vec2(margin[0].x, slot.y - margin[1].y);
            Self::new((origin + cell * corner).round(), cell, width, height)
        };
        boards.iter().enumerate().map(place).collect()
    }

    /// The size that a cell would have if the board were six wide, so that text suits any board.
    pub fn unit(&self) -> f32 {
        self.rect.size().min_elem() / 6.0
    }

    /// The same field, this many cells to the right and down.
    pub fn moved(&self, by: Vec2) -> Self {
        Self { rect: self.rect.translate(self.cell * by), ..*self }
    }

    /// The middle of the square at these columns and rows.
    pub fn at(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.rect.left_bottom() + self.cell * vec2(x + 0.5, -y - 0.5)
    }

    pub fn center(&self, pos: Pos) -> Pos2 {
        self.at([pos.x as f32, pos.y as f32])
    }

    pub fn square(&self, pos: Pos) -> Rect {
        Rect::from_center_size(self.center(pos), Vec2::splat(self.cell))
    }

    /// The square under a point. Those above the board and to its right count too.
    pub fn pos_at(&self, point: Pos2) -> Option<Pos> {
        let (x, y) = ((point.x - self.rect.left()) / self.cell, (self.rect.bottom() - point.y) / self.cell);
        (x >= 0.0 && y >= 0.0).then(|| Pos::new(x as usize, y as usize))
    }

    /// The visible rows and this many above them.
    pub fn with_headroom(&self, rows: usize) -> Rect {
        self.rect.with_min_y(self.rect.top() - rows as f32 * self.cell)
    }

    /// The empty well, which is open at the top, with its death mark.
    pub fn paint_well(&self, painter: &Painter, settings: &Settings, rim: Color32) {
        let (gap, wall) = (
            (0.1 * self.cell).round(),
            (0.17 * self.cell.max(self.unit().min(2.0 * self.cell))).round().max(1.0),
        );
        let cup = |radius: f32| CornerRadius { sw: radius as u8, se: radius as u8, ..CornerRadius::ZERO };
        let inside = self.rect.expand(gap).with_min_y(self.rect.top());
        let outside = inside.expand(wall).with_min_y(inside.top());
        let (rim, ground) = if theme::looks().is_stark {
            (rim.lerp_to_gamma(Color32::WHITE, 0.7), Color32::BLACK)
        } else {
            (rim, theme::INK)
        };
        let (radius, edge) = (0.42 * self.cell, 0.35 * wall);
        let posts =
            [outside.left() + wall / 2.0, outside.right() - wall / 2.0].map(|x| pos2(x, outside.top()));
        let shadow = outside.expand(edge).with_min_y(inside.top()).with_max_y(outside.bottom() + 2.0 * edge);
        painter.rect_filled(shadow, cup(radius + wall + edge), rim.lerp_to_gamma(theme::INK, 0.8));
        painter.rect_filled(outside, cup(radius + wall), rim.lerp_to_gamma(theme::SHADE, 0.25));
        let gleam = inside.expand(wall / 2.0).with_min_y(inside.top());
        painter.rect_filled(gleam, cup(radius + wall / 2.0), rim.lerp_to_gamma(Color32::WHITE, 0.15));
        painter.rect_filled(inside.with_min_y(inside.top() - 0.5), cup(radius), ground);
        for post in posts {
            painter.circle(post, wall, rim, (edge, rim.lerp_to_gamma(theme::INK, 0.8)));
            painter.circle_filled(
                post - Vec2::splat(0.3 * wall),
                0.3 * wall,
                rim.lerp_to_gamma(Color32::WHITE, 0.7),
            );
        }
        let mut checks = Mesh::default();
        let squares = (0..self.height).flat_map(|y| (0..settings.width).map(move |x| Pos::new(x, y)));
        for pos in squares.filter(|pos| (pos.x + pos.y) % 2 == 1) {
            // They are lit from the floor.
            let light = 0.11 - 0.075 * pos.y as f32 / self.height as f32;
            checks.add_colored_rect(self.square(pos), ground.lerp_to_gamma(rim, light));
        }
        painter.add(checks);
        if settings.rules.facts().has_death_cell && !settings.deals_no_pieces {
            let mark = self.square(Pos::new(settings.spawn_column(), settings.height - 1));
            Icon::Cross.paint(
                painter,
                mark.center(),
                0.5 * self.cell,
                theme::BAD.lerp_to_gamma(theme::INK, 0.3),
            );
        }
    }

    /// A blob for each of the grid's cells, joined to its like wherever they could pop together.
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

    /// Draws attention to a square.
    pub fn outline(&self, painter: &Painter, pos: Pos, color: Color32) {
        let width = (0.08 * self.cell).max(1.5);
        painter.rect_stroke(self.square(pos), 0.2 * self.cell, (width, color), egui::StrokeKind::Inside);
    }

    pub fn paint_grid(&self, painter: &Painter, grid: &Grid, content: &ModContent) {
        super::blobs(painter, &self.blobs(grid, content).map(|(_, blob)| blob).collect::<Vec<_>>());
    }
}
