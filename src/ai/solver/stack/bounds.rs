//! Proves tetromino positions hopeless by counting the squares that are left to fill.

use super::Node;
use crate::rules::tetromino::Shape;
use crate::rules::{Filter, Goal, GoalKind, State, Step};

/// How many pieces there are, and how far they can upset the balance of even and odd columns.
#[derive(Clone, Copy, Default)]
struct Supply {
    pieces: u32,
    lean: u32,
    has_t: bool,
}

impl Supply {
    fn with(self, shape: Shape) -> Self {
        let lean = match shape {
            Shape::I => 4,
            Shape::T | Shape::J | Shape::L => 2,
            Shape::O | Shape::S | Shape::Z => 0,
        };
        Self { pieces: self.pieces + 1, lean: self.lean + lean, has_t: self.has_t || shape == Shape::T }
    }
}

pub struct Bounds {
    goals: Vec<Goal>,
    width: usize,
    /// From each step of the queue on.
    to_come: Vec<Supply>,
}

impl Bounds {
    pub fn new(root: &State) -> Self {
        let mut to_come = vec![Supply::default(); root.setup.queue.len() + 1];
        for (number, step) in root.setup.queue.iter().enumerate().rev() {
            if let Step::Tetromino(shape) = step {
                to_come[number] = to_come[number + 1].with(*shape);
            }
        }
        Self { goals: root.setup.goals.clone(), width: root.settings().width, to_come }
    }

    /// Of a position just after a lock, which therefore has no full row.
    pub fn may_win(&self, node: &Node) -> bool {
        let supply =
            node.hand.held.iter().filter_map(Step::shape).fold(self.to_come[node.hand.next], Supply::with);
        let columns = &node.columns[..self.width];
        let fills = |rows: i64| rows <= 0 || gaps_of_fullest(columns, rows) <= i64::from(4 * supply.pieces);
        let may_meet = |goal: &Goal| {
            let number = goal.count.number;
            match goal.kind {
                GoalKind::Clear if goal.filter == Filter::Garbage => {
                    gaps(columns, node.garbage) <= 4 * supply.pieces
                }
                GoalKind::Clear => may_empty(columns, supply),
                GoalKind::Score => !goal.count.exact || node.score <= number,
                GoalKind::LinesAtOnce => number <= 4 && fills(number.max(1)),
                GoalKind::TSpin => supply.has_t && fills(number),
                GoalKind::TotalLines => {
                    let short = number.saturating_sub(node.streak.lines as i64);
                    (short >= 0 || !goal.count.exact) && fills(short)
                }
                GoalKind::Combo => {
                    let clears = number.saturating_add(1).saturating_sub(node.streak.clears as i64).max(1);
                    clears <= supply.pieces.into() && fills(clears)
                }
                _ => true,
            }
        };
        supply.pieces > 0 && self.goals.iter().all(may_meet)
    }
}

/// The empty squares of `rows`.
fn gaps(columns: &[u64], rows: u64) -> u32 {
    columns.iter().map(|column| (rows & !column).count_ones()).sum()
}

/// The fewest squares that have to be filled to clear this many rows.
fn gaps_of_fullest(columns: &[u64], rows: i64) -> i64 {
    // `at_most[n]` has the rows with no more than n gaps.
    let mut at_most = [columns.iter().fold(0, |used, column| used | column); super::WIDEST];
    for column in columns {
        for allowed in (0..columns.len()).rev() {
            at_most[allowed] =
                (at_most[allowed] & column) | if allowed > 0 { at_most[allowed - 1] } else { 0 };
        }
    }
    at_most[..columns.len()]
        .iter()
        .map(|within| (rows.min(1 << 20) - i64::from(within.count_ones())).max(0))
        .sum()
}

/// Every row that holds a cell has to be filled, with whole pieces, and perhaps some new rows too.
fn may_empty(columns: &[u64], supply: Supply) -> bool {
    let (width, used) = (columns.len() as u32, columns.iter().fold(0, |used, column| used | column));
    let to_fill = gaps(columns, used);
    let may_add = |rows: u32| {
        let squares = to_fill + rows * width;
        squares > 0 && squares.is_multiple_of(4) && squares <= 4 * supply.pieces
    };
    if (1..=4).any(may_add) {
        return true;
    }
    // No piece can cross between two columns that have no gap side by side, whatever rows are cleared.
    let (mut to_the_left, mut lean) = (0, 0);
    for (x, column) in columns.iter().enumerate() {
        let gaps = used & !column;
        to_the_left += gaps.count_ones();
        lean = gaps.count_ones() as i32 - lean;
        if columns.get(x + 1).is_some_and(|next| gaps & !next == 0) && !to_the_left.is_multiple_of(4) {
            return false;
        }
    }
    may_add(0) && lean.unsigned_abs() <= supply.lean
}
