//! The optional `mod` table. It is plain data, so reading it runs no Lua.

use mlua::{Table, Value};

use super::sandbox::excerpt;
use super::{Script, keys};
use crate::problem::Problem;
use crate::rules::{OptionValue, OptionValues, Overrides, Setting};
use crate::words::{Named, capitalized, clip, plain, suggestion};

const API: i64 = 1;
const MAX_OPTIONS: usize = 32;
const MAX_CHOICES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    /// The name that it gives itself, or else its file's.
    pub title: String,
    pub description: String,
    pub options: Vec<OptionSpec>,
    pub settings: Overrides,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OptionSpec {
    pub name: String,
    pub label: String,
    pub kind: OptionKind,
    pub default: OptionValue,
}

impl OptionSpec {
    /// The value that `given` has for this option, if it is one that it can take, or else its default.
    pub fn value_in(&self, given: &OptionValues) -> OptionValue {
        let found = given.iter().find(|(name, _)| plain(name) == plain(&self.name));
        found.and_then(|(_, value)| self.kind.accept(value).ok()).unwrap_or_else(|| self.default.clone())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum OptionKind {
    Switch,
    /// Either end may be infinite.
    Number {
        whole: bool,
        min: f64,
        max: f64,
    },
    Text,
    Choice(Vec<String>),
}

impl OptionKind {
    /// `value` as the mod should see it, or else what it has to be.
    pub fn accept(&self, value: &OptionValue) -> Result<OptionValue, String> {
        let accepted = match (self, value) {
            (Self::Switch, OptionValue::Switch(_)) | (Self::Text, OptionValue::Text(_)) => {
                Some(value.clone())
            }
            (Self::Choice(choices), OptionValue::Text(text)) => {
                let exact = choices.iter().find(|choice| *choice == text);
                let found = exact.or_else(|| choices.iter().find(|choice| plain(choice) == plain(text)));
                found.cloned().map(OptionValue::Text)
            }
            (&Self::Number { whole, min, max }, _) => {
                value.as_number().filter(|number| (min..=max).contains(number)).and_then(|number| match value
                {
                    _ if !whole => Some(OptionValue::Number(number)),
                    OptionValue::Integer(_) => Some(value.clone()),
                    _ => (number.fract() == 0.0).then_some(OptionValue::Integer(number as i64)),
                })
            }
            _ => None,
        };
        accepted.ok_or_else(|| format!("must be {}, not {}", self.describe(), clip(&value.to_string(), 40)))
    }

    fn describe(&self) -> String {
        match *self {
            Self::Switch => "true or false".into(),
            Self::Text => "text".into(),
            Self::Choice(ref choices) => format!("one of {}", choices.join(", ")),
            Self::Number { whole, min, max } => {
                let end = |word: &str, at: f64| {
                    if at.is_finite() { format!(" {word} {at}") } else { String::new() }
                };
                format!(
                    "a {}number{}{}",
                    if whole { "whole " } else { "" },
                    end("from", min),
                    end("up to", max)
                )
            }
        }
    }
}

/// Reads the global `mod`.
pub fn read(script: &Script, value: Value, warnings: &mut Vec<Problem>) -> Result<Manifest, Problem> {
    let mut manifest = Manifest { title: script.name.clone(), ..Manifest::default() };
    let Some(top) = Fields::of(script, "mod".into(), value)? else { return Ok(manifest) };
    match top.get("api") {
        Value::Nil => {}
        api => match api.as_integer().or(api.as_number().map(|number| number as i64)) {
            Some(API) => {}
            Some(newer) if newer > API => {
                return Err(top.problem(
                    "api",
                    format!("is {newer}: this mod was made for a newer version of Ochimono"),
                ));
            }
            _ => return Err(top.problem("api", format!("must be {API}"))),
        },
    }
    if let Some(part) = ["cells", "pieces", "goals"].into_iter().find(|part| !top.get(part).is_nil()) {
        return Err(top.problem(part, "is not supported by this version of Ochimono"));
    }
    manifest.title = top.text("name", 60)?.unwrap_or(manifest.title);
    manifest.description = top.text("description", 400)?.unwrap_or_default();
    if let Some(settings) = top.table("settings")? {
        manifest.settings = read_settings(&settings)?;
    }
    if let Some(options) = top.table("options")? {
        manifest.options = read_options(&options, warnings)?;
    }
    top.warn_of_others(&["name", "description", "api", "options", "settings"], warnings);
    Ok(manifest)
}

fn read_settings(table: &Fields<'_>) -> Result<Overrides, Problem> {
    let read = |key: &String| {
        let setting = Setting::parse(key).map_err(|cause| table.problem_at(key, cause))?;
        let value = match setting.is_switch() {
            true => table.get(key).as_boolean().map(i64::from).ok_or("must be true or false"),
            false => table.get(key).as_integer().ok_or("must be a whole number"),
        };
        let value = value.map_err(|complaint| table.problem(key, complaint))?;
        Ok((setting, setting.accept(value).map_err(|cause| table.problem_at(key, cause))?))
    };
    table.keys.iter().map(read).collect()
}

fn read_options(table: &Fields<'_>, warnings: &mut Vec<Problem>) -> Result<Vec<OptionSpec>, Problem> {
    if table.table.raw_len() > 0 || table.keys.len() > MAX_OPTIONS {
        let cause = format!(
            "`mod.options` holds up to {MAX_OPTIONS} options by name, as in `options = {{ bonus = 100 }}`"
        );
        return Err(table.problem_at("options", cause));
    }
    let read = |name: &String| match table.get(name) {
        Value::Table(_) => read_option(table, name, warnings),
        _ => {
            let default = table.option_value(name)?;
            let kind = kind_of(&default, None, None);
            Ok(OptionSpec { name: name.clone(), label: label_of(name), kind, default })
        }
    };
    table.keys.iter().map(read).collect()
}

fn read_option(options: &Fields<'_>, name: &str, warnings: &mut Vec<Problem>) -> Result<OptionSpec, Problem> {
    let spec = options.table(name)?.filter(|spec| !spec.get("default").is_nil());
    let spec = spec.ok_or_else(|| options.problem(name, "needs a `default`"))?;
    let default = spec.option_value("default")?;
    let kind = match spec.table("choices")? {
        Some(choices) => OptionKind::Choice(choices.texts().ok_or_else(|| {
            spec.problem("choices", format!("must be a list of 1 to {MAX_CHOICES} strings"))
        })?),
        None => kind_of(&default, spec.number("min")?, spec.number("max")?),
    };
    spec.warn_of_others(&["default", "label", "min", "max", "choices"], warnings);
    Ok(OptionSpec {
        name: name.to_owned(),
        label: spec.text("label", 60)?.unwrap_or_else(|| label_of(name)),
        default: kind.accept(&default).map_err(|cause| spec.problem("default", cause))?,
        kind,
    })
}

/// A number is whole unless its default or one of its ends is written with a point.
fn kind_of(default: &OptionValue, min: Option<OptionValue>, max: Option<OptionValue>) -> OptionKind {
    match default {
        OptionValue::Switch(_) => OptionKind::Switch,
        OptionValue::Text(_) => OptionKind::Text,
        OptionValue::Integer(_) | OptionValue::Number(_) => OptionKind::Number {
            whole: min
                .iter()
                .chain(&max)
                .chain([default])
                .all(|value| matches!(value, OptionValue::Integer(_))),
            min: min.as_ref().and_then(OptionValue::as_number).unwrap_or(f64::NEG_INFINITY),
            max: max.as_ref().and_then(OptionValue::as_number).unwrap_or(f64::INFINITY),
        },
    }
}

fn label_of(name: &str) -> String {
    capitalized(&name.replace('_', " "))
}

/// One table of the manifest, with its path for messages.
struct Fields<'a> {
    script: &'a Script,
    path: String,
    table: Table,
    keys: Vec<String>,
}

impl<'a> Fields<'a> {
    fn of(script: &'a Script, path: String, value: Value) -> Result<Option<Self>, Problem> {
        let fail = |cause: String| {
            Problem::new(&script.file, script.line_of(path.rsplit('.').next().unwrap_or(&path)), cause)
        };
        let table = match value {
            Value::Nil => return Ok(None),
            Value::Table(table) => table,
            other => return Err(fail(format!("`{path}` must be a table, not a {}", other.type_name()))),
        };
        let keys = keys::names(&table).map_err(|error| fail(error.to_string()))?;
        Ok(Some(Self { script, path, table, keys }))
    }

