//! Looks many pairs ahead by keeping only the most promising boards after each.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

use super::probe::Probe;
use super::shape::Weights;
use crate::rules::puyo::Pair;
use crate::rules::{Cell, Grid, RuleSet, Settings};
use crate::search::bits::board::{Bitboard, Stored, size, store_grid};
use crate::search::bits::chain::{Physics, Popped};
use crate::search::bits::field::{EVERYWHERE, Field, Piece, placement_at, take_place};

/// A chain of more links is the end of a line, not a way to tidy the board.
const MOST_TIDYING_LINKS: usize = 3;

/// What a chain keeps of its worth, in thousandths, for each pair that it is further off.
const PATIENCE: i64 = 995;

#[derive(Clone, Copy)]
pub struct Node {
    pub board: Stored,
    /// The first placement of its line.
    first: u8,
    /// The links of the best chain that it holds.
    pub links: u8,
    /// What its line has cost.
    cost: i32,
    pub value: i32,
}

impl Node {
    pub fn of(board: Stored) -> Self {
        Self { board, first: 0, links: 0, cost: 0, value: 0 }
    }
}

/// What a first placement leads to.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    /// The points that it scores by itself.
    pub now: i64,
    /// The best chain with the pairs that are known, and on average over the guessed ones.
    pub sure: i64,
    pub hoped: i64,
    /// Of the best board that it leads to with the known pairs.
    pub value: i32,
    /// The links that the board holds just after it.
    pub links: u8,
}

/// The best points found after each first placement, or -1 if it loses.
type Scores = [i64; 32];

pub struct Beam<'a> {
    level: Level,
    rules: RuleSet,
    field: Field,
    physics: Physics,
    weights: &'a Weights,
    width: usize,
    root: Stored,
    probe: Probe<'a>,
    popped: Popped,
    children: Vec<Node>,
    /// Hashes of this layer's boards. A clash only costs a board.
    seen: Vec<u64>,
}

impl<'a> Beam<'a> {
    pub fn new(settings: &Settings, grid: &Grid, width: usize, weights: &'a Weights) -> Self {
        let field = Field::new(settings);
        let has_hard = grid.filled().any(|(_, cell)| cell == Cell::HARD);
        let physics = Physics { visible: field.visible, erase_count: 4, has_hard };
        Self {
            level: Level::new(),
            rules: settings.rules,
            probe: Probe::new(settings, physics, weights),
            field,
            physics,
            weights,
            width,
            root: store_grid(grid),
            popped: Popped::new(),
            children: Vec::new(),
            seen: vec![0; (width * 64).next_power_of_two()],
        }
    }

    /// By placement. `None` for one that is illegal or loses.
    pub fn search(&mut self, known: &[Pair], guesses: &[Vec<Pair>]) -> [Option<Prospect>; 32] {
        let (mut layer, mut sure) = (vec![Node::of(self.root)], [-1; 32]);
        let mut prospects = [None; 32];
        for (depth, &pair) in known.iter().enumerate() {
            self.advance(&mut layer, pair, depth, &mut sure);
            if depth == 0 {
                let start = |now| Prospect { now, sure: now, hoped: now, value: i32::MIN, links: 0 };
                prospects = sure.map(|now| (now >= 0).then(|| start(now)));
            }
            for node in &self.children {
                let Some(prospect) = &mut prospects[usize::from(node.first)] else { continue };
                prospect.links = if depth == 0 { node.links } else { prospect.links };
                // A line that has stayed in the beam for longer is always the better one.
                prospect.value = prospect.value.max(node.value + ((depth as i32) << 24));
            }
        }
        let mut sums = [0; 32];
        for guess in guesses {
            let (mut layer, mut best) = (layer.clone(), sure);
            for (depth, &pair) in (known.len()..).zip(guess) {
                self.advance(&mut layer, pair, depth, &mut best);
            }
            sums.iter_mut().zip(best).for_each(|(sum, best)| *sum += best);
        }
        std::array::from_fn(|place| {
            let hoped = sums[place].checked_div(guesses.len() as i64).unwrap_or(sure[place]);
            prospects[place].map(|prospect| Prospect { sure: sure[place], hoped, ..prospect })
        })
    }

    /// Plays `pair` on every board of the layer, and keeps the best results.
    fn advance(&mut self, layer: &mut Vec<Node>, pair: Pair, depth: usize, scores: &mut Scores) {
        let piece = Piece::new(pair);
        self.children.clear();
        self.seen.fill(0);
        dispatch!(self.level, simd => self.expand(simd, layer, &piece, depth, scores));
        self.probe.rate(self.level, &mut self.children);
        // The place breaks ties, so that the order does not hang on how a library sorts.
        let key = |(index, node): (usize, &Node)| -(i64::from(node.value) << 32) + index as i64;
        let mut order: Vec<i64> = self.children.iter().enumerate().map(key).collect();
        if order.len() > self.width {
            order.select_nth_unstable(self.width);
            order.truncate(self.width);
        }
        order.sort_unstable();
        layer.clear();
        layer.extend(order.into_iter().map(|key| self.children[key as u32 as usize]));
    }

    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, layer: &[Node], piece: &Piece, depth: usize, scores: &mut Scores) {
        let worth = (0..depth).fold(1 << 16, |worth, _| worth * PATIENCE / 1000);
        for node in layer {
            let board = Bitboard::load(simd, &node.board);
            let mut places = self.field.legal(board) & piece.distinct;
            // A board that has waited for its first move may hold groups already.
            let firing = if depth == 0 { EVERYWHERE } else { self.field.firing(board, piece) };
            let (tops, overflowing) = (*board.tops(), self.field.overflowing(board));
            while let Some(place) = take_place(&mut places) {
                let (mut board, placement) = (self.field.land(board, piece, place), placement_at(place));
                let first = if depth == 0 { place as u8 } else { node.first };
                let is_torn = tops[placement.column] != tops[placement.satellite_column() % 8];
                let mut cost = node.cost
                    + i32::from(is_torn) * self.weights.tear
                    + (overflowing >> place & 1) as i32 * self.weights.waste;
                let (mut links, mut points) = (0, 0);
                if firing >> place & 1 == 1 {
                    let before = size(board.filled() & !board.garbage());
                    (links, points) = self.resolve(&mut board);
                    cost += (before - size(board.filled() & !board.garbage())) as i32 * self.weights.waste;
                }
                if self.field.is_topped_out(board) {
                    continue;
                }
                let best = &mut scores[usize::from(first) % 32];
                *best = (*best).max((points * worth) >> 16);
                if (links <= MOST_TIDYING_LINKS || depth == 0) && self.is_new(board.store()) {
                    self.children.push(Node { board: board.store(), first, links: 0, cost, value: -cost });
                }
            }
        }
    }

    #[inline(always)]
    fn resolve<S: Simd>(&mut self, board: &mut Bitboard<u16x8<S>>) -> (usize, i64) {
        let (mut links, mut points) = (0, 0);
        while self.physics.link(board, Some(&mut self.popped)) {
            links += 1;
            points += self.popped.score(self.rules, links);
        }
        (links, points)
    }

    #[inline(always)]
    fn is_new(&mut self, board: Stored) -> bool {
        let hash = FxBuildHasher.hash_one(board);
        let slot = hash as usize & (self.seen.len() - 1);
        std::mem::replace(&mut self.seen[slot], hash) != hash
    }
}
