//! Undoes what one call has done to a mod's variables.

use mlua::{Function, Table, Value};
use rustc_hash::FxHashSet;

use super::raw::{Address, Entry, Heap, Slot};
use super::running::Running;

const LIBRARIES: [&str; 5] = ["coroutine", "math", "string", "table", "utf8"];

/// The objects that are the host's, and so hold no state of the mod.
pub struct HostObjects {
    addresses: FxHashSet<Address>,
    /// Keeps them alive, so that no other object gets one of their addresses.
    kept: Table,
    /// What Lua calls the host's scripts.
    source: Option<String>,
}

impl HostObjects {
    pub fn of(Running { sandbox, api, .. }: &Running) -> mlua::Result<Self> {
        let (globals, source) = (sandbox.lua.globals(), api.query.info().source);
        let mut objects = Self { addresses: FxHashSet::default(), kept: sandbox.lua.create_table()?, source };
        let libraries = LIBRARIES.map(|name| globals.raw_get::<Value>(name));
        for object in api.roots.sequence_values::<Value>().chain(libraries) {
            objects.add(object?)?;
        }
        objects.addresses.remove(&(globals.to_pointer() as Address));
        Ok(objects)
    }

    fn add(&mut self, object: Value) -> mlua::Result<()> {
        self.addresses.insert(object.to_pointer() as Address);
        self.kept.raw_push(object)
    }

    /// Says whether a function that has not been seen before is the host's.
    fn takes(&mut self, function: Function) -> mlua::Result<bool> {
        let info = function.info();
        let is_hosts = info.what == "C" || info.source == self.source;
        if is_hosts {
            self.add(Value::Function(function))?;
        }
        Ok(is_hosts)
    }
}

/// All that a mod's globals and hooks reach, with what each object holds.
pub struct Rollback {
    heap: Heap,
    objects: Vec<Address>,
    entries: Vec<Entry>,
    /// Where each object's entries end.
    ends: Vec<usize>,
}

impl Rollback {
    pub fn prepare(running: &Running, hosts: &mut HostObjects) -> mlua::Result<Self> {
        let lua = &running.sandbox.lua;
        let (heap, roots) =
            (Heap::new(lua, lua.create_table()?), lua.create_sequence_from(running.functions())?);
        roots.raw_push(lua.globals())?;
        let (mut objects, mut entries, mut ends) = (vec![heap.keep(&roots)?], Vec::new(), Vec::new());
        let mut seen = FxHashSet::default();
        while ends.len() < objects.len() {
            let first_new = entries.len();
            heap.read(&objects[ends.len()..], true, &mut entries, &mut ends)?;
            for slot in entries[first_new..].iter().flat_map(|&(place, value)| [place, value]) {
                let (Slot::Table(address) | Slot::Function(address)) = slot else { continue };
                let is_new = !hosts.addresses.contains(&address) && seen.insert(address);
                if is_new && (slot == Slot::Table(address) || !hosts.takes(heap.function(address)?)?) {
                    objects.push(address);
                }
            }
        }
        Ok(Self { heap, objects, entries, ends })
    }

    /// Says whether there was anything to undo.
    pub fn undo(self) -> mlua::Result<bool> {
        let read = |keep: bool| {
            let (mut entries, mut ends) = (Vec::with_capacity(self.entries.len()), Vec::new());
            self.heap.read(&self.objects, keep, &mut entries, &mut ends).map(|()| (entries, ends))
        };
        let (entries, ends) = read(false)?;
        if entries == self.entries && ends == self.ends {
            return Ok(false);
        }
        let (entries, ends) = read(true)?;
        let mut writes = Vec::new();
        for (index, &object) in self.objects.iter().enumerate() {
            let (before, now) = (part(&self.entries, &self.ends, index), part(&entries, &ends, index));
            if before != now {
                let cleared = now.into_iter().map(|(place, _)| (place, Slot::Nil));
                writes.extend(cleared.chain(before).map(|entry| (object, entry)));
            }
        }
        self.heap.write(&writes).map(|()| !writes.is_empty())
    }
}

/// The entries of one object, sorted.
fn part(entries: &[Entry], ends: &[usize], index: usize) -> Vec<Entry> {
    let mut part = entries[index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]].to_vec();
    part.sort_unstable();
    part
}
