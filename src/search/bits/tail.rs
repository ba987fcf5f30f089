//! Counts the wins in the last three pairs, which is where nearly all of a tree is.
//!
//! Most placements pop nothing, and need no chain resolved. Of the last pair's, only those that
//! fire can win, and they go through a [`ChainBatch`] together.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::batch::{CAPACITY, CellsOwed, ChainBatch, Test};
use super::board::{Bitboard, Squares, Stored, size};
use super::bounds::{Bounds, PositionBound};
use super::chain::Popped;
use super::field::{Piece, Places, placement_at, take_place};
use super::goals::{ChainNeeds, Totals};
use super::tail_cache::TailCache;
use super::{Bits, Node, Outcome, Puzzle, QueueStep};

/// More than the placements of two pairs on eight columns.
const MOST_PARENTS: usize = 1024;

pub struct Scratch {
    batch: Box<ChainBatch>,
    cache: TailCache,
    branches: Vec<Branch>,
    /// A name in the batch is an index here, and a place.
    parents: Box<[Parent; MOST_PARENTS]>,
    /// What the parents have done before.
    pasts: Vec<Past>,
    /// The names that are to be played out in full.
    passed: Vec<u16>,
}

/// A position two pairs from the end.
struct Branch {
    node: Node,
    bound: PositionBound,
    hash: u64,
    wins: u32,
    is_cached: bool,
}

/// A position before the last pair.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Parent {
    board: Stored,
    /// Those that could win.
    places: Places,
    past: u16,
    owed: CellsOwed,
}

struct Past {
    totals: Totals,
    branch: usize,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            batch: ChainBatch::new(),
            cache: TailCache::new(),
            branches: Vec::new(),
            parents: Box::new([Parent::default(); MOST_PARENTS]),
            pasts: Vec::new(),
            passed: Vec::new(),
        }
    }
}

impl Puzzle {
    /// Whether all that is left is up to three pairs.
    #[inline(always)]
    pub(super) fn is_tail(&self, node: &Node) -> bool {
        let left = &self.queue[node.turn as usize..];
        // The root may hold groups that are waiting to pop, which `Field::firing` does not allow for.
        left.len() <= 3
            && left.iter().all(|step| matches!(step, QueueStep::Pair(_)))
            && self.physics.erase_count == 4
            && node.turn != self.root.turn
    }
}

impl Bits {
    #[inline(always)]
    pub(super) fn count_tail<S: Simd>(&mut self, simd: S, node: &Node) -> Option<u64> {
        let Self { puzzle, bounds, popped, scratch, budget, effort, .. } = self;
        bounds.tidy(budget);
        scratch.cache.grow_if_due(budget);
        scratch.branches.clear();
        scratch.pasts.clear();
        let last = puzzle.queue.last()?.piece()?;
        let mut tail =
            Tail { simd, puzzle, bounds, popped, scratch, last, parents: 0, chains: 0, counts_cells: false };
        let wins = tail.count(node).unwrap_or(0);
        *effort += (tail.parents + tail.chains) as u64;
        Some(wins.into())
    }
}

struct Tail<'a, S> {
    simd: S,
    puzzle: &'a Puzzle,
    bounds: &'a mut Bounds,
    popped: &'a mut Popped,
    scratch: &'a mut Scratch,
    last: &'a Piece,
    /// How many have been lined up, and their places.
    parents: usize,
    chains: usize,
    counts_cells: bool,
}

/// The placements of a pair that are worth trying.
struct Choices {
    /// They pop nothing, win nothing and lose no half.
    quiet: Places,
    eventful: Places,
}

