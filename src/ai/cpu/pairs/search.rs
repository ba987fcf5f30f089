//! Runs the beam search on a model, and notes the chains that each first move leads to.

use super::Weights;
use super::model::{LineStart, Model, NO_MOVE, Node, Placed};
use super::prices::Prices;
use crate::ai::beam::{Beam, SeenPositions};
use crate::ai::cpu::rating::Merit;
use crate::rules::Step;

/// A chain of more links ends its line. A shorter one may be a way to tidy the board.
const MAX_TIDYING_LINKS: usize = 3;

/// How many thousandths of its worth a chain keeps for each piece that it is further off.
const KEPT_PER_PIECE: i64 = 995;

/// What a chain is worth now, if it comes after `pieces_before` other pieces.
pub fn discounted(points: i64, pieces_before: usize) -> i64 {
    Discount::after(pieces_before).apply(points)
}

/// A factor of at most 1, in fixed point.
#[derive(Clone, Copy)]
struct Discount(i64);

impl Discount {
    const FRACTION_BITS: u32 = 16;

    fn after(pieces: usize) -> Self {
        Self((0..pieces).fold(1 << Self::FRACTION_BITS, |factor, _| factor * KEPT_PER_PIECE / 1000))
    }

    #[inline(always)]
    fn apply(self, points: i64) -> i64 {
        (points * self.0) >> Self::FRACTION_BITS
    }
}

/// What a first move leads to.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    /// The points that the move scores by itself.
    pub now: i64,
    /// The points of the best chain with the pieces in sight.
    pub sure: i64,
    /// The line to that chain.
    pub sure_line: LineStart,
    /// The points of the best chain, on average over the guessed queues.
    pub hoped: i64,
    /// The best board with the pieces in sight.
    pub merit: Merit,
    /// The line to that board.
    pub best_line: LineStart,
    /// The links of the chain that the board holds just after the move.
    pub links: u8,
}

impl Prospect {
    /// All that is known of a move before the search.
    pub fn new(line: LineStart, now: i64) -> Self {
        Self {
            now,
            sure: now,
            sure_line: line,
            hoped: now,
            merit: Merit::default(),
            best_line: line,
            links: 0,
        }
    }
}

/// A beam search that plays one step after another on a model's boards.
pub struct Search<'a, M: Model> {
    model: &'a mut M,
    weights: &'a Weights,
    beam: Beam<Node<M::Board>>,
    /// The boards of the beam's depth.
    seen: SeenPositions,
    /// What is left of the last search's best line. Its boards are followed however they rate.
    pub planned: LineStart,
}

impl<'a, M: Model> Search<'a, M> {
    /// Starts from the boards after the first move.
    pub fn new(model: &'a mut M, weights: &'a Weights, width: usize, mut nodes: Vec<Node<M::Board>>) -> Self {
        let width = model.beam_width(width);
        let mut seen = SeenPositions::new(64 * width);
        nodes.retain(|node| seen.insert(&node.board));
        model.rate(&mut nodes, weights);
        Self { model, weights, beam: Beam::new(width, nodes), seen, planned: [NO_MOVE; 3] }
    }

    /// Plays the pieces of the preview. `prospects` has an entry for each first move.
    pub fn play_preview(&mut self, steps: &[Step], prices: &Prices, prospects: &mut [Option<Prospect>]) {
        for node in self.beam.candidates() {
            if let Some(prospect) = &mut prospects[node.first_move()] {
                prospect.links = node.links;
            }
        }
        self.note_best_boards(prospects);
        for step in steps {
            let depth = self.beam.depth();
            let discount = Discount::after(depth);
            self.play(step, |parent, placed| {
                let Some(prospect) = &mut prospects[parent.first_move()] else { return };
                let points = discount.apply(prices.of(placed));
                if points > prospect.sure {
                    prospect.sure = points;
                    prospect.sure_line = with_place(parent.line, depth, placed.place);
                }
            });
            self.note_best_boards(prospects);
        }
    }

    /// Plays on from the end of the preview with each guessed queue, and sets [`Prospect::hoped`]. Returns the
    /// points of the best chain after any first move, on average over the queues.
    pub fn play_guesses(
        mut self,
        guesses: &[Vec<Step>],
        prices: &Prices,
        prospects: &mut [Option<Prospect>],
    ) -> i64 {
        let mut total_of_best = 0;
        let after_preview = self.beam.clone();
        let sure_points: Vec<i64> =
            prospects.iter().map(|prospect| prospect.map_or(0, |prospect| prospect.sure)).collect();
        let mut totals = vec![0; prospects.len()];
        for guess in guesses {
            let mut best_points = sure_points.clone();
            self.beam = after_preview.clone();
            for step in guess {
                let discount = Discount::after(self.beam.depth());
                self.play(step, |parent, placed| {
                    let best = &mut best_points[parent.first_move()];
                    *best = (*best).max(discount.apply(prices.of(placed)));
                });
            }
            total_of_best += best_points.iter().max().unwrap_or(&0);
            for (total, points) in totals.iter_mut().zip(best_points) {
                *total += points;
            }
        }
        for (prospect, total) in prospects.iter_mut().zip(totals) {
            if let Some(prospect) = prospect {
                prospect.hoped = total.checked_div(guesses.len() as i64).unwrap_or(prospect.sure);
            }
        }
        total_of_best / guesses.len().max(1) as i64
    }

    /// Plays `step` on the best boards, and calls `on_chain` with each placement that sets off a chain.
    pub fn play(&mut self, step: &Step, mut on_chain: impl FnMut(&Node<M::Board>, &Placed<M::Board>)) {
        let depth = self.beam.depth();
        let planned = self.planned.get(..depth).filter(|line| !line.contains(&NO_MOVE));
        let parents = self.beam.descend(|node| planned.is_some_and(|line| node.line.starts_with(line)));
        let Some(piece) = self.model.piece(step) else { return };
        let children = self.beam.candidates_mut();
        let seen = &mut self.seen;
        seen.clear();
        self.model.expand(
            &parents,
            &piece,
            self.weights,
            #[inline(always)]
            |parent, placed| {
                if placed.links > 0 {
                    on_chain(parent, &placed);
                }
                if placed.links <= MAX_TIDYING_LINKS && seen.insert(&placed.board) {
                    let line = with_place(parent.line, depth, placed.place);
                    children.push(Node::new(placed.board, line, parent.cost + placed.cost));
                }
            },
        );
        self.model.rate(children, self.weights);
    }

    fn note_best_boards(&self, prospects: &mut [Option<Prospect>]) {
        for node in self.beam.candidates() {
            let Some(prospect) = &mut prospects[node.first_move()] else { continue };
            let merit = Merit { depth: self.beam.depth(), value: node.value.into() };
            if merit > prospect.merit {
                prospect.merit = merit;
                prospect.best_line = node.line;
            }
        }
    }
}

/// `line` with `place` as the move at `index`, if a line's start reaches so far.
#[inline(always)]
fn with_place(mut line: LineStart, index: usize, place: usize) -> LineStart {
    if let Some(entry) = line.get_mut(index) {
        *entry = place as u8;
    }
    line
}
