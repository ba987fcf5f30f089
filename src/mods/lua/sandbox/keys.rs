//! A table's keys in an order that does not depend on Lua's hashing.

use std::cmp::Ordering;

use mlua::{IntoLua, Lua, Table, Value};

/// A copy of a key. Holding Lua's own values instead would run out of references on a huge table.
pub enum Key {
    Integer(i64),
    Number(f64),
    Text(Vec<u8>),
    Boolean(bool),
}

impl Key {
    /// Numbers, then strings, then booleans.
    fn compare(&self, other: &Self) -> Ordering {
        let rank = |key: &Self| match *key {
            // The integer breaks ties between neighbors that round to one float.
            Self::Integer(number) => (0, number as f64, number),
            Self::Number(number) => (0, number, i64::MAX),
            Self::Text(_) => (1, 0.0, 0),
            Self::Boolean(on) => (2, 0.0, on.into()),
        };
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            // No key is NaN.
            _ => rank(self).partial_cmp(&rank(other)).unwrap_or(Ordering::Equal),
        }
    }

    pub fn text(&self) -> Option<String> {
        match self {
            Self::Text(bytes) => Some(String::from_utf8_lossy(bytes).into_owned()),
            _ => None,
        }
    }
}

impl IntoLua for Key {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        Ok(match self {
            Self::Integer(number) => Value::Integer(number),
            Self::Number(number) => Value::Number(number),
            Self::Text(bytes) => Value::String(lua.create_string(bytes)?),
            Self::Boolean(on) => Value::Boolean(on),
        })
    }
}

/// The keys of a table that are numbers, strings or booleans.
#[derive(Default)]
pub struct SortedKeys {
    pub keys: Vec<Key>,
    /// Whether the table has no other key.
    pub is_complete: bool,
}

/// Sorts a table's keys. It runs no metamethod.
pub fn sorted(table: &Table) -> mlua::Result<SortedKeys> {
    let mut keys = Vec::new();
    let mut is_complete = true;
    table.for_each(|key: Value, _: Value| {
        match key {
            Value::Integer(number) => keys.push(Key::Integer(number)),
            Value::Number(number) => keys.push(Key::Number(number)),
            Value::String(text) => keys.push(Key::Text(text.as_bytes().to_vec())),
            Value::Boolean(on) => keys.push(Key::Boolean(on)),
            _ => is_complete = false,
        }
        Ok(())
    })?;
    keys.sort_unstable_by(Key::compare);
    Ok(SortedKeys { keys, is_complete })
}

/// The keys that are strings, sorted.
pub fn names(table: &Table) -> mlua::Result<Vec<String>> {
    Ok(sorted(table)?.keys.iter().filter_map(Key::text).collect())
}
