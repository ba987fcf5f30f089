//! How far the last step of a line is from meeting the goals, for the annealer.

use fearless_simd::prelude::*;

use super::Played;
use super::goals::{Goals, PositionTotals};
use crate::ai::bitboard::chain::Popped;
use crate::rules::{Goal, GoalKind, Totals};

/// The cost of a cell too many or too few.
const CELL: i64 = 2;
/// The cost of a link, a group or a color too many or too few.
const GROUP: i64 = 8;
/// The cost of scoring nothing. Scoring some of the points costs its share.
const WHOLE_SCORE: i64 = 100;

/// Follows one chain, link by link.
pub struct Miss {
    /// For each goal about one link, the figure that has come nearest so far.
    nearest: Vec<i64>,
}

/// How far a figure is from those that a goal accepts.
fn gap(goal: &Goal, figure: i64) -> i64 {
    if goal.accepts(figure) { 0 } else { goal.count.number.saturating_sub(figure).saturating_abs() }
}

impl Miss {
    pub fn new(goals: &Goals) -> Self {
        Self { nearest: vec![0; goals.all().len()] }
    }

    #[inline(always)]
    pub fn add_link(&mut self, goals: &Goals, popped: &Popped) {
        for (goal, nearest) in goals.all().iter().zip(&mut self.nearest) {
            goal.any_link_figure(popped, |figure| {
                if gap(goal, figure as i64) < gap(goal, *nearest) {
                    *nearest = figure as i64;
                }
                false
            });
        }
    }

    /// The cost of the step whose links have been added. It is 0 if the step wins. The next link starts a new chain.
    #[inline(always)]
    pub fn cost<S: Simd>(&mut self, goals: &Goals, played: &Played<S>) -> i64 {
        let totals = PositionTotals { goals, board: played.board, gains: &played.gains };
        let mut cost = 0_i64;
        for (goal, nearest) in goals.all().iter().zip(&mut self.nearest) {
            let figure = goal.running_total(&totals).unwrap_or(std::mem::take(nearest));
            cost = cost.saturating_add(match goal.kind {
                GoalKind::Clear => {
                    CELL * totals.cells_left(goal.filter).saturating_sub(goal.may_leave()) as i64
                }
                // Beside other goals a link counts for less, since the cells that it removes mostly count too.
                GoalKind::Chain => {
                    GROUP.saturating_mul(gap(goal, played.chain.links as i64)) / goals.all().len() as i64
                }
                GoalKind::Score => WHOLE_SCORE.saturating_mul(gap(goal, figure)) / goal.count.number.max(1),
                GoalKind::ColorsAtOnce | GoalKind::GroupsAtOnce | GoalKind::TotalColors => {
                    GROUP.saturating_mul(gap(goal, figure))
                }
                _ => CELL.saturating_mul(gap(goal, figure)),
            });
        }
        cost
    }
}
