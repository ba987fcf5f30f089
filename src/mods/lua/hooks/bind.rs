//! Finds a mod's hooks among its globals, and warns of the slips that would leave one uncalled.

use mlua::{Function, Table, Value};

use crate::mods::lua::sandbox::keys;
use crate::mods::lua::{Manifest, Script, first_api};
use crate::rules::Hook;
use crate::text::Problem;
use crate::text::words::{Named, clip};

/// Hooks whose names are ordinary words, which a mod may well give to a `local` helper.
const ORDINARY_WORDS: [Hook; 4] = [Hook::Settle, Hook::Attack, Hook::Act, Hook::Worth];

const MAX_MISSPELLING_WARNINGS: usize = 8;

/// A hook, and the mod's function for it.
pub struct Bound {
    pub hook: Hook,
    pub function: Function,
    /// Where the function starts.
    pub line: Option<usize>,
    /// Whether the function has a parameter for what comes after `game`.
    pub sees_argument: bool,
}

/// Looks for hooks in a mod whose file has run.
pub struct HookFinder<'a> {
    script: &'a Script,
    globals: Table,
    /// The hooks that this mod can have.
    hooks: Vec<Hook>,
}

impl<'a> HookFinder<'a> {
    pub fn new(script: &'a Script, manifest: &Manifest, globals: Table, has_first_api: bool) -> Self {
        let mut hooks: Vec<Hook> = Hook::all().collect();
        if manifest.parts.actions.is_empty() {
            hooks.retain(|&hook| hook != Hook::Act);
        }
        if script.is_from_old_replay() {
            hooks.retain(|&hook| hook != Hook::Opponent);
        }
        if has_first_api {
            hooks.retain(|&hook| first_api::has_hook(hook));
        }
        Self { script, globals, hooks }
    }

    pub fn bind(&self, warnings: &mut Vec<Problem>) -> Result<Vec<Bound>, Problem> {
        let mut bound = Vec::new();
        for &hook in &self.hooks {
            let name = hook.name();
            match self.global(name) {
                Value::Function(function) => {
                    let info = function.info();
                    let sees_argument = info.num_params > 1 || info.is_vararg;
                    bound.push(Bound { hook, line: self.script.line_of(&function), sees_argument, function });
                }
                Value::Nil if hook == Hook::Act => {
                    let cause = t!("`mod.actions` needs a global `function act(game, action)`");
                    return Err(self.script.fault_in(&["mod", "actions"], cause).problem);
                }
                Value::Nil => warnings.extend(self.warn_if_local(hook)),
                // Nothing that is wrong with `worth` stops a game.
                _ if hook == Hook::Worth => {}
                other => {
                    let cause =
                        t!("`%{name}` must be a function, not a %{kind}", name, kind = other.type_name());
                    return Err(self.problem(name, cause));
                }
            }
        }
        warnings.extend(self.warn_of_misspellings()?);
        Ok(bound)
    }

    /// A warning for each hook that is only in the table that the file returns, as a Lua module's functions are.
    pub fn warn_of_returned_hooks(&self, returned: &Value) -> Vec<Problem> {
        let Some(module) = returned.as_table() else { return Vec::new() };
        let mut warnings = Vec::new();
        for name in self.hooks.iter().map(|hook| hook.name()) {
            if let Ok(Value::Function(function)) = module.raw_get(name)
                && self.global(name).is_nil()
            {
                let cause = t!(
                    "`%{name}` is never called, because it is in the table that the file returns; make it a global function",
                    name
                );
                warnings.push(self.script.problem(self.script.line_of(&function), cause));
            }
        }
        warnings
    }

    fn global(&self, name: &str) -> Value {
        self.globals.raw_get(name).unwrap_or(Value::Nil)
    }

    /// A problem at the line that defines a global.
    fn problem(&self, name: &str, cause: String) -> Problem {
        let line = self.global(name).as_function().and_then(|function| self.script.line_of(function));
        self.script.problem(line.or_else(|| self.script.line_along([name])), cause)
    }

    fn warn_if_local(&self, hook: Hook) -> Option<Problem> {
        let name = hook.name();
        if ORDINARY_WORDS.contains(&hook) || !self.script.text.contains(&format!("local function {name}(")) {
            return None;
        }
        Some(self.problem(name, t!("`%{name}` is never called, because it is `local`", name)))
    }

    /// A warning for each global function that seems to be meant as a hook, but is not one.
    fn warn_of_misspellings(&self) -> Result<Vec<Problem>, Problem> {
        let names = keys::names(&self.globals).map_err(|error| Problem::in_file(&self.script.file, error))?;
        let hook_names = Hook::names();
        let mut warnings = Vec::new();
        for name in names.iter().filter(|name| !hook_names.contains(&name.as_str())) {
            let advice = match self.hook_misspelled_as(name) {
                Some(name) => t!("did you mean `%{name}`?", name),
                None if looks_like_an_event(name) => {
                    t!("expected one of: %{known}", known = hook_names.join(", "))
                }
                None => continue,
            };
            if self.global(name).is_function() && warnings.len() < MAX_MISSPELLING_WARNINGS {
                let cause = t!(
                    "`%{name}` is not a hook, so it is never called; %{advice}",
                    advice,
                    name = clip(name, 40)
                );
                warnings.push(self.problem(name, cause));
            }
        }
        Ok(warnings)
    }

    /// The hook whose name this is, but for a slip of the fingers. The names are short and all start alike, so
    /// a looser match would take `onLoad` for `onLock`, and `onLand` for `onEnd`.
    fn hook_misspelled_as(&self, name: &str) -> Option<&'static str> {
        let typed = clip(name, 40).to_lowercase().replace('_', "");
        self.hooks.iter().map(|hook| hook.name()).find(|hook| {
            let hook = hook.to_lowercase();
            let start = if hook.starts_with("on") { &hook[..3] } else { &hook[..2] };
            let max_slips = if hook.len() > 8 { 2 } else { 1 };
            let is_close = typed.starts_with(start) && strsim::osa_distance(&typed, &hook) <= max_slips;
            is_close || typed.strip_prefix("on") == Some(&hook)
        })
    }
}

/// Whether a name is like `onSomething` or `on_something`.
fn looks_like_an_event(name: &str) -> bool {
    let rest = name.strip_prefix("on").or_else(|| name.strip_prefix("On"));
    rest.is_some_and(|rest| rest.starts_with(|c: char| c == '_' || c.is_uppercase()))
}
