//! All that needs `unsafe`: what mlua has no safe call for, and what Lua's C code calls.
//!
//! - [`Heap`] reads and writes tables, upvalues, and the insides that `lua-patch/insides.c` describes.
//! - [`Probe`] reads the counters that `lua-patch/` adds to Lua.
//! - The functions for floats and for stand-ins that `lua-patch/config.h` names.
//!
//! No mod can reach any of it. An [`Address`] is only ever a key to look up, and is never followed.

#![allow(unsafe_code, reason = "see above")]

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_void};

use mlua::{FromLua, IntoLua, LightUserData, Lua, Table, ffi};

use super::{floats, stand_ins};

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
    acos(x) asin(x) atan2(y, x) cos(x) cosh(x) exp(x) fmod(x, y) log(x) log10(x) log2(x) pow(x, y)
    sin(x) sinh(x) tan(x) tanh(x)
}

#[unsafe(no_mangle)]
extern "C" fn ochimono_ldexp(number: f64, exponent: c_int) -> f64 {
    libm::ldexp(number, exponent)
}

/// Like `snprintf` for one float, but it returns the length that it has written.
///
/// # Safety
/// `format` is a C string, and `buffer` has room for `size` bytes, which is at least 1.
#[unsafe(no_mangle)]
unsafe extern "C" fn ochimono_format_float(
    buffer: *mut u8,
    size: usize,
    format: *const c_char,
    number: f64,
) -> c_int {
    let text = floats::format(&unsafe { CStr::from_ptr(format) }.to_string_lossy(), number);
    let length = text.len().min(size - 1);
    unsafe {
        buffer.copy_from_nonoverlapping(text.as_ptr(), length);
        buffer.add(length).write(0);
    }
    length as c_int
}

/// Like `strtod`, but it reads either the whole text or nothing.
///
/// # Safety
/// `text` is a C string, and `end` can be written.
#[unsafe(no_mangle)]
unsafe extern "C" fn ochimono_parse_float(text: *const c_char, end: *mut *const c_char) -> f64 {
    let bytes = unsafe { CStr::from_ptr(text) }.to_bytes();
    let number = floats::parse(bytes);
    let length = if number.is_some() { bytes.len() } else { 0 };
    unsafe { end.write(text.add(length)) };
    number.unwrap_or(0.0)
}

/// # Safety
/// `text` is null, or has `length` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn ochimono_note_examined(stand_in: usize, text: *const u8, length: usize) {
    let compared_with = (!text.is_null()).then(|| unsafe { std::slice::from_raw_parts(text, length) });
    stand_ins::note_examined(stand_in, compared_with);
}

/// Orders the objects of one Lua state: a later one has a higher number. The numbers have gaps, which differ
/// from run to run. A value that is not an object has 0, and so has a plain C function.
pub type Serial = u64;

/// `OchimonoCounters` in `lua-patch/config.h`, which describes the fields.
#[repr(C)]
pub struct Counters {
    pub newest_serial: Cell<Serial>,
    pub oldest_resumed: Cell<Serial>,
    pub watched_serial: Cell<Serial>,
    pub slots_checked: Cell<u64>,
    pub has_seen_holes: Cell<u64>,
}

// These are in `lua-patch/additions.c` and `lua-patch/insides.c`.
unsafe extern "C" {
    fn ochimono_counters(state: *mut ffi::lua_State) -> *const Counters;
    fn ochimono_serial(state: *mut ffi::lua_State, index: c_int) -> Serial;
    fn ochimono_fingerprint(state: *mut ffi::lua_State, hash: u64) -> u64;
    fn ochimono_image(state: *mut ffi::lua_State, bytes: *mut u8, room: usize) -> usize;
    fn ochimono_read_insides(state: *mut ffi::lua_State) -> c_int;
    fn ochimono_write_insides(state: *mut ffi::lua_State);
}

/// `LUA_TUPVAL` in Lua's `lobject.h`: the type of a variable that closures share.
const VARIABLE_TYPE: c_int = 9;

pub fn serial_of(lua: &Lua, value: impl IntoLua) -> mlua::Result<Serial> {
    let mut serial = 0;
    // SAFETY: the value is the only one on the stack, so there is room for another.
    unsafe { lua.exec_raw::<()>(value, |state| serial = ochimono_serial(state, 1))? };
    Ok(serial)
}

/// Gives access to the [`Counters`] of one Lua state.
pub struct Probe {
    counters: *const Counters,
    /// Keeps the counters alive.
    _lua: Lua,
}

