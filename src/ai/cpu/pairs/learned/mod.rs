//! Pairs under rules that are not the usual ones: a mod's cells and pieces, and any rule about what pops that
//! comes down to shapes of one color. The [`Learner`] finds that rule by trying boards, so it may be wrong.

mod board;
mod learner;
mod physics;
mod piece;
mod rule;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8};

pub use self::learner::Learner;

use self::board::{Board, Codes, FIXED, Planes};
use self::physics::{Link, Physics};
use self::piece::Piece;
use self::rule::PopRule;
use super::Weights;
use super::model::{Model, Node, Placed};
use super::shape::Shape;
use crate::ai::bitboard::board::{Bitboard, COLUMNS, ONE_COLUMN, Squares, size};
use crate::ai::bitboard::field::{Field, take_place};
use crate::rules::puyo::link_score;
use crate::rules::{Grid, State, Step};

/// Boards are worked on this many at a time, so that their chains stay in the nearest cache.
const BATCH: usize = 12;

/// The tallest stack that is tried as a trigger.
const MOST_BLOBS: i32 = 3;

/// What the standard model takes for a board, in the unit of [`Physics::cost`].
const STANDARD_COST: usize = 130;

pub struct LearnedModel<'a> {
    level: Level,
    game: &'a State,
    codes: Codes,
    field: Field,
    shape: Shape,
    physics: Physics,
    /// The fewest cells that pop.
    smallest: i32,
    /// The boards whose chains are still going, what is known of each, and their latest links.
    boards: Vec<Planes>,
    chains: Vec<Chain>,
    links: Vec<Link>,
}

/// A chain that has been set off, or may be.
#[derive(Clone, Copy, Default)]
struct Chain {
    /// The board of the batch that it began on.
    node: u8,
    /// The place of a piece.
    place: u8,
    /// The blobs of a trigger.
    blobs: u8,
    links: u8,
    /// A placement's cost, or a trigger's worth.
    value: i32,
    points: i32,
}

impl<'a> LearnedModel<'a> {
    pub fn new(game: &'a State, rule: &PopRule) -> Self {
        let (settings, field) = (game.settings(), Field::new(game.settings()));
        Self {
            level: Level::new(),
            game,
            codes: Codes::new(game.content(), &rule.bombs),
            physics: Physics::new(rule, field.visible),
            field,
            shape: Shape::new(settings),
            smallest: rule.smallest() as i32,
            boards: Vec::new(),
            chains: Vec::new(),
            links: Vec::new(),
        }
    }

    /// Plays every chain link by link, and drops each when `goes_on` says no.
    #[inline(always)]
    fn run_chains(&mut self, mut goes_on: impl FnMut(&mut Chain, &Planes, Link) -> bool) {
        while !self.chains.is_empty() {
            self.physics.play_link(self.level, &mut self.boards, &mut self.links);
            let mut kept = 0;
            for index in 0..self.chains.len() {
                if goes_on(&mut self.chains[index], &self.boards[index], self.links[index]) {
                    (self.chains[kept], self.boards[kept]) = (self.chains[index], self.boards[index]);
                    kept += 1;
                }
            }
            self.chains.truncate(kept);
            self.boards.truncate(kept);
        }
    }

    /// Starts a chain for each legal placement.
    #[inline(always)]
    fn land<S: Simd>(&mut self, simd: S, batch: &[Node<Planes>], piece: &Piece, weights: &Weights) {
        let squares = u16x8::load_array(simd, self.field.squares);
        for (node, Node { board, .. }) in (0..).zip(batch) {
            let board = Board::load(simd, board);
            let tops = board.solid() + 1;
            let mut places = piece.legal(&self.field, board.solid());
            while let Some(place) = take_place(&mut places) {
                self.boards.push(board.with(piece.stamp(place), tops, squares).store());
                let value = i32::from(piece.is_torn(place, &tops)) * weights.tear;
                self.chains.push(Chain { node, place: place as u8, value, ..Chain::default() });
            }
        }
    }

