//! Reads a goal as a flag gives it: `chain=5`, `clear:red`, `cascade.cascade=2+`.

use crate::rules::parts::{GoalSpec, owner_of, short_name};
use crate::rules::{
    Count, Filter, Goal, GoalKind, ModContent, ModGoal, OptionKind, OptionValue, OptionValues, named,
};
use crate::text::words::{Named, clip, suggestion};

/// Reads `KIND=NUMBER:DETAILS`, where the number and the details may be missing. `content` has the mods' goals.
pub fn parse(text: &str, content: &ModContent) -> Result<Goal, String> {
    let (head, details) = split_off(text, ':');
    let (kind, number) = split_off(head, '=');
    // Both `chain=5+` and `chain>=5` mean at least 5.
    let is_at_least = kind.ends_with('>');
    let count = number.map(|number| parse_count(number.trim(), is_at_least)).transpose()?;
    let name = kind.trim_end_matches('>').trim();
    if let Ok(kind) = GoalKind::parse(name) {
        return built_in_goal(kind, count, details);
    }
    let has_owner = name.contains('.');
    match named(&content.goals, name, |spec| if has_owner { &spec.id } else { short_name(&spec.id) }) {
        Some(spec) => mod_goal(spec, count, details, content),
        None if has_owner && content.goals.is_empty() => {
            Err(format!("no mod declares it; add `--mod {}`", clip(owner_of(name), 40)))
        }
        None => {
            let of_mods = content.goals.iter().map(|spec| &*spec.id);
            let known: Vec<&str> = GoalKind::names().into_iter().chain(of_mods).collect();
            Err(format!("unknown goal kind `{}`; {}", clip(name, 40), suggestion(name, &known)))
        }
    }
}

/// What comes before the first `separator`, and what comes after it if there is one.
fn split_off(text: &str, separator: char) -> (&str, Option<&str>) {
    match text.split_once(separator) {
        Some((before, after)) => (before, Some(after)),
        None => (text, None),
    }
}

fn parse_count(text: &str, is_at_least: bool) -> Result<Count, String> {
    match text.trim_end_matches('+').parse() {
        Ok(number) => Ok(Count { number, exact: !is_at_least && !text.ends_with('+') }),
        Err(_) => Err(format!("`{}` is not a whole number", clip(text, 20))),
    }
}

fn built_in_goal(kind: GoalKind, count: Option<Count>, color: Option<&str>) -> Result<Goal, String> {
    if kind.counts() && count.is_none() {
        return Err(format!("give a number, as in `{0}=4` or `{0}=4+`", kind.name()));
    }
    if !kind.counts() && count.is_some() {
        return Err("`clear` takes no number; a color is written `clear:red`".into());
    }
    let filter = match color {
        Some(_) if !kind.filters() => return Err(format!("`{}` takes no color", kind.name())),
        Some(color) => Filter::parse(color)?,
        None => Filter::default(),
    };
    Ok(Goal::new(kind, count.unwrap_or_default(), filter))
}

/// `params` is a list such as `NAME=VALUE,NAME=VALUE`.
fn mod_goal(
    spec: &GoalSpec,
    count: Option<Count>,
    params: Option<&str>,
    content: &ModContent,
) -> Result<Goal, String> {
    let mut values = OptionValues::default();
    for entry in params.into_iter().flat_map(|params| params.split(',')) {
        let (name, value) = entry.split_once('=').ok_or("a parameter is written `NAME=VALUE`")?;
        values.insert(name.trim().to_owned(), param_value(spec, name.trim(), value.trim()));
    }
    let goal = Goal::of_mod(ModGoal { id: spec.id.clone(), params: values }, count.unwrap_or_default());
    // The parameters that were left out stay out, so that the level's file does not repeat their defaults.
    let count = content.complete_goal(&goal)?.count;
    Ok(Goal { count, ..goal })
}

/// Reads a value as its parameter's type. One that does not fit stays text, for the goal's own check to refuse.
fn param_value(spec: &GoalSpec, name: &str, text: &str) -> OptionValue {
    match named(&spec.params, name, |param| &param.name).map(|param| &param.kind) {
        Some(OptionKind::Switch) => {
            if let Ok(is_on) = text.parse() {
                return OptionValue::Switch(is_on);
            }
        }
        Some(OptionKind::Number { .. }) => {
            if let Ok(integer) = text.parse() {
                return OptionValue::Integer(integer);
            }
            if let Ok(number) = text.parse::<f64>()
                && number.is_finite()
            {
                return OptionValue::Number(number);
            }
        }
        _ => {}
    }
    OptionValue::Text(text.to_owned())
}
