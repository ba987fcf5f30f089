//! What a search needs to know of a game.

use std::hash::Hash;

use super::Line;
use crate::rules::{Move, Status};

/// Where a move leads.
pub enum Outcome<N> {
    Won,
    /// The game is lost, or certain to be.
    Lost,
    Open(N),
}

impl<N> Outcome<N> {
    /// The outcome of a game that has this status. `node` is asked for only if the game goes on.
    pub fn of(status: Status, node: impl FnOnce() -> N) -> Self {
        match status {
            Status::Won => Self::Won,
            Status::Lost(_) => Self::Lost,
            Status::Playing => Self::Open(node()),
        }
    }

    pub fn map<M>(self, convert: impl FnOnce(N) -> M) -> Outcome<M> {
        match self {
            Self::Won => Outcome::Won,
            Self::Lost => Outcome::Lost,
            Self::Open(node) => Outcome::Open(convert(node)),
        }
    }
}

/// A game's tree. A model may leave out moves that cannot win, and nothing else.
pub trait Model {
    type Node;
    /// Nodes with equal keys have the same winning lines. A key is the whole position, not a hash of it.
    type Key: Hash + Eq + Send + 'static;
    type Error;

    fn root(&self) -> Self::Node;

    /// Appends the moves worth trying, in the order in which solutions are listed.
    fn moves(&mut self, node: &Self::Node, moves: &mut Vec<Move>);

    fn play(&mut self, node: &Self::Node, played: Move) -> Result<Outcome<Self::Node>, Self::Error>;

    /// `None` for a node that cannot be merged with others, or is not worth remembering.
    fn key(&self, node: &Self::Node) -> Option<Self::Key>;

    /// About how much memory a key holds on the heap.
    fn key_heap_bytes(&self) -> usize {
        0
    }

    /// The number of winning lines, where the model has a quicker way to it than walking them.
    fn shortcut(&mut self, _node: &Self::Node) -> Option<u64> {
        None
    }

    /// Whether the tree is so large that a walk may never come to a win, and [`Self::promise`] is a guide to
    /// one.
    fn needs_a_scout(&self) -> bool {
        false
    }

    /// Looks for a winning line in a way of the model's own, for a moment. It is part of each turn of the scout.
    fn try_lines(&mut self) -> Option<Line> {
        None
    }

    /// A guess that is higher for the nodes of one depth that are nearer a win. `None` for a hopeless node.
    fn promise(&mut self, _node: &Self::Node) -> Option<i32> {
        Some(0)
    }
}
