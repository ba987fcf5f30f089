//! Rates boards by the best chain that up to three more blobs of one color would set off.
//!
//! As in the solver's sieve, the chains run side by side, four to a vector and one link to a pass.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8, u16x32, u64x8};

use super::beam::Node;
use super::shape::{Shape, Weights};
use crate::rules::Settings;
use crate::search::bits::board::{Bitboard, COLUMNS, Plane, Squares, Stored};
use crate::search::bits::chain::Physics;
use crate::search::bits::field::{Field, Touch};

/// Boards are probed this many at a time, so that their chains stay in the nearest cache.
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

pub struct Probe<'a> {
    physics: Physics,
    weights: &'a Weights,
    shape: Shape,
    /// Where a trigger may land: anywhere visible but on the marked cell.
    open: Plane,
    chains: Box<Chains>,
}

/// The links of the best chain on one board.
pub fn longest_chain(settings: &Settings, board: Stored, weights: &Weights) -> usize {
    let physics = Physics { visible: Field::new(settings).visible, erase_count: 4, has_hard: true };
    let mut nodes = [Node::of(board)];
    Probe::new(settings, physics, weights).rate(Level::new(), &mut nodes);
    nodes[0].links.into()
}

#[inline(always)]
fn four<S: Simd>(simd: S, planes: &[Plane]) -> u16x32<S> {
    u16x32::from_slice(simd, planes[..4].as_flattened())
}

#[inline(always)]
fn apart<S: Simd>(squares: u16x32<S>) -> [Plane; 4] {
    let (low, high) = squares.split();
    let ((a, b), (c, d)) = (low.split(), high.split());
    [*a, *b, *c, *d]
}

/// How many squares each of the four boards has.
#[inline(always)]
fn sizes<S: Simd>(squares: u16x32<S>) -> [i32; 4] {
    let words = *squares.bitcast::<u64x8<S>>();
    let size = |block: usize| (words[2 * block].count_ones() + words[2 * block + 1].count_ones()) as i32;
    [size(0), size(1), size(2), size(3)]
}

impl<'a> Probe<'a> {
    pub fn new(settings: &Settings, physics: Physics, weights: &'a Weights) -> Self {
        let mut open = physics.visible;
        open[settings.spawn_column()] >>= 1;
        let chains = Box::new(Chains {
            planes: [[Plane::default(); ROOM + 4]; 4],
            triggers: [Trigger::default(); ROOM + 4],
        });
        Self { physics, weights, shape: Shape::new(settings), open, chains }
    }

    /// Adds each board's worth to its value, and sets its links.
    pub fn rate(&mut self, level: Level, nodes: &mut [Node]) {
        for batch in nodes.chunks_mut(BATCH) {
            // A value in the high bits, and its links in the low byte.
            let mut best = [0; BATCH];
            let mut len = dispatch!(level, simd => self.find_triggers(simd, batch));
            for links in 1.. {
                if len == 0 {
                    break;
                }
                len = dispatch!(level, simd => self.pass(simd, len, links, &mut best));
            }
            for (node, best) in batch.iter_mut().zip(best) {
                (node.value, node.links) = (node.value + (best >> 8), best as u8);
            }
        }
    }

