//! Looks for a winning line by simulated annealing: it changes a few moves of one whole line at a time, and mostly
//! keeps the changes that bring its end nearer to the goals.
//!
//! The scout's beam must judge a line by its start. This finds the wins whose starts look poor, such as those that
//! pop something early. It proves nothing by failing.

use fearless_simd::prelude::*;

use super::bounds::Bounds;
use super::miss::Miss;
use super::{Node, Outcome, Puzzle, QueueStep};
use crate::ai::bitboard::board::{Bitboard, COLUMNS};
use crate::ai::bitboard::chain::Popped;
use crate::ai::bitboard::field::{PLACE_COUNT, placement_at};
use crate::ai::solver::Line;
use crate::rules::{Move, Rng};

/// How many changes are tried before it starts afresh.
const CHANGES_IN_A_RUN: usize = 50_000;

/// A change that costs this much more is kept half as often.
const COST_OF_HALVING: i64 = 3;

/// The cost of a line that is lost or hopeless before its end, for each step that it falls short. No miss of a goal costs as much.
const COST_OF_A_LOST_STEP: i64 = 1 << 20;

/// A line, as far as it can be played.
#[derive(Clone, Default)]
struct Trial {
    /// A place for each step from the root on. A garbage drop ignores its own.
    places: Vec<u8>,
    /// The position before each step that has been reached.
    nodes: Vec<Node>,
    cost: i64,
}

pub struct Annealer {
    rng: Rng,
    /// For each step from the root on, the different places that it may ever have.
    choices: Vec<Vec<u8>>,
    kept: Trial,
    changed: Trial,
    changes_left: usize,
    miss: Miss,
}

/// What a line is played with.
pub struct Tools<'a> {
    pub puzzle: &'a Puzzle,
    pub bounds: &'a mut Bounds,
    pub popped: &'a mut Popped,
}

impl Annealer {
    pub fn new(puzzle: &Puzzle) -> Self {
        let choices_of = |step: &QueueStep| {
            let places = step.piece().map_or(1, |piece| piece.distinct & puzzle.field.everywhere());
            (0..PLACE_COUNT as u8).filter(|place| places >> place & 1 == 1).collect()
        };
        Self {
            rng: Rng::stream("", "annealing"),
            choices: puzzle.queue[puzzle.root.turn as usize..].iter().map(choices_of).collect(),
            kept: Trial::default(),
            changed: Trial::default(),
            changes_left: 0,
            miss: Miss::new(&puzzle.goals),
        }
    }

    /// Tries one change, and returns the line if it wins.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, tools: &mut Tools<'_>) -> Option<Line> {
        let first = if self.changes_left == 0 { self.start_afresh(tools.puzzle) } else { self.change() };
        self.changes_left -= 1;
        // A change after the step at which the line is lost makes no difference yet.
        let first = first.min(self.kept.nodes.len() - 1);
        self.changed.nodes.clear();
        self.changed.nodes.push(self.kept.nodes[first]);
        let Some(cost) = self.play_from(simd, tools, first) else {
            self.changes_left = 0;
            return Some(self.line(tools.puzzle, first + self.changed.nodes.len()));
        };
        let luck = self.rng.draw();
        let allowance =
            COST_OF_HALVING * i64::from(luck.leading_zeros()) + (luck % COST_OF_HALVING as u64) as i64;
        if cost - allowance <= self.kept.cost {
            self.kept.cost = cost;
            self.kept.nodes.truncate(first);
            self.kept.nodes.append(&mut self.changed.nodes);
            std::mem::swap(&mut self.kept.places, &mut self.changed.places);
        }
        None
    }

    fn below(&mut self, count: usize) -> usize {
        self.rng.up_to(count as u64 - 1) as usize
    }

    fn random_place(&mut self, step: usize) -> u8 {
        let index = self.below(self.choices[step].len());
        self.choices[step][index]
    }

    /// Draws a new line, which is to be played from its first step.
    fn start_afresh(&mut self, puzzle: &Puzzle) -> usize {
        self.changed.places = (0..self.choices.len()).map(|step| self.random_place(step)).collect();
        self.kept = Trial { places: Vec::new(), nodes: vec![puzzle.root], cost: i64::MAX };
        self.changes_left = CHANGES_IN_A_RUN;
        0
    }

    /// Makes a line that differs a little from the kept one, and returns the first step at which it may.
    fn change(&mut self) -> usize {
        self.changed.places.clone_from(&self.kept.places);
        let steps = self.choices.len();
        let mut first = steps;
        for _ in 0..[1, 1, 1, 1, 2, 2, 2, 3][self.below(8)] {
            let step = self.below(steps);
            first = first.min(step);
            match self.below(8) {
                0 | 1 => {
                    let other = self.below(steps);
                    self.changed.places.swap(step, other);
                    first = first.min(other);
                }
                // The halves change places, which leaves every column as high as it was.
                2 => self.changed.places[step] = flipped(self.changed.places[step]),
                _ => self.changed.places[step] = self.random_place(step),
            }
        }
        first
    }

    /// Plays the changed line from the step `first` on, and returns its cost. `None` if it wins.
    #[inline(always)]
    fn play_from<S: Simd>(&mut self, simd: S, tools: &mut Tools<'_>, first: usize) -> Option<i64> {
        let Tools { puzzle, bounds, popped } = tools;
        let mut node = self.kept.nodes[first];
        for &place in &self.changed.places[first..] {
            let place = usize::from(place);
            let board = Bitboard::load(simd, &node.board);
            let step = &puzzle.queue[node.turn as usize];
            if step
                .piece()
                .is_some_and(|piece| (puzzle.field.legal(board) & piece.distinct) >> place & 1 == 0)
            {
                break;
            }
            if puzzle.steps_left(&node) == 1 {
                let played = puzzle.play(simd, popped, &node, place, Some(&mut self.miss));
                let cost = self.miss.cost(&puzzle.goals, &played).min(COST_OF_A_LOST_STEP - 1);
                let is_won = cost == 0 && matches!(puzzle.step(simd, popped, &node, place), Outcome::Won);
                return (!is_won).then_some(cost);
            }
            let next = match puzzle.step(simd, popped, &node, place) {
                Outcome::Won => return None,
                Outcome::Lost => break,
                Outcome::Open(next) => next,
            };
            if puzzle.bound_of(simd, bounds, &next).is_none() {
                break;
            }
            node = next;
            self.changed.nodes.push(node);
        }
        Some(puzzle.steps_left(&node) as i64 * COST_OF_A_LOST_STEP)
    }

    /// The first `steps` moves of the changed line.
    fn line(&self, puzzle: &Puzzle, steps: usize) -> Line {
        let queue = &puzzle.queue[puzzle.root.turn as usize..][..steps];
        let to_move = |(step, &place): (&QueueStep, &u8)| match step {
            QueueStep::Pair(_) => placement_at(place.into()).into(),
            QueueStep::Garbage(_) => Move::Garbage,
        };
        queue.iter().zip(&self.changed.places).map(to_move).collect()
    }
}

/// The place that has the same two squares, with the pivot on the other one.
fn flipped(place: u8) -> u8 {
    let placement = placement_at(place.into());
    let facing = (placement.facing as usize + 2) % 4;
    (facing * COLUMNS + placement.satellite_column() % COLUMNS) as u8
}
