//! The fast model: pairs on bitboards of up to 8 columns and 15 rows, with no mods.
//!
//! It states the landing of a pair and its chain a second time, because that makes a search hundreds of times
//! as fast. `tests/random_no_mods.rs` holds it equal to the game's own transition.

mod anneal;
mod bounds;
mod chain_filter;
mod color_bound;
mod ending;
mod goals;
mod last_pairs;
mod miss;
mod pool;
mod promise;
mod tail;
mod tail_cache;

use std::convert::Infallible;
use std::hash::{Hash, Hasher};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8};

use super::cache::MemoryBudget;
use super::{Line, Model, Outcome};
use crate::ai::bitboard::board::{self, Bitboard, COLUMNS, Plane, ROWS, Stored};
use crate::ai::bitboard::chain::{Physics, Popped};
use crate::ai::bitboard::field::{self, Field, Piece, Places, place_of};
use crate::ai::bitboard::squares::Squares;
use crate::rules::{Cell, ChainFacts, GoalKind, Move, State, Status, Step};
use anneal::{Annealer, Tools};
use bounds::{Bounds, PositionBound};
use goals::{Gains, Goals};
use miss::Miss;

/// A search of at least this many pairs gets a scout. A walk of fewer ends within seconds.
const PAIRS_FOR_A_SCOUT: usize = 9;

/// How many lines the annealer tries in a turn, which takes about as long as a turn of the scout's beam.
const LINES_IN_A_TURN: usize = 6000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Node {
    board: Stored,
    gains: Gains,
    /// The number of the next step.
    turn: u32,
}

impl Node {
    /// A hash whose parts are multiplied side by side. A derived one would take them one after another.
    #[inline(always)]
    fn digest(&self) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mut sum = u64::from(self.turn);
        let mut add = |word: u64| sum = sum.rotate_left(11).wrapping_add(word.wrapping_mul(ODD));
        for plane in self.board {
            let [a, b, c, d, e, f, g, h] = plane.map(u64::from);
            add(a | b << 16 | c << 32 | d << 48);
            add(e | f << 16 | g << 32 | h << 48);
        }
        let [low, high] = self.gains.words();
        add(low);
        add(high);
        let product = (sum ^ sum >> 32).wrapping_mul(ODD);
        product ^ product >> 32
    }
}

impl Hash for Node {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.digest());
    }
}

/// A step of the queue, in the form that bitboards need.
enum QueueStep {
    Pair(Box<Piece>),
    /// A garbage drop, as a stack of bits for each column.
    Garbage(Plane),
}

impl QueueStep {
    #[inline(always)]
    fn piece(&self) -> Option<&Piece> {
        if let Self::Pair(piece) = self { Some(piece) } else { None }
    }
}

/// What a step has led to, before the goals are tested.
struct Played<S: Simd> {
    board: Bitboard<u16x8<S>>,
    gains: Gains,
    chain: ChainFacts,
}

/// All that is fixed during a search.
struct Puzzle {
    field: Field,
    physics: Physics,
    goals: Goals,
    queue: Vec<QueueStep>,
    root: Node,
    /// Whether it can help to win if half of a pair is lost above the board.
    losses_help: bool,
    wants_a_chain: bool,
}

pub struct Bits {
    level: Level,
    puzzle: Puzzle,
    bounds: Bounds,
    /// Room for the details of one link.
    popped: Popped,
    /// It is made when it is first needed, since many searches end at their root.
    scratch: Option<Box<tail::Scratch>>,
    annealer: Option<Annealer>,
    budget: MemoryBudget,
}