    /// Rates the boards' shapes, starts a chain for each trigger, and says how many there are.
    #[inline(always)]
    fn find_triggers<S: Simd>(&mut self, simd: S, batch: &mut [Node]) -> usize {
        let (weights, mut len) = (self.weights, 0);
        let wide = |plane: Plane| u16x32::block_splat(u16x8::load_array(simd, plane));
        let (visible, open, danger) = (wide(self.physics.visible), wide(self.open), wide(self.shape.danger));
        for (quad, nodes) in batch.chunks_mut(4).enumerate() {
            let mut planes = [[Plane::default(); 4]; 3];
            for (block, node) in nodes.iter().enumerate() {
                (0..3).for_each(|plane| planes[plane][block] = node.board[plane]);
            }
            let board = Bitboard([four(simd, &planes[0]), four(simd, &planes[1]), four(simd, &planes[2])]);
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
                let (mut board_loops, stacks) = (stacks.columns(), apart(stacks));
                while board_loops != 0 {
                    let (block, x) = (
                        board_loops.trailing_zeros() as usize / COLUMNS % 4,
                        board_loops.trailing_zeros() as usize % COLUMNS,
                    );
                    board_loops &= board_loops - 1;
                    let stack =
                        u16x8::load_array(simd, stacks[block]) & u16x8::load_array(simd, ONE_COLUMN[x]);
                    for (plane, bits) in planes.iter().enumerate() {
                        let added = stack & (color >> plane & 1).wrapping_neg();
                        self.chains.planes[plane][len % ROOM] =
                            *(u16x8::load_array(simd, bits[block]) | added);
                    }
                    let (left, here, right) =
                        (heights[block][x], heights[block][x + 1], heights[block][x + 2]);
                    let value = here * weights.trigger_row
                        + stacks[block][x].count_ones() as i32 * weights.trigger_blob
                        + (i32::from(left <= here) + i32::from(right <= here)) * weights.trigger_room;
                    self.chains.triggers[len % ROOM] = Trigger { value, board: (4 * quad + block) as u32 };
                    len += 1;
                }
            }
        }
        len
    }

    /// Plays link number `links` of every chain, rates those that end, and says how many go on.
    #[inline(always)]
    fn pass<S: Simd>(&mut self, simd: S, len: usize, links: i32, best: &mut [i32; BATCH]) -> usize {
        let (Chains { planes, triggers }, weights, mut kept) = (&mut *self.chains, self.weights, 0);
        let visible = u16x32::block_splat(u16x8::load_array(simd, self.physics.visible));
        for first in (0..len.min(ROOM)).step_by(4) {
            let mut board = Bitboard([
                four(simd, &planes[0][first..]),
                four(simd, &planes[1][first..]),
                four(simd, &planes[2][first..]),
            ]);
            let popping =
                if links == 1 { board.joins(visible).in_fours() } else { four(simd, &planes[3][first..]) };
            let popped = popping.columns();
            board.erase(popping, visible, self.physics.has_hard);
            board.settle();
            let joins = board.joins(visible);
            let (twos, threes, next) = (sizes(joins.in_twos()), sizes(joins.in_threes()), joins.in_fours());
            let is_real = u32::MAX >> (8 * (first + 4).saturating_sub(len));
            let (popped, going) = (popped & is_real, next.columns() & is_real);
            let after = [apart(board.0[0]), apart(board.0[1]), apart(board.0[2]), apart(next)];
            for block in 0..4 {
                let trigger = triggers[first + block];
                let (has_popped, goes_on) =
                    (popped >> (8 * block) & 0xFF != 0, going >> (8 * block) & 0xFF != 0);
                let value = trigger.value
                    + links * weights.link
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

const ONE_COLUMN: [Plane; COLUMNS] = {
    let (mut masks, mut x) = ([[0; COLUMNS]; COLUMNS], 0);
    while x < COLUMNS {
        masks[x][x] = u16::MAX;
        x += 1;
    }
    masks
};

/// For each column, the shortest stack of up to three that seems to make a group of four with `cells`.
#[inline(always)]
fn triggers<V: Squares>(cells: V, first: V, open: V) -> V {
    let Touch { one, two, three } = Touch::of(cells);
    let by_one = three;
    let by_two = by_one | two | two.down() | (one & one.down());
    let by_three = by_two | one | one.down() | one.down().down();
    // Each of these is at the height of the stack's lowest blob.
    let fits = first & by_three & open & (by_one | open.down()) & (by_two | open.down().down());
    fits | (fits & !by_one).up() | (fits & !by_two).up().up()
}
