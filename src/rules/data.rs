//! The data that a mod's cell carries. Each combination of values is a cell of its own, called a form, so
//! data falls, is undone and is searched as any cell is, and a level's legend can name it.

use super::OptionValue;
use crate::text::words::normalize_name;

/// The first fields of a cell that can have bonds, in the order of [`super::Facing::ALL`].
pub const SIDES: [&str; 4] = ["up", "right", "down", "left"];

/// Separates the parts of a form's name, as in `counter:turns=3` and `half:up:left`.
pub const FORM_MARK: char = ':';

/// One field of a cell's data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataField {
    pub name: String,
    /// Every value that it can have. The default comes first.
    pub values: Vec<OptionValue>,
}

impl DataField {
    pub fn switch(name: &str, default: bool) -> Self {
        Self { name: name.to_owned(), values: [default, !default].map(OptionValue::Switch).into() }
    }

    /// The index of the value that is written like this.
    pub fn find(&self, written: &str) -> Option<usize> {
        self.values.iter().position(|value| normalize_name(&value_text(value)) == normalize_name(written))
    }
}

/// A value as it is written in the name of a form.
pub fn value_text(value: &OptionValue) -> String {
    if let OptionValue::Text(text) = value { text.clone() } else { value.to_string() }
}

/// Why data does not suit a cell.
pub enum BadData<'a> {
    UnknownField(&'a str),
    UnknownValue(&'a DataField, &'a str),
}

/// The fields of one kind of cell. A form's number has a digit for each, so form 0 has every default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CellData {
    pub fields: Vec<DataField>,
    /// Whether the first fields are [`SIDES`], which makes the low bits of a form's number its bonds.
    pub links: bool,
    /// The field whose value the cell shows in its middle.
    pub shown: Option<usize>,
}

impl CellData {
    pub fn form_count(&self) -> usize {
        self.stride(self.fields.len())
    }

    /// By how much a form's number grows when the digit of this field grows by one.
    fn stride(&self, field: usize) -> usize {
        self.fields[..field].iter().fold(1, |stride, field| stride.saturating_mul(field.values.len()))
    }

    /// The index of the value that `form` has in a field.
    pub fn digit(&self, form: usize, field: usize) -> usize {
        form / self.stride(field) % self.fields[field].values.len()
    }

    pub fn with_digit(&self, form: usize, field: usize, digit: usize) -> usize {
        form - self.digit(form, field) * self.stride(field) + digit * self.stride(field)
    }

    /// Each field's name, with the value that `form` has in it.
    pub fn values(&self, form: usize) -> impl Iterator<Item = (&str, &OptionValue)> {
        let fields = self.fields.iter().enumerate();
        fields.map(move |(index, field)| (&*field.name, &field.values[self.digit(form, index)]))
    }

    /// `form` with one value changed.
    pub fn with<'a>(&'a self, form: usize, key: &'a str, value: &'a str) -> Result<usize, BadData<'a>> {
        let index = self.fields.iter().position(|field| normalize_name(&field.name) == normalize_name(key));
        let index = index.ok_or(BadData::UnknownField(key))?;
        let field = &self.fields[index];
        let digit = field.find(value).ok_or(BadData::UnknownValue(field, value))?;
        Ok(self.with_digit(form, index, digit))
    }

    /// What follows the cell's name in that of a form: each value that is not the default.
    pub fn suffix(&self, form: usize) -> String {
        let mut suffix = String::new();
        for (index, (name, value)) in self.values(form).enumerate() {
            match value {
                _ if self.digit(form, index) == 0 => {}
                OptionValue::Switch(true) => suffix += &format!("{FORM_MARK}{name}"),
                value => suffix += &format!("{FORM_MARK}{name}={}", value_text(value)),
            }
        }
        suffix
    }

    /// The form with this suffix, whose parts may be in any order.
    pub fn parse<'a>(&'a self, suffix: &'a str) -> Result<usize, BadData<'a>> {
        suffix.split(FORM_MARK).skip(1).try_fold(0, |form, part| {
            let (key, value) = part.split_once('=').unwrap_or((part, "true"));
            self.with(form, key, value)
        })
    }
}

/// Splits the name or id of a form into that of its cell, and its suffix.
pub fn split_form(name: &str) -> (&str, &str) {
    let start = name.rfind('.').unwrap_or(0);
    match name[start..].find(FORM_MARK) {
        Some(offset) => name.split_at(start + offset),
        None => (name, ""),
    }
}
