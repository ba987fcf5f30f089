//! The fast model for tetrominoes: a word for each column, with no mods and no rising garbage.
//!
//! Moves, points and goals come from the rules' own code. Only the board is stated again.

mod bounds;

use std::convert::Infallible;

use super::twins::HasTwins;
use super::{Model, Outcome};
use crate::ai::bitboard::rows::{full_rows, remove_rows};
use crate::rules::tetromino::{Feat, Piece, Shape, Spin, Streak, Well};
use crate::rules::{Cell, ChainFacts, Filter, Hand, LinkFacts, Measure, Move, State, Status, Step, Totals};
use bounds::Bounds;

const MAX_WIDTH: usize = 12;
const MAX_ROWS: usize = 60;

/// The most rows by which one piece can raise a stack.
const PIECE_HEIGHT: usize = 4;

/// A bit for each filled square, floor first.
type Columns = [u64; MAX_WIDTH];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Node {
    columns: Columns,
    /// A bit for each row that holds garbage, if a goal asks.
    garbage_rows: u64,
    /// The rows that those were at the root. It is kept only if a goal lets some garbage stay, to count it.
    garbage_origins: u64,
    hand: Hand,
    /// Like the score, it stays as at the root unless a goal depends on it.
    streak: Streak,
    score: i64,
}

pub struct Stack {
    root: State,
    bounds: Bounds,
    counts_streak: bool,
    counts_score: bool,
    /// The garbage of the root.
    garbage: Columns,
    /// The moves of one node, each with its rank. The list is kept for its memory.
    ranked: Vec<(u32, Move)>,
}

/// A piece that can be played next.
struct Choice {
    shape: Shape,
    hold: bool,
    /// The hand that it leaves.
    hand: Hand,
}

impl Stack {
    /// `None` if the game does not fit.
    pub fn new(root: &State) -> Option<Self> {
        let setup = &root.setup;
        let settings = root.settings();
        let fits = settings.width <= MAX_WIDTH
            && settings.rows() <= MAX_ROWS
            && root.status == Status::Playing
            && setup.queue[root.next..].iter().all(|step| matches!(step, Step::Tetromino(_)))
            && setup.goals.iter().all(|goal| goal.suits(settings.rules));
        if !fits {
            return None;
        }
        let counts_score = setup.measures(Measure::Score);
        let mut garbage = Columns::default();
        for (pos, _) in root.grid.filled().filter(|(_, cell)| cell.is_garbage()) {
            garbage[pos.x] |= 1 << pos.y;
        }
        Some(Self {
            garbage,
            root: root.clone(),
            bounds: Bounds::new(root),
            counts_streak: counts_score || setup.measures(Measure::Streak),
            counts_score,
            ranked: Vec::new(),
        })
    }

    fn choice(&self, node: &Node, hold: bool) -> Option<Choice> {
        let (step, hand) = node.hand.play(&self.root, hold)?;
        Some(Choice { shape: step.shape()?, hold, hand })
    }

    /// The pieces that can be played from `node`, with those twins that may matter.
    fn choices(&self, node: &Node) -> impl Iterator<Item = Choice> + use<> {
        let next = self.choice(node, false);
        let by_hold = self.choice(node, true).filter(|by_hold| match &next {
            // With only pieces in the queue, a twin changes nothing but which piece has to fit in first.
            Some(next) if next.shape == by_hold.shape => {
                next.hand != by_hold.hand && self.may_block_a_piece(node)
            }
            _ => true,
        });
        next.into_iter().chain(by_hold)
    }

    /// Whether the stack can reach the rows where pieces come in, before the last one has.
    fn may_block_a_piece(&self, node: &Node) -> bool {
        let pieces_left = self.root.setup.queue.len() - node.hand.next;
        node.top() + PIECE_HEIGHT * (pieces_left - 1) > self.root.settings().height
    }

    fn well(&self, node: &Node) -> Well {
        Well::of_columns(&node.columns, self.root.settings())
    }

    fn lock(&self, node: &Node, piece: Piece, spin: Option<Spin>, hand: Hand) -> Outcome<Node> {
        let settings = self.root.settings();
        let cells = piece.cells();
        let mut next = Node { hand, columns: with_piece(node.columns, piece), ..*node };
        let lines = next.clear_full_rows(settings.width);
        let mut streak = next.streak;
        let feat = streak.lock(lines, spin, settings);
        if self.counts_streak {
            next.streak = streak;
        }
        if self.counts_score {
            let bonus = if next.top() == 0 { feat.perfect_clear_points() } else { 0 };
            next.score = next.score.saturating_add(feat.points() + bonus);
        }
        if self.is_won(&next, feat) {
            return Outcome::Won;
        }
        let is_locked_out = cells.iter().all(|&(_, y)| y >= settings.height as i32);
        if is_locked_out || !self.bounds.may_win(&next) || self.is_blocked(&next) {
            Outcome::Lost
        } else {
            Outcome::Open(next)
        }
    }

    fn is_won(&self, node: &Node, feat: Feat) -> bool {
        let setup = &self.root.setup;
        let mut chain = ChainFacts::default();
        if feat.lines > 0 {
            chain.add_link(&setup.goals, &ClearedRows { count: feat.lines, width: setup.settings.width });
        }
        setup.are_goals_met(&AfterLock { node, feat, root_garbage: &self.garbage }, chain)
    }

