//! Reads options: those of a mod, a goal's `params` and a cell's `data`.

use mlua::Value;

use super::Warnings;
use super::fields::{Fields, MAX_CHOICES};
use crate::rules::{OptionKind, OptionSpec, OptionValue};
use crate::text::Problem;
use crate::text::words::capitalized;

const OPTION_KEYS: [&str; 5] = ["default", "label", "min", "max", "choices"];
const MAX_OPTIONS: usize = 32;

pub fn read(options: &Fields<'_>, warnings: &mut Warnings) -> Result<Vec<OptionSpec>, Problem> {
    if options.has_list_items() || options.keys.len() > MAX_OPTIONS {
        let cause = t!(
            "`%{path}` holds up to %{max_options} options by name, as in `{ bonus = 100 }`",
            max_options = MAX_OPTIONS,
            path = options.path
        );
        return Err(options.problem_at("", cause));
    }
    let read = |name: &String| match options.get(name) {
        Value::Table(_) => read_long_form(options, name, warnings),
        _ => read_short_form(options, name),
    };
    options.keys.iter().map(read).collect()
}

/// The label of something that gives none: `big_bonus` becomes `Big bonus`.
pub fn default_label(name: &str) -> String {
    capitalized(&name.replace('_', " "))
}

/// Reads an option such as `bonus = 100`.
fn read_short_form(options: &Fields<'_>, name: &str) -> Result<OptionSpec, Problem> {
    let default = options.option_value(name)?;
    let kind = kind_of(&default, None, None);
    Ok(OptionSpec { name: name.to_owned(), label: default_label(name), kind, default })
}

/// Reads an option such as `bonus = { default = 100, max = 500 }`.
fn read_long_form(options: &Fields<'_>, name: &str, warnings: &mut Warnings) -> Result<OptionSpec, Problem> {
    let option = match options.table(name)? {
        Some(option) if !option.get("default").is_nil() => option,
        _ => return Err(options.problem(name, t!("needs a `default`"))),
    };
    let default = option.option_value("default")?;
    let kind = match option.table("choices")?.map(|choices| choices.texts()) {
        Some(Some(choices)) => OptionKind::Choice(choices),
        Some(None) => {
            let complaint = t!("must be a list of 1 to %{max_choices} strings", max_choices = MAX_CHOICES);
            return Err(option.problem("choices", complaint));
        }
        None => kind_of(&default, option.number("min")?, option.number("max")?),
    };
    option.warn_of_unknown_keys(&OPTION_KEYS, warnings);
    Ok(OptionSpec {
        name: name.to_owned(),
        label: option.text("label", 60)?.unwrap_or_else(|| default_label(name)),
        default: kind.accept(&default).map_err(|cause| option.problem("default", cause))?,
        kind,
    })
}

/// A number is whole unless its default, its `min` or its `max` is written with a point.
fn kind_of(default: &OptionValue, min: Option<OptionValue>, max: Option<OptionValue>) -> OptionKind {
    match default {
        OptionValue::Switch(_) => OptionKind::Switch,
        OptionValue::Text(_) => OptionKind::Text,
        OptionValue::Integer(_) | OptionValue::Number(_) => {
            let mut given = min.iter().chain(&max).chain([default]);
            OptionKind::Number {
                whole: given.all(|value| matches!(value, OptionValue::Integer(_))),
                min: min.as_ref().and_then(OptionValue::as_number).unwrap_or(f64::NEG_INFINITY),
                max: max.as_ref().and_then(OptionValue::as_number).unwrap_or(f64::INFINITY),
            }
        }
    }
}
