//! Small signs, drawn as lines so that no font has to have them.

use egui::{Color32, Painter, Pos2, Vec2};

/// A small sign.
#[derive(Clone, Copy)]
pub enum Icon {
    Left,
    Right,
    Up,
    Down,
    Cross,
    Plus,
    Minus,
    Tick,
    /// An arrow down to a floor.
    Drop,
    Clockwise,
    Anticlockwise,
}

impl Icon {
    /// Its lines, in a square from -1 to 1.
    fn lines(self) -> &'static [[[f32; 2]; 2]] {
        match self {
            Self::Left => {
                &[[[1.0, 0.0], [-1.0, 0.0]], [[-1.0, 0.0], [-0.2, 0.8]], [[-1.0, 0.0], [-0.2, -0.8]]]
            }
            Self::Right => &[[[-1.0, 0.0], [1.0, 0.0]], [[1.0, 0.0], [0.2, 0.8]], [[1.0, 0.0], [0.2, -0.8]]],
            Self::Up => &[[[0.0, 1.0], [0.0, -1.0]], [[0.0, -1.0], [0.8, -0.2]], [[0.0, -1.0], [-0.8, -0.2]]],
            Self::Down => &[[[0.0, -1.0], [0.0, 1.0]], [[0.0, 1.0], [0.8, 0.2]], [[0.0, 1.0], [-0.8, 0.2]]],
            Self::Cross => &[[[-0.8, -0.8], [0.8, 0.8]], [[-0.8, 0.8], [0.8, -0.8]]],
            Self::Plus => &[[[-1.0, 0.0], [1.0, 0.0]], [[0.0, -1.0], [0.0, 1.0]]],
            Self::Minus => &[[[-1.0, 0.0], [1.0, 0.0]]],
            Self::Tick => &[[[-0.9, 0.1], [-0.3, 0.7]], [[-0.3, 0.7], [0.9, -0.7]]],
            Self::Drop => &[
                [[0.0, -1.0], [0.0, 0.5]],
                [[0.0, 0.5], [0.7, -0.2]],
                [[0.0, 0.5], [-0.7, -0.2]],
                [[-0.9, 1.0], [0.9, 1.0]],
            ],
            Self::Clockwise | Self::Anticlockwise => &[
                [[0.75, 0.55], [0.3, 0.9]],
                [[0.3, 0.9], [-0.3, 0.9]],
                [[-0.3, 0.9], [-0.75, 0.55]],
                [[-0.75, 0.55], [-0.92, 0.0]],
                [[-0.92, 0.0], [-0.75, -0.55]],
                [[-0.75, -0.55], [-0.3, -0.9]],
                [[-0.3, -0.9], [0.3, -0.88]],
                [[0.3, -0.88], [0.9, -0.3]],
                [[0.9, -0.3], [0.95, -1.0]],
                [[0.9, -0.3], [0.2, -0.22]],
            ],
        }
    }

    /// Paints it in a square whose side is `size`.
    pub fn paint(self, painter: &Painter, center: Pos2, size: f32, color: Color32) {
        let width = size * 0.19;
        let mirror = if matches!(self, Self::Anticlockwise) { -1.0 } else { 1.0 };
        for line in self.lines() {
            let ends = line.map(|[x, y]| center + Vec2::new(mirror * x, y) * size / 2.0);
            painter.line_segment(ends, (width, color));
            painter.extend(ends.map(|end| egui::Shape::circle_filled(end, width / 2.0, color)));
        }
    }
}
