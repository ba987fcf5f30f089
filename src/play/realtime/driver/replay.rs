//! Steers a board through a list of moves.

use super::{Driver, Input, Role, Tick};
use crate::play::realtime::board_loop::BoardLoop;
use crate::play::realtime::controller::Way;
use crate::play::realtime::pad::{Button, Keys};
use crate::rules::Move;

/// How many frames the cards are shown before one is picked, where the clock stops for them.
const CARD_FRAMES: u32 = 70;

/// The frames from one tap to the next, as a piece is steered for show.
const TAP_FRAMES: u32 = 3;

/// How many frames before its lock a pair starts its soft drop.
const SOFT_DROP_FRAMES: u32 = 24;

/// Makes each move at its recorded frame. In an untimed game, it makes them slowly enough to follow.
pub struct ReplayDriver {
    /// Every move from the start of the game.
    moves: Vec<Move>,
}

impl ReplayDriver {
    pub fn new(moves: Vec<Move>) -> Self {
        Self { moves }
    }

    /// The button that brings the piece toward its recorded place. It is only for show: the record decides the move.
    fn button(&self, board: &BoardLoop, clock: u32) -> Option<Button> {
        let piece = board.steered_piece()?;
        let mut to_come = self.moves.iter().skip(board.state.turn);
        let placement = *to_come.find(|played| !played.is_mod_move())?;
        let frames_left = placement.frame()?.saturating_sub(clock);
        match piece.way_to(placement)? {
            Way::Tap(button) if frames_left.is_multiple_of(TAP_FRAMES) => Some(button),
            Way::Sink => Some(Button::Down),
            Way::Finish(Button::Down) if frames_left < SOFT_DROP_FRAMES => Some(Button::Down),
            Way::Tap(_) | Way::Finish(_) => None,
        }
    }
}

/// Whether it is time for a recorded move. Garbage has no frame, since the game itself brings it.
fn is_due(played: Move, board: &BoardLoop, clock: u32) -> bool {
    match played.frame() {
        Some(_) if board.is_clock_stopped_for_cards() => board.frames >= CARD_FRAMES,
        Some(frame) => frame <= clock,
        None => false,
    }
}

impl Driver for ReplayDriver {
    fn role(&self) -> Role {
        Role::Replay
    }

    fn steer(&mut self, board: &BoardLoop, tick: &Tick) -> Input {
        let Some(next) = self.recorded_move(board) else { return Input::no_keys() };
        if board.is_untimed() {
            return Input::Demonstrate(next);
        }
        if !next.is_mod_move() && board.is_ready() && is_due(next, board, tick.clock) {
            return Input::Commit(next);
        }
        if tick.is_unseen {
            return Input::no_keys();
        }
        Input::Keys(self.button(board, tick.clock).map(Keys::of).unwrap_or_default())
    }

    fn mod_move(&mut self, board: &BoardLoop, tick: &Tick) -> Option<Move> {
        if board.is_untimed() {
            return None;
        }
        self.recorded_move(board).filter(|&next| next.is_mod_move() && is_due(next, board, tick.clock))
    }

    fn lets_pieces_lock(&self) -> bool {
        false
    }

    fn recorded_move(&self, board: &BoardLoop) -> Option<Move> {
        if board.result().is_some() {
            return None;
        }
        self.moves.get(board.state.turn).copied()
    }

    fn is_finished(&self, board: &BoardLoop) -> bool {
        self.recorded_move(board).and_then(Move::frame).is_none()
    }
}
