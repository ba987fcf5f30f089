//! A cell's data as a Lua table, for `game:data`, `game:set` and `game:update`.

use mlua::{Lua, Table, Value};

use crate::mods::lua::sandbox::{excerpt, keys};
use crate::rules::{Cell, ModContent};

/// The data of a cell, or `None` if it has none.
pub fn table(lua: &Lua, content: &ModContent, cell: Cell) -> mlua::Result<Option<Table>> {
    let kind = content.kind(cell).filter(|kind| !kind.data.fields.is_empty());
    kind.map(|kind| lua.create_table_from(kind.data.values(kind.form))).transpose()
}

/// `cell` with the values of `data` in place of its own.
pub fn changed(content: &ModContent, cell: Cell, data: &Table) -> Result<Cell, String> {
    let keys = keys::names(data).map_err(|error| error.to_string())?;
    if data.raw_len() > 0 {
        return Err(t!("data is given by name, as in `{ turns = 3 }`").into());
    }
    keys.iter().try_fold(cell, |cell, key| {
        let value = match data.raw_get(key.as_str()).unwrap_or(Value::Nil) {
            Value::Boolean(on) => on.to_string(),
            Value::Integer(number) => number.to_string(),
            Value::Number(number) => number.to_string(),
            Value::String(text) => excerpt(&text, 40),
            other => other.type_name().to_owned(),
        };
        content.with_value(cell, key, &value).map_err(|bad| content.about_data(cell, &bad))
    })
}
