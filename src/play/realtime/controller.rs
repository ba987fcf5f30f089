//! The piece in the player's hands, of whichever kind. At every moment, the place where it would lock is legal.

use std::ops::{Deref, DerefMut};

use super::block::BlockController;
use super::finesse::Finesse;
use super::pad::{Button, Keys};
use super::pair::PairController;
use crate::rules::{Cell, Move, Settings, State};

/// What a piece has done in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Shifted,
    Turned,
    Locked,
}

/// The next thing to do on the way to a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Tap(Button),
    /// The piece has to sink before it can go on.
    Sink,
    /// The piece is above its place, and this button sends it there.
    Finish(Button),
}

/// One cell of the piece, as it is drawn.
pub struct Part {
    pub cell: Cell,
    /// Its column and row.
    pub at: [f32; 2],
    /// Whether it is highlighted: a pair's pivot, or a piece that would lock with a spin.
    pub is_marked: bool,
}

/// Moves one piece by the keys that are pressed.
pub trait Controller {
    /// The move that the piece would make if it went straight down from here.
    fn as_move(&self) -> Move;

    fn parts(&self) -> Vec<Part>;

    /// Whether it is a piece of an untimed game, and has not been dropped.
    fn can_be_aimed(&self) -> bool;

    /// Whether it will stay just as it is until the player acts.
    fn is_still(&self) -> bool;

    /// Whether its picture still lags behind its place. Nothing in the game waits for that.
    fn is_easing(&self) -> bool {
        false
    }

    /// Plays one frame. `is_busy` says that the last shift or turn is still being shown.
    fn step(&mut self, keys: &Keys, is_busy: bool) -> Option<Action>;

    /// Takes on a board that has changed under the piece, which rises as far as it must. Returns whether it has room.
    fn refit(&mut self, state: &State) -> bool;

    /// Shifts, turns or holds the piece, with no time passing.
    fn aim_with(&mut self, shift: Option<isize>, pressed: Option<Button>) -> Option<Action>;

    /// Moves a waiting piece as near to `column` as it can go.
    fn aim_at(&mut self, column: usize);

    /// Sends a waiting piece to the place of a legal move.
    fn go_to(&mut self, played: Move);

    /// The next thing to do on the shortest way to a move. `None` if the move is out of reach.
    fn way_to(&self, played: Move) -> Option<Way>;

    /// How well it has been steered, if it were to lock now. `None` if that cannot be judged.
    fn finesse(&self, _: &Settings) -> Option<Finesse> {
        None
    }
}

/// The controller of a piece of either family.
#[derive(Clone, Serialize, Deserialize)]
pub enum SteeredPiece {
    Pair(Box<PairController>),
    Block(Box<BlockController>),
}

impl Deref for SteeredPiece {
    type Target = dyn Controller;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Pair(pair) => &**pair,
            Self::Block(block) => &**block,
        }
    }
}

impl DerefMut for SteeredPiece {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Pair(pair) => &mut **pair,
            Self::Block(block) => &mut **block,
        }
    }
}
