//! Reads and checks what rule hooks and goals' tests return. Reading runs no Lua.
//!
//! An error is the rest of a sentence that starts with the hook's name.

use mlua::{Table, Value};

use super::arguments::piece_name;
use super::effect::{Answer, Found};
use crate::mods::lua::api::board::square;
use crate::mods::lua::sandbox::excerpt;
use crate::rules::puyo::Pair;
use crate::rules::tetromino::Shape;
use crate::rules::{Cell, Fall, Goal, Group, MAX_ATTACK, Pos, RuleQuery, State, Step};
use crate::text::words::Named;

/// The most points that a hook may give, or take away. A Lua float holds every whole number up to this.
pub const MAX_POINTS: i64 = 1 << 53;

/// The most cells in one answer. It is many times what the largest board holds, since groups may overlap.
const MAX_CELLS: usize = 100_000;

/// More cells than any piece has.
const MAX_PIECE_CELLS: usize = 100;

/// Reads a hook's answer. If the hook has returned nil, its answer is what it has made of the table that it was
/// `given`. `given` is `None` if the hook has no parameter for that.
pub fn read(
    state: &State,
    query: &RuleQuery<'_>,
    given: Option<Table>,
    returned: Value,
) -> Result<Answer, String> {
    let must_return = matches!(query, RuleQuery::Settle { .. } | RuleQuery::Worth { .. });
    let value = match (returned, given) {
        (Value::Nil, None) => return Ok(Answer::Unchanged),
        (Value::Nil, Some(_)) if must_return => return Ok(Answer::Unchanged),
        (Value::Nil, Some(given)) => Value::Table(given),
        // The call is remembered without its argument, so its answer must not be compared with that.
        (returned, None) => return answer_to(state, query, &returned),
        (returned, Some(_)) => returned,
    };
    let answer = answer_to(state, query, &value)?;
    Ok(if changes_nothing(&answer, query) { Answer::Unchanged } else { answer })
}

fn changes_nothing(answer: &Answer, query: &RuleQuery<'_>) -> bool {
    let is_same =
        |(found, group): (&Found, &Group)| found.color == Some(group.color) && found.cells == group.cells;
    match (answer, query) {
        (Answer::Step(answer), RuleQuery::NextPiece { step, .. }) => *answer == **step,
        (Answer::Groups(found), RuleQuery::FindErase { groups, .. }) => {
            found.len() == groups.len() && found.iter().zip(groups.iter()).all(is_same)
        }
        _ => false,
    }
}

fn answer_to(state: &State, query: &RuleQuery<'_>, value: &Value) -> Result<Answer, String> {
    Ok(match query {
        RuleQuery::NextPiece { .. } => Answer::Step(piece(state, value)?),
        RuleQuery::FindErase { .. } => Answer::Groups(groups(state, value)?),
        RuleQuery::PlaceGarbage { .. } => Answer::Garbage(garbage(state, value)?),
        RuleQuery::Attack { .. } => Answer::Amount(amount(value)?),
        RuleQuery::Worth { .. } => Answer::Worth(worth(value)?),
        RuleQuery::Settle { .. } => match value {
            Value::Boolean(true) => Answer::Yes,
            Value::Boolean(false) => Answer::Unchanged,
            other => {
                return Err(t!("must return true, false or nothing, not %{found}", found = kind_of(other)));
            }
        },
        RuleQuery::BeforeGame
        | RuleQuery::AfterTurn(_)
        | RuleQuery::Act { .. }
        | RuleQuery::Timer { .. }
        | RuleQuery::Opponent(_)
        | RuleQuery::Pick { .. } => Answer::Unchanged,
    })
}

