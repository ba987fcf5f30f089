//! `game.saved` between Lua and plain values.

use mlua::{Lua, Table, Value};

use crate::mods::lua::sandbox::keys::{self, Key};
use crate::rules::saved::{SavedExcess, SavedKey, SavedSize, SavedTable, SavedValue};
use crate::text::words::clip;

/// A new Lua table that holds `saved`.
pub fn to_lua(lua: &Lua, saved: &SavedTable) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    for (key, value) in saved.0.iter() {
        let value = match value {
            SavedValue::Switch(on) => Value::Boolean(*on),
            SavedValue::Integer(number) => Value::Integer(*number),
            SavedValue::Number(number) => Value::Number(*number),
            SavedValue::Text(text) => Value::String(lua.create_string(text)?),
            SavedValue::Table(inner) => Value::Table(to_lua(lua, inner)?),
        };
        match key {
            SavedKey::Index(index) => table.raw_set(*index, value)?,
            SavedKey::Name(name) => table.raw_set(name.as_str(), value)?,
        }
    }
    Ok(table)
}

/// What a Lua table holds, or why it cannot be saved. Reading runs no Lua.
pub fn from_lua(table: &Table) -> Result<SavedTable, String> {
    Reader::default().table(table)
}

#[derive(Default)]
struct Reader {
    size: SavedSize,
    /// The tables that are being read, the outermost first, each with the key that is being read in it.
    open: Vec<(Table, SavedKey)>,
}

impl Reader {
    /// A message about the value that is being read.
    fn complain(&self, complaint: &str) -> String {
        let mut path = String::from("game.saved");
        for (_, key) in &self.open {
            path += &match key {
                SavedKey::Index(index) => format!("[{index}]"),
                SavedKey::Name(name) => format!(".{}", clip(name, 40)),
            };
        }
        format!("`{path}` {complaint}")
    }

    fn table(&mut self, table: &Table) -> Result<SavedTable, String> {
        if self.open.iter().any(|(outer, _)| outer == table) {
            return Err(self.complain(t!("is a table that it is inside of, and a cycle cannot be saved")));
        }
        let bad_key = t!("has a key that is neither a UTF-8 string nor a whole number");
        let sorted = keys::sorted(table).map_err(|error| error.to_string())?;
        if !sorted.is_complete {
            return Err(self.complain(bad_key));
        }
        let mut entries = Vec::new();
        for key in sorted.keys {
            let (key, key_bytes, value) = match key {
                Key::Integer(index) => (SavedKey::Index(index), 0, table.raw_get(index)),
                Key::Text(bytes) => {
                    let name = String::from_utf8(bytes).map_err(|_| self.complain(bad_key))?;
                    let value = table.raw_get(name.as_str());
                    let length = name.len();
                    (SavedKey::Name(name), length, value)
                }
                Key::Number(_) | Key::Boolean(_) => return Err(self.complain(bad_key)),
            };
            let value = value.unwrap_or(Value::Nil);
            let value_bytes = value.as_string().map_or(0, |text| text.as_bytes().len());
            self.open.push((table.clone(), key.clone()));
            let counted = self.size.add(self.open.len(), key_bytes + value_bytes).map_err(SavedExcess::label);
            counted.map_err(|excess| format!("`game.saved` {excess}"))?;
            entries.push((key, self.value(value)?));
            self.open.pop();
        }
        Ok(entries.into_iter().collect())
    }

    fn value(&mut self, value: Value) -> Result<SavedValue, String> {
        Ok(match value {
            Value::Boolean(on) => SavedValue::Switch(on),
            Value::Integer(number) => SavedValue::Integer(number),
            Value::Number(number) if number.is_finite() => SavedValue::Number(number),
            Value::Number(_) => return Err(self.complain(t!("must be a finite number"))),
            Value::String(text) => match text.to_str() {
                Ok(text) => SavedValue::Text(text.to_owned()),
                Err(_) => return Err(self.complain(t!("must be UTF-8 text"))),
            },
            Value::Table(inner) => SavedValue::Table(self.table(&inner)?),
            other => {
                let complaint = t!(
                    "is a %{kind}; only numbers, strings, booleans and tables of them can be saved",
                    kind = other.type_name()
                );
                return Err(self.complain(&complaint));
            }
        })
    }
}