    fn problem_at(&self, key: &str, cause: impl std::fmt::Display) -> Problem {
        // Keys such as `default` come once for each option, so the option's own name is a better guide.
        let word = self.path.splitn(3, '.').nth(2).unwrap_or(key);
        Problem::new(&self.script.file, self.script.line_of(word), cause)
    }

    fn problem(&self, key: &str, complaint: impl std::fmt::Display) -> Problem {
        self.problem_at(key, format!("`{}.{}` {complaint}", self.path, clip(key, 40)))
    }

    fn get(&self, key: &str) -> Value {
        self.table.raw_get(key).unwrap_or(Value::Nil)
    }

    fn table(&self, key: &str) -> Result<Option<Self>, Problem> {
        Self::of(self.script, format!("{}.{key}", self.path), self.get(key))
    }

    fn text(&self, key: &str, chars: usize) -> Result<Option<String>, Problem> {
        match self.get(key) {
            Value::Nil => Ok(None),
            Value::String(text) => Ok(Some(excerpt(&text, chars))),
            _ => Err(self.problem(key, "must be a string")),
        }
    }

    fn number(&self, key: &str) -> Result<Option<OptionValue>, Problem> {
        match self.get(key) {
            Value::Nil => Ok(None),
            Value::Integer(_) | Value::Number(_) => self.option_value(key).map(Some),
            _ => Err(self.problem(key, "must be a number")),
        }
    }

    fn option_value(&self, key: &str) -> Result<OptionValue, Problem> {
        match self.get(key) {
            Value::Boolean(on) => Ok(OptionValue::Switch(on)),
            Value::Integer(number) => Ok(OptionValue::Integer(number)),
            Value::Number(number) if number.is_finite() => Ok(OptionValue::Number(number)),
            Value::String(text) => Ok(OptionValue::Text(excerpt(&text, 1000))),
            _ => Err(self.problem(key, "must be a finite number, a string, true or false")),
        }
    }

    /// The table as a list of strings.
    fn texts(&self) -> Option<Vec<String>> {
        let count = Some(self.table.raw_len()).filter(|count| (1..=MAX_CHOICES).contains(count))?;
        (1..=count)
            .map(|index| Some(excerpt(self.table.raw_get::<Value>(index).ok()?.as_string()?, 1000)))
            .collect()
    }

    fn warn_of_others(&self, known: &[&str], warnings: &mut Vec<Problem>) {
        let others = self.keys.iter().filter(|key| !known.contains(&key.as_str())).take(8);
        warnings
            .extend(others.map(|key| self.problem(key, format!("is ignored; {}", suggestion(key, known)))));
    }
}
