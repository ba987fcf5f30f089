//! A board as a piece meets it: which squares are free.

use super::piece::{LAST_KICK, Offset, Outline, Piece, Shape};
use super::score::Spin;
use crate::rules::{Facing, Grid, Move, Placement, PlacementDetails, Settings, Turning};

pub const MAX_WIDTH: usize = 32;

/// The most rows that a well has. A column is one word, so on the very tallest boards the last hidden rows
/// are out of reach.
const MAX_ROWS: usize = 60;

/// The fewest rows above the visible ones. A mod's piece needs them under rules that hide fewer.
const HEADROOM: usize = 12;

/// The free squares of a board.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Well {
    /// A bit for each free square, floor first.
    free: [u64; MAX_WIDTH],
    pub width: usize,
    /// Visible rows.
    pub height: usize,
    rows: usize,
}

impl Well {
    pub fn new(grid: &Grid, settings: &Settings) -> Self {
        let mut filled = [0; MAX_WIDTH];
        for (pos, _) in grid.filled().filter(|(pos, _)| pos.y < MAX_ROWS) {
            filled[pos.x] |= 1 << pos.y;
        }
        Self::of_columns(&filled, settings)
    }

    /// The well of a board that has a word for each column, with a bit for each filled square.
    pub fn of_columns(filled: &[u64], settings: &Settings) -> Self {
        let rows = settings.rows().max(settings.height + HEADROOM).min(MAX_ROWS);
        let mut free = [0; MAX_WIDTH];
        for (free, filled) in free.iter_mut().zip(&filled[..settings.width]) {
            *free = !filled & ((1 << rows) - 1);
        }
        Self { free, width: settings.width, height: settings.height, rows }
    }

    /// The free squares of a column. Nothing is free beyond the walls.
    pub(super) fn column(&self, x: i32) -> u64 {
        self.free.get(x as usize).copied().unwrap_or(0)
    }

    /// The row just above the highest cell.
    pub(super) fn top(&self) -> u32 {
        let free = self.free[..self.width].iter().fold(u64::MAX, |all, column| all & column);
        u64::BITS - (!free & ((1 << self.rows) - 1)).leading_zeros()
    }

    fn is_free(&self, (x, y): Offset) -> bool {
        self.column(x).checked_shr(y as u32).is_some_and(|rest| rest & 1 == 1)
    }

    pub fn fits(&self, piece: Piece<impl Outline>) -> bool {
        piece.squares().all(|square| self.is_free(square))
    }

    /// Where a piece comes in: just above the visible rows, or one row lower if there is room. `None` if it
    /// has no room at all.
    pub fn spawn<S: Outline>(&self, shape: S) -> Option<Piece<S>> {
        // How far the piece reaches from its pivot.
        let [mut left, mut right, mut down] = [0; 3];
        for (x, y) in shape.squares(Facing::North) {
            left = left.max(-x);
            right = right.max(x);
            down = down.max(-y);
        }
        let last_column = self.width as i32 - 1;
        let x = (last_column / 2).min(last_column - right).max(left);
        let piece = Piece { shape, facing: Facing::North, x, y: self.height as i32 + down };
        if !self.fits(piece) {
            return None;
        }
        Some(self.moved(piece, (0, -1)).unwrap_or(piece))
    }

    /// The piece shifted by an offset, if it fits there.
    pub fn moved<S: Outline>(&self, piece: Piece<S>, by: Offset) -> Option<Piece<S>> {
        Some(piece.moved(by)).filter(|&moved| self.fits(moved))
    }

    /// Where a piece lands if it falls straight down.
    pub fn dropped<S: Outline>(&self, mut piece: Piece<S>) -> Piece<S> {
        while let Some(lower) = self.moved(piece, (0, -1)) {
            piece = lower;
        }
        piece
    }

    /// Where a piece in this column and facing lands from above the stack.
    pub fn dropped_from_above<S: Outline>(&self, piece: Piece<S>) -> Piece<S> {
        let radius = piece.shape.radius();
        self.dropped(Piece { y: (self.top() as i32 + radius).min(self.rows as i32 - 1 - radius), ..piece })
    }

    /// The turned piece, and the number of the kick that it took.
    pub fn turned<S: Outline>(&self, piece: Piece<S>, turning: Turning) -> Option<(Piece<S>, usize)> {
        let turned = Piece { facing: piece.shape.turned(piece.facing, turning), ..piece };
        let kicks = piece.shape.kicks(piece.facing, turning).enumerate();
        kicks.filter_map(|(kick, by)| Some((self.moved(turned, by)?, kick))).next()
    }

    /// The spin of a piece that has just been turned into its place with this kick.
    pub fn spin(&self, piece: Piece<impl Outline>, kick: usize) -> Option<Spin> {
        if piece.shape.tetromino() != Some(Shape::T) {
            return None;
        }
        let (point_x, point_y) = piece.facing.offset();
        let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter();
        let filled = corners.filter(|(x, y)| !self.is_free((piece.x + x, piece.y + y)));
        let in_front = filled.clone().filter(|&(x, y)| x == point_x as i32 || y == point_y as i32).count();
        if filled.count() < 3 {
            None
        } else if in_front == 2 || kick == LAST_KICK {
            Some(Spin::Full)
        } else {
            Some(Spin::Mini)
        }
    }

    /// The move that locks `piece` where it is. It names the row only if a straight drop ends elsewhere.
    pub fn move_to(&self, piece: Piece<impl Outline>, spin: Option<Spin>, hold: bool) -> Move {
        let piece = piece.usual();
        let is_open = |(x, y): Offset| self.column(x) >> y == (1 << (self.rows as i32 - y)) - 1;
        let is_plain = piece.squares().all(is_open) && piece.y + piece.shape.radius() < self.rows as i32;
        let finesse = PlacementDetails { hold, row: (!is_plain).then_some(piece.y as u8), spin };
        Move::place(Placement { column: piece.x as usize, facing: piece.facing }, finesse)
    }

    /// Where a move puts `shape`, legal or not.
    pub fn place<S: Outline>(&self, shape: S, placement: Placement, row: Option<u8>) -> Piece<S> {
        let piece =
            Piece { shape, facing: placement.facing, x: placement.column as i32, y: row.unwrap_or(0).into() };
        if row.is_some() { piece } else { self.dropped_from_above(piece) }
    }
}
