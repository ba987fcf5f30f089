//! The piece in the player's hands, whichever kind it is. Where it would lock is legal at every moment.

use super::pad::{Button, Keys};
use crate::rules::{Cell, Move, State};

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Shifted,
    Turned,
    Locked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Tap(Button),
    /// It has to sink before it can go on.
    Sink,
    /// It is over its place, and this button sends it there.
    Finish(Button),
}

/// One cell of the piece, as it is drawn.
pub struct Part {
    pub cell: Cell,
    /// In columns and rows.
    pub at: [f32; 2],
    pub is_marked: bool,
}

pub trait Controller {
    /// The move that it would make if it went straight down from here.
    fn as_move(&self) -> Move;

    fn parts(&self) -> Vec<Part>;

    /// Whether it is a puzzle's piece that has not been dropped.
    fn can_be_aimed(&self) -> bool;

    /// Whether it will stay just as it is until the player acts.
    fn is_still(&self) -> bool;

    /// Whether its picture has yet to catch up with it. Nothing in the game waits for that.
    fn is_easing(&self) -> bool {
        false
    }

    /// One frame. `is_busy` says that the last shift or turn is still being shown.
    fn step(&mut self, keys: &Keys, is_busy: bool) -> Option<Action>;

    /// Takes on a board that has changed under it, rising as far as it must. Says whether it has found room.
    fn refit(&mut self, state: &State) -> bool;

    /// A press that was made before the piece came.
    fn aim_with(&mut self, shift: Option<isize>, pressed: Option<Button>) -> Option<Action>;

    /// Moves a waiting piece as near to `column` as it can go.
    fn aim_at(&mut self, column: usize);

    /// Sends a waiting piece to the place of a legal move.
    fn go_to(&mut self, played: Move);

    /// The next button on the shortest way to a move, if there still is one.
    fn way_to(&self, played: Move) -> Option<Way>;
}
