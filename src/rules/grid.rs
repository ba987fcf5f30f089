//! A rectangle of cells.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

use super::{Cell, Fall, ModContent};

/// A square of a grid, counted from 0 at the bottom left. Sorts lowest, then leftmost, first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pos {
    pub y: usize,
    pub x: usize,
}

impl Pos {
    pub fn new(x: usize, y: usize) -> Self {
        Self { y, x }
    }
}

/// Every row of a board, hidden ones included.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    width: usize,
    cells: Vec<Cell>,
}

impl Grid {
    pub fn new(width: usize, rows: usize) -> Self {
        Self { width, cells: vec![Cell::EMPTY; width * rows] }
    }

    /// Stands `top_first` on the floor against the left wall. What does not fit is left out.
    pub fn from_rows(width: usize, rows: usize, top_first: &[Vec<Cell>]) -> Self {
        let mut grid = Self::new(width, rows);
        for (to, from) in grid.cells.chunks_mut(width).zip(top_first.iter().rev()) {
            let shared = width.min(from.len());
            to[..shared].copy_from_slice(&from[..shared]);
        }
        grid
    }

    /// The rows, top first.
    pub fn to_rows(&self) -> Vec<Vec<Cell>> {
        self.cells.chunks(self.width).rev().map(<[Cell]>::to_vec).collect()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The cell at `pos`. `None` off the board.
    pub fn get(&self, pos: Pos) -> Option<Cell> {
        (pos.x < self.width && pos.y < self.rows()).then(|| self[pos])
    }

    /// The cells that are not empty, lowest then leftmost first.
    pub fn filled(&self) -> impl Iterator<Item = (Pos, Cell)> + '_ {
        let cells = self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        cells.map(|(index, cell)| (Pos::new(index % self.width, index / self.width), *cell))
    }

    /// The squares that hold something else in a grid of the same size, lowest then leftmost first.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Pos> + 'a {
        let pairs = self.cells.iter().zip(&other.cells).enumerate().filter(|(_, (a, b))| a != b);
        pairs.map(|(index, _)| Pos::new(index % self.width, index / self.width))
    }

    pub fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }

    /// The squares that share an edge with `pos`.
    pub fn neighbors(&self, Pos { x, y }: Pos) -> impl Iterator<Item = Pos> + use<> {
        let width = self.width;
        let rows = self.rows();
        [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]
            .into_iter()
            .filter(move |&(x, y)| x < width && y < rows)
            .map(|(x, y)| Pos::new(x, y))
    }

    /// The row just above the highest cell of column `x`.
    pub fn height(&self, x: usize) -> usize {
        (0..self.rows()).rfind(|&y| !self[Pos::new(x, y)].is_empty()).map_or(0, |y| y + 1)
    }

    /// The row just above the highest cell of all.
    pub fn stack_height(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |index| index / self.width + 1)
    }

    /// Lets cells fall straight down onto those that are fixed, and returns those that moved, lowest first.
    pub fn settle(&mut self, content: &ModContent) -> Vec<Fall> {
        if content.has_bonds {
            let mut falls = self.settle_bonded(content, |_, cell| content.falls(cell));
            falls.retain(Fall::moves);
            return falls;
        }
        let mut falls = Vec::new();
        for x in 0..self.width {
            let mut floor = 0;
            for y in 0..self.rows() {
                let cell = std::mem::take(&mut self[Pos::new(x, y)]);
                if cell.is_empty() {
                    continue;
                }
                if !content.falls(cell) {
                    floor = y;
                }
                let to = Pos::new(x, floor);
                self[to] = cell;
                if floor != y {
                    falls.push(Fall { cell, from: y, to });
                }
                floor += 1;
            }
        }
        falls
    }

    /// The grid as text, with a letter for each cell, from the highest filled row down to the floor.
    pub fn drawn(&self, letter: impl Fn(Cell) -> char) -> String {
        let used = self.stack_height().max(1);
        let rows = self.cells.chunks(self.width).take(used).rev();
        rows.flat_map(|row| row.iter().map(|&cell| letter(cell)).chain(['\n'])).collect()
    }

    pub fn mirrored(&self) -> Self {
        let mut grid = self.clone();
        grid.cells.chunks_mut(self.width).for_each(<[Cell]>::reverse);
        grid
    }

    /// Moves every cell right and up. Cells that leave by one edge come back by the other.
    pub fn shifted(&self, right: isize, up: isize) -> Self {
        let wrap = |at: usize, by: isize, size: usize| (at as isize + by).rem_euclid(size as isize) as usize;
        let mut grid = Self::new(self.width, self.rows());
        for (Pos { x, y }, cell) in self.filled() {
            grid[Pos::new(wrap(x, right, self.width), wrap(y, up, self.rows()))] = cell;
        }
        grid
    }
}

impl Hash for Grid {
    /// Leaves out the empty squares at the top. A search hashes a great many grids, and most of each is
    /// empty.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (chunks, rest) = self.cells.as_chunks::<4>();
        let used = chunks.iter().rposition(|cells| *cells != [Cell::EMPTY; 4]).map_or(0, |last| last + 1);
        (&chunks[..used], rest).hash(hasher);
    }
}

impl Index<Pos> for Grid {
    type Output = Cell;

    fn index(&self, pos: Pos) -> &Cell {
        &self.cells[pos.y * self.width + pos.x]
    }
}

impl IndexMut<Pos> for Grid {
    fn index_mut(&mut self, pos: Pos) -> &mut Cell {
        &mut self.cells[pos.y * self.width + pos.x]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.drawn(Cell::letter))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}\n{self}", self.width, self.rows())
    }
}
