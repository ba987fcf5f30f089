//! The model for pairs under unusual rules: a mod's cells and pieces, and any rule about what pops that comes
//! down to shapes of one color. The [`Learner`] finds that rule by trying boards, so it may be wrong.

mod board;
mod experiment;
mod learner;
mod lines;
mod physics;
mod piece;
mod rule;
mod shift;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8};

pub use self::learner::Learner;

use self::board::{Board, Codes, Planes};
use self::lines::Addition;
use self::physics::{LinkOutcome, Physics};
use self::piece::Piece;
use self::rule::PopRule;
use super::Weights;
use super::model::{Model, Node, Placed};
use super::shape::{Shape, around};
use crate::ai::bitboard::board::{COLUMNS, ONE_COLUMN};
use crate::ai::bitboard::field::{Field, take_place};
use crate::ai::bitboard::squares::{Squares, size};
use crate::ai::cpu::Style;
use crate::rules::puyo::link_score;
use crate::rules::{Grid, Settings, State, Step};

/// Boards are worked on this many at a time, so that their chains stay in the nearest cache.
const NODES_AT_ONCE: usize = 12;

/// The tallest stack that is tried as a trigger.
const MAX_TRIGGER_BLOBS: i32 = 3;

/// What a link costs the standard model, in the unit of [`Physics::cost`].
const STANDARD_COST: usize = 130;

/// How many times as slow a rule of lines is taken to be, because of its keys.
const COST_FACTOR_OF_LINES: usize = 2;

/// Plays pieces under a learned rule.
pub struct LearnedModel<'a> {
    /// The SIMD instructions that this processor has.
    simd_level: Level,
    game: &'a State,
    codes: Codes,
    field: Field,
    shape: Shape,
    physics: Physics,
    /// The fewest cells that pop.
    min_size: i32,
    /// The triggers and keys to try if only straight lines pop. Empty under any other rule.
    additions: Vec<Addition>,
    /// The chains that are still going. `boards` and `outcomes` have each one's board and latest link.
    chains: Vec<Chain>,
    boards: Vec<Planes>,
    outcomes: Vec<LinkOutcome>,
}

/// A chain that a piece or a trigger may have set off.
#[derive(Clone, Copy, Default)]
struct Chain {
    /// The index of the board that it began on, among those that are being worked on.
    node: u8,
    /// Where the piece has landed, or the index of an [`Addition`].
    place: u8,
    /// The number of that addition's color.
    color: u8,
    /// How many blobs the trigger has.
    trigger_blobs: u8,
    links: u8,
    /// A piece's cost, or a trigger's worth.
    value: i32,
    points: i32,
    /// Tells apart the additions that are being tried.
    number: u16,
}

impl<'a> LearnedModel<'a> {
    pub fn new(game: &'a State, rule: &PopRule) -> Self {
        let field = Field::new(game.settings());
        Self {
            simd_level: Level::new(),
            game,
            codes: Codes::new(game.content(), &rule.bombs),
            physics: Physics::new(rule, field.visible),
            field,
            shape: Shape::new(game.settings()),
            min_size: rule.min_size() as i32,
            additions: if rule.is_of_lines() { Addition::all(game.settings().width) } else { Vec::new() },
            chains: Vec::new(),
            boards: Vec::new(),
            outcomes: Vec::new(),
        }
    }

    #[inline(always)]
    fn start_chain(&mut self, board: Planes, chain: Chain) {
        self.boards.push(board);
        self.chains.push(chain);
    }

    /// Plays every chain link by link. `after_link` sees each link, and returns whether the chain goes on.
    #[inline(always)]
    fn run_chains(&mut self, mut after_link: impl FnMut(&mut Chain, &Planes, LinkOutcome) -> bool) {
        while !self.chains.is_empty() {
            self.physics.play_link(self.simd_level, &mut self.boards, &mut self.outcomes);
            let mut kept = 0;
            for index in 0..self.chains.len() {
                if after_link(&mut self.chains[index], &self.boards[index], self.outcomes[index]) {
                    self.chains[kept] = self.chains[index];
                    self.boards[kept] = self.boards[index];
                    kept += 1;
                }
            }
            self.chains.truncate(kept);
            self.boards.truncate(kept);
        }
    }

