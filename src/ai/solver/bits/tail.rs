//! Counts the wins in the last three pairs, which is where nearly all of a tree is.
//!
//! Most placements pop nothing, and need no chain resolved. The others go through a [`ChainBatch`]
//! together, and only the few that may have won are played out one by one.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::batch::{CellsNeeded, ChainBatch, Results};
use super::bounds::{Bounds, PositionBound};
use super::ending::Endings;
use super::goals::ChainFilter;
use super::goals::{ChainNeeds, Gains};
use super::lineup::{Lineup, WaitingBoard};
use super::tail_cache::TailCache;
use super::{Bits, Node, Outcome, Puzzle, QueueStep};
use crate::ai::bitboard::board::Bitboard;
use crate::ai::bitboard::chain::Popped;
use crate::ai::bitboard::field::{Piece, Places, placement_at, take_place};
use crate::ai::bitboard::squares::{Squares, size};

/// The lists and tables of the count, which are kept from call to call for their memory.
pub struct Scratch {
    batch: ChainBatch,
    results: Results,
    cache: TailCache,
    endings: Endings,
    branches: Vec<Branch>,
    /// For each branch, what the bounds allow of the last pair after each placement of the one before.
    seconds: [[Places; 32]; 32],
    /// The placements of the pair before the last that may pop something.
    before_last: Lineup,
    /// The placements of the last pair that may win.
    last: Lineup,
    origins: Vec<Origin>,
}

/// A position two pairs from the end.
struct Branch {
    node: Node,
    bound: PositionBound,
    hash: u64,
    wins: u32,
    is_cached: bool,
}

/// Where a [`WaitingBoard`] comes from: what its line has gained, and the index of the branch that gets its
/// wins.
#[derive(Clone, Copy)]
struct Origin {
    gains: Gains,
    branch: usize,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            batch: ChainBatch::new(),
            results: Results::new(),
            cache: TailCache::new(),
            endings: Endings::new(),
            branches: Vec::new(),
            seconds: [[0; 32]; 32],
            before_last: Lineup::new(),
            last: Lineup::new(),
            origins: Vec::new(),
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
        let Self { puzzle, bounds, popped, scratch, budget, .. } = self;
        let scratch = scratch.get_or_insert_with(|| Box::new(Scratch::new()));
        bounds.limit_memory(budget);
        scratch.cache.grow_if_due(budget);
        scratch.branches.clear();
        scratch.origins.clear();
        scratch.before_last.clear();
        scratch.last.clear();
        let last = puzzle.queue.last()?.piece()?;
        let mut tail = Tail { simd, puzzle, bounds, popped, scratch, last, test: puzzle.goals.chain_filter };
        Some(tail.count(node).unwrap_or(0).into())
    }
}

/// One count of a position's wins.
struct Tail<'a, S> {
    simd: S,
    puzzle: &'a Puzzle,
    bounds: &'a mut Bounds,
    popped: &'a mut Popped,
    scratch: &'a mut Scratch,
    last: &'a Piece,
    test: ChainFilter,
}

/// The placements of a pair that are worth trying.
#[derive(Default)]
struct Choices {
    /// Those that pop nothing.
    quiet: Places,
    /// Those that may pop something.
    firing: Places,
    /// Those in which half of the pair lands above the board and is lost, or which may win with no pop. They
    /// are played one by one.
    unusual: Places,
}

