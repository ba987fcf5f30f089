//! The data that a mod's cell carries. Each combination of values is a cell of its own, called a form, so
//! data falls, is undone and is searched as any cell is, and a level's legend can name it.

use super::OptionValue;
use crate::text::words::plain;

/// The fields that a cell which links has first, in the order of [`super::Facing::ALL`].
pub const SIDES: [&str; 4] = ["up", "right", "down", "left"];

/// Parts the name of a form, as in `counter:turns=3` and `half:up:left`.
pub const FORM_MARK: char = ':';

#[derive(Clone, Debug, PartialEq)]
pub struct DataField {
    pub name: String,
    /// The default comes first.
    pub values: Vec<OptionValue>,
}

impl DataField {
    pub fn switch(name: &str, default: bool) -> Self {
        Self { name: name.to_owned(), values: [default, !default].map(OptionValue::Switch).into() }
    }

    /// The place of the value that is written so.
    pub fn find(&self, written: &str) -> Option<usize> {
        self.values.iter().position(|value| plain(&value_text(value)) == plain(written))
    }
}

/// As the name of a form has it.
pub fn value_text(value: &OptionValue) -> String {
    if let OptionValue::Text(text) = value { text.clone() } else { value.to_string() }
}

/// Why data does not suit a cell.
pub enum BadData<'a> {
    UnknownField(&'a str),
    UnknownValue(&'a DataField, &'a str),
}

/// The fields of one kind of cell. A form's number has a digit for each, so form 0 has every default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CellData {
    pub fields: Vec<DataField>,
    /// Whether the first fields are [`SIDES`], which makes the low bits of a form's number its links.
    pub links: bool,
    /// The field whose value the cell shows in its middle.
    pub shown: Option<usize>,
}

impl CellData {
    pub fn form_count(&self) -> usize {
        self.stride(self.fields.len())
    }

    fn stride(&self, field: usize) -> usize {
        self.fields[..field].iter().fold(1, |stride, field| stride.saturating_mul(field.values.len()))
    }

    /// The place of the value that `form` has in a field.
    pub fn digit(&self, form: usize, field: usize) -> usize {
        form / self.stride(field) % self.fields[field].values.len()
    }

    pub fn with_digit(&self, form: usize, field: usize, digit: usize) -> usize {
        form - self.digit(form, field) * self.stride(field) + digit * self.stride(field)
    }

    pub fn values(&self, form: usize) -> impl Iterator<Item = (&str, &OptionValue)> {
        let fields = self.fields.iter().enumerate();
        fields.map(move |(index, field)| (&*field.name, &field.values[self.digit(form, index)]))
    }

    /// `form` with one value changed.
    pub fn with<'a>(&'a self, form: usize, key: &'a str, value: &'a str) -> Result<usize, BadData<'a>> {
        let index = self.fields.iter().position(|field| plain(&field.name) == plain(key));
        let index = index.ok_or(BadData::UnknownField(key))?;
        let field = &self.fields[index];
        Ok(self.with_digit(form, index, field.find(value).ok_or(BadData::UnknownValue(field, value))?))
    }

    /// What follows the cell's name in that of a form: each value that is not the default.
    pub fn suffix(&self, form: usize) -> String {
        let changed = self.values(form).enumerate().filter(|(index, _)| self.digit(form, *index) > 0);
        let part = |(_, (name, value)): (usize, (&str, &OptionValue))| match value {
            OptionValue::Switch(true) => format!("{FORM_MARK}{name}"),
            value => format!("{FORM_MARK}{name}={}", value_text(value)),
        };
        changed.map(part).collect()
    }

    /// The form with this suffix, whose parts may be in any order.
    pub fn parse<'a>(&'a self, suffix: &'a str) -> Result<usize, BadData<'a>> {
        suffix.split(FORM_MARK).skip(1).try_fold(0, |form, part| {
            let (key, value) = part.split_once('=').unwrap_or((part, "true"));
            self.with(form, key, value)
        })
    }
}

/// The name or id of a form as that of its cell, and its suffix.
pub fn split_form(name: &str) -> (&str, &str) {
    let start = name.rfind('.').unwrap_or(0);
    name.split_at(name[start..].find(FORM_MARK).map_or(name.len(), |at| start + at))
}