    /// Starts a chain for each legal placement of `piece` on each board.
    #[inline(always)]
    fn land_everywhere<S: Simd>(
        &mut self,
        simd: S,
        parents: &[Node<Planes>],
        piece: &Piece,
        weights: &Weights,
    ) {
        for (index, parent) in (0..).zip(parents) {
            let board = Board::load(simd, &parent.board);
            let tops = board.solid() + 1;
            let mut places = piece.legal(&self.field, board.solid());
            while let Some(place) = take_place(&mut places) {
                let landed = board.with_piece(piece.stamp(place), tops, &self.field);
                let value = i32::from(piece.is_torn(place, &tops)) * weights.tear;
                self.start_chain(
                    landed.store(),
                    Chain { node: index, place: place as u8, value, ..Chain::default() },
                );
            }
        }
    }

    /// Rates the boards' shapes. It starts a chain with no trigger on each, only to have its groups counted.
    #[inline(always)]
    fn rate_shapes<S: Simd>(&mut self, simd: S, nodes: &mut [Node<Planes>], weights: &Weights) {
        let danger = u16x8::load_array(simd, self.shape.danger);
        for (index, node) in (0..).zip(nodes) {
            let board = Board::load(simd, &node.board);
            let solid = board.solid();
            node.value -= self.shape.cost(&self.shape.heights(&solid), size(solid) as i32, weights)
                + size(board.filled() & danger) as i32 * weights.danger
                + size(board.ignoring_seals().garbage()) as i32 * weights.garbage
                + size(board.fixed()) as i32 * weights.fixed
                + size(board.changes_over_fixed()) as i32 * weights.cover;
            self.start_chain(node.board, Chain { node: index, ..Chain::default() });
        }
    }

    /// Starts a chain for each stack of one color that comes near that color.
    #[inline(always)]
    fn start_triggers<S: Simd>(&mut self, simd: S, nodes: &[Node<Planes>], weights: &Weights) {
        let visible = u16x8::load_array(simd, self.field.visible);
        let open = u16x8::load_array(simd, self.shape.open);
        // A stack of one blob fewer than would pop by itself sets off whatever a shorter stack would.
        let stack_rows: u16 = (1 << (self.min_size - 1).clamp(1, MAX_TRIGGER_BLOBS)) - 1;
        for (index, node) in (0..).zip(nodes) {
            let board = Board::load(simd, &node.board);
            let solid = board.solid();
            let heights = self.shape.heights(&solid);
            let stacks = ((solid + 1) * stack_rows) & open;
            for (color, cells) in (1..).zip(board.unsealed().colors()) {
                let mut columns = (stacks & self.physics.near(cells & visible)).columns();
                while let Some(x) = take_place(&mut columns) {
                    let x = x % COLUMNS;
                    let stack = stacks & u16x8::load_array(simd, ONE_COLUMN[x]);
                    let trigger_blobs = stacks[x].count_ones() as u8;
                    let value = weights.of_trigger(around(&heights, x), trigger_blobs.into());
                    let chain = Chain { node: index, trigger_blobs, value, ..Chain::default() };
                    self.start_chain(board.with_color(stack, color).store(), chain);
                }
            }
        }
    }

