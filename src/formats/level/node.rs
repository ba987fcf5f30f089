//! Typed access to parsed TOML, where every failure knows its key and line.

use serde::de::{Deserialize, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::formats::text::Lines;
use crate::rules::OptionValue;
use crate::text::Problem;
use crate::text::words::{Named, clip, grouped, lookalike_advice, nearest, normalize_name};

/// Parses a TOML file, and hands its top table to `read`.
pub fn read_toml<T>(
    file: &str,
    text: &str,
    read: impl FnOnce(TableNode<'_>) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let source = Source { file, lines: Lines::new(text) };
    let parsed = DeTable::parse(text).map_err(|error| {
        let line = error.span().map(|span| source.lines.at(span.start));
        let advice = line.and_then(|line| text.lines().nth(line - 1)).map(lookalike_advice);
        Problem::new(file, line, error.message().to_owned() + &advice.unwrap_or_default())
    })?;
    let root = Spanned::new(parsed.span(), DeValue::Table(parsed.into_inner()));
    read(Node { source: &source, key: "", value: &root }.table()?)
}

/// The file that nodes come from.
struct Source<'a> {
    file: &'a str,
    lines: Lines,
}

/// A value, with the key that it stands under.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    source: &'a Source<'a>,
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn line(self) -> usize {
        self.source.lines.at(self.value.span().start)
    }

    pub fn problem(self, cause: impl std::fmt::Display) -> Problem {
        Problem::new(self.source.file, Some(self.line()), cause)
    }

    /// The error for a value that is not of the `wanted` type.
    fn wrong_type(self, wanted: &str) -> Problem {
        let found = self.value.get_ref().type_str();
        self.problem(t!(
            "expected %{wanted} in `%{key}`, found this %{found}",
            wanted,
            found,
            key = clip(self.key, 40)
        ))
    }

    fn parsed<T: Deserialize<'a>>(self) -> Result<T, Problem> {
        T::deserialize(self.value.clone().into_deserializer()).map_err(|error| self.problem(error.message()))
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn integer(self) -> Result<i64, Problem> {
        match self.value.get_ref() {
            DeValue::Integer(_) => self.parsed(),
            _ => Err(self.wrong_type(t!("a whole number"))),
        }
    }

    /// A whole number from `least` to `most`.
    pub fn integer_within<T>(self, least: T, most: T) -> Result<T, Problem>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        let number = self.integer()?;
        match T::try_from(number) {
            Ok(fitting) if least <= fitting && fitting <= most => Ok(fitting),
            _ => Err(self.problem(t!(
                "`%{key}` is %{number}, but must be from %{least} to %{most}",
                key = self.key,
                number,
                least,
                most
            ))),
        }
    }

    pub fn switch(self) -> Result<bool, Problem> {
        self.value.get_ref().as_bool().ok_or_else(|| self.wrong_type(t!("true or false")))
    }

    pub fn is_text(self) -> bool {
        self.value.get_ref().is_str()
    }

    /// Text, or a whole number left unquoted, as in `seed = 42`.
    pub fn text(self) -> Result<String, Problem> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(_) => Ok(self.integer()?.to_string()),
            _ => Err(self.wrong_type(t!("text in quotes"))),
        }
    }

    /// One of a closed set of names, in any spelling.
    pub fn named<T: Named>(self) -> Result<T, Problem> {
        T::parse(&self.text()?).map_err(|cause| self.problem(cause))
    }

    /// The value of a mod's option.
    pub fn option(self) -> Result<OptionValue, Problem> {
        match self.value.get_ref() {
            DeValue::Boolean(on) => Ok(OptionValue::Switch(*on)),
            DeValue::Integer(_) => self.integer().map(OptionValue::Integer),
            DeValue::String(_) => self.text().map(OptionValue::Text),
            DeValue::Float(_) if self.parsed::<f64>()?.is_finite() => self.parsed().map(OptionValue::Number),
            _ => Err(self.wrong_type(t!("a finite number, text, true or false"))),
        }
    }

    /// The items of an array that may hold at most `limit` of `what`.
    pub fn list(self, limit: usize, what: &str) -> Result<Vec<Self>, Problem> {
        let items =
            self.value.get_ref().as_array().ok_or_else(|| self.wrong_type(&t!("a list of %{what}", what)))?;
        if items.len() > limit {
            return Err(self.problem(t!(
                "`%{key}` has %{found} %{what}; the limit is %{limit}",
                key = self.key,
                found = items.len(),
                what,
                limit = grouped(limit as i64)
            )));
        }
        Ok(items.iter().map(|value| Self { value, ..self }).collect())
    }

    /// The tables of `[[key]]`, or the one of `[key]`.
    pub fn tables(self, limit: usize, what: &str) -> Result<Vec<Self>, Problem> {
        if self.is_table() { Ok(vec![self]) } else { self.list(limit, what) }
    }

    /// A table, unless two of its keys differ only in spelling.
    pub fn table(self) -> Result<TableNode<'a>, Problem> {
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.wrong_type(t!("a table")))?;
        let mut nodes: Vec<Self> =
            entries.iter().map(|(key, value)| Self { key: key.get_ref(), value, ..self }).collect();
        nodes.sort_by_key(|node| node.value.span().start);
        let mut seen = std::collections::HashSet::new();
        let mut table = TableNode { entries: Vec::new(), asked: Vec::new() };
        for node in nodes {
            if !seen.insert(normalize_name(node.key)) {
                return Err(node.problem(t!("`%{key}` is given twice, in two spellings", key = node.key)));
            }
            table.entries.push(node);
        }
        Ok(table)
    }
}

/// A table that remembers which keys were asked for, so that it can tell a slip for one of them.
pub struct TableNode<'a> {
    /// The entries that have not been taken, in the file's order.
    pub entries: Vec<Node<'a>>,
    asked: Vec<&'static str>,
}

impl<'a> TableNode<'a> {
    /// Removes the entry under `key`, in any spelling, and returns it.
    pub fn take(&mut self, key: &'static str) -> Option<Node<'a>> {
        self.asked.push(key);
        let index = self.entries.iter().position(|node| normalize_name(node.key) == key)?;
        Some(self.entries.remove(index))
    }

    /// Reads `key`, if it is there.
    pub fn read<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(Node<'a>) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.take(key).map(read).transpose()
    }

    /// A warning for each key that was not taken. `above` are the keys that belong at the top of
    /// the file, where TOML makes it easy to put one too low.
    pub fn leftovers(&self, above: &[&str]) -> Vec<Problem> {
        let warning = |node: &Node<'_>| {
            let advice = match nearest(node.key, self.asked.iter().copied()) {
                _ if above.contains(&normalize_name(node.key).as_str()) => {
                    t!("; it belongs at the top of the file, above the first [table]").to_owned()
                }
                Some(name) => t!("; did you mean `%{name}`?", name),
                None => String::new(),
            };
            node.problem(t!("unknown key `%{key}` is ignored%{advice}", advice, key = clip(node.key, 40)))
        };
        self.entries.iter().map(warning).collect()
    }
}