impl Probe {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        let mut counters = std::ptr::null();
        // SAFETY: it only takes the address of a field.
        unsafe { lua.exec_raw::<()>((), |state| counters = ochimono_counters(state))? };
        Ok(Self { counters, _lua: lua.clone() })
    }

    pub fn counters(&self) -> &Counters {
        // SAFETY: they are part of the Lua state, which never moves and which only this thread uses. Lua may
        // write them while the reference lives, because each is a `Cell`.
        unsafe { &*self.counters }
    }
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
    /// A function of Lua's libraries or of the host. Its variables are not a mod's state.
    HostFunction(Address),
    /// A coroutine or a userdata. It has no entries but its insides.
    Opaque(Address),
    /// See [`stand_ins`].
    StandIn(usize),
    /// Among a coroutine's insides, one of its variables that closures share.
    Variable(Address),
    /// A place in the list of an object's insides, from 1.
    Inside(i64),
    Metatable,
    /// A function's upvalue by its number, and the variable that closures share through it.
    Upvalue(u8, Address),
}

/// A place in a table or a function, and what it holds.
pub type Entry = (Slot, Slot);

/// Keeps Lua objects alive, and reads and writes them by their addresses. It runs no metamethod.
pub struct Heap {
    lua: Lua,
    /// Each object that is kept, by its address.
    kept: Table,
    /// Functions up to this one are the host's.
    last_of_host: Serial,
}

/// Where [`Heap::kept`] is on Lua's stack.
const KEPT: c_int = 1;
/// Where the object that is being read or written is on Lua's stack.
const OBJECT: c_int = 2;

impl Heap {
    /// It starts with room to keep `capacity` objects.
    pub fn new(lua: &Lua, last_of_host: Serial, capacity: usize) -> mlua::Result<Self> {
        let kept = lua.create_table_with_capacity(0, capacity)?;
        Ok(Self { lua: lua.clone(), kept, last_of_host })
    }

    pub fn keep(&self, table: &Table) -> mlua::Result<Address> {
        self.kept.raw_set(LightUserData(table.to_pointer().cast_mut()), table)?;
        Ok(address_of(table))
    }

    /// Keeps an object no longer. It must not be written to any place again.
    pub fn release(&self, address: Address) -> mlua::Result<()> {
        self.kept.raw_set(LightUserData(address as *mut c_void), mlua::Nil)
    }

    /// An object that is kept.
    pub fn get<T: FromLua>(&self, address: Address) -> mlua::Result<T> {
        self.kept.raw_get(LightUserData(address as *mut c_void))
    }

