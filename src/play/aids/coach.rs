//! The moves that the CPU would make, in an endless game or in practice.

use std::time::Duration;

use crate::ai::cpu::Adviser;
use crate::play::live_game::LiveGame;
use crate::rules::{Grid, Move};

/// How a mode uses the coach.
#[derive(Clone, Copy)]
pub struct Coaching {
    /// How many of the CPU's best moves are offered.
    pub moves: usize,
    /// Whether a coached win counts as one with a hint. If not, it counts for nothing.
    pub is_a_hint: bool,
}

/// Shows the CPU's move for each piece, while it is turned on.
pub struct Coach {
    coaching: Coaching,
    /// `None` while the coach is off.
    adviser: Option<Adviser>,
    /// The position that the adviser was last asked about, while a move can be made in it.
    position: Option<Position>,
    /// The CPU's moves in that position, best first.
    moves: Vec<Move>,
    /// The index of the move that is shown.
    pub shown: usize,
}

#[derive(PartialEq)]
struct Position {
    board: usize,
    turn: usize,
    grid: Grid,
}

impl Position {
    /// The position on the active board, if it is waiting for a move.
    fn of(game: &LiveGame) -> Option<Self> {
        let state = &game.slot().board_loop.as_ref().filter(|board_loop| board_loop.is_ready())?.state;
        Some(Self { board: game.active, turn: state.turn, grid: state.grid.clone() })
    }
}

impl Coach {
    /// A coach that is turned off.
    pub(in crate::play) fn new(coaching: Coaching) -> Self {
        Self { coaching, adviser: None, position: None, moves: Vec::new(), shown: 0 }
    }

    pub fn is_on(&self) -> bool {
        self.adviser.is_some()
    }

    pub(in crate::play) fn toggle(&mut self) {
        let adviser = if self.is_on() { None } else { Some(Adviser::default()) };
        *self = Self { adviser, ..Self::new(self.coaching) };
    }

    /// How many moves the player can choose to see.
    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// The move to show on the active board.
    pub fn advice(&self) -> Option<Move> {
        self.moves.get(self.shown).copied()
    }

    pub(in crate::play) fn is_busy(&self) -> bool {
        self.position.is_some() && self.adviser.as_ref().is_some_and(Adviser::is_thinking)
    }

    /// Asks about each new position, and takes in the answer.
    pub(in crate::play) fn update(&mut self, game: &mut LiveGame) {
        let Some(adviser) = &mut self.adviser else { return };
        let position = Position::of(game);
        if position != self.position {
            if position.is_some() {
                adviser.ask_about(&game.slot().session);
            }
            self.position = position;
            self.moves.clear();
            self.shown = 0;
        }
        if self.position.is_none() {
            return;
        }
        let Some(moves) = adviser.poll(Duration::ZERO) else { return };
        self.moves = moves;
        self.moves.truncate(self.coaching.moves);
        if self.coaching.is_a_hint {
            game.was_hinted = true;
        } else {
            game.attempt.was_shown = true;
        }
    }
}
