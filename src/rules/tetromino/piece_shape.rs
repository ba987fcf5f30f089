//! A rigid piece of any shape and any cells: a tetromino, or one that a mod declares.

use super::piece::{Offset, Outline, Piece, Shape, rotated};
use crate::rules::{Cell, Facing, Turning};
use crate::text::words::Named;

/// The most rows or columns that a mod's piece may span.
pub const MAX_SPAN: usize = 5;
const MAX_SQUARES: usize = MAX_SPAN * MAX_SPAN;

/// The shifts that a turn of a mod's piece tries.
const KICKS: [Offset; 7] = [(0, 0), (-1, 0), (1, 0), (0, 1), (-2, 0), (2, 0), (0, 2)];

/// The most kicks that a mod may give a piece, in place of the usual ones.
pub const MAX_KICKS: usize = 8;
/// How far each of a mod's kicks may go.
pub const MAX_KICK_REACH: i32 = 4;

/// What the turn keys do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rotation {
    Rotate,
    /// The outline stays, and each cell moves on to the next square. Each facing is one more such step.
    Cycle,
    Never,
}

impl Named for Rotation {
    const WHAT: &'static str = "way to turn";
    const NAMES: &'static [(Self, &'static str)] =
        &[(Self::Rotate, "rotate"), (Self::Cycle, "cycle"), (Self::Never, "never")];
}

/// The squares of a rigid piece, the cell on each, and how the piece turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PieceShape {
    /// Its squares when it faces north, in reading order.
    squares: [(i8, i8); MAX_SQUARES],
    cells: [Cell; MAX_SQUARES],
    size: usize,
    rotation: Rotation,
    tetromino: Option<Shape>,
    /// A mod's kicks for a clockwise turn. The unused entries shift nothing.
    own_kicks: Option<[(i8, i8); 1 + MAX_KICKS]>,
}

impl From<Shape> for PieceShape {
    fn from(shape: Shape) -> Self {
        let mut squares = shape.cells(Facing::North);
        squares.sort_unstable_by_key(|&(x, y)| (-y, x));
        Self { tetromino: Some(shape), ..Self::new(&squares, Rotation::Rotate, shape.cell()) }
    }
}

impl PieceShape {
    pub fn new(offsets: &[Offset], rotation: Rotation, cell: Cell) -> Self {
        let mut squares = [(0, 0); MAX_SQUARES];
        for (square, &(x, y)) in squares.iter_mut().zip(offsets) {
            *square = (x as i8, y as i8);
        }
        Self {
            squares,
            cells: [cell; MAX_SQUARES],
            size: offsets.len(),
            rotation,
            tetromino: None,
            own_kicks: None,
        }
    }

    /// The same piece with a mod's kicks. They are tried after the turn in place, and mirrored for an
    /// anticlockwise turn.
    pub fn with_kicks(self, kicks: &[Offset]) -> Self {
        let mut own = [(0, 0); 1 + MAX_KICKS];
        for (kick, &(x, y)) in own[1..].iter_mut().zip(kicks) {
            *kick = (x as i8, y as i8);
        }
        Self { own_kicks: Some(own), ..self }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The same piece with one of `cells` on each square, or as it is if `cells` is empty. `None` if a square
    /// is left with no cell.
    pub fn made_of(mut self, cells: &[Cell]) -> Option<Self> {
        if cells.len() == self.size {
            self.cells[..self.size].copy_from_slice(cells);
        }
        let is_whole = self.cells[..self.size].iter().all(|cell| !cell.is_empty());
        (is_whole && [0, self.size].contains(&cells.len())).then_some(self)
    }

    /// Each square with its cell, in the order of [`Self::made_of`] when it faces north.
    pub fn parts(self, facing: Facing) -> impl Iterator<Item = (Offset, Cell)> + Clone {
        let cycled = if self.rotation == Rotation::Cycle { facing as usize % self.size } else { 0 };
        let cell = move |index: usize| self.cells[(index + self.size - cycled) % self.size];
        self.squares(facing).enumerate().map(move |(index, square)| (square, cell(index)))
    }
}

impl Piece<PieceShape> {
    pub fn parts(self) -> impl Iterator<Item = (Offset, Cell)> {
        self.shape.parts(self.facing).map(move |((x, y), cell)| ((self.x + x, self.y + y), cell))
    }
}

impl Outline for PieceShape {
    fn squares(self, facing: Facing) -> impl Iterator<Item = Offset> + Clone {
        let facing = if self.rotation == Rotation::Rotate { facing } else { Facing::North };
        self.squares.into_iter().take(self.size).map(move |(x, y)| rotated((x.into(), y.into()), facing))
    }

    fn turned(self, from: Facing, turning: Turning) -> Facing {
        let facings = match self.rotation {
            Rotation::Rotate => return from.turned(turning),
            Rotation::Cycle => self.size.min(Facing::ALL.len()),
            Rotation::Never => 1,
        };
        let steps = if turning == Turning::Clockwise { 1 } else { facings - 1 };
        Facing::ALL[(from as usize + steps) % facings]
    }

    fn kicks(self, from: Facing, turning: Turning) -> impl Iterator<Item = Offset> + Clone {
        let standard = self.tetromino.into_iter().flat_map(move |shape| shape.kicks(from, turning));
        let sign = if turning == Turning::Clockwise { 1 } else { -1 };
        let own = self.own_kicks.into_iter().flatten().map(move |(x, y)| (sign * i32::from(x), y.into()));
        let usual = if self.tetromino.is_none() && self.own_kicks.is_none() { &KICKS[..] } else { &[] };
        standard.chain(own).chain(usual.iter().copied())
    }

    fn usual(self, facing: Facing) -> (Facing, Offset) {
        let corner = |facing| self.squares(facing).min().unwrap_or_default();
        let (x, y) = corner(facing);
        let same = |other: Facing| {
            let (other_x, other_y) = corner(other);
            let right = x - other_x;
            let up = y - other_y;
            let is_covered = |((x, y), cell): (Offset, Cell)| {
                self.parts(facing).any(|part| part == ((x + right, y + up), cell))
            };
            self.parts(other).all(is_covered).then_some((other, (right, up)))
        };
        Facing::ALL.into_iter().take(facing as usize).find_map(same).unwrap_or((facing, (0, 0)))
    }

    fn tetromino(self) -> Option<Shape> {
        self.tetromino
    }
}
