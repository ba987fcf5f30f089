//! Reads the `data`, `links` and `shows` of a cell. Each combination of a cell's values is one of its forms.

use mlua::{Table, Value};

use super::fields::{Fields, is_word};
use super::{Warnings, options};
use crate::rules::data::{CellData, DataField, SIDES};
use crate::rules::parts::CellKind;
use crate::rules::{OptionKind, OptionSpec, OptionValue};
use crate::text::Problem;
use crate::text::words::{clip, normalize_name, suggestion};

const MAX_NUMBER: i64 = 999_999_999;

/// The most forms of all the cells of one mod. A level has numbers for about ten times as many.
const MAX_FORMS: usize = 1024;

pub fn read(cell: &Fields<'_>, warnings: &mut Warnings) -> Result<CellData, Problem> {
    let links = cell.switch("links")?.unwrap_or(false);
    let mut fields = Vec::new();
    if links {
        fields.extend(SIDES.iter().map(|side| DataField::switch(side, false)));
    }
    if let Some(mut data) = cell.table("data")? {
        // An option cannot choose among numbers, so such fields are read here.
        let mut declared = Vec::new();
        for name in data.keys.clone() {
            if let Some((choices, default)) = number_choices(&data, &name) {
                data.keys.retain(|key| *key != name);
                let field = number_field(&name, &choices, &default);
                declared.push((name, field));
            }
        }
        let options = options::read(&data, warnings)?;
        declared.extend(options.iter().map(|option| (option.name.clone(), data_field(option))));
        for (name, field) in declared {
            let is_taken = fields.iter().any(|field| normalize_name(&field.name) == normalize_name(&name));
            if is_taken || !is_word(&name) {
                let complaint = t!("needs a name of its own, of up to 32 letters, digits and underscores");
                return Err(data.problem(&name, complaint));
            }
            let complaint = t!(
                "must be true or false, one of up to 1,024 whole numbers from `min` to `max`, or one of `choices` that are words or whole numbers"
            );
            fields.push(field.ok_or_else(|| data.problem(&name, complaint))?);
        }
    }
    let shown = shown_field(cell, &fields)?;
    Ok(CellData { fields, links, shown })
}

/// The `choices` and the `default` of a field whose first choice is a number.
fn number_choices(data: &Fields<'_>, name: &str) -> Option<(Table, Value)> {
    let field = data.get(name).as_table()?.clone();
    let choices: Table = field.raw_get("choices").ok()?;
    let is_numbers = matches!(choices.raw_get(1), Ok(Value::Integer(_) | Value::Number(_)));
    is_numbers.then_some((choices, field.raw_get("default").ok()?))
}

/// `None` unless the choices are few whole numbers, and the default, if there is one, is among them.
fn number_field(name: &str, choices: &Table, default: &Value) -> Option<DataField> {
    let whole = |value: &Value| {
        let number = value.as_i64().or(value.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as i64))?;
        (0..=MAX_NUMBER).contains(&number).then_some(number)
    };
    if choices.raw_len() > MAX_FORMS {
        return None;
    }
    let choice = |index| whole(&choices.raw_get(index).ok()?);
    let mut numbers: Vec<i64> = (1..=choices.raw_len()).map(choice).collect::<Option<_>>()?;
    let default = if default.is_nil() { *numbers.first()? } else { whole(default)? };
    numbers.sort_by_key(|&number| (number != default, number));
    numbers.dedup();
    let is_among_them = numbers[0] == default;
    is_among_them.then(|| DataField {
        name: name.to_owned(),
        values: numbers.into_iter().map(OptionValue::Integer).collect(),
    })
}

/// The index of the field that `shows` names.
fn shown_field(cell: &Fields<'_>, fields: &[DataField]) -> Result<Option<usize>, Problem> {
    let Some(name) = cell.text("shows", 40)? else { return Ok(None) };
    let names: Vec<&str> = fields.iter().map(|field| &*field.name).collect();
    if let Some(index) = names.iter().position(|known| *known == name) {
        return Ok(Some(index));
    }
    let advice = if names.is_empty() { String::new() } else { format!("; {}", suggestion(&name, &names)) };
    let complaint = t!("is `%{name}`, which is not in its `data`%{advice}", name = clip(&name, 40), advice);
    Err(cell.problem("shows", complaint))
}

/// Lists an option's values, with its default first. `None` unless they are few, and can be written in a name.
fn data_field(option: &OptionSpec) -> Option<DataField> {
    let mut values: Vec<OptionValue> = match &option.kind {
        OptionKind::Switch => [false, true].map(OptionValue::Switch).into(),
        &OptionKind::Number { whole: true, min, max } => {
            let min = if min.is_finite() { min } else { 0.0 };
            if min < 0.0 || max > MAX_NUMBER as f64 || max - min >= MAX_FORMS as f64 {
                return None;
            }
            (min as i64..=max as i64).map(OptionValue::Integer).collect()
        }
        OptionKind::Choice(choices) if choices.iter().all(|choice| is_word(choice)) => {
            choices.iter().cloned().map(OptionValue::Text).collect()
        }
        _ => return None,
    };
    if !values.contains(&option.default) {
        return None;
    }
    values.sort_by_key(|value| *value != option.default);
    Some(DataField { name: option.name.clone(), values })
}

pub fn check_form_count(top: &Fields<'_>, cells: &[CellKind]) -> Result<(), Problem> {
    let count = cells.iter().map(|kind| kind.data.form_count()).fold(0, usize::saturating_add);
    if count > MAX_FORMS {
        let complaint = t!(
            "may have 1,024 forms in all; a cell has one for each combination of its `data`, and 16 times that with `links`"
        );
        return Err(top.problem("cells", complaint));
    }
    Ok(())
}
