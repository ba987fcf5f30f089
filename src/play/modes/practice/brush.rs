//! Painting cells on the practice board.

use super::Practice;
use crate::play::live_game::LiveGame;
use crate::rules::{Cell, Move, Pos};

/// The tool that paints the board in free practice. Each painted cell is a move, so it can be undone.
pub struct Brush {
    /// What the brush paints, or `None` while it is put away. While it is in hand, the player cannot steer.
    pub cell: Option<Cell>,
    /// The square that the keys paint.
    pub cursor: Pos,
    /// The square that the present drag has painted last.
    dragged_over: Option<Pos>,
}

impl Default for Brush {
    fn default() -> Self {
        Self { cell: None, cursor: Pos::new(0, 0), dragged_over: None }
    }
}

impl Brush {
    /// The cells that can be painted. The first is the empty cell, which erases.
    pub fn palette(game: &LiveGame) -> Vec<Cell> {
        match game.record() {
            Some(record) => record.state.content().all_cells(),
            None => Vec::new(),
        }
    }

    /// Takes the brush up, or puts it away.
    pub fn toggle(&mut self, game: &LiveGame) {
        self.cell = match self.cell {
            Some(_) => None,
            None => Self::palette(game).get(1).copied(),
        };
    }

    /// Moves the cursor, but not off the board.
    pub fn move_cursor(&mut self, [right, up]: [isize; 2], game: &LiveGame) {
        let Some(record) = game.record() else { return };
        let settings = record.state.settings();
        self.cursor.x = self.cursor.x.saturating_add_signed(right).min(settings.width - 1);
        self.cursor.y = self.cursor.y.saturating_add_signed(up).min(settings.height - 1);
    }

    /// Paints one square, unless it holds that cell already.
    pub fn paint(pos: Pos, cell: Cell, game: &mut LiveGame) {
        let old = game.record().and_then(|record| record.state.grid.get(pos));
        if Practice::is_free(game) && old.is_some_and(|old| old != cell) {
            game.simulation.insert_move(game.active, Move::Paint(pos, cell));
        }
    }

    /// Paints the square that a drag is over, but only once. A cell that is painted in the air falls,
    /// and its square must not be filled again and again.
    pub fn drag_over(&mut self, pos: Pos, cell: Cell, game: &mut LiveGame) {
        if self.dragged_over != Some(pos) {
            Self::paint(pos, cell, game);
            self.dragged_over = Some(pos);
        }
    }

    pub fn end_drag(&mut self) {
        self.dragged_over = None;
    }
}
