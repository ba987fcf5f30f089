//! Typed access to a table that a mod has written. Every failure names the key's path and its line.

use std::fmt::Display;

use mlua::{Table, Value};

use super::Warnings;
use super::cells::built_in_cells;
use crate::mods::lua::sandbox::{excerpt, keys};
use crate::mods::lua::{Script, first_api};
use crate::rules::{Cell, OptionValue};
use crate::text::Problem;
use crate::text::words::{Named, clip, normalize_name, suggestion};

/// The most strings in a list.
pub const MAX_CHOICES: usize = 64;

/// The most cells in one mod, and likewise pieces, goals and cards.
const MAX_PARTS: usize = 64;

const MAX_UNKNOWN_KEY_WARNINGS: usize = 8;

/// One table of a mod, such as `mod.cells`.
pub struct Fields<'a> {
    pub script: &'a Script,
    /// What messages call the table.
    pub path: String,
    pub table: Table,
    /// Its keys that are strings, sorted.
    pub keys: Vec<String>,
    /// See [`first_api`].
    pub(super) has_first_api: bool,
}

impl<'a> Fields<'a> {
    /// `None` if the value is nil.
    pub fn of(script: &'a Script, path: String, value: Value) -> Result<Option<Self>, Problem> {
        let problem = |cause: String| Problem::new(&script.file, script.line_along(path.split('.')), cause);
        let table = match value {
            Value::Nil => return Ok(None),
            Value::Table(table) => table,
            other => {
                let kind = other.type_name();
                return Err(problem(t!("`%{path}` must be a table, not a %{kind}", path, kind)));
            }
        };
        let keys = keys::names(&table).map_err(|error| problem(error.to_string()))?;
        Ok(Some(Self { script, path, table, keys, has_first_api: false }))
    }

    /// A problem at the line of a key. With an empty key, it is at the table's own line.
    pub fn problem_at(&self, key: &str, cause: impl Display) -> Problem {
        let words = self.path.split('.').chain([key]);
        Problem::new(&self.script.file, self.script.line_along(words), cause)
    }

    /// A problem whose cause is the key's path and then `complaint`.
    pub fn problem(&self, key: &str, complaint: impl Display) -> Problem {
        self.problem_at(key, format!("`{}.{}` {complaint}", self.path, clip(key, 40)))
    }

    pub fn get(&self, key: &str) -> Value {
        let is_too_new = self.script.is_from_old_replay() && first_api::is_newer_key(&self.path, key);
        if is_too_new || (self.has_first_api && first_api::lacks_key(&self.path, key)) {
            return Value::Nil;
        }
        self.table.raw_get(key).unwrap_or(Value::Nil)
    }

    /// Whether the table has items without names.
    pub fn has_list_items(&self) -> bool {
        self.table.raw_len() > 0
    }

    pub fn table(&self, key: &str) -> Result<Option<Self>, Problem> {
        let inner = Self::of(self.script, format!("{}.{key}", self.path), self.get(key))?;
        Ok(inner.map(|inner| Self { has_first_api: self.has_first_api, ..inner }))
    }

    /// A string, cut to `max_chars`.
    pub fn text(&self, key: &str, max_chars: usize) -> Result<Option<String>, Problem> {
        match self.get(key) {
            Value::Nil => Ok(None),
            Value::String(text) => Ok(Some(excerpt(&text, max_chars))),
            _ => Err(self.problem(key, t!("must be a string"))),
        }
    }

    /// One visible character.
    pub fn character(&self, key: &str) -> Result<Option<char>, Problem> {
        let Some(text) = self.text(key, 2)? else { return Ok(None) };
        match text.parse::<char>() {
            Ok(character) if !character.is_control() && !character.is_whitespace() => Ok(Some(character)),
            _ => Err(self.problem(key, t!("must be one character"))),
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

    /// One of the names of `T`.
    pub fn named<T: Named>(&self, key: &str) -> Result<Option<T>, Problem> {
        let Some(name) = self.text(key, 60)? else { return Ok(None) };
        T::parse(&name).map(Some).map_err(|cause| self.problem_at(key, cause))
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

    /// The table as a list of 1 to [`MAX_CHOICES`] strings, if it is one.
    pub fn texts(&self) -> Option<Vec<String>> {
        let count = self.table.raw_len();
        if !(1..=MAX_CHOICES).contains(&count) {
            return None;
        }
        let text = |index| match self.table.raw_get(index) {
            Ok(Value::String(text)) => Some(excerpt(&text, 1000)),
            _ => None,
        };
        (1..=count).map(text).collect()
    }

    /// Reads the table of named parts under `key`, such as `cells`. `read` is given each part's id and table,
    /// which may have `known_keys`.
    pub fn parts<T>(
        &self,
        key: &str,
        known_keys: &[&str],
        warnings: &mut Warnings,
        read: impl Fn(String, &Fields<'_>, &mut Warnings) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        let Some(all) = self.table(key)? else { return Ok(Vec::new()) };
        if all.has_list_items() || all.keys.len() > MAX_PARTS {
            return Err(self.too_many_parts(key, MAX_PARTS));
        }
        let reserved = built_in_cells().map(Cell::name).chain(["empty", "pair"]);
        let mut taken: Vec<String> = reserved.map(normalize_name).collect();
        let mut parts = Vec::new();
        for name in &all.keys {
            if !is_word(name) {
                return Err(all.problem(name, t!("needs a name of up to 32 letters, digits and underscores")));
            }
            if taken.contains(&normalize_name(name)) {
                let complaint = t!("needs another name; that one is taken, whatever its letter case");
                return Err(all.problem(name, complaint));
            }
            taken.push(normalize_name(name));
            let Some(part) = all.table(name)? else { continue };
            parts.push(read(format!("{}.{name}", self.script.name), &part, warnings)?);
            part.warn_of_unknown_keys(known_keys, warnings);
        }
        Ok(parts)
    }

    pub fn too_many_parts(&self, key: &str, max_parts: usize) -> Problem {
        self.problem(key, t!("holds up to %{max_parts} by name, as in `{ my_name = { ... } }`", max_parts))
    }

    pub fn refuse_unknown_keys(&self, known: &[&str]) -> Result<(), Problem> {
        match self.keys.iter().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(self.problem(key, t!("is unknown; %{advice}", advice = suggestion(key, known)))),
            None => Ok(()),
        }
    }

    pub fn warn_of_unknown_keys(&self, known: &[&str], warnings: &mut Warnings) {
        let unknown = self.keys.iter().filter(|key| !known.contains(&key.as_str()));
        for key in unknown.take(MAX_UNKNOWN_KEY_WARNINGS) {
            warnings.push(self.problem(key, t!("is ignored; %{advice}", advice = suggestion(key, known))));
        }
    }
}

/// Whether a text is 1 to 32 letters, digits and underscores.
pub fn is_word(text: &str) -> bool {
    (1..=32).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Reads a color such as `#ff8800`.
pub fn rgb(text: &str) -> Option<[u8; 3]> {
    let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(rgb)
}