    /// Rates the boards' shapes, and starts a chain for each stack of one color that comes near that color.
    #[inline(always)]
    fn start_triggers<S: Simd>(&mut self, simd: S, batch: &mut [Node<Planes>], weights: &Weights) {
        let plane = |plane| u16x8::load_array(simd, plane);
        let (visible, open, danger) =
            (plane(self.field.visible), plane(self.shape.open), plane(self.shape.danger));
        for (number, node) in (0..).zip(batch) {
            let board = Board::load(simd, &node.board);
            let (solid, heights) = (board.solid(), self.shape.heights(&board.solid()));
            node.value -= self.shape.cost(&heights, size(solid) as i32, weights)
                + size(board.filled() & danger) as i32 * weights.danger
                + size(board.kinds().garbage()) as i32 * weights.garbage
                + size(board.0[FIXED]) as i32 * weights.fixed
                + size(board.changes_over_fixed()) as i32 * weights.cover;
            // With no trigger, it only has its joins counted.
            self.boards.push(node.board);
            self.chains.push(Chain { node: number, ..Chain::default() });
            // A stack of one fewer than pop by themselves sets off whatever a shorter one would.
            let stacks = ((solid + 1) * ((1 << (self.smallest - 1).clamp(1, MOST_BLOBS)) - 1)) & open;
            for (color, cells) in (1..).zip(Bitboard::colors(board.unsealed())) {
                let mut columns = (stacks & self.physics.near(cells & visible)).columns();
                while let Some(x) = take_place(&mut columns) {
                    let (x, blobs) = (x % COLUMNS, stacks[x % COLUMNS].count_ones() as u8);
                    let value =
                        weights.of_trigger([heights[x], heights[x + 1], heights[x + 2]], blobs.into());
                    self.boards.push(board.with_color(stacks & plane(ONE_COLUMN[x]), color).store());
                    self.chains.push(Chain { node: number, blobs, value, ..Chain::default() });
                }
            }
        }
    }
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
        layer: &[Node<Planes>],
        piece: &Piece,
        weights: &Weights,
        mut found: impl FnMut(&Node<Planes>, Placed<Planes>),
    ) {
        let settings = *self.game.settings();
        for batch in layer.chunks(BATCH) {
            dispatch!(self.level, simd => self.land(simd, batch, piece, weights));
            self.run_chains(|chain, board, Link { popped, .. }| {
                if popped > 0 {
                    chain.links += 1;
                    chain.value += popped * weights.waste;
                    chain.points +=
                        link_score(settings.rules, chain.links.into(), 1, [popped as usize].into_iter())
                            as i32;
                } else if board
                    .iter()
                    .all(|plane| plane[settings.spawn_column()] >> (settings.height - 1) == 0)
                {
                    let placed = Placed {
                        place: chain.place.into(),
                        board: *board,
                        cost: chain.value,
                        links: chain.links.into(),
                        points: chain.points.into(),
                        is_all_clear: chain.links > 0 && *board == Planes::default(),
                    };
                    found(&batch[usize::from(chain.node)], placed);
                }
                popped > 0
            });
        }
    }

    fn rate(&mut self, nodes: &mut [Node<Planes>], weights: &Weights) {
        let smallest = self.smallest;
        for batch in nodes.chunks_mut(BATCH) {
            dispatch!(self.level, simd => self.start_triggers(simd, batch, weights));
            let mut best = [(0, 0); BATCH];
            self.run_chains(|chain, _, Link { popped, unfixed, has_stirred, in_twos, in_threes }| {
                let node = usize::from(chain.node);
                if chain.blobs == 0 {
                    batch[node].value += in_twos * weights.in_twos + in_threes * weights.in_threes;
                    return false;
                } else if chain.links == 0 {
                    // The blobs that the first link has to spare need not come.
                    chain.value -= (popped - smallest).min(i32::from(chain.blobs) - 1) * weights.trigger_blob;
                }
                chain.links += u8::from(popped > 0);
                // A fixed cell that is about to go is half gone.
                chain.value += popped * weights.popped + unfixed * weights.fixed / 2;
                if chain.links > 0 && !has_stirred {
                    let left = in_twos * weights.left_in_twos + in_threes * weights.left_in_threes;
                    let value = chain.value + weights.of_links(chain.links.into()) + left;
                    best[node] = best[node].max((value, chain.links));
                }
                has_stirred
            });
            for (node, (value, links)) in batch.iter_mut().zip(best) {
                (node.value, node.links) = (node.value + value, links);
            }
        }
    }

    /// A narrow beam takes no time to speak of, and stays as it is.
    fn width_for(&self, width: usize) -> usize {
        let widest = crate::ai::cpu::Style::strongest().width * STANDARD_COST / self.physics.cost();
        width.min(widest.max(2))
    }
}
