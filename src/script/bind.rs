//! Finds a mod's hooks among its globals, and the slips that would leave one uncalled.

use mlua::{Function, Table, Value};

use super::{Script, keys};
use crate::problem::Problem;
use crate::rules::Hook;
use crate::words::{Named, clip, nearest, suggestion};

pub struct Bound {
    pub hook: Hook,
    pub function: Function,
    pub line: Option<usize>,
}

pub fn hooks(script: &Script, globals: &Table, warnings: &mut Vec<Problem>) -> Result<Vec<Bound>, Problem> {
    let global = |name: &str| globals.raw_get(name).unwrap_or(Value::Nil);
    let problem = |name: &str, cause: String| {
        let line = global(name).as_function().and_then(|function| function.info().line_defined);
        Problem::new(&script.file, line.or_else(|| script.line_along([name])), cause)
    };
    let mut bound = Vec::new();
    for (hook, name) in Hook::NAMES.iter().copied() {
        match global(name) {
            Value::Function(function) => {
                bound.push(Bound { hook, line: function.info().line_defined, function })
            }
            // A helper may well be called one of these.
            Value::Nil
                if ![Hook::Settle, Hook::Attack].contains(&hook)
                    && script.text.contains(&format!("local function {name}(")) =>
            {
                warnings.push(problem(name, t!("`%{name}` is never called, because it is `local`", name)));
            }
            Value::Nil => {}
            other => {
                return Err(problem(
                    name,
                    t!("`%{name}` must be a function, not a %{kind}", name, kind = other.type_name()),
                ));
            }
        }
    }
    let names = keys::names(globals).map_err(|error| Problem::in_file(&script.file, error))?;
    for name in names.iter().filter(|name| is_meant_as_a_hook(name) && global(name).is_function()).take(8) {
        let advice = suggestion(name, &Hook::names());
        warnings.push(problem(
            name,
            t!("`%{name}` is not a hook, so it is never called; %{advice}", advice, name = clip(name, 40)),
        ));
    }
    Ok(bound)
}

fn is_meant_as_a_hook(name: &str) -> bool {
    let rest = name.strip_prefix("on").or_else(|| name.strip_prefix("On"));
    let shaped_like_one = rest.is_some_and(|rest| rest.starts_with(|c: char| c == '_' || c.is_uppercase()));
    // Near misses must start like a hook, or a helper called `chain` or `erase` would be one.
    let starts_alike = |hook: &str| name.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(&hook[..2]));
    let near = nearest(name, Hook::names()).is_some_and(starts_alike);
    !Hook::names().contains(&name) && (shaped_like_one || near)
}
