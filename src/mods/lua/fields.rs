//! Typed access to the `mod` table, where every failure knows its path and line.

use mlua::{Table, Value};

use super::sandbox::excerpt;
use super::{Script, keys};
use crate::rules::OptionValue;
use crate::text::Problem;
use crate::text::words::{Named, clip, suggestion};

pub const MAX_CHOICES: usize = 64;

/// One table of the manifest, with its path for messages.
pub struct Fields<'a> {
    pub script: &'a Script,
    pub path: String,
    pub table: Table,
    pub keys: Vec<String>,
}

impl<'a> Fields<'a> {
    pub fn of(script: &'a Script, path: String, value: Value) -> Result<Option<Self>, Problem> {
        let fail = |cause: String| Problem::new(&script.file, script.line_along(path.split('.')), cause);
        let table = match value {
            Value::Nil => return Ok(None),
            Value::Table(table) => table,
            other => {
                return Err(fail(t!(
                    "`%{path}` must be a table, not a %{kind}",
                    path,
                    kind = other.type_name()
                )));
            }
        };
        let keys = keys::names(&table).map_err(|error| fail(error.to_string()))?;
        Ok(Some(Self { script, path, table, keys }))
    }

    pub fn problem_at(&self, key: &str, cause: impl std::fmt::Display) -> Problem {
        let words = self.path.split('.').chain([key]);
        Problem::new(&self.script.file, self.script.line_along(words), cause)
    }

    pub fn problem(&self, key: &str, complaint: impl std::fmt::Display) -> Problem {
        self.problem_at(key, format!("`{}.{}` {complaint}", self.path, clip(key, 40)))
    }

    pub fn get(&self, key: &str) -> Value {
        self.table.raw_get(key).unwrap_or(Value::Nil)
    }

    pub fn table(&self, key: &str) -> Result<Option<Self>, Problem> {
        Self::of(self.script, format!("{}.{key}", self.path), self.get(key))
    }

    pub fn text(&self, key: &str, chars: usize) -> Result<Option<String>, Problem> {
        match self.get(key) {
            Value::Nil => Ok(None),
            Value::String(text) => Ok(Some(excerpt(&text, chars))),
            _ => Err(self.problem(key, t!("must be a string"))),
        }
    }

    pub fn number(&self, key: &str) -> Result<Option<OptionValue>, Problem> {
        match self.get(key) {
            Value::Nil => Ok(None),
            Value::Integer(_) | Value::Number(_) => self.option_value(key).map(Some),
            _ => Err(self.problem(key, t!("must be a number"))),
        }
    }

    pub fn switch(&self, key: &str) -> Result<Option<bool>, Problem> {
        match self.get(key) {
            Value::Nil => Ok(None),
            Value::Boolean(on) => Ok(Some(on)),
            _ => Err(self.problem(key, t!("must be true or false"))),
        }
    }

    pub fn named<T: Named>(&self, key: &str) -> Result<Option<T>, Problem> {
        self.text(key, 60)?
            .map(|name| T::parse(&name).map_err(|cause| self.problem_at(key, cause)))
            .transpose()
    }

    pub fn option_value(&self, key: &str) -> Result<OptionValue, Problem> {
        match self.get(key) {
            Value::Boolean(on) => Ok(OptionValue::Switch(on)),
            Value::Integer(number) => Ok(OptionValue::Integer(number)),
            Value::Number(number) if number.is_finite() => Ok(OptionValue::Number(number)),
            Value::String(text) => Ok(OptionValue::Text(excerpt(&text, 1000))),
            _ => Err(self.problem(key, t!("must be a finite number, a string, true or false"))),
        }
    }

    /// The table as a list of strings.
    pub fn texts(&self) -> Option<Vec<String>> {
        let count = Some(self.table.raw_len()).filter(|count| (1..=MAX_CHOICES).contains(count))?;
        (1..=count)
            .map(|index| Some(excerpt(self.table.raw_get::<Value>(index).ok()?.as_string()?, 1000)))
            .collect()
    }

    /// Whether these keys are to be read. A mod for the first API may use them for ends of its own.
    pub fn reads_new(&self, keys: &[&str], api: i64, warnings: &mut Vec<Problem>) -> bool {
        let given = keys.iter().filter(|key| api < 2 && !self.get(key).is_nil());
        warnings
            .extend(given.map(|key| self.problem(key, t!("is read only with `api = 2` in the `mod` table"))));
        api >= 2
    }

    pub fn warn_of_others(&self, known: &[&str], warnings: &mut Vec<Problem>) {
        let others = self.keys.iter().filter(|key| !known.contains(&key.as_str())).take(8);
        warnings.extend(
            others.map(|key| self.problem(key, t!("is ignored; %{advice}", advice = suggestion(key, known)))),
        );
    }
}
