//! Finds a mod's hooks among its globals, and the slips that would leave one uncalled.

use mlua::{Function, Table, Value};

use super::{Manifest, Script, keys};
use crate::rules::Hook;
use crate::text::Problem;
use crate::text::words::{Named, clip};

pub struct Bound {
    pub hook: Hook,
    pub function: Function,
    pub line: Option<usize>,
    /// Whether it has a parameter for what comes after `game`.
    pub sees_argument: bool,
}

pub fn hooks(
    script: &Script,
    manifest: &Manifest,
    globals: &Table,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Bound>, Problem> {
    let global = |name: &str| globals.raw_get(name).unwrap_or(Value::Nil);
    let problem = |name: &str, cause: String| {
        let line = global(name).as_function().and_then(|function| script.line_of(function));
        script.problem(line.or_else(|| script.line_along([name])), cause)
    };
    let mut bound = Vec::new();
    for (hook, name) in Hook::NAMES.iter().copied() {
        match global(name) {
            Value::Function(_) if !manifest.serves(hook) && ![Hook::Act, Hook::Worth].contains(&hook) => {
                warnings.push(problem(
                    name,
                    t!("`%{name}` is a hook only with `api = 2` in the `mod` table", name),
                ));
            }
            _ if !manifest.serves(hook) => {}
            Value::Nil if hook == Hook::Act && !manifest.parts.actions.is_empty() => {
                let cause = t!("`mod.actions` needs a global `function act(game, action)`");
                return Err(script.fault_in(&["mod", "actions"], cause).problem);
            }
            Value::Function(function) => {
                let info = function.info();
                let sees_argument = info.num_params > 1 || info.is_vararg;
                bound.push(Bound { hook, line: script.line_of(&function), sees_argument, function });
            }
            // A helper may well be called one of these.
            Value::Nil
                if ![Hook::Settle, Hook::Attack, Hook::Act, Hook::Worth].contains(&hook)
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
    for name in
        names.iter().filter(|name| is_meant_as_a_hook(name, manifest) && global(name).is_function()).take(8)
    {
        let advice = match misspelled_hook(name, manifest) {
            Some(name) => t!("did you mean `%{name}`?", name),
            None => t!("expected one of: %{known}", known = Hook::names().join(", ")),
        };
        warnings.push(problem(
            name,
            t!("`%{name}` is not a hook, so it is never called; %{advice}", advice, name = clip(name, 40)),
        ));
    }
    Ok(bound)
}

fn is_meant_as_a_hook(name: &str, manifest: &Manifest) -> bool {
    let rest = name.strip_prefix("on").or_else(|| name.strip_prefix("On"));
    let shaped_like_one = rest.is_some_and(|rest| rest.starts_with(|c: char| c == '_' || c.is_uppercase()));
    !Hook::names().contains(&name) && (shaped_like_one || misspelled_hook(name, manifest).is_some())
}

/// The hook whose name this is but for a slip of the fingers. Names are short and all start alike, so
/// a wider match would take `onLoad` for `onLock`, and `onLand` for `onEnd`.
fn misspelled_hook(name: &str, manifest: &Manifest) -> Option<&'static str> {
    let typed = clip(name, 40).to_lowercase().replace('_', "");
    Hook::all().filter(|&hook| manifest.serves(hook)).map(Hook::name).find(|hook| {
        let hook = hook.to_lowercase();
        let (start, slips) = (if hook.starts_with("on") { 3 } else { 2 }, if hook.len() > 8 { 2 } else { 1 });
        typed.strip_prefix("on") == Some(&hook)
            || typed.starts_with(&hook[..start]) && strsim::osa_distance(&typed, &hook) <= slips
    })
}

/// A warning for each hook that is only in the table that the file returns, as a Lua module's functions are.
pub fn returned_in_vain(
    script: &Script,
    manifest: &Manifest,
    globals: &Table,
    returned: &Value,
) -> Vec<Problem> {
    let warning = |name: &str| {
        let get = |table: &Table| table.raw_get::<Value>(name).ok().filter(|value| !value.is_nil());
        let inside = get(returned.as_table()?).filter(|_| get(globals).is_none())?;
        let cause = t!(
            "`%{name}` is never called, because it is in the table that the file returns; make it a global function",
            name
        );
        Some(script.problem(script.line_of(inside.as_function()?), cause))
    };
    Hook::all().filter(|&hook| manifest.serves(hook)).map(Hook::name).filter_map(warning).collect()
}