/// Whether a goal's test has said that the goal is met. `count` is `None` unless the goal counts something.
pub fn is_goal_met(returned: &Value, counting_goal: Option<&Goal>) -> Result<bool, String> {
    match (counting_goal, returned) {
        (None, Value::Nil) => Ok(false),
        (None, Value::Boolean(is_met)) => Ok(*is_met),
        (None, other) => Err(t!(
            "must return true or false, not %{found}; to count, give the goal a `count`",
            found = kind_of(other)
        )),
        (Some(goal), other) => match whole_number(other) {
            Some(found) => Ok(goal.accepts(found)),
            None => Err(t!("must return a whole number, not %{found}", found = kind_of(other))),
        },
    }
}

/// The type of a value, as a message names it.
fn kind_of(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Integer(_) => t!("a number").into(),
        other => format!("a {}", other.type_name()),
    }
}

fn field(table: &Table, key: &str) -> Value {
    table.raw_get(key).unwrap_or(Value::Nil)
}

fn items(list: &Table) -> impl Iterator<Item = Value> + '_ {
    (1..=list.raw_len()).map(|index| list.raw_get(index).unwrap_or(Value::Nil))
}

fn whole_number(value: &Value) -> Option<i64> {
    match *value {
        Value::Integer(number) => Some(number),
        Value::Number(number) if number.fract() == 0.0 => Some(number as i64),
        _ => None,
    }
}

fn worth(value: &Value) -> Result<i64, String> {
    let points = match *value {
        Value::Integer(points) => points,
        Value::Number(points) if !points.is_nan() => points.floor() as i64,
        _ => {
            return Err(t!(
                "must return a number of points or nothing, not %{found}",
                found = kind_of(value)
            ));
        }
    };
    Ok(points.clamp(-MAX_POINTS, MAX_POINTS))
}

/// The garbage that an attack sends. A fraction is rounded down, and a negative amount sends nothing.
fn amount(value: &Value) -> Result<u32, String> {
    let amount = match value {
        Value::Table(attack) => field(attack, "amount"),
        other => other.clone(),
    };
    let number = match amount {
        Value::Integer(number) => number as f64,
        Value::Number(number) if number.is_nan() => return Err(t!("gave NaN for the amount").into()),
        Value::Number(number) => number,
        other => return Err(t!("must give a number for the amount, not %{found}", found = kind_of(&other))),
    };
    Ok((number as u32).min(MAX_ATTACK))
}

fn cell(state: &State, name: &Value) -> Result<Cell, String> {
    let Value::String(name) = name else {
        return Err(t!("gave %{found} where a cell's name belongs", found = kind_of(name)));
    };
    state.content().cell_named(&excerpt(name, 80)).map_err(|cause| t!("named an %{cause}", cause))
}

fn piece(state: &State, value: &Value) -> Result<Step, String> {
    let (name, cells) = match value {
        Value::String(_) => (value.clone(), Value::Nil),
        Value::Table(table) => (field(table, "name"), field(table, "cells")),
        other => {
            return Err(t!("must return a piece, its name or nothing, not %{found}", found = kind_of(other)));
        }
    };
    let cells: Vec<Cell> = match &cells {
        Value::Nil => Vec::new(),
        Value::Table(names) => {
            items(names).take(MAX_PIECE_CELLS).map(|name| cell(state, &name)).collect::<Result<_, _>>()?
        }
        other => return Err(t!("gave %{found} for `cells`, not a list of names", found = kind_of(other))),
    };
    let step = match &name {
        Value::Nil if cells.is_empty() => return Err(t!("gave a piece with no `name` and no `cells`").into()),
        Value::Nil => pair(&cells)?,
        Value::String(name) => named_piece(state, &excerpt(name, 80), cells)?,
        other => return Err(t!("gave %{found} for the piece's `name`", found = kind_of(other))),
    };
    if !state.family().plays(&step) {
        return Err(t!(
            "gave the piece `%{step}`, which the `%{rules}` rules do not have",
            rules = state.settings().rules.name(),
            step = piece_name(&step)
        ));
    }
    Ok(step)
}