    /// Plays the chains that have been started on `nodes`. It calls `found` with each that pops, its worth, and the
    /// board that it leaves.
    #[inline(always)]
    fn run_triggers(
        &mut self,
        nodes: &mut [Node<Planes>],
        weights: &Weights,
        mut found: impl FnMut(&Chain, i32, &Planes),
    ) {
        let min_size = self.min_size;
        self.run_chains(|chain, board, LinkOutcome { popped, unfixed, may_go_on, in_twos, in_threes }| {
            let index = usize::from(chain.node);
            if chain.trigger_blobs == 0 {
                nodes[index].value += in_twos * weights.in_twos + in_threes * weights.in_threes;
                return false;
            }
            if chain.links == 0 {
                // The trigger need not have the blobs that the first link can spare.
                let spare_blobs = (popped - min_size).min(i32::from(chain.trigger_blobs) - 1);
                chain.value -= spare_blobs * weights.trigger_blob;
            }
            chain.links += u8::from(popped > 0);
            // A fixed cell that is about to go counts as half gone.
            chain.value += popped * weights.popped + unfixed * weights.fixed / 2;
            if chain.links > 0 && !may_go_on {
                let for_leftovers = in_twos * weights.left_in_twos + in_threes * weights.left_in_threes;
                let value = chain.value + weights.of_links(chain.links.into()) + for_leftovers;
                found(chain, value, board);
            }
            may_go_on
        });
    }
}

/// Whether a cell is on or above the square that loses the game.
#[inline(always)]
fn is_topped_out(board: &Planes, settings: &Settings) -> bool {
    board.iter().any(|plane| plane[settings.spawn_column()] >> (settings.height - 1) != 0)
}

impl Model for LearnedModel<'_> {
    type Board = Planes;
    type Piece = Piece;

    fn board(&self, grid: &Grid) -> Planes {
        self.codes.planes(grid)
    }

    fn grid(&self, board: &Planes) -> Grid {
        self.codes.grid(board, self.game.settings())
    }

    fn piece(&self, step: &Step) -> Option<Piece> {
        Piece::new(step, self.game, &self.codes)
    }

    fn expand(
        &mut self,
        parents: &[Node<Planes>],
        piece: &Piece,
        weights: &Weights,
        mut found: impl FnMut(&Node<Planes>, Placed<Planes>),
    ) {
        let settings = *self.game.settings();
        for parents in parents.chunks(NODES_AT_ONCE) {
            dispatch!(self.simd_level, simd => self.land_everywhere(simd, parents, piece, weights));
            self.run_chains(|chain, board, LinkOutcome { popped, .. }| {
                if popped > 0 {
                    chain.links += 1;
                    chain.value += popped * weights.waste;
                    // The link is priced roughly, as one group of one color.
                    let sizes = [popped as usize].into_iter();
                    chain.points += link_score(settings.rules, chain.links.into(), 1, sizes) as i32;
                } else if !is_topped_out(board, &settings) {
                    let placed = Placed {
                        place: chain.place.into(),
                        board: *board,
                        cost: chain.value,
                        links: chain.links.into(),
                        points: chain.points.into(),
                        is_all_clear: chain.links > 0 && *board == Planes::default(),
                    };
                    found(&parents[usize::from(chain.node)], placed);
                }
                popped > 0
            });
        }
    }

    fn rate(&mut self, nodes: &mut [Node<Planes>], weights: &Weights) {
        for nodes in nodes.chunks_mut(NODES_AT_ONCE) {
            if !self.additions.is_empty() {
                self.rate_by_lines(nodes, weights);
                continue;
            }
            dispatch!(self.simd_level, simd => self.rate_shapes(simd, nodes, weights));
            dispatch!(self.simd_level, simd => self.start_triggers(simd, nodes, weights));
            // The value and the links of each board's best chain.
            let mut best_chains = [(0, 0); NODES_AT_ONCE];
            self.run_triggers(nodes, weights, |chain, value, _| {
                let best = &mut best_chains[usize::from(chain.node)];
                *best = (*best).max((value, chain.links));
            });
            for (node, (value, links)) in nodes.iter_mut().zip(best_chains) {
                node.value += value;
                node.links = links;
            }
        }
    }

    fn pops_only_lines(&self) -> bool {
        !self.additions.is_empty()
    }

    /// No wider than takes as long as the strongest style does on the standard model.
    fn beam_width(&self, width: usize) -> usize {
        let cost = self.physics.cost() * if self.pops_only_lines() { COST_FACTOR_OF_LINES } else { 1 };
        let affordable = Style::strongest().width * STANDARD_COST / cost;
        width.min(affordable.max(2))
    }
}
