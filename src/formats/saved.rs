//! A mod's saved data as TOML, in a replay and in the data folder.
//!
//! A list is an array. In any other table, the whole number 3 as a key is written `#3`, and a name that starts
//! with `#` gets a second one. So does one with `$`, which the TOML library could take for a date.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use toml::{Table, Value};

use crate::rules::saved::{SavedKey, SavedTable, SavedValue};

/// One mod's saved data, as a file holds it. Reading refuses what is past the limits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedToml(pub SavedTable);

impl Serialize for SavedToml {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_table(&self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SavedToml {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let refuse = |cause: String| D::Error::custom(format!("`game.saved` {cause}"));
        let table = read_table(Table::deserialize(deserializer)?);
        let table = table.ok_or_else(|| refuse(t!("has a value that no mod can save").into()))?;
        table.check_size().map_err(|excess| refuse(excess.label()))?;
        Ok(Self(table))
    }
}

fn write_table(table: &SavedTable) -> Table {
    let write_key = |key: &SavedKey| match key {
        SavedKey::Index(index) => format!("#{index}"),
        SavedKey::Name(name) if name.starts_with(['#', '$']) => format!("#{name}"),
        SavedKey::Name(name) => name.clone(),
    };
    table.0.iter().map(|(key, value)| (write_key(key), write_value(value))).collect()
}

fn write_value(value: &SavedValue) -> Value {
    let is_list =
        |table: &SavedTable| table.0.keys().zip(1..).all(|(key, index)| *key == SavedKey::Index(index));
    match value {
        SavedValue::Switch(on) => (*on).into(),
        SavedValue::Integer(number) => (*number).into(),
        SavedValue::Number(number) => (*number).into(),
        SavedValue::Text(text) => text.as_str().into(),
        SavedValue::Table(list) if is_list(list) => Value::Array(list.0.values().map(write_value).collect()),
        SavedValue::Table(table) => write_table(table).into(),
    }
}

fn read_table(table: Table) -> Option<SavedTable> {
    let read_key = |key: String| match key.strip_prefix('#') {
        Some(name) if name.starts_with(['#', '$']) => Some(SavedKey::Name(name.to_owned())),
        Some(index) => index.parse().ok().map(SavedKey::Index),
        None => Some(SavedKey::Name(key)),
    };
    table.into_iter().map(|(key, value)| Some((read_key(key)?, read_value(value)?))).collect()
}

fn read_value(value: Value) -> Option<SavedValue> {
    Some(match value {
        Value::Boolean(on) => SavedValue::Switch(on),
        Value::Integer(number) => SavedValue::Integer(number),
        Value::Float(number) if number.is_finite() => SavedValue::Number(number),
        Value::String(text) => SavedValue::Text(text),
        Value::Array(items) => {
            let entry = |(index, item)| Some((SavedKey::Index(index), read_value(item)?));
            SavedValue::Table((1..).zip(items).map(entry).collect::<Option<_>>()?)
        }
        Value::Table(table) => SavedValue::Table(read_table(table)?),
        Value::Float(_) | Value::Datetime(_) => return None,
    })
}
