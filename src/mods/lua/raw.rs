//! All that needs `unsafe`: what mlua has no safe call for, and what Lua's C code calls.
//!
//! - [`Heap`] reads and writes tables and upvalues. Only Lua's debug interface reaches upvalues.
//! - [`Ages`] tells the order in which objects were made, which only the collector's list knows.
//! - The math functions that `lua_config.h` names.
//!
//! No mod can reach any of it, and no address given to it is ever followed: each is only a key to
//! look up.

#![allow(unsafe_code, reason = "see above")]

use std::ffi::{c_int, c_void};

use mlua::{Function, LightUserData, Lua, Table, Value, ffi};
use rustc_hash::FxHashMap;

macro_rules! export_math {
    ($($name:ident($($argument:ident),+))*) => {$(
        // SAFETY: nothing else in the program has a name with this prefix.
        #[unsafe(export_name = concat!("ochimono_", stringify!($name)))]
        extern "C" fn $name($($argument: f64),+) -> f64 {
            libm::$name($($argument),+)
        }
    )*};
}

export_math! {
    acos(x) asin(x) atan2(y, x) cos(x) cosh(x) exp(x) log(x) log10(x) log2(x) pow(x, y)
    sin(x) sinh(x) tan(x) tanh(x)
}

/// Names a Lua object for as long as that lives.
pub type Address = usize;

pub fn address_of(table: &Table) -> Address {
    table.to_pointer() as Address
}

/// A Lua value, or a place in an object that has no Lua key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Nil,
    Boolean(bool),
    Integer(i64),
    /// A float's bits.
    Number(u64),
    Text(Address),
    Table(Address),
    Function(Address),
    /// A coroutine or a userdata, whose insides cannot be read.
    Opaque,
    Metatable,
    /// A function's upvalue by its number, and the variable that closures share through it.
    Upvalue(u8, Address),
}

/// A place in a table or a function, and what it holds.
pub type Entry = (Slot, Slot);

/// Keeps Lua objects alive, and reads and writes them by their addresses. It runs no metamethod.
pub struct Heap {
    lua: Lua,
    /// Each object by its address, and `true` by each table.
    kept: Table,
}

/// Where [`Heap::kept`] and the object at hand are on Lua's stack.
const KEPT: c_int = 1;
const OBJECT: c_int = 2;

impl Heap {
    pub fn new(lua: &Lua, kept: Table) -> Self {
        Self { lua: lua.clone(), kept }
    }

    pub fn keep(&self, table: &Table) -> mlua::Result<Address> {
        self.kept.raw_set(LightUserData(table.to_pointer().cast_mut()), table)?;
        self.kept.raw_set(table, true).map(|()| address_of(table))
    }

    pub fn function(&self, address: Address) -> mlua::Result<Function> {
        self.kept.raw_get(Value::LightUserData(LightUserData(address as *mut c_void)))
    }

    /// Appends the entries of each kept object, and where they end. With `keep`, all that they name is kept too.
    pub fn read(
        &self,
        objects: &[Address],
        keep: bool,
        entries: &mut Vec<Entry>,
        ends: &mut Vec<usize>,
    ) -> mlua::Result<()> {
        // SAFETY: at most six of the twenty stack slots that a C function has are used, each call gets the
        // type that it needs, and nothing that has a destructor is live where Lua may raise an error.
        unsafe {
            self.lua.exec_raw(&self.kept, |state| {
                for &object in objects {
                    match ffi::lua_rawgetp(state, KEPT, object as *const c_void) {
                        ffi::LUA_TTABLE => read_table(state, keep, entries),
                        ffi::LUA_TFUNCTION => read_upvalues(state, keep, entries),
                        _ => {}
                    }
                    ends.push(entries.len());
                    ffi::lua_settop(state, KEPT);
                }
            })
        }
    }

    /// Sets places of kept objects, to values that were read with `keep`.
    pub fn write(&self, changes: &[(Address, Entry)]) -> mlua::Result<()> {
        // SAFETY: as in `read`. Lua checks an upvalue's number itself, and raises an error for a nil key.
        unsafe {
            self.lua.exec_raw(&self.kept, |state| {
                for &(object, (place, value)) in changes {
                    match (ffi::lua_rawgetp(state, KEPT, object as *const c_void), place) {
                        (ffi::LUA_TFUNCTION, Slot::Upvalue(number, _)) => {
                            push(state, value);
                            ffi::lua_setupvalue(state, OBJECT, number.into());
                        }
                        (ffi::LUA_TTABLE, Slot::Metatable) => {
                            push(state, value);
                            if matches!(ffi::lua_type(state, -1), ffi::LUA_TTABLE | ffi::LUA_TNIL) {
                                ffi::lua_setmetatable(state, OBJECT);
                            }
                        }
                        (ffi::LUA_TTABLE, _) => {
                            push(state, place);
                            push(state, value);
                            ffi::lua_rawset(state, OBJECT);
                        }
                        _ => {}
                    }
                    ffi::lua_settop(state, KEPT);
                }
            })
        }
    }
}

