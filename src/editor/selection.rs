//! A rectangle of a board's cells, lifted off it to be moved, changed or copied.

use super::LevelDocument;
use super::edits::edit_grid;
use crate::rules::{Cell, Grid, ModContent, Pos};

/// A distance on a board, in squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset {
    pub right: isize,
    pub up: isize,
}

impl Offset {
    pub const LEFT: Self = Self::new(-1, 0);
    pub const RIGHT: Self = Self::new(1, 0);
    pub const UP: Self = Self::new(0, 1);
    pub const DOWN: Self = Self::new(0, -1);

    pub const fn new(right: isize, up: isize) -> Self {
        Self { right, up }
    }

    /// The way from one square to another.
    pub fn between(from: Pos, to: Pos) -> Self {
        Self::new(to.x as isize - from.x as isize, to.y as isize - from.y as isize)
    }

    /// The square that is this far from `pos`. It stops at the left wall and at the floor.
    pub fn added_to(self, pos: Pos) -> Pos {
        Pos::new(pos.x.saturating_add_signed(self.right), pos.y.saturating_add_signed(self.up))
    }
}

/// The cells of a selection that has been copied.
pub struct CopiedCells {
    pub cells: Grid,
    /// What the cells' numbers mean on the board that they came from.
    content: ModContent,
}

/// A selected rectangle. The cells that it is moved over are only covered, and come back when it moves on.
pub struct Selection {
    pub board: usize,
    /// Its bottom left square.
    corner: Pos,
    cells: Grid,
    /// The board without the selected cells.
    under: Grid,
}

/// Every square of a grid, empty or not.
fn squares(grid: &Grid) -> impl Iterator<Item = Pos> + use<> {
    let width = grid.width();
    (0..grid.rows()).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
}

impl Selection {
    /// Selects the rectangle between two opposite corners. A corner outside the board is moved onto it.
    pub fn new(document: &LevelDocument, board: usize, corners: [Pos; 2]) -> Self {
        let mut under = document.grid(board);
        let [a, b] = corners.map(|pos| Pos::new(pos.x.min(under.width() - 1), pos.y.min(under.rows() - 1)));
        let corner = Pos::new(a.x.min(b.x), a.y.min(b.y));
        let mut cells = Grid::new(a.x.abs_diff(b.x) + 1, a.y.abs_diff(b.y) + 1);
        for pos in squares(&cells) {
            cells[pos] = std::mem::take(&mut under[Pos::new(corner.x + pos.x, corner.y + pos.y)]);
        }
        Self { board, corner, cells, under }
    }

    /// Puts cells on a board, as near to `corner` as they fit, and selects them. A cell that the board's game lacks
    /// becomes garbage.
    pub fn paste(document: &mut LevelDocument, board: usize, copied: &CopiedCells, corner: Pos) -> Self {
        let under = document.grid(board);
        let content = document.content(board);
        let garbage = document.level().rules_of(board).facts().garbage;
        let mut cells =
            Grid::new(copied.cells.width().min(under.width()), copied.cells.rows().min(under.rows()));
        for pos in squares(&cells) {
            let original = copied.cells[pos];
            let name = match copied.content.kind(original) {
                Some(kind) => &kind.id,
                None => original.name(),
            };
            cells[pos] = content.find_cell(name).unwrap_or(garbage);
        }
        let mut selection = Self { board, corner, cells, under };
        selection.move_to(document, corner);
        selection
    }

    pub fn copy(&self, document: &LevelDocument) -> CopiedCells {
        CopiedCells { cells: self.cells.clone(), content: document.content(self.board) }
    }

    /// Its bottom left square and its top right square.
    pub fn corners(&self) -> [Pos; 2] {
        let Pos { x, y } = self.corner;
        [self.corner, Pos::new(x + self.cells.width() - 1, y + self.cells.rows() - 1)]
    }

    pub fn contains(&self, pos: Pos) -> bool {
        let [low, high] = self.corners();
        (low.x..=high.x).contains(&pos.x) && (low.y..=high.y).contains(&pos.y)
    }

    /// Whether nothing but this selection has changed its board since it was made.
    pub fn is_current(&self, document: &LevelDocument) -> bool {
        self.board < document.level().boards.len() && self.whole_board() == document.grid(self.board)
    }

    /// Moves the cells so that their bottom left square is as near to `corner` as the walls allow.
    pub fn move_to(&mut self, document: &mut LevelDocument, corner: Pos) {
        self.corner = self.within_walls(corner);
        self.write_to(document);
    }

    /// Moves the cells, as far as the walls allow.
    pub fn move_by(&mut self, document: &mut LevelDocument, by: Offset) {
        self.move_to(document, by.added_to(self.corner));
    }

    /// Moves the frame, and leaves the cells where they are.
    pub fn move_frame(&mut self, document: &LevelDocument, by: Offset) {
        self.corner = self.within_walls(by.added_to(self.corner));
        *self = Self::new(document, self.board, self.corners());
    }

    /// Moves the frame's top right corner.
    pub fn resize_frame(&mut self, document: &LevelDocument, by: Offset) {
        let [low, high] = self.corners();
        let moved = by.added_to(high);
        let high = Pos::new(moved.x.max(low.x), moved.y.max(low.y));
        *self = Self::new(document, self.board, [low, high]);
    }

    /// Flips the cells from left to right.
    pub fn mirror(&mut self, document: &mut LevelDocument) {
        let content = document.content(self.board);
        self.cells = self.cells.mirrored();
        self.change_cells(document, |cell| content.mirrored(cell));
    }

    /// Paints every square. [`Cell::EMPTY`] erases them.
    pub fn fill(&mut self, document: &mut LevelDocument, brush: Cell) {
        self.change_cells(document, |_| brush);
    }

    /// Paints the squares that are not empty.
    pub fn recolor(&mut self, document: &mut LevelDocument, brush: Cell) {
        self.change_cells(document, |cell| if cell.is_empty() { cell } else { brush });
    }

    fn change_cells(&mut self, document: &mut LevelDocument, change: impl Fn(Cell) -> Cell) {
        for pos in squares(&self.cells) {
            self.cells[pos] = change(self.cells[pos]);
        }
        self.write_to(document);
    }

    /// The board with the selected cells laid over it.
    fn whole_board(&self) -> Grid {
        let mut grid = self.under.clone();
        for (pos, cell) in self.cells.filled() {
            grid[Pos::new(self.corner.x + pos.x, self.corner.y + pos.y)] = cell;
        }
        grid
    }

    fn write_to(&self, document: &mut LevelDocument) {
        edit_grid(document, self.board, |grid| *grid = self.whole_board());
    }

    /// The place nearest to `corner` at which the selection is wholly on the board.
    fn within_walls(&self, corner: Pos) -> Pos {
        let max_x = self.under.width() - self.cells.width();
        let max_y = self.under.rows() - self.cells.rows();
        Pos::new(corner.x.min(max_x), corner.y.min(max_y))
    }
}
