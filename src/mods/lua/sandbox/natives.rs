//! Rust functions that the host's Lua scripts call.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, LuaString, Table, Value};

use super::meter::{Limit, Meter};
use super::{errors, excerpt, keys, raw};
use crate::mods::lua::Obstacle;
use crate::rules::Rng;

/// About what a call from Lua into Rust costs.
const INSTRUCTIONS_PER_CALL: u64 = 40;
const INSTRUCTIONS_PER_SORTED_KEY: u64 = 20;

/// Builds a Lua table of Rust functions. They share a state of type `S`, and each call is metered.
pub struct Natives<'a, S> {
    lua: &'a Lua,
    state: Rc<S>,
    meter: Rc<Meter>,
    pub table: Table,
}

impl<'a, S: 'static> Natives<'a, S> {
    pub fn new(lua: &'a Lua, state: Rc<S>, meter: &Rc<Meter>) -> mlua::Result<Self> {
        Ok(Self { lua, state, meter: meter.clone(), table: lua.create_table()? })
    }

    pub fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Lua, &S, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let state = self.state.clone();
        let meter = self.meter.clone();
        let function = self.lua.create_function(move |lua, arguments| {
            meter.charge(lua, INSTRUCTIONS_PER_CALL)?;
            body(lua, &state, arguments)
        })?;
        self.table.raw_set(name, function)
    }
}

/// The functions that `sandbox.lua` describes as `SandboxNatives`.
pub fn for_sandbox(lua: &Lua, meter: &Rc<Meter>, rng: &Rc<RefCell<Rng>>) -> mlua::Result<Table> {
    let natives = Natives::new(lua, meter.clone(), meter)?;
    natives.add("charge", |lua, meter, instructions: f64| meter.charge(lua, instructions as u64))?;
    natives.add("note_line", |lua, meter, ()| {
        meter.note_line(lua);
        Ok(())
    })?;
    natives.add("rethrow", |lua, meter, thrown: Value| {
        if errors::is_out_of_memory(&errors::from_thrown(thrown)) {
            meter.stop(Limit::Memory);
        }
        meter.charge(lua, 0)
    })?;
    natives.add("keys", |lua, meter, table: Table| {
        let sorted = keys::sorted(&table)?;
        meter.charge(lua, INSTRUCTIONS_PER_SORTED_KEY * sorted.keys.len() as u64)?;
        Ok((sorted.keys, sorted.is_complete))
    })?;
    natives.add("serial", |lua, _, object: Value| raw::serial_of(lua, object))?;
    natives.add("give_up", |lua, meter, name: LuaString| {
        meter.note_obstacle(lua, if name == "walk" { Obstacle::OldWalk } else { Obstacle::Other });
        Ok(())
    })?;

    let dice = rng.clone();
    natives.add("random", move |_, _, max: i64| Ok(dice.borrow_mut().up_to(max as u64) as i64))?;
    let dice = rng.clone();
    natives.add("reseed", move |_, _, seed: LuaString| {
        dice.replace(Rng::stream(&excerpt(&seed, 200), "reseeded"));
        Ok(())
    })?;

    // These two are not metered, so they never raise an error. Error handlers call them.
    let metatable = lua.create_function(|_, value: Value| Ok(value.as_table().and_then(Table::metatable)))?;
    natives.table.raw_set("metatable", metatable)?;
    let meter = meter.clone();
    let is_stopped = lua.create_function(move |_, ()| Ok(meter.passed_limit().is_some()))?;
    natives.table.raw_set("is_stopped", is_stopped)?;
    Ok(natives.table)
}
