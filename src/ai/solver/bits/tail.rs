//! Counts the wins in the last three pairs, which is where nearly all of a tree is.
//!
//! The first of them is played board by board. The other two go through [`LastPairs`] together, and only the few
//! lines that may have won are played out one by one.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::bounds::{Bounds, PositionBound};
use super::ending::Endings;
use super::goals::ChainNeeds;
use super::last_pairs::{LastPairs, Start};
use super::tail_cache::TailCache;
use super::{Bits, Node, Outcome, Puzzle, QueueStep};
use crate::ai::bitboard::board::Bitboard;
use crate::ai::bitboard::chain::Popped;
use crate::ai::bitboard::field::{PLACE_COUNT, Piece, Places, placement_at, take_place};
use crate::ai::bitboard::squares::size;

/// The lists and tables of the count, which are kept from call to call for their memory.
pub struct Scratch {
    last_pairs: Box<LastPairs>,
    cache: TailCache,
    endings: Endings,
    branches: Vec<Branch>,
    /// The placements of the pair before the last that are to be played by themselves. Each is named by its
    /// branch's index, times [`PLACE_COUNT`], plus its place.
    alone: Vec<u16>,
    /// For each such name, the places at which the last pair has passed the filter.
    candidates: [Places; PLACE_COUNT * PLACE_COUNT],
}

/// A position two pairs from the end.
struct Branch {
    node: Node,
    bound: PositionBound,
    hash: u64,
    wins: u32,
    is_cached: bool,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            last_pairs: LastPairs::new(),
            cache: TailCache::new(),
            endings: Endings::new(),
            branches: Vec::new(),
            alone: Vec::new(),
            candidates: [0; PLACE_COUNT * PLACE_COUNT],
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
        scratch.endings.limit_memory(budget);
        scratch.branches.clear();
        let last = puzzle.queue.last()?.piece()?;
        let mut tail = Tail { simd, puzzle, bounds, popped, scratch, last };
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
}

/// The placements of a pair that are worth trying.
#[derive(Default)]
struct Choices {
    /// Those that pop nothing.
    quiet: Places,
    /// Those that may pop something.
    firing: Places,
    /// Those in which half of the pair lands above the board and is lost, or which may win with no pop.
    unusual: Places,
}