/// # Safety
/// The stack holds [`KEPT`] and a table, and nothing else.
unsafe fn read_table(state: *mut ffi::lua_State, keep: bool, entries: &mut Vec<Entry>) {
    unsafe {
        if ffi::lua_getmetatable(state, OBJECT) != 0 {
            entries.push((Slot::Metatable, slot(state, OBJECT + 1, keep)));
            ffi::lua_settop(state, OBJECT);
        }
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, OBJECT) != 0 {
            entries.push((slot(state, OBJECT + 1, keep), slot(state, OBJECT + 2, keep)));
            ffi::lua_settop(state, OBJECT + 1);
        }
    }
}

/// # Safety
/// The stack holds [`KEPT`] and a function, and nothing else.
unsafe fn read_upvalues(state: *mut ffi::lua_State, keep: bool, entries: &mut Vec<Entry>) {
    unsafe {
        for number in 1..=u8::MAX {
            if ffi::lua_getupvalue(state, OBJECT, number.into()).is_null() {
                return;
            }
            let variable = ffi::lua_upvalueid(state, OBJECT, number.into()) as Address;
            entries.push((Slot::Upvalue(number, variable), slot(state, OBJECT + 1, keep)));
            ffi::lua_settop(state, OBJECT);
        }
    }
}

/// # Safety
/// The stack has [`KEPT`], a value at the positive `index`, and room for two more.
unsafe fn slot(state: *mut ffi::lua_State, index: c_int, keep: bool) -> Slot {
    unsafe {
        let kind = ffi::lua_type(state, index);
        let object = match kind {
            ffi::LUA_TNIL => return Slot::Nil,
            ffi::LUA_TBOOLEAN => return Slot::Boolean(ffi::lua_toboolean(state, index) != 0),
            ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                return Slot::Integer(ffi::lua_tointeger(state, index));
            }
            ffi::LUA_TNUMBER => return Slot::Number(ffi::lua_tonumber(state, index).to_bits()),
            ffi::LUA_TSTRING => Slot::Text,
            ffi::LUA_TTABLE => Slot::Table,
            ffi::LUA_TFUNCTION => Slot::Function,
            _ => return Slot::Opaque,
        };
        let address = ffi::lua_topointer(state, index);
        if keep {
            ffi::lua_pushvalue(state, index);
            ffi::lua_rawsetp(state, KEPT, address);
        }
        if keep && kind == ffi::LUA_TTABLE {
            ffi::lua_pushvalue(state, index);
            ffi::lua_pushboolean(state, 1);
            ffi::lua_rawset(state, KEPT);
        }
        object(address as Address)
    }
}

/// # Safety
/// The stack has [`KEPT`], and room for one more.
unsafe fn push(state: *mut ffi::lua_State, value: Slot) {
    unsafe {
        match value {
            Slot::Boolean(on) => ffi::lua_pushboolean(state, on.into()),
            Slot::Integer(number) => ffi::lua_pushinteger(state, number),
            Slot::Number(bits) => ffi::lua_pushnumber(state, f64::from_bits(bits)),
            Slot::Text(address) | Slot::Table(address) | Slot::Function(address) => {
                ffi::lua_rawgetp(state, KEPT, address as *const c_void);
            }
            Slot::Nil | Slot::Opaque | Slot::Metatable | Slot::Upvalue(..) => ffi::lua_pushnil(state),
        }
    }
}

/// Numbers the objects of one Lua state in the order in which they were made. Only that order means
/// anything: the numbers have gaps, which depend on the collector.
#[derive(Default)]
pub struct Ages {
    numbers: FxHashMap<Address, u64>,
    count: u64,
    /// The last object that has a number.
    newest: Option<Table>,
}

impl Ages {
    /// Numbers what has been made since the last call, and returns the highest number.
    pub fn catch_up(&mut self, lua: &Lua) -> mlua::Result<u64> {
        let (mark, mut found) = (lua.create_table()?, Vec::new());
        let (mut object, end) = (mark.to_pointer(), self.newest.as_ref().map(Table::to_pointer));
        while !object.is_null() && Some(object) != end {
            found.push(object as Address);
            // SAFETY: every object of Lua 5.4 starts with a pointer to the next older one (`CommonHeader`
            // in lobject.h), or null. The list holds only what has not been freed, and no Lua runs here.
            object = unsafe { *object.cast::<*const c_void>() };
        }
        for address in found.into_iter().rev() {
            self.count += 1;
            self.numbers.insert(address, self.count);
        }
        self.newest = Some(mark);
        Ok(self.count)
    }

    /// Of a table, closure or coroutine that was there at the last `catch_up`. A plain C function has none.
    pub fn of(&self, object: Address) -> Option<u64> {
        self.numbers.get(&object).copied()
    }
}