fn pair(cells: &[Cell]) -> Result<Step, String> {
    match *cells {
        [pivot, satellite] if !cells.contains(&Cell::EMPTY) => Ok(Step::Pair(Pair { pivot, satellite })),
        _ => {
            let count = cells.iter().filter(|cell| !cell.is_empty()).count();
            Err(t!("gave a pair %{count} cells, not 2", count))
        }
    }
}

fn named_piece(state: &State, name: &str, cells: Vec<Cell>) -> Result<Step, String> {
    if name == "pair" {
        return pair(&cells);
    }
    if let Ok(shape) = Shape::parse(name)
        && cells.is_empty()
    {
        return Ok(Step::Tetromino(shape));
    }
    let content = state.content();
    let id = match content.piece(name) {
        Some(kind) => &kind.id,
        None => name,
    };
    let step = Step::modded(id, cells);
    content.piece_shape(&step).map_err(|cause| t!("gave a bad piece: %{cause}", cause))?;
    Ok(step)
}

fn groups(state: &State, value: &Value) -> Result<Vec<Found>, String> {
    let Value::Table(list) = value else {
        return Err(t!("must return a list of groups or nothing, not %{found}", found = kind_of(value)));
    };
    if !field(list, "cells").is_nil() {
        return Err(t!("must return a list of groups, not one group; put it in braces").into());
    }
    let mut groups = Vec::new();
    let mut room = MAX_CELLS;
    for (item, number) in items(list).zip(1..) {
        let cells = item.as_table().map(|group| field(group, "cells"));
        let (Value::Table(group), Some(Value::Table(cells))) = (&item, cells) else {
            return Err(t!(
                "gave %{found} as group %{number}; a group is like `{ cells = { { x = 1, y = 1 } } }`",
                number,
                found = kind_of(&item)
            ));
        };
        room = room.checked_sub(1 + cells.raw_len()).ok_or(t!("gave over 100,000 cells"))?;
        let cells = items(&cells).map(|at| group_square(state, &at, number)).collect::<Result<_, _>>()?;
        let color = match field(group, "color") {
            Value::Nil => None,
            name => Some(cell(state, &name)?),
        };
        groups.push(Found { color, cells });
    }
    Ok(groups)
}

/// A square of the group with the number `group`.
fn group_square(state: &State, value: &Value, group: usize) -> Result<Pos, String> {
    let coordinate = |key| whole_number(&field(value.as_table()?, key));
    let (Some(x), Some(y)) = (coordinate("x"), coordinate("y")) else {
        return Err(t!("gave a cell of group %{group} with no whole `x` and `y`", group));
    };
    square(&state.grid, [x, y])
        .map_err(|cause| t!("gave a bad cell in group %{group}: %{cause}", group, cause))
}

fn garbage(state: &State, value: &Value) -> Result<Vec<Fall>, String> {
    let list = match value {
        Value::Table(list) if field(list, "x").is_nil() => list,
        _ => return Err(not_a_list_of_cells()),
    };
    if list.raw_len() > MAX_CELLS {
        return Err(t!("gave over 100,000 cells").into());
    }
    items(list).map(|item| garbage_cell(state, &item)).collect()
}

fn garbage_cell(state: &State, value: &Value) -> Result<Fall, String> {
    let facts = state.family().facts();
    let table = value.as_table().ok_or_else(not_a_list_of_cells)?;
    let coordinate = |key| whole_number(&field(table, key)).ok_or_else(not_a_list_of_cells);
    // Blobs fall, so only garbage that comes in rows needs a `y`.
    let y = if facts.attack_rules.is_rows { coordinate("y")? } else { 1 };
    let to =
        square(&state.grid, [coordinate("x")?, y]).map_err(|cause| t!("gave a bad cell: %{cause}", cause))?;
    let cell = match field(table, "name") {
        Value::Nil => facts.garbage,
        name => cell(state, &name)?,
    };
    Ok(Fall { cell, from: to.y, to })
}

fn not_a_list_of_cells() -> String {
    t!("must give a list of cells such as `{ x = 1, y = 1, name = \"garbage\" }`, or nothing").to_owned()
}
