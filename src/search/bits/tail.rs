//! Counts the wins in the last two steps, which is where nearly all of a tree is.
//!
//! Most placements pop nothing, and need no chain resolved. Of the last pair's, only those that
//! fire can win, and they go through the sieve together.

use fearless_simd::prelude::*;

use super::aim::Demand;
use super::board::Board;
use super::bounds::Outlook;
use super::field::{EVERYWHERE, Piece, placement_at, take_place};
use super::sieve::Sieve;
use super::{Arrival, Bits, Node, Outcome, Puzzle};

pub struct Scratch {
    sieve: Sieve,
    /// The positions before the last pair. A name in the sieve is an index here, and a place.
    parents: Vec<Node>,
    /// The names that are to be played out in full.
    passed: Vec<u16>,
}

impl Scratch {
    pub fn new() -> Self {
        Self { sieve: Sieve::new(), parents: Vec::new(), passed: Vec::new() }
    }
}

impl Bits {
    #[inline(always)]
    pub(super) fn count_tail<S: Simd>(&mut self, simd: S, node: &Node) -> Option<u64> {
        let Self { puzzle, bounds, popped, tail, .. } = self;
        // The root may hold groups that are waiting to pop, which `Field::firing` does not allow for.
        if puzzle.physics.erase_count != 4 || node.turn == puzzle.root.turn {
            return None;
        }
        let (first, last) = match &puzzle.queue[node.turn as usize..] {
            [Arrival::Pair(first), Arrival::Pair(last)] => (Some(first), last),
            [Arrival::Pair(last)] => (None, last),
            _ => return None,
        };
        bounds.tidy();
        let Some(outlook) = puzzle.survey(simd, bounds, node) else { return Some(0) };
        let board = Board::load(simd, &node.board);
        let demand = puzzle.aim.demand(board, &node.totals);
        let mut wins = 0;
        tail.parents.clear();
        if let Some(piece) = first {
            let (choices, unbounded) = puzzle.choices(bounds, board, &outlook, piece);
            let eventful =
                if demand.links > 0 { puzzle.field.firing(board, piece) | unbounded } else { EVERYWHERE };
            let (mut quiet, mut eventful) = (choices & !eventful, choices & eventful);
            while let Some(place) = take_place(&mut quiet) {
                let board = puzzle.field.land(board, piece, place);
                if !puzzle.field.is_topped_out(board) {
                    let next = Node { board: board.store(), totals: node.totals, turn: node.turn + 1 };
                    let outlook = bounds.after(outlook, piece.pair, placement_at(place));
                    // Cells were only added, so the demand is no less than it was.
                    tail.add_last(simd, (puzzle, bounds), &next, &outlook, &demand, last);
                }
            }
            while let Some(place) = take_place(&mut eventful) {
                match puzzle.step(simd, popped, node, place) {
                    Outcome::Won => wins += 1,
                    Outcome::Lost => {}
                    Outcome::Open(next) => {
                        let Some(outlook) = puzzle.survey(simd, bounds, &next) else { continue };
                        let demand = puzzle.aim.demand(Board::load(simd, &next.board), &next.totals);
                        tail.add_last(simd, (puzzle, bounds), &next, &outlook, &demand, last);
                    }
                }
            }
        } else {
            tail.add_last(simd, (puzzle, bounds), node, &outlook, &demand, last);
        }
        // Only a chain goal demands more than one link, and it demands the same of every position.
        tail.sieve.run(simd, &puzzle.physics, demand.links.max(1), &mut tail.passed);
        for name in tail.passed.drain(..).map(usize::from) {
            wins += u64::from(matches!(
                puzzle.step(simd, popped, &tail.parents[name / 32], name % 32),
                Outcome::Won
            ));
        }
        Some(wins)
    }
}

impl Scratch {
    /// Lines up the last pair's placements that could win from `node`.
    #[inline(always)]
    fn add_last<S: Simd>(
        &mut self,
        simd: S,
        (puzzle, bounds): (&Puzzle, &mut super::Bounds),
        node: &Node,
        outlook: &Outlook,
        demand: &Demand,
        piece: &Piece,
    ) {
        let board = Board::load(simd, &node.board);
        let (mut choices, _) = puzzle.choices(bounds, board, outlook, piece);
        let name = self.parents.len() * 32;
        self.parents.push(*node);
        if demand.links <= 0 {
            self.passed
                .extend(std::iter::from_fn(|| take_place(&mut choices)).map(|place| (name + place) as u16));
            return;
        }
        choices &= puzzle.field.firing(board, piece);
        while let Some(place) = take_place(&mut choices) {
            self.sieve.add(puzzle.field.land(board, piece, place), (name + place) as u16, demand);
        }
    }
}
