//! What rule hooks and goals return, read back and checked. Reading runs no Lua.

use mlua::{Table, Value};

use super::board::square;
use super::effect::{Answer, Found};
use super::events::piece_name;
use super::sandbox::excerpt;
use crate::rules::puyo::Pair;
use crate::rules::tetromino::Shape;
use crate::rules::{Cell, Count, Fall, Group, MAX_ATTACK, Pos, RuleQuery, State, Step};
use crate::text::words::Named;

/// Many times what the largest board holds, since groups may overlap.
const MAX_GROUP_CELLS: usize = 100_000;

fn a(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Integer(_) => t!("a number").into(),
        other => format!("a {}", other.type_name()),
    }
}

fn field(table: &Table, key: &str) -> Value {
    table.raw_get(key).unwrap_or(Value::Nil)
}

fn items(table: &Table) -> impl Iterator<Item = Value> + '_ {
    (1..=table.raw_len()).map(|index| table.raw_get(index).unwrap_or(Value::Nil))
}

fn whole(value: &Value) -> Option<i64> {
    value
        .as_integer()
        .or(value.as_number().filter(|number| number.fract() == 0.0).map(|number| number as i64))
}

/// What a hook has returned, or with nil, what it has made of the table that it was `given`.
pub fn read(
    state: &State,
    query: &RuleQuery<'_>,
    given: Option<Table>,
    returned: Value,
) -> Result<Answer, String> {
    let answer = match (query, returned, given) {
        (RuleQuery::Settle { .. } | RuleQuery::Worth { .. }, Value::Nil, _) | (_, Value::Nil, None) => {
            return Ok(Answer::Unchanged);
        }
        (_, Value::Nil, Some(given)) => Value::Table(given),
        (_, returned, None) => return answer_to(state, query, &returned),
        (_, returned, _) => returned,
    };
    let is_same =
        |(found, group): (&Found, &Group)| found.color == Some(group.color) && found.cells == group.cells;
    Ok(match (answer_to(state, query, &answer)?, query) {
        (Answer::Step(answer), RuleQuery::NextPiece { step, .. }) if answer == **step => Answer::Unchanged,
        (Answer::Groups(found), RuleQuery::FindErase { groups, .. })
            if found.len() == groups.len() && found.iter().zip(groups.iter()).all(is_same) =>
        {
            Answer::Unchanged
        }
        (answer, _) => answer,
    })
}

fn answer_to(state: &State, query: &RuleQuery<'_>, answer: &Value) -> Result<Answer, String> {
    Ok(match (query, answer) {
        (RuleQuery::NextPiece { .. }, _) => Answer::Step(piece(state, answer)?),
        (RuleQuery::FindErase { .. }, _) => Answer::Groups(groups(state, answer)?),
        (RuleQuery::PlaceGarbage { .. }, _) => Answer::Garbage(garbage(state, answer)?),
        (RuleQuery::Attack { .. }, _) => Answer::Amount(amount(answer)?),
        (RuleQuery::Settle { .. }, Value::Boolean(true)) => Answer::Yes,
        (RuleQuery::Settle { .. }, Value::Boolean(false)) => Answer::Unchanged,
        (RuleQuery::Settle { .. }, other) => {
            return Err(t!("must return true, false or nothing, not %{found}", found = a(other)));
        }
        (RuleQuery::Worth { .. }, _) => Answer::Worth(worth(answer)?),
        _ => Answer::Unchanged,
    })
}

fn worth(answer: &Value) -> Result<i64, String> {
    const MOST: i64 = 1 << 53;
    match *answer {
        Value::Integer(points) => Ok(points.clamp(-MOST, MOST)),
        Value::Number(points) if !points.is_nan() => Ok((points.floor() as i64).clamp(-MOST, MOST)),
        _ => Err(t!("must return a number of points or nothing, not %{found}", found = a(answer))),
    }
}

/// A fraction is rounded down, and a negative amount sends nothing.
fn amount(answer: &Value) -> Result<u32, String> {
    let amount = answer.as_table().map_or(answer.clone(), |attack| field(attack, "amount"));
    match amount.as_integer().map(|whole| whole as f64).or(amount.as_number()) {
        Some(number) if !number.is_nan() => Ok((number as u32).min(MAX_ATTACK)),
        Some(_) => Err(t!("gave NaN for the amount").into()),
        None => Err(t!("must give a number for the amount, not %{found}", found = a(&amount))),
    }
}

fn cell(state: &State, name: &Value) -> Result<Cell, String> {
    let name =
        name.as_string().ok_or_else(|| t!("gave %{found} where a cell's name belongs", found = a(name)))?;
    state.content().cell_named(&excerpt(name, 80)).map_err(|cause| t!("named an %{cause}", cause))
}

