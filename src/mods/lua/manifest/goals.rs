//! Reads `mod.goals`.

use mlua::Value;

use super::Warnings;
use super::fields::Fields;
use super::options::{self, default_label};
use crate::rules::parts::{GoalSpec, short_name};
use crate::text::Problem;
use crate::text::words::{clip, normalize_name};

const GOAL_KEYS: [&str; 4] = ["label", "count", "params", "test"];

/// A level's `[[goal]]` has these keys beside a goal's parameters.
const RESERVED_PARAMS: [&str; 3] = ["kind", "exactly", "at_least"];

pub fn read(top: &Fields<'_>, warnings: &mut Warnings) -> Result<Vec<GoalSpec>, Problem> {
    top.parts("goals", &GOAL_KEYS, warnings, read_goal)
}

fn read_goal(id: String, goal: &Fields<'_>, warnings: &mut Warnings) -> Result<GoalSpec, Problem> {
    if !goal.get("test").is_function() {
        let complaint = t!("must be a function, as in `test = function(game) return ... end`");
        return Err(goal.problem("test", complaint));
    }
    let count = match goal.get("count") {
        Value::Nil => None,
        Value::Integer(count) => Some(count),
        _ => return Err(goal.problem("count", t!("must be a whole number"))),
    };
    let params = match goal.table("params")? {
        Some(params) => options::read(&params, warnings)?,
        None => Vec::new(),
    };
    if let Some(param) = params.iter().find(|param| RESERVED_PARAMS.contains(&&*normalize_name(&param.name)))
    {
        let complaint = t!("cannot have `%{param}`, which level files use", param = clip(&param.name, 40));
        return Err(goal.problem("params", complaint));
    }
    let label = goal.text("label", 200)?.unwrap_or_else(|| default_label(short_name(&id)));
    Ok(GoalSpec { id, label, count, params })
}
