//! Counts the wins in the last two steps, which is where nearly all of a tree is.
//!
//! Most placements pop nothing, and need no chain resolved. Of the last pair's, only those that
//! fire can win, and they go through the batch together.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::batch::ChainBatch;
use super::board::Bitboard;
use super::bounds::{Bounds, PositionBound};
use super::chain::Popped;
use super::field::{EVERYWHERE, Piece, placement_at, take_place};
use super::goals::ChainNeeds;
use super::{Bits, Node, Outcome, Puzzle, QueueStep};

pub struct Scratch {
    batch: ChainBatch,
    /// The positions before the last pair. A name in the batch is an index here, and a place.
    parents: Vec<Parent>,
    /// The names that are to be played out in full.
    passed: Vec<u16>,
}

enum Parent {
    /// The tail's own position, after a placement that pops nothing.
    Quiet(usize),
    Other(Node),
}

impl Scratch {
    pub fn new() -> Self {
        Self { batch: ChainBatch::new(), parents: Vec::new(), passed: Vec::new() }
    }
}

impl Puzzle {
    /// The pair before the last, if it is still to come, and the last, if they are all that is left.
    #[inline(always)]
    pub(super) fn tail_of(&self, node: &Node) -> Option<(Option<&Piece>, &Piece)> {
        match &self.queue[node.turn as usize..] {
            // The root may hold groups that are waiting to pop, which `Field::firing` does not allow for.
            _ if self.physics.erase_count != 4 || node.turn == self.root.turn => None,
            [QueueStep::Pair(first), QueueStep::Pair(last)] => Some((Some(first), last)),
            [QueueStep::Pair(last)] => Some((None, last)),
            _ => None,
        }
    }
}

impl Bits {
    #[inline(always)]
    pub(super) fn count_tail<S: Simd>(&mut self, simd: S, node: &Node) -> Option<u64> {
        let Self { puzzle, bounds, popped, scratch, .. } = self;
        let (first, last) = puzzle.tail_of(node)?;
        bounds.tidy();
        scratch.parents.clear();
        let mut tail = Tail { simd, puzzle, bounds, popped, scratch, node, last };
        Some(tail.count(first).unwrap_or(0))
    }
}

struct Tail<'a, S> {
    simd: S,
    puzzle: &'a Puzzle,
    bounds: &'a mut Bounds,
    popped: &'a mut Popped,
    scratch: &'a mut Scratch,
    node: &'a Node,
    last: &'a Piece,
}

impl<S: Simd> Tail<'_, S> {
    /// `None` if the position is hopeless.
    #[inline(always)]
    fn count(&mut self, first: Option<&Piece>) -> Option<u64> {
        let (puzzle, board) = (self.puzzle, Bitboard::load(self.simd, &self.node.board));
        let (bound, demand) = (
            puzzle.bound_of(self.simd, self.bounds, self.node)?,
            puzzle.goals.demand(board, &self.node.totals),
        );
        let Some(piece) = first else {
            self.line_up(Parent::Other(*self.node), board, &bound, &demand);
            return Some(self.play_out(None, &demand));
        };
        let (choices, unbounded) = self.puzzle.choices(self.bounds, board, &bound, piece);
        let eventful =
            if demand.links > 0 { puzzle.field.firing(board, piece) | unbounded } else { EVERYWHERE };
        let (mut quiet, mut eventful, mut wins) = (choices & !eventful, choices & eventful, 0);
        while let Some(place) = take_place(&mut quiet) {
            let board = puzzle.field.land(board, piece, place);
            if !puzzle.field.is_topped_out(board) {
                let mut bound = bound;
                self.bounds.follow(&mut bound, piece.pair, placement_at(place));
                // Cells were only added, so the demand is no less than it was.
                self.line_up(Parent::Quiet(place), board, &bound, &demand);
            }
        }
        while let Some(place) = take_place(&mut eventful) {
            match puzzle.step(self.simd, self.popped, self.node, place) {
                Outcome::Won => wins += 1,
                Outcome::Lost => {}
                Outcome::Open(next) => {
                    let (Some(bound), board) = (
                        puzzle.bound_of(self.simd, self.bounds, &next),
                        Bitboard::load(self.simd, &next.board),
                    ) else {
                        continue;
                    };
                    self.line_up(
                        Parent::Other(next),
                        board,
                        &bound,
                        &puzzle.goals.demand(board, &next.totals),
                    );
                }
            }
        }
        Some(wins + self.play_out(first, &demand))
    }

    /// Lines up the last pair's placements that could win from `parent`, whose board is `board`.
    #[inline(always)]
    fn line_up(
        &mut self,
        parent: Parent,
        board: Bitboard<u16x8<S>>,
        bound: &PositionBound,
        demand: &ChainNeeds,
    ) {
        let (mut choices, _) = self.puzzle.choices(self.bounds, board, bound, self.last);
        let (field, Scratch { batch, parents, passed, .. }) = (&self.puzzle.field, &mut *self.scratch);
        let name = parents.len() * 32;
        parents.push(parent);
        if demand.links <= 0 {
            return passed
                .extend(std::iter::from_fn(|| take_place(&mut choices)).map(|place| (name + place) as u16));
        }
        choices &= field.firing(board, self.last);
        while let Some(place) = take_place(&mut choices) {
            batch.add(field.land(board, self.last, place), (name + place) as u16, demand);
        }
    }

    /// The wins among all that has been lined up.
    #[inline(always)]
    fn play_out(&mut self, first: Option<&Piece>, demand: &ChainNeeds) -> u64 {
        let Self { simd, puzzle, node, .. } = *self;
        let Scratch { batch, parents, passed, .. } = self.scratch;
        // Only a chain goal demands more than one link, and it demands the same of every position.
        batch.run(simd, &puzzle.physics, demand.links.max(1), passed);
        let mut wins = 0;
        while let Some(name) = passed.pop().map(usize::from) {
            let parent = match (&parents[name / 32], first) {
                (&Parent::Quiet(place), Some(piece)) => {
                    let board = puzzle.field.land(Bitboard::load(simd, &node.board), piece, place).store();
                    Node { board, totals: node.totals, turn: node.turn + 1 }
                }
                (Parent::Other(parent), _) => *parent,
                (Parent::Quiet(_), None) => continue,
            };
            wins += u64::from(matches!(puzzle.step(simd, self.popped, &parent, name % 32), Outcome::Won));
        }
        wins
    }
}
