//! Proves tetromino positions hopeless by counting the squares that are left to fill.

use super::Node;
use crate::rules::tetromino::Shape;
use crate::rules::{Filter, Goal, GoalKind, State, Step};

/// The pieces that are left to play.
#[derive(Clone, Copy, Default)]
struct Supply {
    pieces: u32,
    /// By how many squares they can fill the even columns more than the odd ones, or the other way round.
    imbalance: u32,
    has_t: bool,
}

impl Supply {
    fn with(self, shape: Shape) -> Self {
        let imbalance = match shape {
            Shape::I => 4,
            Shape::T | Shape::J | Shape::L => 2,
            Shape::O | Shape::S | Shape::Z => 0,
        };
        Self {
            pieces: self.pieces + 1,
            imbalance: self.imbalance + imbalance,
            has_t: self.has_t || shape == Shape::T,
        }
    }
}

/// A quick test that every position passes from which the goals can still be met.
pub struct Bounds {
    goals: Vec<Goal>,
    width: usize,
    /// The supply from each step of the queue on.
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

    /// False if the position is hopeless. It must be one just after a lock, which therefore has no full row.
    pub fn may_win(&self, node: &Node) -> bool {
        let supply =
            node.hand.held.iter().filter_map(Step::shape).fold(self.to_come[node.hand.next], Supply::with);
        let columns = &node.columns[..self.width];
        let can_fill =
            |rows: i64| rows <= 0 || gaps_of_fullest(columns, rows) <= i64::from(4 * supply.pieces);
        let may_meet = |goal: &Goal| {
            let number = goal.count.number;
            match goal.kind {
                GoalKind::Clear if goal.may_leave() > 0 && goal.filter == Filter::Garbage => can_fill(1),
                GoalKind::Clear if goal.may_leave() > 0 => may_leave(columns, supply, goal.may_leave()),
                GoalKind::Clear if goal.filter == Filter::Garbage => {
                    gaps(columns, node.garbage_rows) <= 4 * supply.pieces
                }
                GoalKind::Clear => may_empty(columns, supply),
                GoalKind::Score => !goal.count.exact || node.score <= number,
                GoalKind::LinesAtOnce => number <= 4 && can_fill(number.max(1)),
                GoalKind::TSpin => supply.has_t && can_fill(number),
                GoalKind::TotalLines => {
                    let shortfall = number.saturating_sub(node.streak.lines as i64);
                    (shortfall >= 0 || !goal.count.exact) && can_fill(shortfall)
                }
                GoalKind::Combo => {
                    let clears = number.saturating_add(1).saturating_sub(node.streak.clears as i64).max(1);
                    clears <= supply.pieces.into() && can_fill(clears)
                }
                _ => true,
            }
        };
        supply.pieces > 0 && self.goals.iter().all(may_meet)
    }
}

/// How many squares of `rows` are empty.
fn gaps(columns: &[u64], rows: u64) -> u32 {
    columns.iter().map(|column| (rows & !column).count_ones()).sum()
}

/// The fewest squares that have to be filled to clear this many rows.
fn gaps_of_fullest(columns: &[u64], rows: i64) -> i64 {
    // `at_most[n]` has the rows with no more than n gaps.
    let mut at_most = [columns.iter().fold(0, |used, column| used | column); super::MAX_WIDTH];
    for column in columns {
        for allowed in (0..columns.len()).rev() {
            let with_a_gap_to_spare = if allowed > 0 { at_most[allowed - 1] } else { 0 };
            at_most[allowed] = (at_most[allowed] & column) | with_a_gap_to_spare;
        }
    }
    at_most[..columns.len()]
        .iter()
        .map(|within| (rows.min(1 << 20) - i64::from(within.count_ones())).max(0))
        .sum()
}

/// Whether some number of the pieces may be able to leave no more than `most` cells on the board.
fn may_leave(columns: &[u64], supply: Supply, most: usize) -> bool {
    let cells: u32 = columns.iter().map(|column| column.count_ones()).sum();
    (1..=supply.pieces).any(|pieces| {
        let cells = (cells + 4 * pieces) as usize;
        let rows = cells.saturating_sub(most).div_ceil(columns.len());
        rows * columns.len() <= cells && gaps_of_fullest(columns, rows as i64) <= i64::from(4 * pieces)
    })
}

/// Whether the pieces may be able to empty the board. They have to fill every row that holds a cell, and
/// perhaps some new rows too, with no square left over.
fn may_empty(columns: &[u64], supply: Supply) -> bool {
    let width = columns.len() as u32;
    let used = columns.iter().fold(0, |used, column| used | column);
    let to_fill = gaps(columns, used);
    let may_add = |rows: u32| {
        let squares = to_fill + rows * width;
        squares > 0 && squares.is_multiple_of(4) && squares <= 4 * supply.pieces
    };
    if (1..=4).any(may_add) {
        return true;
    }
    // No piece can cross between two columns that have no gap side by side, whatever rows are cleared.
    let mut gaps_to_the_left = 0;
    let mut imbalance = 0;
    for (x, column) in columns.iter().enumerate() {
        let gaps = used & !column;
        gaps_to_the_left += gaps.count_ones();
        imbalance = gaps.count_ones() as i32 - imbalance;
        if columns.get(x + 1).is_some_and(|next| gaps & !next == 0) && !gaps_to_the_left.is_multiple_of(4) {
            return false;
        }
    }
    may_add(0) && imbalance.unsigned_abs() <= supply.imbalance
}
