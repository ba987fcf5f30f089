//! Rates boards by their shape, and by the best chain that up to three more blobs of one color would set off.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8, u16x32};

use crate::ai::bitboard::batch::{Batch, FourLinks};
use crate::ai::bitboard::board::{Bitboard, COLUMNS, ONE_COLUMN, Plane, Stored};
use crate::ai::bitboard::chain::Physics;
use crate::ai::bitboard::field::take_place;
use crate::ai::bitboard::four::{apart, boards_with, has_board, repeated, sizes, together};
use crate::ai::bitboard::squares::Squares;
use crate::ai::bitboard::touch::triggers;
use crate::ai::cpu::pairs::Weights;
use crate::ai::cpu::pairs::model::Node;
use crate::ai::cpu::pairs::shape::{Heights, Shape, around};
use crate::rules::Settings;

/// Boards are rated this many at a time, so that their chains stay in the nearest cache.
const NODES_AT_ONCE: usize = 32;

/// Room for a trigger of each color in each column of those boards.
const SLOTS: usize = 2048;

/// A stack of blobs that has been put on a board, to see what chain it sets off.
#[derive(Clone, Copy, Default)]
struct Trigger {
    /// What its chain is worth before the links are counted.
    value: i32,
    /// The index of its board, among those that are being rated.
    node: u32,
}

/// A chain's value in the high bits and its links in the low byte, so that one `max` keeps both.
type ValueAndLinks = i32;

/// Rates the boards of the standard model.
pub struct Rater {
    physics: Physics,
    shape: Shape,
    chains: Box<Batch<Trigger, SLOTS>>,
}

impl Rater {
    pub fn new(settings: &Settings, physics: Physics) -> Self {
        Self { physics, shape: Shape::new(settings), chains: Batch::new() }
    }

    /// Adds each board's worth to its node's value, and sets the node's links.
    pub fn rate(&mut self, simd_level: Level, nodes: &mut [Node<Stored>], weights: &Weights) {
        for nodes in nodes.chunks_mut(NODES_AT_ONCE) {
            let mut best_chains = [0; NODES_AT_ONCE];
            let mut chain_count = dispatch!(simd_level, simd => self.start_chains(simd, nodes, weights));
            let mut link = 0;
            while chain_count > 0 {
                link += 1;
                chain_count = dispatch!(simd_level, simd => self.play_link(simd, chain_count, link, weights, &mut best_chains));
            }
            for (node, best) in nodes.iter_mut().zip(best_chains) {
                node.value += best >> 8;
                node.links = best as u8;
            }
        }
    }

    /// Rates the boards' shapes, and starts a chain for each trigger. Returns how many chains there are.
    #[inline(always)]
    fn start_chains<S: Simd>(&mut self, simd: S, nodes: &mut [Node<Stored>], weights: &Weights) -> usize {
        let visible = repeated(simd, self.physics.visible);
        let open = repeated(simd, self.shape.open);
        let mut chain_count = 0;
        for (vector, four_nodes) in nodes.chunks_mut(4).enumerate() {
            let boards = side_by_side(simd, four_nodes);
            let heights = self.rate_shapes(boards, four_nodes, weights);
            let blobs = sizes(boards.filled());
            for (color, cells) in (1..).zip(boards.colors()) {
                let stacks = triggers(cells & visible, boards.tops(), open);
                let mut lanes = stacks.columns();
                let stacks = apart(stacks);
                while let Some(lane) = take_place(&mut lanes) {
                    let index = lane / COLUMNS % 4;
                    let x = lane % COLUMNS;
                    let stack =
                        u16x8::load_array(simd, stacks[index]) & u16x8::load_array(simd, ONE_COLUMN[x]);
                    let board = Bitboard::load(simd, &four_nodes[index].board).with_color(stack, color);
                    let stack_size = stacks[index][x].count_ones() as i32;
                    // Every blob counts as popped here. Those that the chain leaves are taken off at its end.
                    let value = weights.of_trigger(around(&heights[index], x), stack_size)
                        + blobs[index] * weights.popped;
                    self.chains.set(chain_count, board, Trigger { value, node: (4 * vector + index) as u32 });
                    chain_count += 1;
                }
            }
        }
        chain_count
    }

    /// Adds to each node's value all that does not depend on a chain. Returns each board's heights.
    #[inline(always)]
    fn rate_shapes<S: Simd>(
        &self,
        boards: Bitboard<u16x32<S>>,
        nodes: &mut [Node<Stored>],
        weights: &Weights,
    ) -> [Heights; 4] {
        let simd = boards.0[0].simd;
        let joins = boards.joins(repeated(simd, self.physics.visible));
        let in_twos = sizes(joins.in_twos());
        let in_threes = sizes(joins.in_threes());
        let blobs = sizes(boards.filled());
        let garbage = sizes(boards.garbage());
        let in_danger = sizes(boards.filled() & repeated(simd, self.shape.danger));
        let filled = apart(boards.filled());
        let mut heights = [Heights::default(); 4];
        for (index, node) in nodes.iter_mut().enumerate() {
            heights[index] = self.shape.heights(&filled[index]);
            node.value += in_twos[index] * weights.in_twos + in_threes[index] * weights.in_threes
                - garbage[index] * weights.garbage
                - in_danger[index] * weights.danger
                - self.shape.cost(&heights[index], blobs[index], weights);
        }
        heights
    }

    /// Plays link number `link` of every chain, and rates the chains that end. Returns how many go on.
    #[inline(always)]
    fn play_link<S: Simd>(
        &mut self,
        simd: S,
        chain_count: usize,
        link: i32,
        weights: &Weights,
        best_chains: &mut [ValueAndLinks; NODES_AT_ONCE],
    ) -> usize {
        let for_links = weights.of_links(link);
        self.chains.play_link(
            simd,
            chain_count,
            &self.physics,
            link == 1,
            #[inline(always)]
            |links: &FourLinks<S>, triggers: &mut [Trigger; 4]| {
                let in_twos = sizes(links.joins.in_twos());
                let in_threes = sizes(links.joins.in_threes());
                let blobs_left = if weights.popped == 0 { [0; 4] } else { sizes(links.after.filled()) };
                let ending = boards_with(links.gone) & !links.going_on;
                for (index, trigger) in triggers.iter().enumerate() {
                    let value = trigger.value + for_links - blobs_left[index] * weights.popped
                        + in_twos[index] * weights.left_in_twos
                        + in_threes[index] * weights.left_in_threes;
                    let chain =
                        std::hint::select_unpredictable(has_board(ending, index), value << 8 | link, 0);
                    let best = &mut best_chains[trigger.node as usize % NODES_AT_ONCE];
                    *best = (*best).max(chain);
                }
                links.going_on
            },
        )
    }
}

/// The boards of up to four nodes in one vector. Any others are empty.
#[inline(always)]
fn side_by_side<S: Simd>(simd: S, nodes: &[Node<Stored>]) -> Bitboard<u16x32<S>> {
    let mut planes = [[Plane::default(); 4]; 3];
    for (index, node) in nodes.iter().enumerate() {
        for (of_each_board, plane) in planes.iter_mut().zip(node.board) {
            of_each_board[index] = plane;
        }
    }
    Bitboard([together(simd, &planes[0]), together(simd, &planes[1]), together(simd, &planes[2])])
}
