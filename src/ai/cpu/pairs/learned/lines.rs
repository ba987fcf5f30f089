//! Rates boards under a rule that pops only straight lines.
//!
//! A group can grow in any direction, but a line needs each of its blobs on just one square. So a board seldom
//! holds a longer chain after one more pair, and a search that looks only for triggers has nothing to follow.
//! This rating also adds *keys*: blobs that would make one more link out of what the chain leaves.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x8};

use super::board::{Board, Planes};
use super::{Chain, LearnedModel, NODES_AT_ONCE};
use crate::ai::bitboard::board::Plane;
use crate::ai::bitboard::squares::Squares;
use crate::ai::cpu::pairs::Weights;
use crate::ai::cpu::pairs::model::Node;
use crate::ai::cpu::pairs::shape::around;
use crate::rules::Cell;

/// How many blobs a trigger or a key puts on each of three columns side by side. Single blobs come first.
const FORMS: [[u8; 3]; 4] = [[1, 0, 0], [2, 0, 0], [1, 1, 0], [1, 0, 1]];

/// The most keys that are added to one chain.
const MAX_KEYS: usize = 2;

/// Blobs of one color, to be put on top of a board.
pub struct Addition {
    /// The blobs as they would lie on an empty board.
    stacks: Plane,
    /// A bit for each column that gets any.
    columns: u32,
    blobs: i32,
}

impl Addition {
    /// Each form, at each place on a board of this width.
    pub fn all(width: usize) -> Vec<Self> {
        let mut all = Vec::new();
        for form in FORMS {
            let span = form.iter().rposition(|&blobs| blobs > 0).unwrap_or(0);
            for left in 0..width.saturating_sub(span) {
                let mut addition = Self { stacks: Plane::default(), columns: 0, blobs: 0 };
                for (x, &blobs) in (left..).zip(&form[..=span]) {
                    addition.stacks[x] = (1 << blobs) - 1;
                    addition.columns |= u32::from(blobs > 0) << x;
                    addition.blobs += i32::from(blobs);
                }
                all.push(addition);
            }
        }
        all
    }

    /// The squares that it fills on `board`.
    #[inline(always)]
    fn squares_on<S: Simd>(&self, board: Board<u16x8<S>>) -> u16x8<S> {
        let tops = board.solid() + 1;
        tops * u16x8::load_array(tops.simd, self.stacks)
    }
}

/// The best chain that has been found for a board so far.
#[derive(Clone, Copy, Default)]
struct Sketch {
    /// The board with the trigger and the keys.
    board: Planes,
    /// What the chain leaves of that.
    leftover: Planes,
    links: u8,
    /// A bit for each column of the trigger. No key can go there, since it would lie on the trigger.
    trigger_columns: u32,
    /// What the trigger and the keys are worth by themselves.
    value_of_additions: i32,
    /// Whether the last addition has made it longer, so that another may.
    is_growing: bool,
}

