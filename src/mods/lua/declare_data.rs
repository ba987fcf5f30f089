//! The `data`, `links` and `shows` of a declared cell.

use super::fields::Fields;
use super::manifest::read_options;
use crate::rules::data::{CellData, DataField, SIDES};
use crate::rules::parts::CellKind;
use crate::rules::{OptionKind, OptionSpec, OptionValue};
use crate::text::Problem;
use crate::text::words::{clip, plain, suggestion};

const MAX_NUMBER: f64 = 999.0;

/// In one mod. A level has numbers for about ten times as many.
const MAX_FORMS: usize = 1024;

pub fn read(spec: &Fields<'_>, warnings: &mut Vec<Problem>) -> Result<CellData, Problem> {
    let links = spec.switch("links")?.unwrap_or(false);
    let mut fields: Vec<_> =
        SIDES.iter().filter(|_| links).map(|side| DataField::switch(side, false)).collect();
    if let Some(data) = spec.table("data")? {
        for option in read_options(&data, warnings)? {
            if !is_word(&option.name) || fields.iter().any(|field| plain(&field.name) == plain(&option.name))
            {
                let cause = t!("needs a name of its own, of up to 32 letters, digits and underscores");
                return Err(data.problem(&option.name, cause));
            }
            let cause = t!(
                "must be true or false, a whole number with a `max` up to 999, or one of `choices` that are words"
            );
            fields.push(field(&option).ok_or_else(|| data.problem(&option.name, cause))?);
        }
    }
    let names: Vec<&str> = fields.iter().map(|field| &*field.name).collect();
    let find = |name: String| {
        names.iter().position(|known| *known == name).ok_or_else(|| {
            let advice =
                if names.is_empty() { String::new() } else { format!("; {}", suggestion(&name, &names)) };
            spec.problem(
                "shows",
                t!("is `%{name}`, which is not in its `data`%{advice}", name = clip(&name, 40), advice),
            )
        })
    };
    let shown = spec.text("shows", 40)?.map(find).transpose()?;
    Ok(CellData { fields, links, shown })
}

fn is_word(text: &str) -> bool {
    (1..=32).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// `None` unless its values are few, and can be written in a name.
fn field(OptionSpec { name, kind, default, .. }: &OptionSpec) -> Option<DataField> {
    let all: Vec<OptionValue> = match kind {
        OptionKind::Switch => [false, true].map(OptionValue::Switch).into(),
        &OptionKind::Number { whole: true, min, max } => {
            let min = if min.is_finite() { min } else { 0.0 };
            Some(()).filter(|()| min >= 0.0 && max <= MAX_NUMBER)?;
            (min as i64..=max as i64).map(OptionValue::Integer).collect()
        }
        OptionKind::Choice(choices) if choices.iter().all(|choice| is_word(choice)) => {
            choices.iter().cloned().map(OptionValue::Text).collect()
        }
        _ => return None,
    };
    let (mut values, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|value| value == default);
    values.first()?;
    values.extend(others);
    Some(DataField { name: name.clone(), values })
}

pub fn check_count(top: &Fields<'_>, cells: &[CellKind]) -> Result<(), Problem> {
    let count = cells.iter().map(|kind| kind.data.form_count()).fold(0, usize::saturating_add);
    let cause = t!(
        "may have 1,024 forms in all; a cell has one for each combination of its `data`, and 16 times that with `links`"
    );
    if count > MAX_FORMS { Err(top.problem("cells", cause)) } else { Ok(()) }
}
