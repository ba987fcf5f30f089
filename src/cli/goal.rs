//! A goal as a flag gives it: `chain=5`, `clear:red`, `cascade.cascade=2+`.

use crate::rules::parts::{GoalSpec, owner_of, short_name};
use crate::rules::{
    Count, Filter, Goal, GoalKind, ModContent, ModGoal, OptionKind, OptionValue, OptionValues, named,
};
use crate::text::words::{Named, clip, suggestion};

pub fn parse(text: &str, content: &ModContent) -> Result<Goal, String> {
    let (text, details) = text.split_once(':').map_or((text, None), |(text, details)| (text, Some(details)));
    let (kind, number) =
        text.split_once('=').map_or((text, None), |(kind, number)| (kind, Some(number.trim())));
    let exact = !kind.ends_with('>') && !number.is_some_and(|number| number.ends_with('+'));
    let kind = kind.trim_end_matches('>').trim();
    let count = |number: &str| match number.trim_end_matches('+').parse::<i64>() {
        Ok(number) => Ok(Count { number, exact }),
        Err(_) => Err(format!("`{}` is not a whole number", clip(number, 20))),
    };
    let count = number.map(count).transpose()?;
    let of_a_mod =
        named(&content.goals, kind, |spec| if kind.contains('.') { &spec.id } else { short_name(&spec.id) });
    match (GoalKind::parse(kind), of_a_mod) {
        (Ok(kind), _) => of_the_rules(kind, count, details),
        (_, Some(spec)) => {
            let goal = Goal::of_mod(
                ModGoal { id: spec.id.clone(), params: params(spec, details)? },
                count.unwrap_or_default(),
            );
            content.complete_goal(&goal).map(|complete| Goal { count: complete.count, ..goal })
        }
        (Err(_), None) if kind.contains('.') && content.goals.is_empty() => {
            Err(format!("no mod declares it; add `--mod {}`", clip(owner_of(kind), 40)))
        }
        (Err(_), None) => {
            let known: Vec<&str> =
                GoalKind::names().into_iter().chain(content.goals.iter().map(|spec| &*spec.id)).collect();
            Err(format!("unknown goal kind `{}`; {}", clip(kind, 40), suggestion(kind, &known)))
        }
    }
}

fn of_the_rules(kind: GoalKind, count: Option<Count>, filter: Option<&str>) -> Result<Goal, String> {
    match (kind.counts(), count) {
        (true, None) => Err(format!("give a number, as in `{0}=4` or `{0}=4+`", kind.name())),
        (false, Some(_)) => Err("`clear` takes no number; a color is written `clear:red`".into()),
        _ if filter.is_some() && !kind.filters() => Err(format!("`{}` takes no color", kind.name())),
        _ => Ok(Goal::new(
            kind,
            count.unwrap_or_default(),
            filter.map(Filter::parse).transpose()?.unwrap_or_default(),
        )),
    }
}

/// A value that its parameter cannot take stays text, for the goal's own check to refuse.
fn params(spec: &GoalSpec, text: Option<&str>) -> Result<OptionValues, String> {
    let param = |entry: &str| -> Result<(String, OptionValue), String> {
        let (name, value) = entry.split_once('=').ok_or("a parameter is written `NAME=VALUE`")?;
        let (name, value) = (name.trim(), value.trim());
        let typed = match named(&spec.params, name, |param| &param.name).map(|param| &param.kind) {
            Some(OptionKind::Switch) => value.parse().ok().map(OptionValue::Switch),
            Some(OptionKind::Number { .. }) => {
                let fraction =
                    || value.parse().ok().filter(|number: &f64| number.is_finite()).map(OptionValue::Number);
                value.parse().ok().map(OptionValue::Integer).or_else(fraction)
            }
            _ => None,
        };
        Ok((name.to_owned(), typed.unwrap_or_else(|| OptionValue::Text(value.to_owned()))))
    };
    text.into_iter().flat_map(|text| text.split(',')).map(param).collect()
}
