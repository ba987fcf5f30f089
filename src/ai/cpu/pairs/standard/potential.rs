//! Rates boards by the best chain that up to three more blobs of one color would set off.
//!
//! As in the solver's sieve, the chains run side by side, four to a vector and one link to a pass.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8};

use crate::ai::bitboard::board::{Bitboard, COLUMNS, ONE_COLUMN, Plane, Squares, Stored};
use crate::ai::bitboard::chain::Physics;
use crate::ai::bitboard::field::triggers;
use crate::ai::cpu::pairs::Weights;
use crate::ai::cpu::pairs::model::Node;
use crate::ai::cpu::pairs::quad::{apart, repeated, sizes, together};
use crate::ai::cpu::pairs::shape::Shape;
use crate::rules::Settings;

/// Boards are rated this many at a time, so that their chains stay in the nearest cache.
const BATCH: usize = 32;

/// More than a trigger for each color and column of a batch.
const ROOM: usize = 2048;

/// What a chain is worth before its links are counted, and the board of the batch that it is on.
#[derive(Clone, Copy, Default)]
struct Trigger {
    value: i32,
    board: u32,
}

/// The chains that are still going.
struct Chains {
    /// The boards' three planes, and the cells about to pop.
    planes: [[Plane; ROOM + 4]; 4],
    triggers: [Trigger; ROOM + 4],
}

pub struct Potential {
    physics: Physics,
    shape: Shape,
    chains: Box<Chains>,
}

impl Potential {
    pub fn new(settings: &Settings, physics: Physics) -> Self {
        let chains = Box::new(Chains {
            planes: [[Plane::default(); ROOM + 4]; 4],
            triggers: [Trigger::default(); ROOM + 4],
        });
        Self { physics, shape: Shape::new(settings), chains }
    }

    /// Adds each board's worth to its value, and sets its links.
    pub fn rate(&mut self, level: Level, nodes: &mut [Node<Stored>], weights: &Weights) {
        for batch in nodes.chunks_mut(BATCH) {
            // A value in the high bits, and its links in the low byte.
            let mut best = [0; BATCH];
            let mut len = dispatch!(level, simd => self.find_triggers(simd, batch, weights));
            for links in 1.. {
                if len == 0 {
                    break;
                }
                len = dispatch!(level, simd => self.pass(simd, len, links, weights, &mut best));
            }
            for (node, best) in batch.iter_mut().zip(best) {
                (node.value, node.links) = (node.value + (best >> 8), best as u8);
            }
        }
    }

    /// Rates the boards' shapes, starts a chain for each trigger, and says how many there are.
    #[inline(always)]
    fn find_triggers<S: Simd>(&mut self, simd: S, batch: &mut [Node<Stored>], weights: &Weights) -> usize {
        let mut len = 0;
        let wide = |plane: Plane| repeated(simd, plane);
        let (visible, open, danger) =
            (wide(self.physics.visible), wide(self.shape.open), wide(self.shape.danger));
        for (quad, nodes) in batch.chunks_mut(4).enumerate() {
            let mut planes = [[Plane::default(); 4]; 3];
            for (block, node) in nodes.iter().enumerate() {
                (0..3).for_each(|plane| planes[plane][block] = node.board[plane]);
            }
            let board = Bitboard([
                together(simd, &planes[0]),
                together(simd, &planes[1]),
                together(simd, &planes[2]),
            ]);
            let (joins, filled) = (board.joins(visible), apart(board.filled()));
            let (twos, threes) = (sizes(joins.in_twos()), sizes(joins.in_threes()));
            let (blobs, garbage, high) =
                (sizes(board.filled()), sizes(board.garbage()), sizes(board.filled() & danger));
            let mut heights = [[0; COLUMNS + 2]; 4];
            for (block, node) in nodes.iter_mut().enumerate() {
                heights[block] = self.shape.heights(&filled[block]);
                node.value += twos[block] * weights.in_twos + threes[block] * weights.in_threes
                    - garbage[block] * weights.garbage
                    - high[block] * weights.danger
                    - self.shape.cost(&heights[block], blobs[block], weights);
            }
            for (color, cells) in (1_u16..).zip(board.colors()) {
                let stacks = triggers(cells & visible, board.tops(), open);
                let (mut columns, stacks) = (stacks.columns(), apart(stacks));
                while columns != 0 {
                    let (block, x) = (
                        columns.trailing_zeros() as usize / COLUMNS % 4,
                        columns.trailing_zeros() as usize % COLUMNS,
                    );
                    columns &= columns - 1;
                    let stack =
                        u16x8::load_array(simd, stacks[block]) & u16x8::load_array(simd, ONE_COLUMN[x]);
                    for (plane, bits) in planes.iter().enumerate() {
                        let added = stack & (color >> plane & 1).wrapping_neg();
                        self.chains.planes[plane][len % ROOM] =
                            *(u16x8::load_array(simd, bits[block]) | added);
                    }
                    let around = [heights[block][x], heights[block][x + 1], heights[block][x + 2]];
                    let value = weights.of_trigger(around, stacks[block][x].count_ones() as i32)
                        + blobs[block] * weights.popped;
                    self.chains.triggers[len % ROOM] = Trigger { value, board: (4 * quad + block) as u32 };
                    len += 1;
                }
            }
        }
        len
    }

    /// Plays link number `links` of every chain, rates those that end, and says how many go on.
    #[inline(always)]
    fn pass<S: Simd>(
        &mut self,
        simd: S,
        len: usize,
        links: i32,
        weights: &Weights,
        best: &mut [i32; BATCH],
    ) -> usize {
        let (Chains { planes, triggers }, mut kept) = (&mut *self.chains, 0);
        let for_links = weights.of_links(links);
        let visible = repeated(simd, self.physics.visible);
        for first in (0..len.min(ROOM)).step_by(4) {
            let mut board = Bitboard([
                together(simd, &planes[0][first..]),
                together(simd, &planes[1][first..]),
                together(simd, &planes[2][first..]),
            ]);
            let popping = if links == 1 {
                board.joins(visible).in_fours()
            } else {
                together(simd, &planes[3][first..])
            };
            let popped = popping.columns();
            board.erase(popping, visible, self.physics.has_hard);
            board.settle();
            let joins = board.joins(visible);
            let (twos, threes, next) = (sizes(joins.in_twos()), sizes(joins.in_threes()), joins.in_fours());
            let left = if weights.popped == 0 { [0; 4] } else { sizes(board.filled()) };
            let is_real = u32::MAX >> (8 * (first + 4).saturating_sub(len));
            let (popped, going) = (popped & is_real, next.columns() & is_real);
            let after = [apart(board.0[0]), apart(board.0[1]), apart(board.0[2]), apart(next)];
            for block in 0..4 {
                let trigger = triggers[first + block];
                let (has_popped, goes_on) =
                    (popped >> (8 * block) & 0xFF != 0, going >> (8 * block) & 0xFF != 0);
                let value = trigger.value + for_links - left[block] * weights.popped
                    + twos[block] * weights.left_in_twos
                    + threes[block] * weights.left_in_threes;
                let best = &mut best[trigger.board as usize % BATCH];
                *best = (*best).max(std::hint::select_unpredictable(
                    has_popped & !goes_on,
                    value << 8 | links,
                    0,
                ));
                (0..4).for_each(|plane| planes[plane][kept % ROOM] = after[plane][block]);
                triggers[kept % ROOM] = trigger;
                kept += usize::from(goes_on);
            }
        }
        kept
    }
}