fn piece(state: &State, answer: &Value) -> Result<Step, String> {
    let (name, cells) = match answer {
        Value::String(_) => (answer.clone(), Value::Nil),
        Value::Table(table) => (field(table, "name"), field(table, "cells")),
        other => return Err(t!("must return a piece, its name or nothing, not %{found}", found = a(other))),
    };
    let cells: Vec<Cell> = match &cells {
        Value::Nil => Vec::new(),
        Value::Table(names) => {
            items(names).take(100).map(|name| cell(state, &name)).collect::<Result<_, _>>()?
        }
        other => return Err(t!("gave %{found} for `cells`, not a list of names", found = a(other))),
    };
    let step = match (&name, &cells[..]) {
        (Value::Nil, []) => return Err(t!("gave a piece with no `name` and no `cells`").into()),
        (Value::Nil, _) => pair(&cells)?,
        (Value::String(name), _) => named_piece(state, &excerpt(name, 80), cells)?,
        (other, _) => return Err(t!("gave %{found} for the piece's `name`", found = a(other))),
    };
    let rules = state.settings().rules.name();
    let refusal = || {
        t!(
            "gave the piece `%{step}`, which the `%{rules}` rules do not have",
            rules,
            step = piece_name(&step)
        )
    };
    if state.family().plays(&step) { Ok(step) } else { Err(refusal()) }
}

fn pair(cells: &[Cell]) -> Result<Step, String> {
    match *cells {
        [pivot, satellite] if !cells.contains(&Cell::EMPTY) => Ok(Step::Pair(Pair { pivot, satellite })),
        _ => Err(t!(
            "gave a pair %{count} cells, not 2",
            count = cells.iter().filter(|cell| !cell.is_empty()).count()
        )),
    }
}

fn named_piece(state: &State, name: &str, cells: Vec<Cell>) -> Result<Step, String> {
    match Shape::parse(name) {
        _ if name == "pair" => pair(&cells),
        Ok(shape) if cells.is_empty() => Ok(Step::Tetromino(shape)),
        _ => {
            let step = Step::modded(state.content().piece(name).map_or(name, |kind| &kind.id), cells);
            let piece_shape = state.content().piece_shape(&step);
            piece_shape.map(|_| step).map_err(|cause| t!("gave a bad piece: %{cause}", cause))
        }
    }
}

fn groups(state: &State, answer: &Value) -> Result<Vec<Found>, String> {
    let list = match answer {
        Value::Table(list) if field(list, "cells").is_nil() => list,
        Value::Table(_) => {
            return Err(t!("must return a list of groups, not one group; put it in braces").into());
        }
        other => return Err(t!("must return a list of groups or nothing, not %{found}", found = a(other))),
    };
    let mut room = MAX_GROUP_CELLS;
    let read = |(item, number): (Value, usize)| {
        let found =
            item.as_table().and_then(|table| Some((table, field(table, "cells").as_table()?.clone())));
        let (table, cells) = found.ok_or_else(|| {
            t!(
                "gave %{found} as group %{number}; a group is like `{ cells = { { x = 1, y = 1 } } }`",
                number,
                found = a(&item)
            )
        })?;
        room = room.checked_sub(1 + cells.raw_len()).ok_or(t!("gave over 100,000 cells"))?;
        let cells: Vec<Pos> =
            items(&cells).map(|at| position(state, &at, number)).collect::<Result<_, _>>()?;
        match field(table, "color") {
            Value::Nil => Ok(Found { color: None, cells }),
            name => Ok(Found { color: Some(cell(state, &name)?), cells }),
        }
    };
    items(list).zip(1..).map(read).collect()
}

fn position(state: &State, value: &Value, group: usize) -> Result<Pos, String> {
    let place = value.as_table().and_then(|table| whole(&field(table, "x")).zip(whole(&field(table, "y"))));
    let (x, y) = place.ok_or_else(|| t!("gave a cell of group %{group} with no whole `x` and `y`", group))?;
    square(&state.grid, x, y).map_err(|cause| t!("gave a bad cell in group %{group}: %{cause}", group, cause))
}

/// Blobs fall, so only rows need a `y`.
fn garbage(state: &State, answer: &Value) -> Result<Vec<Fall>, String> {
    let facts = state.family().facts();
    let misfit = || {
        t!("must give a list of cells such as `{ x = 1, y = 1, name = \"garbage\" }`, or nothing").to_owned()
    };
    let list = answer.as_table().filter(|list| field(list, "x").is_nil()).ok_or_else(misfit)?;
    if list.raw_len() > MAX_GROUP_CELLS {
        return Err(t!("gave over 100,000 cells").into());
    }
    let read = |item: Value| {
        let item = item.as_table().ok_or_else(misfit)?;
        let row = if facts.attack_rules.is_rows { whole(&field(item, "y")) } else { Some(1) };
        let (x, y) = whole(&field(item, "x")).zip(row).ok_or_else(misfit)?;
        let to = square(&state.grid, x, y).map_err(|cause| t!("gave a bad cell: %{cause}", cause))?;
        let cell = Some(field(item, "name")).filter(|name| !name.is_nil()).map(|name| cell(state, &name));
        Ok(Fall { cell: cell.unwrap_or(Ok(facts.garbage))?, from: to.y, to })
    };
    items(list).map(read).collect()
}

/// Whether a goal's test has said that it is met. `count` is for a goal that counts.
pub fn verdict(returned: &Value, count: Option<Count>) -> Result<bool, String> {
    match (count, returned) {
        (None, Value::Nil) => Ok(false),
        (None, Value::Boolean(is_met)) => Ok(*is_met),
        (None, other) => Err(t!(
            "must return true or false, not %{found}; to count, give the goal a `count`",
            found = a(other)
        )),
        (Some(count), other) => {
            let found = whole(other)
                .ok_or_else(|| t!("must return a whole number, not %{found}", found = a(other)))?;
            Ok(count.matches(found))
        }
    }
}
