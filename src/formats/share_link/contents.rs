//! What a share link holds, in a form that is the same for every site.

use crate::rules::tetromino::{Piece, Shape};
use crate::rules::{ActionUses, Goal, GoalKind, Grid, Move, Step};

/// A step of the queue, with its move if the link gives one.
pub type PlayedStep = (Step, Option<Move>);

/// All that a share link can say.
pub struct Contents {
    /// The board, with its hidden rows.
    pub grid: Grid,
    pub steps: Vec<PlayedStep>,
    pub goals: Vec<Goal>,
    pub held: Option<Shape>,
    pub comment: String,
    /// The bundled mod that has the link's rule, if the rule set alone does not.
    pub rule_mod: Option<&'static str>,
    pub actions: ActionUses,
    /// A fumen's tetrominoes where they lock, in order.
    pub locks: Vec<Piece>,
    /// The names of the parts that were read, and that a level has no place for.
    pub left_out: Vec<String>,
}

impl Contents {
    pub fn new(grid: Grid, steps: Vec<PlayedStep>, goals: Vec<Goal>) -> Self {
        Self {
            grid,
            steps,
            goals,
            held: None,
            comment: String::new(),
            rule_mod: None,
            actions: ActionUses::new(),
            locks: Vec::new(),
            left_out: Vec::new(),
        }
    }

    /// The goal that counts something, and the goal to clear. A puzzle site holds one of each, so any
    /// further ones are added to `unsupported`.
    pub fn main_and_clear_goals(&self, unsupported: &mut Vec<String>) -> (Option<&Goal>, Option<&Goal>) {
        let (clears, mains): (Vec<&Goal>, Vec<&Goal>) =
            self.goals.iter().partition(|goal| goal.kind == GoalKind::Clear);
        for goal in mains.iter().skip(1).chain(clears.iter().skip(1)) {
            unsupported.push(t!("the further goal \"%{goal}\"", goal));
        }
        (mains.first().copied(), clears.first().copied())
    }
}

/// What a message calls a goal that a site does not have.
pub fn goal_name(goal: &Goal) -> String {
    t!("the %{kind} goal \"%{goal}\"", goal, kind = goal.kind_name())
}
