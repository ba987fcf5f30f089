//! A rectangle of a board, lifted off it to be moved, changed or copied.

use super::Document;
use crate::rules::{Cell, Grid, ModContent, Pos};

/// Cells that have been copied, with what their numbers meant where they came from.
pub struct Clip {
    pub cells: Grid,
    content: ModContent,
}

/// While it lasts, what it is moved over is only covered, and comes back.
pub struct Selection {
    pub board: usize,
    /// Its bottom left square.
    corner: Pos,
    cells: Grid,
    /// The board without it.
    under: Grid,
}

fn squares(grid: &Grid) -> impl Iterator<Item = Pos> + use<> {
    let width = grid.width();
    (0..grid.rows()).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
}

impl Selection {
    /// Between any two opposite corners, which are brought within the board.
    pub fn new(document: &Document, board: usize, corners: [Pos; 2]) -> Self {
        let mut under = document.grid(board);
        let [a, b] = corners.map(|pos| Pos::new(pos.x.min(under.width() - 1), pos.y.min(under.rows() - 1)));
        let corner = Pos::new(a.x.min(b.x), a.y.min(b.y));
        let mut cells = Grid::new(a.x.abs_diff(b.x) + 1, a.y.abs_diff(b.y) + 1);
        for pos in squares(&cells) {
            cells[pos] = std::mem::take(&mut under[Pos::new(corner.x + pos.x, corner.y + pos.y)]);
        }
        Self { board, corner, cells, under }
    }

    /// Puts a clip on a board, as near to `corner` as it fits. A cell that the board's game lacks becomes garbage.
    pub fn paste(document: &mut Document, board: usize, clip: &Clip, corner: Pos) -> Self {
        let (under, content) = (document.grid(board), document.content(board));
        let garbage = document.level().rules_of(board).facts().garbage;
        let mut cells = Grid::new(clip.cells.width().min(under.width()), clip.cells.rows().min(under.rows()));
        for pos in squares(&cells) {
            let name = clip.content.kind(clip.cells[pos]).map_or(clip.cells[pos].name(), |kind| &kind.id);
            cells[pos] = content.find_cell(name).unwrap_or(garbage);
        }
        let mut selection = Self { board, corner, cells, under };
        selection.move_to(document, [corner.x as isize, corner.y as isize]);
        selection
    }

    pub fn copy(&self, document: &Document) -> Clip {
        Clip { cells: self.cells.clone(), content: document.content(self.board) }
    }

    /// Bottom left and top right.
    pub fn corners(&self) -> [Pos; 2] {
        let Pos { x, y } = self.corner;
        [self.corner, Pos::new(x + self.cells.width() - 1, y + self.cells.rows() - 1)]
    }

    pub fn contains(&self, pos: Pos) -> bool {
        let [low, high] = self.corners();
        (low.x..=high.x).contains(&pos.x) && (low.y..=high.y).contains(&pos.y)
    }

    /// It is not, once something else has changed its board.
    pub fn is_current(&self, document: &Document) -> bool {
        self.board < document.level().boards.len() && self.laid() == document.grid(self.board)
    }

    fn laid(&self) -> Grid {
        let mut grid = self.under.clone();
        for (pos, cell) in self.cells.filled() {
            grid[Pos::new(self.corner.x + pos.x, self.corner.y + pos.y)] = cell;
        }
        grid
    }

    fn lay(&self, document: &mut Document) {
        document.edit_grid(self.board, |grid| *grid = self.laid());
    }

    /// Where its corner can be, as near as the walls allow.
    fn fitted(&self, [x, y]: [isize; 2]) -> Pos {
        let room = [self.under.width() - self.cells.width(), self.under.rows() - self.cells.rows()];
        Pos::new((x.max(0) as usize).min(room[0]), (y.max(0) as usize).min(room[1]))
    }

    fn offset(&self, [right, up]: [isize; 2]) -> [isize; 2] {
        [self.corner.x as isize + right, self.corner.y as isize + up]
    }

    pub fn move_to(&mut self, document: &mut Document, corner: [isize; 2]) {
        self.corner = self.fitted(corner);
        self.lay(document);
    }

    pub fn move_by(&mut self, document: &mut Document, step: [isize; 2]) {
        self.move_to(document, self.offset(step));
    }

    /// Moves the frame, and leaves the cells where they are.
    pub fn slide(&mut self, document: &Document, step: [isize; 2]) {
        self.corner = self.fitted(self.offset(step));
        *self = Self::new(document, self.board, self.corners());
    }

    /// Moves the frame's top right corner.
    pub fn stretch(&mut self, document: &Document, [right, up]: [isize; 2]) {
        let [low, high] = self.corners();
        let high = Pos::new(
            high.x.saturating_add_signed(right).max(low.x),
            high.y.saturating_add_signed(up).max(low.y),
        );
        *self = Self::new(document, self.board, [low, high]);
    }

    pub fn mirror(&mut self, document: &mut Document) {
        let content = document.content(self.board);
        self.cells = self.cells.mirrored();
        self.change(document, |cell| content.mirrored(cell));
    }

    /// Every square, or with [`Cell::EMPTY`] none.
    pub fn fill(&mut self, document: &mut Document, brush: Cell) {
        self.change(document, |_| brush);
    }

    /// Only the squares that hold something.
    pub fn recolor(&mut self, document: &mut Document, brush: Cell) {
        self.change(document, |cell| if cell.is_empty() { cell } else { brush });
    }

    fn change(&mut self, document: &mut Document, change: impl Fn(Cell) -> Cell) {
        squares(&self.cells).for_each(|pos| self.cells[pos] = change(self.cells[pos]));
        self.lay(document);
    }
}