impl<S: Simd> Tail<'_, S> {
    /// The number of winning lines. `None` if the bounds show that there are none.
    #[inline(always)]
    fn count(&mut self, node: &Node) -> Option<u32> {
        let puzzle = self.puzzle;
        let mut wins = 0;
        let bound = puzzle.bound_of(self.simd, self.bounds, node)?;
        let left = puzzle.steps_left(node);
        if left == 3 {
            wins += self.find_branches(node, &bound, puzzle.queue[node.turn as usize].piece()?);
        } else {
            self.add_branch(*node, bound);
        }
        if left == 1 {
            self.line_up_node(node, 0);
        } else {
            self.play_before_last(puzzle.queue[puzzle.queue.len() - 2].piece()?);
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
        let hash = TailCache::hash(&node);
        self.scratch.branches.push(Branch { node, bound, hash, wins: 0, is_cached: false });
    }

    /// Sorts the `promising` placements, and those that the bounds cannot follow, by what they do.
    #[inline(always)]
    fn choices(
        &self,
        board: Bitboard<u16x8<S>>,
        bound: &PositionBound,
        needs: &ChainNeeds,
        piece: &Piece,
        promising: Places,
    ) -> Choices {
        let field = &self.puzzle.field;
        let legal = field.legal(board) & piece.distinct;
        let unbounded = self.puzzle.unbounded(board);
        if needs.links <= 0 {
            return Choices { unusual: legal & (promising | unbounded), ..Choices::default() };
        }
        let usual = legal & promising & !unbounded;
        let firing = field.firing(board, piece);
        let mut choices =
            Choices { quiet: usual & !firing, firing: usual & firing, unusual: legal & unbounded };
        // With too few cells for the winning chain yet, and no group to spare for it later, any pop loses.
        if !has_cells_for(board, needs) && self.bounds.needs_every_group(bound) {
            // Only for the halves of a double that lie flat can `firing` be wrong.
            let mut unsure = if piece.pair.is_double() { choices.firing & !0xFF } else { 0 };
            while let Some(place) = take_place(&mut unsure) {
                let visible = u16x8::load_array(self.simd, field.visible);
                let popping = field.land(board, piece, place).joins(visible).in_fours();
                choices.quiet |= u32::from(popping.is_none()) << place;
            }
            choices.firing = 0;
        }
        choices
    }

    /// Plays the third pair from the end, and adds a branch for each position that it leaves. Returns how
    /// many of its placements win at once.
    #[inline(always)]
    fn find_branches(&mut self, node: &Node, bound: &PositionBound, piece: &Piece) -> u32 {
        let puzzle = self.puzzle;
        let board = Bitboard::load(self.simd, &node.board);
        let mut wins = 0;
        let promising = self.bounds.promising(self.simd, bound, piece.pair);
        let Choices { mut quiet, firing, unusual } =
            self.choices(board, bound, &puzzle.goals.needs_to_win(board, &node.gains), piece, promising);
        while let Some(place) = take_place(&mut quiet) {
            let board = puzzle.field.land(board, piece, place);
            let mut bound = *bound;
            if !puzzle.field.is_topped_out(board) {
                self.bounds.follow(&mut bound, piece.pair, placement_at(place));
                self.add_branch(Node { board: board.store(), gains: node.gains, turn: node.turn + 1 }, bound);
            }
        }
        let mut eventful = firing | unusual;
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

    /// Plays `piece` on every branch whose count is not known, and lines up the last pair on what that
    /// leaves.
    #[inline(always)]
    fn play_before_last(&mut self, piece: &Piece) {
        let puzzle = self.puzzle;
        // All the look-ups come first, so that their waits for memory overlap.
        for branch in &mut self.scratch.branches {
            let cached = self.scratch.cache.get(&branch.node, branch.hash);
            branch.wins = cached.unwrap_or(0);
            branch.is_cached = cached.is_some();
        }
        for index in 0..self.scratch.branches.len() {
            if !self.scratch.branches[index].is_cached {
                self.line_up_branch(index, piece);
            }
        }
        let Scratch { batch, results, before_last, last, origins, seconds, .. } = &mut *self.scratch;
        results.start(true);
        before_last.play(self.simd, puzzle, piece, batch, self.test, results);
        for ended in results.ended() {
            let (waiting, place) = before_last.named(ended.name);
            let board = Bitboard::load(self.simd, &ended.board);
            let promising = seconds[origins[usize::from(waiting.origin)].branch % 32][place];
            let is_open =
                has_cells_for(board, &puzzle.goals.fixed_needs) & !puzzle.field.is_topped_out(board);
            let places = puzzle.last_places(board, self.last, promising) & u32::from(is_open).wrapping_neg();
            last.add(WaitingBoard { board: ended.board, places, ..*waiting });
        }
        while let Some(name) = self.scratch.results.passed.pop() {
            let (waiting, place) = self.scratch.before_last.named(name);
            self.play_alone(self.scratch.origins[usize::from(waiting.origin)].branch, place);
        }
    }

    /// Lines up the placements of `piece`, the pair before the last, on one branch.
    #[inline(always)]
    fn line_up_branch(&mut self, index: usize, piece: &Piece) {
        let puzzle = self.puzzle;
        let field = &self.puzzle.field;
        let last = self.last;
        let Scratch { branches, endings, seconds, .. } = &mut *self.scratch;
        let ending =
            endings.of(self.simd, self.bounds, &branches[index].bound, [piece, last], field.everywhere());
        let promising = ending.first;
        let leading_on = ending.leading_on;
        seconds[index % 32] = ending.second;

        let Branch { node, bound, .. } = &self.scratch.branches[index];
        let board = Bitboard::load(self.simd, &node.board);
        // Quiet placements only add cells, so they need no less than this.
        let needs = puzzle.goals.needs_to_win(board, &node.gains);
        let Choices { mut quiet, firing, mut unusual } = self.choices(board, bound, &needs, piece, promising);
        let waiting = self.waiting_board(board, node.gains, index, &needs);
        let seconds = &self.scratch.seconds[index % 32];
        let lineup = &mut self.scratch.last;
        if field.is_low(board) {
            quiet &= leading_on;
            while let Some(place) = take_place(&mut quiet) {
                let board = field.land(board, piece, place);
                let places = seconds[place % 32] & field.firing(board, last);
                lineup.add(WaitingBoard { board: board.store(), places, ..waiting });
            }
        }
        while let Some(place) = take_place(&mut quiet) {
            let board = field.land(board, piece, place);
            let is_open = u32::from(!field.is_topped_out(board)).wrapping_neg();
            let places = puzzle.last_places(board, last, seconds[place % 32]) & is_open;
            lineup.add(WaitingBoard { board: board.store(), places, ..waiting });
        }
        // The batch keeps no gains.
        if puzzle.goals.has_totals() {
            unusual |= firing;
        } else {
            self.scratch.before_last.add(WaitingBoard { places: firing, ..waiting });
        }
        while let Some(place) = take_place(&mut unusual) {
            self.play_alone(index, place);
        }
    }

    /// Plays the pair before the last in full. It is kept out of line, to keep the usual path short.
    #[inline(never)]
    fn play_alone(&mut self, branch: usize, place: usize) {
        self.simd.vectorize(
            #[inline(always)]
            || match self.puzzle.step(self.simd, self.popped, &self.scratch.branches[branch].node, place) {
                Outcome::Won => self.scratch.branches[branch].wins += 1,
                Outcome::Lost => {}
                Outcome::Open(next) => self.line_up_node(&next, branch),
            },
        );
    }

    /// Lines up the last pair's placements that could win from `node`.
    #[inline(always)]
    fn line_up_node(&mut self, node: &Node, branch: usize) {
        let puzzle = self.puzzle;
        let board = Bitboard::load(self.simd, &node.board);
        let Some(bound) = puzzle.bound_of(self.simd, self.bounds, node) else { return };
        let needs = puzzle.goals.needs_to_win(board, &node.gains);
        let mut places = puzzle.choices(self.bounds, board, &bound, self.last);
        if needs.links <= 0 {
            while let Some(place) = take_place(&mut places) {
                self.play_last(node, place, branch);
            }
            return;
        }
        let waiting = self.waiting_board(board, node.gains, branch, &needs);
        self.scratch
            .last
            .add(WaitingBoard { places: places & puzzle.field.firing(board, self.last), ..waiting });
    }

    /// Makes `board` ready for a lineup. It has no placements yet.
    #[inline(always)]
    fn waiting_board(
        &mut self,
        board: Bitboard<u16x8<S>>,
        gains: Gains,
        branch: usize,
        needs: &ChainNeeds,
    ) -> WaitingBoard {
        self.test.counts_cells |= needs.peak > 0 || needs.total > 0;
        self.scratch.origins.push(Origin { gains, branch });
        let origin = self.scratch.origins.len() as u16 - 1;
        WaitingBoard { board: board.store(), places: 0, origin, needed: CellsNeeded::of(needs) }
    }

    #[inline(always)]
    fn play_last(&mut self, node: &Node, place: usize, branch: usize) {
        let outcome = self.puzzle.step(self.simd, self.popped, node, place);
        self.scratch.branches[branch].wins += u32::from(matches!(outcome, Outcome::Won));
    }

    /// Credits each branch with the wins of the last pair.
    #[inline(always)]
    fn play_out(&mut self) {
        let Scratch { batch, results, last, .. } = &mut *self.scratch;
        results.start(false);
        last.play(self.simd, self.puzzle, self.last, batch, self.test, results);
        while let Some(name) = self.scratch.results.passed.pop() {
            let (waiting, place) = self.scratch.last.named(name);
            let Origin { gains, branch } = self.scratch.origins[usize::from(waiting.origin)];
            let node = Node { board: waiting.board, gains, turn: self.puzzle.queue.len() as u32 - 1 };
            self.play_last(&node, place, branch);
        }
    }
}

impl Puzzle {
    /// Where the last pair may win, if it has to pop something.
    #[inline(always)]
    fn last_places<S: Simd>(&self, board: Bitboard<u16x8<S>>, last: &Piece, promising: Places) -> Places {
        self.field.legal(board)
            & last.distinct
            & (promising | self.unbounded(board))
            & self.field.firing(board, last)
    }
}

/// Whether one more pair would give the board enough cells for the links of a winning chain.
#[inline(always)]
fn has_cells_for<S: Simd>(board: Bitboard<u16x8<S>>, needs: &ChainNeeds) -> bool {
    i64::from(size(board.filled() & !board.garbage()) + 2) / 4 >= needs.links
}