impl LearnedModel<'_> {
    /// Rates up to [`NODES_AT_ONCE`] nodes.
    pub(super) fn rate_by_lines(&mut self, nodes: &mut [Node<Planes>], weights: &Weights) {
        dispatch!(self.simd_level, simd => self.rate_shapes(simd, nodes, weights));
        self.run_triggers(nodes, weights, |_, _, _| {});
        let mut sketches = [Sketch::default(); NODES_AT_ONCE];
        for (sketch, node) in sketches.iter_mut().zip(&*nodes) {
            *sketch =
                Sketch { board: node.board, leftover: node.board, is_growing: true, ..Sketch::default() };
        }
        let mut best_values = [0; NODES_AT_ONCE];
        for round in 0..=MAX_KEYS {
            dispatch!(self.simd_level, simd => self.add_to_leftovers(simd, &sketches));
            let popping = self.additions_that_pop();
            let started =
                dispatch!(self.simd_level, simd => self.add_to_boards(simd, &sketches, &popping, weights));
            let mut longer: [Option<(i32, Sketch)>; NODES_AT_ONCE] = [None; NODES_AT_ONCE];
            self.run_triggers(nodes, weights, |chain, value, leftover| {
                let index = usize::from(chain.node);
                if chain.links > sketches[index].links && longer[index].is_none_or(|(best, _)| value > best) {
                    let sketch = Sketch {
                        leftover: *leftover,
                        links: chain.links,
                        ..started[usize::from(chain.number)]
                    };
                    longer[index] = Some((value, sketch));
                }
            });
            for (index, node) in nodes.iter_mut().enumerate() {
                sketches[index].is_growing = false;
                let Some((value, sketch)) = longer[index] else { continue };
                sketches[index] = sketch;
                best_values[index] = best_values[index].max(value);
                if round == 0 {
                    node.links = sketch.links;
                }
            }
        }
        for (node, value) in nodes.iter_mut().zip(best_values) {
            node.value += value;
        }
    }

    /// Starts a chain for each addition to a leftover that comes near its own color.
    #[inline(always)]
    fn add_to_leftovers<S: Simd>(&mut self, simd: S, sketches: &[Sketch]) {
        for (node, sketch) in (0..).zip(sketches).filter(|(_, sketch)| sketch.is_growing) {
            let board = Board::load(simd, &sketch.leftover);
            for (color, cells) in (1..).zip(board.unsealed().colors()) {
                let near = self.physics.near(cells);
                for place in 0..self.additions.len() {
                    let addition = &self.additions[place];
                    let squares = addition.squares_on(board);
                    if addition.columns & sketch.trigger_columns == 0 && !(squares & near).is_none() {
                        let chain = Chain { node, place: place as u8, color, ..Chain::default() };
                        self.start_chain(board.with_color(squares, color.into()).store(), chain);
                    }
                }
            }
        }
    }

    /// Plays one link of the chains that have been started. Returns those that pop, unless one blob of them would.
    fn additions_that_pop(&mut self) -> Vec<Chain> {
        let mut popping = Vec::new();
        self.run_chains(|chain, _, outcome| {
            if outcome.popped > 0 {
                popping.push(*chain);
            }
            false
        });
        let mut single_columns = [[0; Cell::COLORS.len() + 1]; NODES_AT_ONCE];
        popping.retain(|chain| {
            let addition = &self.additions[usize::from(chain.place)];
            let singles = &mut single_columns[usize::from(chain.node)][usize::from(chain.color)];
            let is_needed = addition.columns & *singles == 0;
            if addition.blobs == 1 {
                *singles |= addition.columns;
            }
            is_needed
        });
        popping
    }

    /// Makes the additions of `chains` to the whole boards, and starts those. Returns a sketch for each, whose index
    /// is in the chain.
    #[inline(always)]
    fn add_to_boards<S: Simd>(
        &mut self,
        simd: S,
        sketches: &[Sketch],
        chains: &[Chain],
        weights: &Weights,
    ) -> Vec<Sketch> {
        let closed = !u16x8::load_array(simd, self.shape.open);
        let mut started = Vec::with_capacity(chains.len());
        for &chain in chains {
            let mut sketch = sketches[usize::from(chain.node)];
            let addition = &self.additions[usize::from(chain.place)];
            let board = Board::load(simd, &sketch.board);
            let squares = addition.squares_on(board);
            if !(squares & closed).is_none() {
                continue;
            }
            if sketch.links == 0 {
                let x = addition.columns.trailing_zeros() as usize;
                sketch.value_of_additions =
                    weights.of_trigger(around(&self.shape.heights(&board.solid()), x), addition.blobs);
                sketch.trigger_columns = addition.columns;
            } else {
                sketch.value_of_additions += addition.blobs * weights.key_blob;
            }
            sketch.board = board.with_color(squares, chain.color.into()).store();
            let value = sketch.value_of_additions;
            self.start_chain(
                sketch.board,
                Chain { trigger_blobs: 1, value, number: started.len() as u16, ..chain },
            );
            started.push(sketch);
        }
        started
    }
}
