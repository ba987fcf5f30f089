//! The fast model for tetrominoes: a word for each column, with no mods and no rising garbage.
//!
//! Moves and points come from the rules' own code. Only the board and the goals are stated again.

mod bounds;

use std::convert::Infallible;

use super::{Model, Outcome};
use crate::ai::bitboard::rows::{full_rows, remove_rows};
use crate::rules::tetromino::{Feat, Piece, Shape, Spin, Streak, Well, choices};
use crate::rules::{Filter, GoalKind, Hand, Move, State, Status, Step};
use bounds::Bounds;

const WIDEST: usize = 12;
const MOST_ROWS: usize = 60;

/// A bit for each filled square, floor first.
type Columns = [u64; WIDEST];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Node {
    columns: Columns,
    /// A bit for each row that holds garbage, if a goal asks.
    garbage: u64,
    hand: Hand,
    /// Like the score, it stays as at the root unless a goal asks about it.
    streak: Streak,
    score: i64,
}

pub struct Stack {
    state: State,
    bounds: Bounds,
    counts_streak: bool,
    counts_score: bool,
    /// The moves of one node, each with its place in their order.
    ranked: Vec<(u32, Move)>,
}

impl Stack {
    /// `None` if the game does not fit.
    pub fn new(root: &State) -> Option<Self> {
        let (setup, settings) = (&root.setup, root.settings());
        let fits = settings.width <= WIDEST
            && settings.rows() <= MOST_ROWS
            && root.status == Status::Playing
            && setup.queue[root.next..].iter().all(|step| matches!(step, Step::Tetromino(_)))
            && setup.goals.iter().all(|goal| goal.suits(settings.rules));
        let counts_score = setup.has_goal(GoalKind::Score);
        let counts_streak =
            counts_score || setup.has_goal(GoalKind::Combo) || setup.has_goal(GoalKind::TotalLines);
        fits.then(|| Self {
            state: root.clone(),
            bounds: Bounds::new(root),
            counts_streak,
            counts_score,
            ranked: Vec::new(),
        })
    }

    fn choices(&self, node: &Node) -> impl Iterator<Item = (Shape, bool, Hand)> + use<> {
        choices(&node.hand, &self.state).filter_map(|(step, hold, hand)| Some((step.shape()?, hold, hand)))
    }

    fn well(&self, node: &Node) -> Well {
        Well::of_columns(&node.columns, self.state.settings())
    }

    fn lock(&self, node: &Node, piece: Piece, spin: Option<Spin>, hand: Hand) -> Outcome<Node> {
        let settings = self.state.settings();
        let mut next = Node { hand, columns: node.columns, ..*node };
        let cells = piece.cells();
        cells.iter().for_each(|&(x, y)| next.columns[x as usize] |= 1 << y);
        let full = full_rows(&next.columns[..settings.width]);
        let mut streak = next.streak;
        let feat = streak.lock(full.count_ones() as usize, spin, settings);
        remove_rows(&mut next.columns, full);
        remove_rows(std::slice::from_mut(&mut next.garbage), full);
        if self.counts_streak {
            next.streak = streak;
        }
        if self.counts_score {
            let bonus = if next.columns == Columns::default() { feat.perfect_clear_points() } else { 0 };
            next.score = next.score.saturating_add(feat.points() + bonus);
        }
        if self.is_won(&next, &feat) {
            return Outcome::Won;
        }
        let is_locked_out = cells.iter().all(|&(_, y)| y >= settings.height as i32);
        if is_locked_out || !self.bounds.may_win(&next) || self.is_blocked(&next) {
            Outcome::Lost
        } else {
            Outcome::Open(next)
        }
    }

    fn is_won(&self, node: &Node, feat: &Feat) -> bool {
        let goals = &self.state.setup.goals;
        !goals.is_empty()
            && goals.iter().all(|goal| match goal.kind {
                GoalKind::Clear if goal.filter == Filter::Garbage => node.garbage == 0,
                GoalKind::Clear => node.columns == Columns::default(),
                GoalKind::Score => goal.count.matches(node.score),
                GoalKind::TotalLines => goal.count.matches(node.streak.lines as i64),
                _ => feat.meets(goal),
            })
    }

    fn is_blocked(&self, node: &Node) -> bool {
        let is_tall = node.columns.iter().any(|column| column >> self.state.settings().height != 0);
        let next = |(shape, ..): (Shape, bool, Hand)| self.well(node).spawn(shape).is_none();
        is_tall && self.choices(node).next().is_some_and(next)
    }
}

/// Low placements that cover no gap come first, since a solution is likeliest to start with them.
fn rank(columns: &Columns, piece: Piece) -> u32 {
    let mut after = *columns;
    let cells = piece.cells();
    cells.iter().for_each(|&(x, y)| after[x as usize] |= 1 << y);
    let gaps: u32 = after.iter().map(|column| column.count_zeros() - column.leading_zeros()).sum();
    8 * gaps + cells.iter().map(|&(_, y)| y as u32).sum::<u32>()
}

impl Model for Stack {
    type Node = Node;
    type Key = Node;
    type Error = Infallible;

    fn root(&self) -> Node {
        let State { score, ref grid, ref setup, .. } = self.state;
        let (hand, streak) = (self.state.hand(), self.state.family_state.streak());
        let mut node = Node { columns: Columns::default(), garbage: 0, hand, streak, score };
        let counts_garbage = setup.goals.iter().any(|goal| goal.filter == Filter::Garbage);
        for (pos, cell) in grid.filled() {
            node.columns[pos.x] |= 1 << pos.y;
            node.garbage |= u64::from(counts_garbage && cell.is_garbage()) << pos.y;
        }
        node
    }

    fn moves(&mut self, node: &Node, moves: &mut Vec<Move>) {
        let (well, mut ranked) = (self.well(node), std::mem::take(&mut self.ranked));
        for (shape, hold, hand) in self.choices(node) {
            well.each_lock(shape, |piece, spin| {
                if !matches!(self.lock(node, piece, spin, hand.clone()), Outcome::Lost) {
                    ranked.push((rank(&node.columns, piece), well.move_to(piece, spin, hold)));
                }
            });
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        moves.extend(ranked.drain(..).map(|(_, played)| played));
        self.ranked = ranked;
    }

    fn play(&mut self, node: &Node, played: Move) -> Result<Outcome<Node>, Infallible> {
        Ok(match (played, node.hand.play(&self.state, played.finesse().hold)) {
            (Move::Place { placement, finesse, .. }, Some((Step::Tetromino(shape), hand))) => {
                self.lock(node, self.well(node).place(shape, placement, finesse.row), finesse.spin, hand)
            }
            _ => Outcome::Lost,
        })
    }

    fn key(&self, node: &Node) -> Option<Node> {
        Some(node.clone())
    }
}
