//! Looks for a winning line in a tree too large to walk, by a beam search that widens each time it fails.
//!
//! It proves nothing by failing. It works a node at a time, so that a walk can take turns with it.

use super::cache::for_this_host;
use super::{Line, Model, Outcome};
use crate::ai::beam::{Beam, BeamNode, SeenPositions};
use crate::rules::Move;

const FIRST_WIDTH: usize = 1 << 8;
const MAX_WIDTH: usize = for_this_host(1 << 18);

/// The most moves that the trail may hold, over all depths.
const MAX_TRAIL: usize = for_this_host(1 << 21);

/// The scout gets a turn after at least one in this many turns of the walk.
const MOST_WALK_TURNS_IN_A_ROW: usize = 64;

/// Shares a thread's time between the walk and the scout.
///
/// The scout gets as many turns as the walk has spent in its largest branch, and only a few more. So it has most of
/// the time in a vast tree, and leaves most of it to a walk that is making its way.
#[derive(Default)]
pub struct Turns {
    of_scout: usize,
    /// The branch that is being walked, and the walk's turns in it.
    branch: usize,
    in_branch: usize,
    /// The walk's turns since the scout's last.
    in_a_row: usize,
}

impl Turns {
    /// Counts a turn of the walk in this branch, and says whether the next is the scout's.
    pub fn is_the_scouts(&mut self, branch: usize) -> bool {
        self.in_branch = if branch == self.branch { self.in_branch + 1 } else { 1 };
        self.branch = branch;
        self.in_a_row += 1;
        let is_due = self.in_branch > self.of_scout || self.in_a_row == MOST_WALK_TURNS_IN_A_ROW;
        if is_due {
            self.of_scout += 1;
            self.in_a_row = 0;
        }
        is_due
    }
}

/// A move, with a way back to the moves before it.
#[derive(Clone, Copy)]
struct TrailEntry {
    played: Move,
    /// The index in the trail of the move before. `None` for a first move.
    previous: Option<u32>,
}

/// A node that may be expanded at the next depth.
struct Candidate<N> {
    node: N,
    promise: i32,
    last_move: TrailEntry,
}

impl<N> BeamNode for Candidate<N> {
    type Key = ();

    fn value(&self) -> i64 {
        self.promise.into()
    }
}

/// A beam search for any winning line.
pub struct Scout<M: Model> {
    beam: Beam<Candidate<M::Node>>,
    /// The nodes of this depth that are yet to be expanded, best last, each with its index in the trail.
    to_expand: Vec<(M::Node, Option<u32>)>,
    /// The promise that a new candidate must beat, once there have been too many.
    cutoff: Option<i64>,
    /// Whether this round has left any node out. If not, a wider round would find no more.
    has_dropped_nodes: bool,
    /// The moves that lead to all the nodes that this round has expanded.
    trail: Vec<TrailEntry>,
    seen: SeenPositions,
    /// Room for one node's moves, kept to save allocations.
    moves: Vec<Move>,
}

impl<M: Model> Scout<M> {
    pub fn new(model: &M) -> Self {
        Self::with_width(model, FIRST_WIDTH)
    }

    fn with_width(model: &M, width: usize) -> Self {
        Self {
            beam: Beam::new(width, Vec::new()),
            to_expand: vec![(model.root(), None)],
            cutoff: None,
            has_dropped_nodes: false,
            trail: Vec::new(),
            seen: SeenPositions::new(16 * width),
            moves: Vec::new(),
        }
    }

    /// Expands one node, and adds the winning lines that it finds. Returns whether there is more to try.
    pub fn advance(&mut self, model: &mut M, wins: &mut Vec<Line>) -> Result<bool, M::Error> {
        if let Some((node, previous)) = self.to_expand.pop() {
            self.expand(model, &node, previous, wins)?;
        } else if !self.beam.candidates().is_empty() && self.trail.len() < MAX_TRAIL {
            self.descend();
        } else if self.has_dropped_nodes && self.beam.width() < MAX_WIDTH {
            *self = Self::with_width(model, 4 * self.beam.width());
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn expand(
        &mut self,
        model: &mut M,
        node: &M::Node,
        previous: Option<u32>,
        wins: &mut Vec<Line>,
    ) -> Result<(), M::Error> {
        let known_wins = model.shortcut(node);
        if known_wins == Some(0) {
            return Ok(());
        }
        self.moves.clear();
        model.moves(node, &mut self.moves);
        for index in 0..self.moves.len() {
            let last_move = TrailEntry { played: self.moves[index], previous };
            match model.play(node, last_move.played)? {
                Outcome::Won => wins.push(self.line_to(last_move)),
                Outcome::Lost => {}
                // A win is certain, so the way to it is followed at once.
                Outcome::Open(child) if known_wins.is_some() => self.expand_next(child, last_move),
                Outcome::Open(child) => self.add_candidate(model, child, last_move),
            }
        }
        Ok(())
    }

    fn add_candidate(&mut self, model: &mut M, node: M::Node, last_move: TrailEntry) {
        if let Some(key) = model.key(&node)
            && !self.seen.insert(&key)
        {
            return;
        }
        let Some(promise) = model.promise(&node) else { return };
        if self.cutoff.is_some_and(|cutoff| i64::from(promise) <= cutoff) {
            return;
        }
        self.beam.candidates_mut().push(Candidate { node, promise, last_move });
        if 2 * self.beam.candidates().len() >= 3 * self.beam.width() {
            self.cutoff = self.beam.trim();
            self.has_dropped_nodes = true;
        }
    }

    fn descend(&mut self) {
        self.has_dropped_nodes |= self.beam.candidates().len() > self.beam.width();
        self.cutoff = None;
        for candidate in self.beam.descend(|_| false).into_iter().rev() {
            self.expand_next(candidate.node, candidate.last_move);
        }
    }

    /// Puts a node at the head of those that are to be expanded.
    fn expand_next(&mut self, node: M::Node, last_move: TrailEntry) {
        self.to_expand.push((node, Some(self.trail.len() as u32)));
        self.trail.push(last_move);
    }

    fn line_to(&self, last_move: TrailEntry) -> Line {
        let previous = |entry: &TrailEntry| Some(self.trail[entry.previous? as usize]);
        let mut line: Line =
            std::iter::successors(Some(last_move), previous).map(|entry| entry.played).collect();
        line.reverse();
        line
    }
}