impl Bits {
    /// `None` if the game does not fit.
    pub fn new(root: &State, level: Level) -> Option<Self> {
        let settings = root.settings();
        let fits = settings.width <= COLUMNS
            && settings.rows() <= ROWS
            && root.status == Status::Playing
            && root.setup.goals.iter().all(|goal| goal.suits(settings.rules));
        if !fits {
            return None;
        }
        let stack = |count: &u8| (1 << (*count).min(ROWS as u8)) - 1;
        let arrival = |step: &Step| match step {
            Step::Pair(pair) => Some(QueueStep::Pair(Box::new(Piece::new(*pair)))),
            Step::Garbage(counts) => {
                Some(QueueStep::Garbage(std::array::from_fn(|x| counts.get(x).map_or(0, stack))))
            }
            Step::Tetromino(_) | Step::Modded(_) | Step::Action(_) => None,
        };
        let field = Field::new(settings);
        let has_hard = root.grid.filled().any(|(_, cell)| cell == Cell::HARD);
        let puzzle = Puzzle {
            physics: Physics { visible: field.visible, erase_count: settings.erase_count, has_hard },
            field,
            goals: Goals::new(root),
            wants_a_chain: root.setup.has_goal(GoalKind::Chain),
            queue: root.setup.queue.iter().map(arrival).collect::<Option<_>>()?,
            root: Node {
                board: board::store_grid(&root.grid),
                gains: Gains::default(),
                turn: root.turn as u32,
            },
            losses_help: root.setup.has_goal(GoalKind::Clear),
        };
        Some(Self {
            level,
            puzzle,
            bounds: Bounds::new(root),
            popped: Popped::new(),
            scratch: None,
            annealer: None,
            budget: MemoryBudget::default(),
        })
    }

    /// Lets the model's own tables grow within a budget.
    pub fn within(self, budget: MemoryBudget) -> Self {
        Self { budget, ..self }
    }
}

impl Puzzle {
    fn steps_left(&self, node: &Node) -> usize {
        self.queue.len() - node.turn as usize
    }

    /// The placements of which the bounds can say nothing, because they lose a half.
    #[inline(always)]
    fn unbounded<S: Simd>(&self, board: Bitboard<u16x8<S>>) -> Places {
        if self.losses_help { self.field.overflowing(board) } else { 0 }
    }

    /// The legal placements that the bounds do not rule out.
    #[inline(always)]
    fn choices<S: Simd>(
        &self,
        bounds: &mut Bounds,
        board: Bitboard<u16x8<S>>,
        bound: &PositionBound,
        piece: &Piece,
    ) -> Places {
        let promising = bounds.promising(board.0[0].simd, bound, piece.pair);
        self.field.legal(board) & piece.distinct & (promising | self.unbounded(board))
    }

    /// Plays the next step, and shows its links to `miss`. A garbage drop ignores `place`.
    #[inline(always)]
    fn play<S: Simd>(
        &self,
        simd: S,
        popped: &mut Popped,
        node: &Node,
        place: usize,
        mut miss: Option<&mut Miss>,
    ) -> Played<S> {
        let before = Bitboard::load(simd, &node.board);
        let mut board = match &self.queue[node.turn as usize] {
            QueueStep::Pair(piece) => self.field.land(before, piece, place),
            QueueStep::Garbage(stacks) => self.field.land_garbage(before, stacks),
        };
        let mut gains = node.gains;
        let mut chain = ChainFacts::default();
        while self.physics.link(&mut board, self.goals.needs_detail.then_some(&mut *popped)) {
            self.goals.add_link(popped, &mut chain, &mut gains);
            if let Some(miss) = miss.as_mut().filter(|_| self.goals.needs_detail) {
                miss.add_link(&self.goals, popped);
            }
        }
        if chain.links > 0 && board.filled().is_none() {
            self.goals.add_all_clear(&mut gains);
        }
        Played { board, gains, chain }
    }

    /// Plays the next step, and says where it leads.
    #[inline(never)]
    fn step<S: Simd>(&self, simd: S, popped: &mut Popped, node: &Node, place: usize) -> Outcome<Node> {
        simd.vectorize(
            #[inline(always)]
            || {
                let Played { board, gains, chain } = self.play(simd, popped, node, place, None);
                if self.goals.are_met(board, &gains, chain) {
                    Outcome::Won
                } else if self.steps_left(node) == 1
                    || self.field.is_topped_out(board)
                    || self.goals.is_overshot(board, &gains)
                {
                    Outcome::Lost
                } else {
                    Outcome::Open(Node { board: board.store(), gains, turn: node.turn + 1 })
                }
            },
        )
    }

