//! The seven shapes, and how one turns (the Super Rotation System).

use crate::rules::{Cell, Facing, Turning};
use crate::text::words::Named;

/// One of the seven tetrominoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shape {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl Named for Shape {
    const WHAT: &'static str = "piece";
    const NAMES: &'static [(Self, &'static str)] = &[
        (Self::I, "I"),
        (Self::O, "O"),
        (Self::T, "T"),
        (Self::S, "S"),
        (Self::Z, "Z"),
        (Self::J, "J"),
        (Self::L, "L"),
    ];
}

/// Columns right and rows up.
pub type Offset = (i32, i32);

/// The kick that makes a full T-spin of a mini.
pub const LAST_KICK: usize = 4;

/// An offset from the pivot of a piece that faces north, as it is in another facing.
pub fn rotated((x, y): Offset, facing: Facing) -> Offset {
    [(x, y), (y, -x), (-x, -y), (-y, x)][facing as usize]
}

/// How a rigid piece moves. The pivot is always one of its squares.
pub trait Outline: Copy {
    fn squares(self, facing: Facing) -> impl Iterator<Item = Offset> + Clone;

    fn turned(self, from: Facing, turning: Turning) -> Facing;

    /// The shifts of the pivot that a turn tries, in order.
    fn kicks(self, from: Facing, turning: Turning) -> impl Iterator<Item = Offset> + Clone;

    /// The first facing that looks the same, and the shift that makes it cover the same squares.
    fn usual(self, facing: Facing) -> (Facing, Offset);

    /// Which tetromino it is, if it is one.
    fn tetromino(self) -> Option<Shape>;

    /// A distance from the pivot that no square is beyond.
    fn radius(self) -> i32 {
        if self.tetromino().is_some() { 2 } else { super::MAX_SPAN as i32 - 1 }
    }
}

impl Shape {
    pub fn cell(self) -> Cell {
        Cell::BLOCKS[self as usize + 1]
    }

    pub fn mirrored(self) -> Self {
        match self {
            Self::S => Self::Z,
            Self::Z => Self::S,
            Self::J => Self::L,
            Self::L => Self::J,
            Self::I | Self::O | Self::T => self,
        }
    }

    /// Its squares, as offsets from the pivot that it turns about.
    pub fn cells(self, facing: Facing) -> [Offset; 4] {
        let north = match self {
            Self::I => [(-1, 0), (0, 0), (1, 0), (2, 0)],
            Self::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Self::T => [(-1, 0), (0, 0), (1, 0), (0, 1)],
            Self::S => [(-1, 0), (0, 0), (0, 1), (1, 1)],
            Self::Z => [(0, 0), (1, 0), (-1, 1), (0, 1)],
            Self::J => [(-1, 0), (0, 0), (1, 0), (-1, 1)],
            Self::L => [(-1, 0), (0, 0), (1, 0), (1, 1)],
        };
        north.map(|square| rotated(square, facing))
    }

    /// The offset table of the Super Rotation System. A turn tries the differences between the entries of its
    /// two facings. The first entries of I and O make up for a pivot that is not their middle.
    fn anchors(self, facing: Facing) -> [Offset; 5] {
        match (self, facing) {
            (Self::O, _) => [[(0, 0), (0, -1), (-1, -1), (-1, 0)][facing as usize]; 5],
            (Self::I, Facing::North) => [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
            (Self::I, Facing::East) => [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
            (Self::I, Facing::South) => [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
            (Self::I, Facing::West) => [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
            (_, Facing::East) => [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
            (_, Facing::West) => [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
            _ => [(0, 0); 5],
        }
    }
}

impl Outline for Shape {
    fn squares(self, facing: Facing) -> impl Iterator<Item = Offset> + Clone {
        self.cells(facing).into_iter()
    }

    fn turned(self, from: Facing, turning: Turning) -> Facing {
        from.turned(turning)
    }

    fn tetromino(self) -> Option<Shape> {
        Some(self)
    }

    fn kicks(self, from: Facing, turning: Turning) -> impl Iterator<Item = Offset> + Clone {
        let to = self.anchors(from.turned(turning));
        let from = self.anchors(from);
        let kicks: [Offset; 5] =
            std::array::from_fn(|kick| (from[kick].0 - to[kick].0, from[kick].1 - to[kick].1));
        kicks.into_iter()
    }

    fn usual(self, facing: Facing) -> (Facing, Offset) {
        match (self, facing) {
            (Self::O, _) => (Facing::North, self.anchors(facing)[0]),
            (Self::I, Facing::South) => (Facing::North, (-1, 0)),
            (Self::I, Facing::West) => (Facing::East, (0, 1)),
            (Self::S | Self::Z, Facing::South) => (Facing::North, (0, -1)),
            (Self::S | Self::Z, Facing::West) => (Facing::East, (-1, 0)),
            _ => (facing, (0, 0)),
        }
    }
}

/// A shape somewhere on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Piece<S = Shape> {
    pub shape: S,
    pub facing: Facing,
    /// The pivot's column.
    pub x: i32,
    /// The pivot's row.
    pub y: i32,
}

impl Piece {
    pub fn cells(self) -> [Offset; 4] {
        self.shape.cells(self.facing).map(|(x, y)| (self.x + x, self.y + y))
    }
}

impl<S: Outline> Piece<S> {
    pub fn squares(self) -> impl Iterator<Item = Offset> {
        self.shape.squares(self.facing).map(move |(x, y)| (self.x + x, self.y + y))
    }

    pub fn moved(self, (right, up): Offset) -> Self {
        Self { x: self.x + right, y: self.y + up, ..self }
    }

    /// The piece on the same squares, in the facing that solutions write.
    pub fn usual(self) -> Self {
        let (facing, shift) = self.shape.usual(self.facing);
        Self { facing, ..self.moved(shift) }
    }
}
