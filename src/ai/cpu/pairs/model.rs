//! What the beam needs of a fast model of the rules.

use std::hash::Hash;

use super::Weights;
use crate::rules::{Grid, Step};

/// The start of a line of play: the number of its first move, and the places of its next two.
pub type Line = [u8; 3];

/// In a line that is shorter.
pub const NO_MOVE: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Node<B> {
    pub board: B,
    pub line: Line,
    /// The links of the best chain that it holds.
    pub links: u8,
    /// What its line has cost.
    pub cost: i32,
    pub value: i32,
}

impl<B> Node<B> {
    pub fn of(board: B) -> Self {
        Self { board, line: [NO_MOVE; 3], links: 0, cost: 0, value: 0 }
    }
}

/// What one placement does.
#[derive(Clone, Copy)]
pub struct Placed<B> {
    pub place: usize,
    /// When its chain is over.
    pub board: B,
    pub cost: i32,
    pub links: usize,
    /// As the rule set alone would pay.
    pub points: i64,
    pub is_all_clear: bool,
}

pub trait Model {
    type Board: Copy + Hash;
    type Piece;

    fn board(&self, grid: &Grid) -> Self::Board;

    fn grid(&self, board: &Self::Board) -> Grid;

    /// `None` for a step that it cannot play.
    fn piece(&self, step: &Step) -> Option<Self::Piece>;

    /// Calls `found` with each placement of `piece`, on each board, that does not lose.
    fn expand(
        &mut self,
        layer: &[Node<Self::Board>],
        piece: &Self::Piece,
        weights: &Weights,
        found: impl FnMut(&Node<Self::Board>, Placed<Self::Board>),
    );

    /// Adds each board's worth to its value, and sets its links.
    fn rate(&mut self, nodes: &mut [Node<Self::Board>], weights: &Weights);

    /// How many boards it can follow in the time that the standard model takes for `width`.
    fn width_for(&self, width: usize) -> usize {
        width
    }
}