    /// Appends the entries of each kept object to `entries`, and the index after its last to `ends`.
    /// With `keep`, every object in those entries is kept too.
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
                        ffi::LUA_TTABLE => self.read_table(state, keep, entries),
                        ffi::LUA_TFUNCTION => self.read_upvalues(state, keep, entries),
                        _ => {}
                    }
                    ends.push(entries.len());
                    ffi::lua_settop(state, KEPT);
                }
            })
        }
    }

    /// Appends the insides of a kept object to `entries`, and keeps every object in them. Returns false if they
    /// cannot be read.
    pub fn read_insides(&self, object: Address, entries: &mut Vec<Entry>) -> mlua::Result<bool> {
        let first = entries.len();
        let mut is_read = false;
        // SAFETY: as in `read`.
        unsafe {
            self.lua.exec_raw::<()>(&self.kept, |state| {
                ffi::lua_rawgetp(state, KEPT, object as *const c_void);
                is_read = ochimono_read_insides(state) != 0;
                self.read_table(state, true, entries);
                ffi::lua_settop(state, KEPT);
            })?;
        }
        for (place, _) in &mut entries[first..] {
            if let Slot::Integer(index) = *place {
                *place = Slot::Inside(index);
            }
        }
        Ok(is_read)
    }

    /// Gives a kept object the insides that are among `entries`. Those must be all that one call of
    /// [`Self::read_insides`] has given for it. A table must already hold what it held then.
    pub fn write_insides(&self, object: Address, entries: &[Entry]) -> mlua::Result<()> {
        // SAFETY: as in `read`. The snapshots, which are the only caller, never change the entries of an object.
        unsafe {
            self.lua.exec_raw(&self.kept, |state| {
                ffi::lua_rawgetp(state, KEPT, object as *const c_void);
                ffi::lua_createtable(state, entries.len() as c_int, 0);
                for &(place, value) in entries {
                    if let Slot::Inside(index) = place {
                        push(state, value);
                        ffi::lua_rawseti(state, OBJECT + 1, index);
                    }
                }
                ochimono_write_insides(state);
                ffi::lua_settop(state, KEPT);
            })
        }
    }

    /// Calls `each` with the *image* of each kept object, which is a copy of its memory. While that stays the
    /// same, so do the object's entries and insides. Only tables and Lua functions have an image that is not
    /// empty. `room` is room to work in.
    pub fn read_images(
        &self,
        objects: &[Address],
        room: &mut Vec<u8>,
        mut each: impl FnMut(Address, &[u8]),
    ) -> mlua::Result<()> {
        // SAFETY: as in `read`. Nothing is written past the length that is given.
        unsafe {
            self.lua.exec_raw(&self.kept, |state| {
                for &object in objects {
                    ffi::lua_rawgetp(state, KEPT, object as *const c_void);
                    let size = ochimono_image(state, room.as_mut_ptr(), room.len());
                    if size > room.len() {
                        room.resize(size, 0);
                        ochimono_image(state, room.as_mut_ptr(), size);
                    }
                    ffi::lua_settop(state, KEPT);
                    each(object, &room[..size]);
                }
            })
        }
    }

    /// A hash of what some kept tables hold. It changes when they do, and may change when they are rewritten.
    pub fn fingerprint(&self, tables: &[Address]) -> mlua::Result<u64> {
        let mut hash = 0;
        // SAFETY: as in `read`.
        unsafe {
            self.lua.exec_raw::<()>(&self.kept, |state| {
                for &table in tables {
                    if ffi::lua_rawgetp(state, KEPT, table as *const c_void) == ffi::LUA_TTABLE {
                        hash = ochimono_fingerprint(state, hash);
                    }
                    ffi::lua_settop(state, KEPT);
                }
            })?;
        }
        Ok(hash)
    }

    /// Sets places of kept objects, to values that were read with `keep`. It leaves insides as they are.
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
                        (_, Slot::Inside(_)) => {}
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

    /// # Safety
    /// The stack holds [`KEPT`] and a table, and nothing else.
    unsafe fn read_table(&self, state: *mut ffi::lua_State, keep: bool, entries: &mut Vec<Entry>) {
        unsafe {
            if ffi::lua_getmetatable(state, OBJECT) != 0 {
                entries.push((Slot::Metatable, self.slot(state, OBJECT + 1, keep)));
                ffi::lua_settop(state, OBJECT);
            }
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, OBJECT) != 0 {
                entries.push((self.slot(state, OBJECT + 1, keep), self.slot(state, OBJECT + 2, keep)));
                ffi::lua_settop(state, OBJECT + 1);
            }
        }
    }

    /// # Safety
    /// The stack holds [`KEPT`] and a function, and nothing else.
    unsafe fn read_upvalues(&self, state: *mut ffi::lua_State, keep: bool, entries: &mut Vec<Entry>) {
        unsafe {
            for number in 1..=u8::MAX {
                if ffi::lua_getupvalue(state, OBJECT, number.into()).is_null() {
                    return;
                }
                let variable = ffi::lua_upvalueid(state, OBJECT, number.into()) as Address;
                entries.push((Slot::Upvalue(number, variable), self.slot(state, OBJECT + 1, keep)));
                ffi::lua_settop(state, OBJECT);
            }
        }
    }

    /// # Safety
    /// The stack has [`KEPT`], a value at the positive `index`, and room for one more.
    unsafe fn slot(&self, state: *mut ffi::lua_State, index: c_int, keep: bool) -> Slot {
        unsafe {
            let kind = match ffi::lua_type(state, index) {
                ffi::LUA_TNIL => return Slot::Nil,
                ffi::LUA_TBOOLEAN => return Slot::Boolean(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                    return Slot::Integer(ffi::lua_tointeger(state, index));
                }
                ffi::LUA_TNUMBER => return Slot::Number(ffi::lua_tonumber(state, index).to_bits()),
                ffi::LUA_TLIGHTUSERDATA => return Slot::StandIn(ffi::lua_touserdata(state, index).addr()),
                VARIABLE_TYPE => Slot::Variable,
                ffi::LUA_TSTRING => Slot::Text,
                ffi::LUA_TTABLE => Slot::Table,
                ffi::LUA_TFUNCTION if ochimono_serial(state, index) <= self.last_of_host => {
                    Slot::HostFunction
                }
                ffi::LUA_TFUNCTION => Slot::Function,
                _ => Slot::Opaque,
            };
            let address = ffi::lua_topointer(state, index);
            if keep {
                ffi::lua_pushvalue(state, index);
                ffi::lua_rawsetp(state, KEPT, address);
            }
            kind(address as Address)
        }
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
            Slot::StandIn(number) => ffi::lua_pushlightuserdata(state, number as *mut c_void),
            Slot::Text(address)
            | Slot::Variable(address)
            | Slot::Table(address)
            | Slot::Function(address)
            | Slot::HostFunction(address)
            | Slot::Opaque(address) => {
                ffi::lua_rawgetp(state, KEPT, address as *const c_void);
            }
            Slot::Nil | Slot::Inside(_) | Slot::Metatable | Slot::Upvalue(..) => ffi::lua_pushnil(state),
        }
    }
}
