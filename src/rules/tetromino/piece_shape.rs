//! A rigid piece of any shape and any cells: a tetromino, or one that a mod declares.

use super::own_turns::{FacingShape, OwnTurns, USUAL_KICKS};
use super::piece::{Offset, Outline, Piece, Shape, rotated};
use crate::rules::{Cell, Facing, Turning};
use crate::text::words::Named;

/// The most rows or columns that a mod's piece may span.
pub const MAX_SPAN: usize = 5;
const MAX_SQUARES: usize = MAX_SPAN * MAX_SPAN;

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
    turns: Option<OwnTurns>,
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
            turns: None,
        }
    }

    /// The same piece with a mod's shapes and kicks.
    pub fn with_turns(self, turns: Option<OwnTurns>) -> Self {
        Self { turns, ..self }
    }

    /// Its shape in a facing, if its mod has drawn each.
    fn own_shape(&self, facing: Facing) -> Option<&'static FacingShape> {
        self.turns?.0.shape(facing)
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
        let own = self.own_shape(facing);
        let cell = move |index: usize| match own {
            Some(own) => self.cells[own.cells[index]],
            None => self.cells[(index + self.size - cycled) % self.size],
        };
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
        let own = self.own_shape(facing);
        self.squares.into_iter().take(self.size).enumerate().map(move |(index, (x, y))| match own {
            Some(own) => own.squares[index],
            None => rotated((x.into(), y.into()), facing),
        })
    }

    fn turned(self, from: Facing, turning: Turning) -> Facing {
        let facings = match self.rotation {
            _ if let Some(count @ 1..) = self.turns.map(|turns| turns.0.shapes.len()) => count,
            Rotation::Rotate => return from.turned(turning),
            Rotation::Cycle => self.size.min(Facing::ALL.len()),
            Rotation::Never => 1,
        };
        let steps = if turning == Turning::Clockwise { 1 } else { facings - 1 };
        Facing::ALL[(from as usize + steps) % facings]
    }

    fn kicks(self, from: Facing, turning: Turning) -> impl Iterator<Item = Offset> + Clone {
        let standard = self.tetromino.into_iter().flat_map(move |shape| shape.kicks(from, turning));
        let to = self.turned(from, turning);
        let (kicks, sign) =
            self.turns.map_or((&USUAL_KICKS[..], 1), |turns| turns.0.kicks([from, to], turning));
        let [(from_x, from_y), (to_x, to_y)] =
            [from, to].map(|facing| self.own_shape(facing).map_or((0, 0), |own| own.pivot));
        let in_place_first = [(0, 0)].iter().chain(kicks);
        let own = in_place_first.map(move |(x, y)| (to_x - from_x + sign * x, to_y - from_y + y));
        standard.chain(own.take(if self.tetromino.is_some() { 0 } else { usize::MAX }))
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