    /// Whether the next piece has no room to come in.
    fn is_blocked(&self, node: &Node) -> bool {
        node.top() > self.root.settings().height
            && self.choice(node, false).is_some_and(|next| self.well(node).spawn(next.shape).is_none())
    }
}

impl Node {
    /// The row just above the highest cell.
    fn top(&self) -> usize {
        let used_rows = self.columns.iter().fold(0, |used, column| used | column);
        (u64::BITS - used_rows.leading_zeros()) as usize
    }

    /// Returns how many rows were full.
    fn clear_full_rows(&mut self, width: usize) -> usize {
        let full = full_rows(&self.columns[..width]);
        if self.garbage_origins != 0 {
            self.forget_origins(full);
        }
        remove_rows(&mut self.columns, full);
        remove_rows(std::slice::from_mut(&mut self.garbage_rows), full);
        full.count_ones() as usize
    }

    /// Takes the rows in `cleared` out of [`Self::garbage_origins`]. Rows keep their order, so the bits of the
    /// two sets of garbage rows pair up.
    fn forget_origins(&mut self, cleared: u64) {
        let lowest = |rows: u64| rows & rows.wrapping_neg();
        let mut rows = self.garbage_rows;
        let mut origins = self.garbage_origins;
        while rows & cleared != 0 {
            if lowest(rows) & cleared != 0 {
                self.garbage_origins ^= lowest(origins);
            }
            rows ^= lowest(rows);
            origins ^= lowest(origins);
        }
    }
}

fn with_piece(mut columns: Columns, piece: Piece) -> Columns {
    for (x, y) in piece.cells() {
        columns[x as usize] |= 1 << y;
    }
    columns
}

/// The order in which to try a placement. Low ones that cover no gap come first, since a solution is
/// likeliest to start with them.
fn rank(columns: &Columns, piece: Piece) -> u32 {
    let after = with_piece(*columns, piece);
    let covered_gaps: u32 = after.iter().map(|column| column.count_zeros() - column.leading_zeros()).sum();
    let height: u32 = piece.cells().iter().map(|&(_, y)| y as u32).sum();
    8 * covered_gaps + height
}

/// A node, as goals see it.
struct AfterLock<'a> {
    node: &'a Node,
    feat: Feat,
    root_garbage: &'a Columns,
}

impl Totals for AfterLock<'_> {
    fn score(&self) -> i64 {
        self.node.score
    }

    /// These rules have only the filters for garbage and for all cells.
    fn has_cell(&self, filter: Filter) -> bool {
        if filter == Filter::Garbage { self.node.garbage_rows != 0 } else { self.node.top() > 0 }
    }

    fn cells_left(&self, filter: Filter) -> usize {
        let (columns, rows) = match filter {
            Filter::Garbage => (self.root_garbage, self.node.garbage_origins),
            _ => (&self.node.columns, u64::MAX),
        };
        columns.iter().map(|column| (column & rows).count_ones() as usize).sum()
    }

    /// No goal of these rules counts cells.
    fn removed(&self, _: Filter) -> usize {
        0
    }

    fn lines(&self) -> usize {
        self.node.streak.lines
    }

    fn last_lock(&self) -> Feat {
        self.feat
    }
}

/// The one link of a lock, as goals see it.
struct ClearedRows {
    count: usize,
    width: usize,
}

impl LinkFacts for ClearedRows {
    fn groups(&self) -> impl Iterator<Item = (Cell, usize)> {
        std::iter::repeat_n((Cell::EMPTY, self.width), self.count)
    }

    /// No goal of these rules counts cells.
    fn count_removed(&self, _: Filter) -> usize {
        0
    }

    fn lines(&self) -> usize {
        self.count
    }
}

impl Model for Stack {
    type Node = Node;
    type Key = Node;
    type Error = Infallible;

    fn root(&self) -> Node {
        let mut node = Node {
            columns: Columns::default(),
            garbage_rows: 0,
            garbage_origins: 0,
            hand: self.root.hand(),
            streak: self.root.family_state.streak(),
            score: self.root.score,
        };
        let counts_garbage = self.root.setup.goals.iter().any(|goal| goal.filter == Filter::Garbage);
        for (pos, cell) in self.root.grid.filled() {
            node.columns[pos.x] |= 1 << pos.y;
            if counts_garbage && cell.is_garbage() {
                node.garbage_rows |= 1 << pos.y;
            }
        }
        if self.root.setup.goals.iter().any(|goal| goal.ceiling.is_some()) {
            node.garbage_origins = node.garbage_rows;
        }
        node
    }

    fn moves(&mut self, node: &Node, moves: &mut Vec<Move>) {
        let well = self.well(node);
        let mut ranked = std::mem::take(&mut self.ranked);
        for Choice { shape, hold, hand } in self.choices(node) {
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
        let Move::Place { placement, finesse, .. } = played else { return Ok(Outcome::Lost) };
        let Some(choice) = self.choice(node, finesse.hold) else { return Ok(Outcome::Lost) };
        let piece = self.well(node).place(choice.shape, placement, finesse.row);
        Ok(self.lock(node, piece, finesse.spin, choice.hand))
    }

    fn key(&self, node: &Node) -> Option<Node> {
        Some(node.clone())
    }
}

impl HasTwins for Stack {
    fn step_played(&self, node: &Node, hold: bool) -> Option<Step> {
        let (step, _) = node.hand.play(&self.root, hold)?;
        Some(step)
    }
}