impl<S: Simd> Tail<'_, S> {
    /// `None` if the position is hopeless.
    #[inline(always)]
    fn count(&mut self, node: &Node) -> Option<u32> {
        let (puzzle, mut wins) = (self.puzzle, 0);
        let (bound, left) = (puzzle.bound_of(self.simd, self.bounds, node)?, puzzle.steps_left(node));
        if left == 3 {
            wins += self.find_branches(node, &bound, puzzle.queue[node.turn as usize].piece()?);
        } else {
            self.add_branch(*node, bound);
        }
        if left == 1 {
            self.line_up_node(node, &bound, 0);
        } else {
            let piece = puzzle.queue[puzzle.queue.len() - 2].piece()?;
            // All the look-ups come first, so that their waits for memory overlap.
            for branch in &mut self.scratch.branches {
                let cached = self.scratch.cache.get(&branch.node, branch.hash);
                (branch.wins, branch.is_cached) = (cached.unwrap_or(0), cached.is_some());
            }
            for index in 0..self.scratch.branches.len() {
                if !self.scratch.branches[index].is_cached {
                    self.line_up_branch(index, piece);
                }
            }
        }
        self.play_out();
        for branch in &self.scratch.branches {
            wins += branch.wins;
            if left > 1 && !branch.is_cached {
                self.scratch.cache.put(&branch.node, branch.hash, branch.wins);
            }
        }
        Some(wins)
    }

    #[inline(always)]
    fn add_branch(&mut self, node: Node, bound: PositionBound) {
        self.scratch.branches.push(Branch {
            node,
            bound,
            hash: TailCache::hash(&node),
            wins: 0,
            is_cached: false,
        });
    }

    #[inline(always)]
    fn choices(
        &mut self,
        board: Bitboard<u16x8<S>>,
        bound: &PositionBound,
        needs: &ChainNeeds,
        piece: &Piece,
    ) -> Choices {
        let (all, unbounded) = self.puzzle.choices(self.bounds, board, bound, piece);
        if needs.links <= 0 {
            return Choices { quiet: 0, eventful: all };
        }
        let firing = self.puzzle.field.firing(board, piece) & all & !unbounded;
        let mut choices = Choices { quiet: all & !firing & !unbounded, eventful: firing | (all & unbounded) };
        // With too few cells for the winning chain yet, and no group to spare for it later, any pop loses.
        let colored = i64::from(size(board.filled() & !board.garbage()));
        if (colored + 2) / 4 < needs.links && self.bounds.needs_every_group(bound) {
            choices.eventful &= !firing;
            // Only for the halves of a double that lie flat can `firing` be wrong.
            let mut unsure = if piece.pair.is_double() { firing & !0xFF } else { 0 };
            while let Some(place) = take_place(&mut unsure) {
                let visible = u16x8::load_array(self.simd, self.puzzle.field.visible);
                let popping = self.puzzle.field.land(board, piece, place).joins(visible).in_fours();
                choices.quiet |= u32::from(popping.is_none()) << place;
            }
        }
        choices
    }

    /// Plays the third pair from the end, and returns its own wins.
    #[inline(always)]
    fn find_branches(&mut self, node: &Node, bound: &PositionBound, piece: &Piece) -> u32 {
        let (puzzle, board, mut wins) = (self.puzzle, Bitboard::load(self.simd, &node.board), 0);
        let Choices { mut quiet, mut eventful } =
            self.choices(board, bound, &puzzle.goals.demand(board, &node.totals), piece);
        while let Some(place) = take_place(&mut quiet) {
            let (board, mut bound) = (puzzle.field.land(board, piece, place), *bound);
            if !puzzle.field.is_topped_out(board) {
                self.bounds.follow(&mut bound, piece.pair, placement_at(place));
                self.add_branch(
                    Node { board: board.store(), totals: node.totals, turn: node.turn + 1 },
                    bound,
                );
            }
        }
        while let Some(place) = take_place(&mut eventful) {
            match puzzle.step(self.simd, self.popped, node, place) {
                Outcome::Won => wins += 1,
                Outcome::Lost => {}
                Outcome::Open(next) => {
                    if let Some(bound) = puzzle.bound_of(self.simd, self.bounds, &next) {
                        self.add_branch(next, bound);
                    }
                }
            }
        }
        wins
    }

    /// Plays the pair before the last.
    #[inline(always)]
    fn line_up_branch(&mut self, index: usize, piece: &Piece) {
        let (puzzle, Branch { node, bound, .. }) = (self.puzzle, &self.scratch.branches[index]);
        let (node, bound, field) = (*node, *bound, &puzzle.field);
        let board = Bitboard::load(self.simd, &node.board);
        // Quiet placements only add cells, so they need no less than this.
        let needs = puzzle.goals.demand(board, &node.totals);
        let Choices { mut quiet, mut eventful } = self.choices(board, &bound, &needs, piece);
        let (past, owed) = (self.add_past(node.totals, index), self.owed(&needs));
        let roomy = field.legal_after_any_pair(board);
        while let Some(place) = take_place(&mut quiet) {
            let (board, mut bound) = (field.land(board, piece, place), bound);
            self.bounds.follow(&mut bound, piece.pair, placement_at(place));
            let promising = self.bounds.promising(self.simd, &bound, self.last.pair);
            let places = match roomy {
                Some(legal) => legal & promising,
                None if field.is_topped_out(board) => 0,
                None => field.legal(board) & (promising | puzzle.unbounded(board)),
            };
            let places = places & self.last.distinct & field.firing(board, self.last);
            self.add_parent(Parent { board: board.store(), places, past, owed });
        }
        while let Some(place) = take_place(&mut eventful) {
            match puzzle.step(self.simd, self.popped, &node, place) {
                Outcome::Won => self.scratch.branches[index].wins += 1,
                Outcome::Lost => {}
                Outcome::Open(next) => {
                    if let Some(bound) = puzzle.bound_of(self.simd, self.bounds, &next) {
                        self.line_up_node(&next, &bound, index);
                    }
                }
            }
        }
    }

    /// Lines up the last pair's placements that could win from `node`.
    #[inline(always)]
    fn line_up_node(&mut self, node: &Node, bound: &PositionBound, branch: usize) {
        let (puzzle, board) = (self.puzzle, Bitboard::load(self.simd, &node.board));
        let needs = puzzle.goals.demand(board, &node.totals);
        let (mut places, _) = puzzle.choices(self.bounds, board, bound, self.last);
        if needs.links <= 0 {
            while let Some(place) = take_place(&mut places) {
                self.play_last(node, place, branch);
            }
            return;
        }
        let (past, owed) = (self.add_past(node.totals, branch), self.owed(&needs));
        self.add_parent(Parent {
            board: node.board,
            places: places & puzzle.field.firing(board, self.last),
            past,
            owed,
        });
    }

    #[inline(always)]
    fn owed(&mut self, needs: &ChainNeeds) -> CellsOwed {
        self.counts_cells |= needs.peak > 0 || needs.total > 0;
        CellsOwed::of(needs)
    }

    #[inline(always)]
    fn add_past(&mut self, totals: Totals, branch: usize) -> u16 {
        self.scratch.pasts.push(Past { totals, branch });
        self.scratch.pasts.len() as u16 - 1
    }

    #[inline(always)]
    fn add_parent(&mut self, parent: Parent) {
        self.scratch.parents[self.parents % MOST_PARENTS] = parent;
        self.parents += usize::from(parent.places != 0);
        self.chains += parent.places.count_ones() as usize;
    }

    #[inline(always)]
    fn play_last(&mut self, node: &Node, place: usize, branch: usize) {
        let outcome = self.puzzle.step(self.simd, self.popped, node, place);
        self.scratch.branches[branch].wins += u32::from(matches!(outcome, Outcome::Won));
    }

    /// Credits each branch with the wins among all that has been lined up.
    #[inline(always)]
    fn play_out(&mut self) {
        let (puzzle, Scratch { batch, parents, passed, .. }) = (self.puzzle, &mut *self.scratch);
        let test = Test { counts_cells: self.counts_cells, ..puzzle.goals.chain_test };
        // One loop runs over every parent's places, since the end of an inner one could not be predicted.
        let (mut index, mut places, mut left) = (0, parents[0].places, self.chains);
        while left > 0 {
            let len = left.min(CAPACITY);
            for slot in 0..len {
                let (parent, place) = (&parents[index % MOST_PARENTS], places.trailing_zeros() as usize);
                let board = puzzle.field.land(Bitboard::load(self.simd, &parent.board), self.last, place);
                batch.set(slot, board, (index * 32 + place) as u16, parent.owed);
                let (rest, next) =
                    (places & places.wrapping_sub(1), parents[(index + 1) % MOST_PARENTS].places);
                (index, places) =
                    (index + usize::from(rest == 0), select_unpredictable(rest == 0, next, rest));
            }
            batch.run(self.simd, len, &puzzle.physics, test, passed);
            left -= len;
        }
        while let Some(name) = self.scratch.passed.pop().map(usize::from) {
            let Parent { board, past, .. } = self.scratch.parents[name / 32];
            let Past { totals, branch } = self.scratch.pasts[usize::from(past)];
            self.play_last(&Node { board, totals, turn: puzzle.queue.len() as u32 - 1 }, name % 32, branch);
        }
    }
}
