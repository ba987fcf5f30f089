//! One board between two turns.

use std::fmt;
use std::sync::Arc;

use super::puyo::{Dealer, Move, Reach, Step};
use super::{Cell, Goal, GoalKind, Grid, Mode, Opening, Pos, Settings};

/// All that is fixed about one board's game.
#[derive(Debug)]
pub struct Setup {
    pub settings: Settings,
    pub mode: Mode,
    pub opening: Opening,
    pub goals: Vec<Goal>,
    /// The starting board, whose cells may float.
    pub grid: Grid,
    pub queue: Vec<Step>,
    /// Deals once the queue has ended, except in a puzzle.
    pub dealer: Dealer,
}

impl Setup {
    pub fn has_goal(&self, kind: GoalKind) -> bool {
        self.goals.iter().any(|goal| goal.kind == kind)
    }

    /// A line of play from the start, as solutions write it.
    pub fn usual(&self, line: &[Move]) -> Vec<Move> {
        let usual = |(number, played): (usize, &Move)| match (self.step(number), played) {
            (Some(Step::Pair(pair)), Move::Place { placement, .. }) => pair.usual(*placement).into(),
            _ => *played,
        };
        line.iter().enumerate().map(usual).collect()
    }

    /// The step with this number, from 0.
    pub fn step(&self, number: usize) -> Option<Step> {
        match (self.queue.get(number), self.mode) {
            (Some(step), _) => Some(step.clone()),
            (None, Mode::Puzzle) => None,
            (None, Mode::Endless) => Some(Step::Pair(self.dealer.pair(number - self.queue.len()))),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Won,
    Lost(Loss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    ToppedOut,
    OutOfPieces,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost(_) => "lost",
        }
    }
}

#[derive(Clone, Debug)]
pub struct State {
    pub setup: Arc<Setup>,
    pub grid: Grid,
    pub score: i64,
    /// Steps played so far, counting one that is being resolved.
    pub turn: usize,
    /// Cells removed since the opening, by kind.
    pub removed: [usize; Cell::KINDS],
    /// The longest chain since the opening.
    pub best_chain: usize,
    pub status: Status,
}

impl State {
    /// The starting board, before its opening.
    pub fn new(setup: Arc<Setup>) -> Self {
        Self {
            grid: setup.grid.clone(),
            setup,
            score: 0,
            turn: 0,
            removed: [0; Cell::KINDS],
            best_chain: 0,
            status: Status::Playing,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.setup.settings
    }

    pub fn next_step(&self) -> Option<Step> {
        self.setup.step(self.turn)
    }

    /// Pairs of the level's own queue that have not been played.
    pub fn pieces_left(&self) -> usize {
        self.setup.queue.iter().skip(self.turn).filter(|step| step.is_pair()).count()
    }

    pub fn reach(&self) -> Reach {
        Reach::new(&self.grid, self.settings())
    }

    /// Every legal move, with one way to write each.
    pub fn moves(&self) -> Vec<Move> {
        match self.next_step().filter(|_| self.status == Status::Playing) {
            Some(Step::Pair(pair)) => {
                let reach = self.reach();
                let distinct = reach.placements().filter(|&placement| pair.usual(placement) == placement);
                distinct.map(Move::from).collect()
            }
            Some(Step::Garbage(_)) => vec![Move::Garbage],
            None => Vec::new(),
        }
    }

    pub fn is_topped_out(&self) -> bool {
        let settings = self.settings();
        !self.grid[Pos::new(settings.spawn_column(), settings.height - 1)].is_empty()
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    Over(Status),
    PairIsNext,
    GarbageIsNext,
    OffTheBoard,
    OutOfReach,
}

impl Illegal {
    /// The reason, with the move that it is about.
    pub fn about(self, played: Move, state: &State) -> String {
        format!("move {} ({}): {self}", state.turn + 1, played.token(state.settings().width))
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Over(status) => write!(f, "the game is already {}", status.name()),
            Self::PairIsNext => write!(f, "the next step is a pair, not a garbage drop"),
            Self::GarbageIsNext => write!(f, "the next step is a garbage drop, written `--`"),
            Self::OffTheBoard => write!(f, "the pair would be outside the board"),
            Self::OutOfReach => write!(f, "the pair cannot reach that place"),
        }
    }
}
