//! Looks for a winning line in a tree too large to walk, by a beam search that widens each time it fails.
//!
//! It proves nothing by failing. It works a node at a time, so that a walk can take turns with it.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Line, Model, Outcome};
use crate::rules::Move;

const FIRST_WIDTH: usize = 1 << 8;
const MOST_WIDTH: usize = 1 << 18;
/// The moves that it may hold, over all depths.
const MOST_TRAIL: usize = 1 << 21;

/// A move, and the place in the trail of the move before it.
#[derive(Clone, Copy)]
struct Footstep {
    played: Move,
    earlier: Option<u32>,
}

struct Candidate<N> {
    node: N,
    promise: i32,
    step: Footstep,
}

pub struct Scout<M: Model> {
    width: usize,
    /// The nodes of this depth that are yet to be tried, best last, with their places in the trail.
    beam: Vec<(M::Node, Option<u32>)>,
    candidates: Vec<Candidate<M::Node>>,
    /// What a candidate must beat, once there have been too many.
    cutoff: Option<i32>,
    /// Whether this round has left any node out. If not, a wider one would find no more.
    has_cut: bool,
    trail: Vec<Footstep>,
    /// A part of the hashes of some nodes of this round. A false match only costs the scout a node.
    seen: Vec<u32>,
    moves: Vec<Move>,
}

impl<M: Model> Scout<M> {
    pub fn new(model: &M) -> Self {
        Self::of_width(model, FIRST_WIDTH)
    }

    fn of_width(model: &M, width: usize) -> Self {
        Self {
            width,
            beam: vec![(model.root(), None)],
            candidates: Vec::new(),
            cutoff: None,
            has_cut: false,
            trail: Vec::new(),
            seen: vec![0; 16 * width],
            moves: Vec::new(),
        }
    }

    /// Tries one node, and adds the winning lines that it finds. Returns whether there is more to try.
    pub fn advance(&mut self, model: &mut M, wins: &mut Vec<Line>) -> Result<bool, M::Error> {
        if let Some((node, earlier)) = self.beam.pop() {
            self.expand(model, &node, earlier, wins)?;
        } else if !self.candidates.is_empty() && self.trail.len() < MOST_TRAIL {
            self.descend();
        } else if self.has_cut && self.width < MOST_WIDTH {
            *self = Self::of_width(model, 4 * self.width);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn expand(
        &mut self,
        model: &mut M,
        node: &M::Node,
        earlier: Option<u32>,
        wins: &mut Vec<Line>,
    ) -> Result<(), M::Error> {
        let count = model.shortcut(node);
        if count == Some(0) {
            return Ok(());
        }
        self.moves.clear();
        model.moves(node, &mut self.moves);
        for index in 0..self.moves.len() {
            let step = Footstep { played: self.moves[index], earlier };
            match model.play(node, step.played)? {
                Outcome::Won => wins.push(self.line_to(step)),
                Outcome::Lost => {}
                // A win is certain, so the way to it is followed at once.
                Outcome::Open(next) if count.is_some() => {
                    let place = self.leave(step);
                    self.beam.push((next, place));
                }
                Outcome::Open(next) => self.consider(model, next, step),
            }
        }
        Ok(())
    }

    fn consider(&mut self, model: &mut M, node: M::Node, step: Footstep) {
        if let Some(hash) = model.key(&node).map(|key| FxBuildHasher.hash_one(key)) {
            let (slot, check) = (hash as usize & (self.seen.len() - 1), (hash >> 32) as u32);
            if std::mem::replace(&mut self.seen[slot], check) == check {
                return;
            }
        }
        if let Some(promise) = model.promise(&node).filter(|&promise| Some(promise) > self.cutoff) {
            self.candidates.push(Candidate { node, promise, step });
            if self.candidates.len() == self.width + self.width / 2 {
                self.keep_best();
            }
        }
    }

    fn keep_best(&mut self) {
        if self.candidates.len() > self.width {
            let (_, first_out, _) = self
                .candidates
                .select_nth_unstable_by_key(self.width, |candidate| Reverse(candidate.promise));
            (self.cutoff, self.has_cut) = (Some(first_out.promise), true);
            self.candidates.truncate(self.width);
        }
    }

    fn descend(&mut self) {
        self.keep_best();
        self.cutoff = None;
        self.candidates.sort_unstable_by_key(|candidate| candidate.promise);
        for Candidate { node, step, .. } in std::mem::take(&mut self.candidates) {
            let place = self.leave(step);
            self.beam.push((node, place));
        }
    }

    fn leave(&mut self, step: Footstep) -> Option<u32> {
        self.trail.push(step);
        Some(self.trail.len() as u32 - 1)
    }

    fn line_to(&self, last: Footstep) -> Line {
        let steps = std::iter::successors(Some(last), |step| Some(self.trail[step.earlier? as usize]));
        let mut line: Line = steps.map(|step| step.played).collect();
        line.reverse();
        line
    }
}