    #[inline(always)]
    fn bound_of<S: Simd>(&self, simd: S, bounds: &mut Bounds, node: &Node) -> Option<PositionBound> {
        bounds.bound_of(&self.goals, Bitboard::load(simd, &node.board), &node.gains, node.turn as usize)
    }
}

impl Model for Bits {
    type Node = Node;
    type Key = Node;
    type Error = Infallible;

    fn root(&self) -> Node {
        self.puzzle.root
    }

    fn moves(&mut self, node: &Node, moves: &mut Vec<Move>) {
        let Self { puzzle, bounds, budget, .. } = self;
        bounds.limit_memory(budget);
        let Some(bound) = dispatch!(self.level, simd => puzzle.bound_of(simd, bounds, node)) else { return };
        let QueueStep::Pair(piece) = &puzzle.queue[node.turn as usize] else {
            return moves.push(Move::Garbage);
        };
        let choices = dispatch!(self.level, simd => puzzle.choices(bounds, Bitboard::load(simd, &node.board), &bound, piece));
        for column in 0..COLUMNS {
            let mut here = choices & field::places(1, 1, 1, 1) << column;
            while let Some(place) = field::take_place(&mut here) {
                moves.push(field::placement_at(place).into());
            }
        }
    }

    fn play(&mut self, node: &Node, played: Move) -> Result<Outcome<Node>, Infallible> {
        let place = match played {
            Move::Place { placement, .. } => place_of(placement),
            _ => 0,
        };
        Ok(dispatch!(self.level, simd => self.puzzle.step(simd, &mut self.popped, node, place)))
    }

    fn key(&self, node: &Node) -> Option<Node> {
        (self.puzzle.steps_left(node) >= 2 + usize::from(self.puzzle.is_tail(node))).then_some(*node)
    }

    fn shortcut(&mut self, node: &Node) -> Option<u64> {
        if !self.puzzle.is_tail(node) {
            return None;
        }
        dispatch!(self.level, simd => self.count_tail(simd, node))
    }

    fn needs_a_scout(&self) -> bool {
        let left = &self.puzzle.queue[self.puzzle.root.turn as usize..];
        left.iter().filter_map(QueueStep::piece).count() >= PAIRS_FOR_A_SCOUT
    }

    fn try_lines(&mut self) -> Option<Line> {
        let Self { puzzle, bounds, popped, annealer, budget, .. } = self;
        bounds.limit_memory(budget);
        let annealer = annealer.get_or_insert_with(|| Annealer::new(puzzle));
        let mut tools = Tools { puzzle, bounds, popped };
        dispatch!(self.level, simd => {
            for _ in 0..LINES_IN_A_TURN {
                if let Some(line) = annealer.advance(simd, &mut tools) {
                    return Some(line);
                }
            }
            None
        })
    }

    fn promise(&mut self, node: &Node) -> Option<i32> {
        let Self { puzzle, bounds, budget, .. } = self;
        bounds.limit_memory(budget);
        dispatch!(self.level, simd => {
            puzzle.bound_of(simd, bounds, node)?;
            Some(puzzle.promise(simd, Bitboard::load(simd, &node.board), bounds.to_come[node.turn as usize]))
        })
    }
}

/// A function that resolves and scores each of these `tsu` boards, and returns the sum of the scores.
#[cfg(feature = "bench")]
pub fn resolver(grids: &[crate::rules::Grid]) -> impl FnMut() -> i64 + use<> {
    let settings = crate::rules::Settings::new(crate::rules::RuleSet::Tsu, &[]);
    let physics = Physics { visible: Field::new(&settings).visible, erase_count: 4, has_hard: false };
    let boards: Vec<Stored> = grids.iter().map(board::store_grid).collect();
    let level = Level::new();
    let mut popped = Popped::new();
    move || {
        dispatch!(level, simd => {
            let mut score = 0;
            for stored in &boards {
                let mut board = Bitboard::load(simd, stored);
                let mut links = 0;
                while physics.link(&mut board, Some(&mut popped)) {
                    links += 1;
                    score += popped.score(settings.rules, links);
                }
            }
            score
        })
    }
}
