//! What the search needs of a fast model of the rules.

use std::hash::Hash;

use super::Weights;
use crate::ai::beam::BeamNode;
use crate::ai::bitboard::field::place_of;
use crate::rules::{Grid, Move, Step};

/// The start of a line of play: the index of its first move, and the places of its second and third.
pub type LineStart = [u8; 3];

/// Fills up a [`LineStart`] that has fewer than three moves.
pub const NO_MOVE: u8 = u8::MAX;

/// A position of the search.
#[derive(Clone, Copy)]
pub struct Node<B> {
    pub board: B,
    pub line: LineStart,
    /// The links of the best chain that the board holds.
    pub links: u8,
    /// What the placements of its line have cost.
    pub cost: i32,
    /// What the board is worth, less `cost`.
    pub value: i32,
}

impl<B> Node<B> {
    /// A node that has yet to be rated by [`Model::rate`].
    #[inline(always)]
    pub fn new(board: B, line: LineStart, cost: i32) -> Self {
        Self { board, line, links: 0, cost, value: -cost }
    }

    /// A node that no move has led to.
    pub fn without_line(board: B) -> Self {
        Self::new(board, [NO_MOVE; 3], 0)
    }

    /// The index of its line's first move.
    #[inline(always)]
    pub fn first_move(&self) -> usize {
        self.line[0].into()
    }
}

impl<B> BeamNode for Node<B> {
    type Key = ();

    #[inline(always)]
    fn value(&self) -> i64 {
        self.value.into()
    }
}

/// What one placement of a piece leads to.
#[derive(Clone, Copy)]
pub struct Placed<B> {
    pub place: usize,
    /// The board when the chain is over.
    pub board: B,
    /// What tearing the pair and wasting blobs has cost.
    pub cost: i32,
    pub links: usize,
    /// What the rule set would pay with no mods.
    pub points: i64,
    pub is_all_clear: bool,
}

/// The rules on bitboards, with a way to rate a board.
pub trait Model {
    type Board: Copy + Eq + Hash;
    type Piece;

    fn board(&self, grid: &Grid) -> Self::Board;

    fn grid(&self, board: &Self::Board) -> Grid;

    /// Returns `None` for a step that the model cannot play.
    fn piece(&self, step: &Step) -> Option<Self::Piece>;

    /// Plays `piece` everywhere on each of `parents`, and calls `found` with each result that does not lose.
    fn expand(
        &mut self,
        parents: &[Node<Self::Board>],
        piece: &Self::Piece,
        weights: &Weights,
        found: impl FnMut(&Node<Self::Board>, Placed<Self::Board>),
    );

    /// Adds each board's worth to its node's value, and sets the node's links.
    fn rate(&mut self, nodes: &mut [Node<Self::Board>], weights: &Weights);

    /// Whether nothing pops but straight lines, which call for other weights than groups do.
    fn pops_only_lines(&self) -> bool {
        false
    }

    /// The width of beam to use for a style that asks for `width`. A slow model needs a narrower one.
    fn beam_width(&self, width: usize) -> usize {
        width
    }
}

/// The number by which the bitboards know a move's placement.
pub fn place(played: Move) -> Option<usize> {
    if let Move::Place { placement, .. } = played { Some(place_of(placement)) } else { None }
}

/// What each placement of `step` that does not lose leads to. Returns `None` if the model cannot play the step.
pub fn placements<M: Model>(
    model: &mut M,
    board: M::Board,
    step: &Step,
    weights: &Weights,
) -> Option<Vec<Placed<M::Board>>> {
    let piece = model.piece(step)?;
    let mut outcomes = Vec::new();
    model.expand(&[Node::without_line(board)], &piece, weights, |_, placed| outcomes.push(placed));
    Some(outcomes)
}