impl<S: Simd> Tail<'_, S> {
    /// The number of winning lines. `None` if the bounds show that there are none.
    #[inline(always)]
    fn count(&mut self, node: &Node) -> Option<u32> {
        let puzzle = self.puzzle;
        let mut wins = 0;
        let bound = puzzle.bound_of(self.simd, self.bounds, node)?;
        match puzzle.steps_left(node) {
            1 => return Some(self.count_last(node, &bound)),
            2 => self.add_branch(*node, bound),
            _ => wins += self.find_branches(node, &bound, puzzle.queue[node.turn as usize].piece()?),
        }
        self.count_branches(puzzle.queue[puzzle.queue.len() - 2].piece()?);
        for branch in &self.scratch.branches {
            wins += branch.wins;
            if !branch.is_cached {
                self.scratch.cache.put(&branch.node, branch.hash, branch.wins);
            }
        }
        Some(wins)
    }

    /// The wins of a position that has one pair to come.
    #[inline(always)]
    fn count_last(&mut self, node: &Node, bound: &PositionBound) -> u32 {
        let board = Bitboard::load(self.simd, &node.board);
        let mut places = self.puzzle.choices(self.bounds, board, bound, self.last);
        if self.puzzle.goals.needs_to_win(board, &node.gains).links > 0 {
            places &= self.puzzle.field.firing(board, self.last);
        }
        self.wins_at(node, places)
    }

    #[inline(always)]
    fn add_branch(&mut self, node: Node, bound: PositionBound) {
        let hash = node.digest();
        self.scratch.branches.push(Branch { node, bound, hash, wins: 0, is_cached: false });
    }

    /// Plays the third pair from the end, and adds a branch for each position that it leaves. Returns how
    /// many of its placements win at once.
    #[inline(always)]
    fn find_branches(&mut self, node: &Node, bound: &PositionBound, piece: &Piece) -> u32 {
        let puzzle = self.puzzle;
        let board = Bitboard::load(self.simd, &node.board);
        let mut wins = 0;
        let promising = self.bounds.promising(self.simd, bound, piece.pair);
        let needs = puzzle.goals.needs_to_win(board, &node.gains);
        let Choices { mut quiet, firing, unusual } =
            puzzle.sort_places(self.bounds, board, bound, &needs, piece, promising);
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

    /// Plays the last two pairs on every branch whose count is not known.
    #[inline(always)]
    fn count_branches(&mut self, piece: &Piece) {
        // All the look-ups come first, so that their waits for memory overlap.
        for branch in &mut self.scratch.branches {
            let cached = self.scratch.cache.get(&branch.node, branch.hash);
            branch.wins = cached.unwrap_or(0);
            branch.is_cached = cached.is_some();
        }
        self.scratch.last_pairs.clear();
        for index in 0..self.scratch.branches.len() {
            if !self.scratch.branches[index].is_cached {
                self.add_start(index, piece);
            }
        }
        self.scratch.last_pairs.play_before_last(self.simd, self.puzzle, piece);
        while let Some(name) = self.scratch.last_pairs.passed.pop().or_else(|| self.scratch.alone.pop()) {
            self.play_alone(name);
        }
        self.scratch.last_pairs.play_last(self.simd, self.puzzle, self.last);
        if !self.scratch.last_pairs.passed.is_empty() {
            self.check_candidates();
        }
    }

    /// Says which placements of `piece`, the pair before the last, to try on one branch.
    #[inline(always)]
    fn add_start(&mut self, index: usize, piece: &Piece) {
        let Puzzle { field, goals, .. } = self.puzzle;
        let Scratch { branches, endings, last_pairs, alone, .. } = &mut *self.scratch;
        let Branch { node, bound, .. } = &branches[index];
        let ending = endings.of(self.simd, self.bounds, bound, [piece, self.last], field.everywhere());
        let board = Bitboard::load(self.simd, &node.board);
        // Quiet placements only add cells, so they need no less than this.
        let needs = goals.needs_to_win(board, &node.gains);
        let Choices { quiet, firing, mut unusual } =
            self.puzzle.sort_places(self.bounds, board, bound, &needs, piece, ending.first);
        if needs.links <= 0 {
            while let Some(place) = take_place(&mut unusual) {
                alone.push((index * PLACE_COUNT + place) as u16);
            }
            return;
        }
        // The last pair can pop something and lose a half only where no row is hidden.
        let last_may_lose = self.puzzle.losses_help && field.squares == field.visible && !field.is_low(board);
        let unbounded = if last_may_lose { quiet | firing | unusual } else { unusual };
        let places = (quiet & ending.leading_on) | firing | unbounded;
        if places != 0 {
            let start = last_pairs.add_start(&node.board, index as u16, goals.chain_filter.cells_for(&needs));
            *start = Start { places, unbounded, last_places: ending.second };
        }
    }

    /// Plays a named placement of the pair before the last in full.
    #[inline(always)]
    fn play_named(&mut self, name: u16) -> Outcome<Node> {
        let name = usize::from(name);
        self.puzzle.step(
            self.simd,
            self.popped,
            &self.scratch.branches[name / PLACE_COUNT].node,
            name % PLACE_COUNT,
        )
    }

    #[inline(always)]
    fn credit(&mut self, name: u16, wins: u32) {
        self.scratch.branches[usize::from(name) / PLACE_COUNT].wins += wins;
    }

    /// Plays a placement that may win, and goes on from it if it does not. It is kept out of line, to keep the usual
    /// path short.
    #[inline(never)]
    fn play_alone(&mut self, name: u16) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let node = match self.play_named(name) {
                    Outcome::Won => return self.credit(name, 1),
                    Outcome::Lost => return,
                    Outcome::Open(node) => node,
                };
                let puzzle = self.puzzle;
                let Some(bound) = puzzle.bound_of(self.simd, self.bounds, &node) else { return };
                let board = Bitboard::load(self.simd, &node.board);
                let needs = puzzle.goals.needs_to_win(board, &node.gains);
                let places = puzzle.choices(self.bounds, board, &bound, self.last);
                if needs.links <= 0 {
                    let wins = self.wins_at(&node, places);
                    return self.credit(name, wins);
                }
                self.scratch.last_pairs.add_last(
                    &node.board,
                    name,
                    puzzle.goals.chain_filter.cells_for(&needs),
                    places,
                );
            },
        );
    }

    /// Plays the lines whose last chain has passed the filter. Those that begin alike share their first move.
    #[inline(never)]
    fn check_candidates(&mut self) {
        let Scratch { last_pairs, alone, candidates, .. } = &mut *self.scratch;
        for name in last_pairs.passed.drain(..).map(usize::from) {
            let places = &mut candidates[name / PLACE_COUNT];
            if *places == 0 {
                alone.push((name / PLACE_COUNT) as u16);
            }
            *places |= 1 << (name % PLACE_COUNT);
        }
        while let Some(name) = self.scratch.alone.pop() {
            let places = std::mem::take(&mut self.scratch.candidates[usize::from(name)]);
            if let Outcome::Open(node) = self.play_named(name) {
                let wins = self.wins_at(&node, places);
                self.credit(name, wins);
            }
        }
    }

    /// At how many of `places` the next pair wins.
    #[inline(always)]
    fn wins_at(&mut self, node: &Node, mut places: Places) -> u32 {
        let mut wins = 0;
        while let Some(place) = take_place(&mut places) {
            wins += u32::from(matches!(self.puzzle.step(self.simd, self.popped, node, place), Outcome::Won));
        }
        wins
    }
}

impl Puzzle {
    /// Sorts the `promising` placements, and those that the bounds cannot follow, by what they do.
    #[inline(always)]
    fn sort_places<S: Simd>(
        &self,
        bounds: &Bounds,
        board: Bitboard<u16x8<S>>,
        bound: &PositionBound,
        needs: &ChainNeeds,
        piece: &Piece,
        promising: Places,
    ) -> Choices {
        let field = &self.field;
        let legal = field.legal(board) & piece.distinct;
        let unbounded = self.unbounded(board);
        if needs.links <= 0 {
            return Choices { unusual: legal & (promising | unbounded), ..Choices::default() };
        }
        let usual = legal & promising & !unbounded;
        let firing = field.firing(board, piece);
        let mut choices =
            Choices { quiet: usual & !firing, firing: usual & firing, unusual: legal & unbounded };
        // With too few cells for the winning chain yet, and no group to spare for it later, any pop loses.
        if bounds.needs_every_group(bound) && !has_cells_for(board, needs) {
            // Only for the halves of a double that lie flat can `firing` be wrong.
            choices.firing &= if piece.pair.is_double() { !0xFF } else { 0 };
        }
        choices
    }
}

/// Whether one more pair would give the board enough cells for the links of a winning chain.
#[inline(always)]
fn has_cells_for<S: Simd>(board: Bitboard<u16x8<S>>, needs: &ChainNeeds) -> bool {
    i64::from(size(board.filled() & !board.garbage()) + 2) / 4 >= needs.links
}
