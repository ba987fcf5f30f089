//! Looks many pieces ahead by keeping only the most promising boards after each.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Weights;
use super::model::{Line, Model, NO_MOVE, Node, Placed};
use super::prices::Prices;
use crate::rules::Step;

/// A chain of more links is the end of a line, not a way to tidy the board.
const MOST_TIDYING_LINKS: usize = 3;

/// What a chain keeps of its worth, in thousandths, for each piece that it is further off.
const PATIENCE: i64 = 995;

/// What a chain is worth now, if it comes after this many other pieces.
pub fn discounted(points: i64, depth: usize) -> i64 {
    (points * (0..depth).fold(1 << 16, |worth, _| worth * PATIENCE / 1000)) >> 16
}

/// What a first move leads to.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    /// The points that it scores by itself.
    pub now: i64,
    /// The best chain with the pieces that are known, and its line.
    pub sure: i64,
    pub sure_line: Line,
    /// The best chain on average over the guessed pieces.
    pub hoped: i64,
    /// Of the best board that it leads to with the known pieces: after how many of them, and its value. A line
    /// that has stayed in the beam for longer is always the better one.
    pub value: (usize, i32),
    pub best_line: Line,
    /// The links that the board holds just after it.
    pub links: u8,
}

impl Prospect {
    pub fn of(first: u8, now: i64) -> Self {
        let line = [first, NO_MOVE, NO_MOVE];
        Self { now, sure: now, sure_line: line, hoped: now, value: (0, 0), best_line: line, links: 0 }
    }
}

pub struct Beam<'a, M: Model> {
    model: &'a mut M,
    weights: &'a Weights,
    width: usize,
    /// The start of the last search's best line, whose boards are followed however they rate.
    pub kept: Line,
    layer: Vec<Node<M::Board>>,
    /// How many pieces have been played on the layer's boards.
    depth: usize,
    children: Vec<Node<M::Board>>,
    /// Hashes of the children's boards. A clash only costs a board.
    seen: Vec<u64>,
}

impl<'a, M: Model> Beam<'a, M> {
    /// From the boards after one piece.
    pub fn new(model: &'a mut M, weights: &'a Weights, width: usize, starts: Vec<Node<M::Board>>) -> Self {
        let width = model.width_for(width);
        let (mut seen, mut children) = (vec![0; (width * 64).next_power_of_two()], starts);
        children.retain(|node| is_new(&mut seen, &node.board));
        Self { model, weights, width, kept: [NO_MOVE; 3], layer: Vec::new(), depth: 0, children, seen }
    }

    /// Plays the pieces in sight after the first. `prospects` are by the number of the first move.
    pub fn play_known(&mut self, steps: &[Step], prices: &Prices, prospects: &mut [Option<Prospect>]) {
        self.select();
        self.note_values(prospects);
        for step in steps {
            let depth = self.depth;
            self.advance(step, |parent, placed| {
                let Some(prospect) = &mut prospects[usize::from(parent.line[0])] else { return };
                let points = discounted(prices.of(placed), depth);
                if points > prospect.sure {
                    (prospect.sure, prospect.sure_line) =
                        (points, extended(parent.line, depth, placed.place));
                }
            });
            self.note_values(prospects);
        }
    }

    /// Plays on with each of the guessed queues, and sets what is hoped for.
    pub fn play_guesses(
        mut self,
        guesses: &[Vec<Step>],
        prices: &Prices,
        prospects: &mut [Option<Prospect>],
    ) {
        let (start, known) = (self.layer.clone(), self.depth);
        let mut sums = vec![0; prospects.len()];
        for guess in guesses {
            let mut best: Vec<i64> = prospects.iter().map(|it| it.map_or(0, |it| it.sure)).collect();
            (self.layer, self.depth) = (start.clone(), known);
            for step in guess {
                let worth = discounted(1 << 16, self.depth);
                self.advance(step, |parent, placed| {
                    let best = &mut best[usize::from(parent.line[0])];
                    *best = (*best).max((prices.of(placed) * worth) >> 16);
                });
            }
            sums.iter_mut().zip(best).for_each(|(sum, best)| *sum += best);
        }
        for (prospect, sum) in prospects.iter_mut().zip(sums) {
            let Some(prospect) = prospect else { continue };
            prospect.hoped = sum.checked_div(guesses.len() as i64).unwrap_or(prospect.sure);
        }
    }

    /// Plays `step` on every board of the layer, keeps the best results, and tells `fired` of each chain.
    pub fn advance(&mut self, step: &Step, mut fired: impl FnMut(&Node<M::Board>, &Placed<M::Board>)) {
        let Self { model, weights, layer, depth, children, seen, .. } = self;
        children.clear();
        seen.fill(0);
        let Some(piece) = model.piece(step) else { return layer.clear() };
        model.expand(
            layer,
            &piece,
            weights,
            #[inline(always)]
            |parent, placed| {
                if placed.links > 0 {
                    fired(parent, &placed);
                }
                if placed.links <= MOST_TIDYING_LINKS && is_new(seen, &placed.board) {
                    let (line, cost) =
                        (extended(parent.line, *depth, placed.place), parent.cost + placed.cost);
                    children.push(Node { board: placed.board, line, links: 0, cost, value: -cost });
                }
            },
        );
        self.select();
    }

    /// Rates the children, and makes the best of them the layer.
    pub fn select(&mut self) {
        self.model.rate(&mut self.children, self.weights);
        self.depth += 1;
        // The index breaks ties, so that the order does not hang on how a library sorts.
        let key = |(index, node): (usize, &Node<_>)| -(i64::from(node.value) << 32) + index as i64;
        let mut order: Vec<i64> = self.children.iter().enumerate().map(key).collect();
        if order.len() > self.width {
            order.select_nth_unstable(self.width);
            order.truncate(self.width);
        }
        order.sort_unstable();
        self.layer.clear();
        self.layer.extend(order.into_iter().map(|key| self.children[key as u32 as usize]));
        if let Some(kept) = self.kept.get(..self.depth).filter(|kept| !kept.contains(&NO_MOVE)) {
            let is_kept = |node: &&Node<_>| node.line.starts_with(kept);
            if !self.layer.iter().any(|node| is_kept(&node)) {
                self.layer.extend(self.children.iter().find(is_kept));
            }
        }
    }

    fn note_values(&self, prospects: &mut [Option<Prospect>]) {
        for node in &self.children {
            let Some(prospect) = &mut prospects[usize::from(node.line[0])] else { continue };
            prospect.links = if self.depth == 1 { node.links } else { prospect.links };
            let value = (self.depth, node.value);
            if value > prospect.value {
                (prospect.value, prospect.best_line) = (value, node.line);
            }
        }
    }
}

#[inline(always)]
fn extended(mut line: Line, depth: usize, place: usize) -> Line {
    if let Some(next) = line.get_mut(depth) {
        *next = place as u8;
    }
    line
}

#[inline(always)]
fn is_new(seen: &mut [u64], board: &impl std::hash::Hash) -> bool {
    let hash = FxBuildHasher.hash_one(board);
    std::mem::replace(&mut seen[hash as usize & (seen.len() - 1)], hash) != hash
}
