//! One mod's state as a value: all that its globals and hooks can reach, under a small number.
//!
//! A snapshot holds the very objects that were there, with what they held. Going back to it writes that into
//! them again, so aliases, cycles and closures need no copying.
//!
//! An object is "original" if it was there when the mod had just been loaded, and otherwise "late".

use std::collections::BTreeSet;
use std::rc::Rc;

use mlua::{Function, Lua, Table, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Obstacle;
use crate::mods::lua::sandbox::entries::{differences, sorted};
use crate::mods::lua::sandbox::raw::{Address, Entry, Heap, Serial, Slot, serial_of};
use crate::rules::Rng;

/// Every call of a hook reads all of a mod's values, so with more than this there is nothing to gain.
const MAX_VALUES: usize = 100_000;

/// What an object holds, sorted.
type Contents = Rc<[Entry]>;

/// The part of a mod's state that is kept outside Lua.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct HostState {
    pub rng: Rng,
    /// The labels of the side panel. They are state because it has room for only so many.
    pub labels: BTreeSet<String>,
}

struct Snapshot {
    /// The late objects, and the original ones that have changed, sorted by address.
    objects: Vec<(Address, Contents)>,
    host: HostState,
}

impl Snapshot {
    fn contents_of(&self, address: Address) -> Option<&Contents> {
        let index = self.objects.binary_search_by_key(&address, |object| object.0).ok()?;
        Some(&self.objects[index].1)
    }
}

/// Equal for two states that no mod can tell apart. Late objects are named by their order, not their address.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// For each object: its name and its code, then its entries, then a pair of nils.
    entries: Vec<Entry>,
    host: HostState,
}

/// A table or a function, as it was last seen.
struct Object {
    contents: Contents,
    /// The same in Lua's own order, which is the quickest to compare with.
    as_read: Vec<Entry>,
    /// What it held after loading. `None` for a late object.
    original: Option<Contents>,
    serial: Serial,
    /// For a function, a number for its bytecode.
    code: Option<usize>,
}

impl Object {
    fn is_late(&self) -> bool {
        self.original.is_none()
    }
}

/// All the snapshots of one mod.
pub struct Snapshots {
    lua: Lua,
    heap: Heap,
    /// What the host can reach, and every original function. Those functions may share variables with
    /// others, so each must be right even when nothing leads to it.
    roots: Vec<Address>,
    known: FxHashMap<Address, Object>,
    original_objects: Vec<Address>,
    /// The variables that the original functions have as upvalues.
    original_variables: FxHashSet<Address>,
    code_numbers: FxHashMap<Vec<u8>, usize>,
    all: Vec<Snapshot>,
    numbers: FxHashMap<Key, u32>,
    /// The snapshot whose own objects Lua holds now.
    current: Option<u32>,
    /// The objects that the next hook can change.
    within_reach: Vec<Address>,
    bytes: usize,
}

impl Snapshots {
    /// Takes snapshot 0 of a mod that has just been loaded. All of its state can be reached from `root`.
    pub fn new(lua: &Lua, last_host_serial: Serial, root: &Table, host: HostState) -> Result<Self, Obstacle> {
        let heap = Heap::new(lua, last_host_serial, 0)?;
        let root = heap.keep(root)?;
        let mut snapshots = Self {
            lua: lua.clone(),
            heap,
            roots: vec![root],
            known: FxHashMap::default(),
            original_objects: Vec::new(),
            original_variables: FxHashSet::default(),
            code_numbers: FxHashMap::default(),
            all: Vec::new(),
            numbers: FxHashMap::default(),
            current: None,
            within_reach: Vec::new(),
            bytes: 0,
        };
        snapshots.make_known(root)?;
        snapshots.original_objects = snapshots.reachable()?;
        for (&address, object) in &mut snapshots.known {
            object.original = Some(object.contents.clone());
            if object.code.is_some() {
                snapshots.roots.push(address);
            }
            for (place, _) in object.contents.iter() {
                if let Slot::Upvalue(_, variable) = place {
                    snapshots.original_variables.insert(*variable);
                }
            }
        }
        snapshots.number_of_present(host)?;
        Ok(snapshots)
    }

    /// About how much memory it has taken, beside Lua's.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether a hook has kept this object.
    pub fn knows(&self, object: Address) -> bool {
        self.known.contains_key(&object)
    }

    /// Puts Lua back to a snapshot, and returns the part that the caller must put back.
    pub fn restore(&mut self, number: u32) -> Result<&HostState, Obstacle> {
        let snapshot = &self.all[number as usize];
        if self.current.replace(number) == Some(number) {
            return Ok(&snapshot.host);
        }
        let in_snapshot = snapshot.objects.iter().map(|object| object.0);
        let late = in_snapshot.filter(|address| self.known[address].is_late());
        self.within_reach = self.original_objects.iter().copied().chain(late).collect();

        let mut changes = Vec::new();
        for &address in &self.within_reach {
            let Some(object) = self.known.get_mut(&address) else { continue };
            let Some(wanted) = snapshot.contents_of(address).or(object.original.as_ref()) else { continue };
            // A late closure's variables may have been changed through another closure since it was last read.
            let is_stale = object.code.is_some() && object.is_late();
            if is_stale || !Rc::ptr_eq(wanted, &object.contents) {
                let held: &[Entry] = if is_stale { &[] } else { &object.contents };
                changes.extend(differences(held, wanted).map(|entry| (address, entry)));
                object.contents = wanted.clone();
                object.as_read.clear();
                object.as_read.extend_from_slice(&object.contents);
            }
        }
        self.heap.write(&changes)?;
        Ok(&snapshot.host)
    }

    /// The number of the state that a hook has left, after a [`Self::restore`].
    pub fn capture(&mut self, host: HostState) -> Result<u32, Obstacle> {
        let changed = self.changed_objects()?;
        if let Some(number) = self.current
            && changed.is_empty()
            && self.all[number as usize].host == host
        {
            return Ok(number);
        }
        for address in changed {
            let as_read = self.read_and_keep(address)?;
            if let Some(object) = self.known.get_mut(&address) {
                object.contents = sorted(&as_read).into();
            }
        }
        self.number_of_present(host)
    }

    /// The objects within reach that no longer hold what they held when they were last seen.
    fn changed_objects(&mut self) -> Result<Vec<Address>, Obstacle> {
        let mut entries = Vec::with_capacity(512);
        let mut ends = Vec::with_capacity(self.within_reach.len());
        self.heap.read(&self.within_reach, false, &mut entries, &mut ends)?;
        let mut changed = Vec::new();
        let mut start = 0;
        for (address, end) in self.within_reach.iter().zip(ends) {
            let as_read = &entries[start..end];
            start = end;
            if let Some(object) = self.known.get_mut(address)
                && object.as_read != as_read
            {
                object.as_read = as_read.to_vec();
                if *sorted(as_read) != *object.contents {
                    changed.push(*address);
                }
            }
        }
        Ok(changed)
    }

    fn read_and_keep(&self, object: Address) -> Result<Vec<Entry>, Obstacle> {
        let mut entries = Vec::new();
        self.heap.read(&[object], true, &mut entries, &mut Vec::new())?;
        Ok(entries)
    }

    /// Every object that the roots lead to. Those that are new become known.
    fn reachable(&mut self) -> Result<Vec<Address>, Obstacle> {
        let mut found = self.roots.clone();
        let mut seen: FxHashSet<Address> = found.iter().copied().collect();
        let mut values = 0;
        let mut next = 0;
        while let Some(address) = found.get(next) {
            next += 1;
            let contents = self.known[address].contents.clone();
            values += contents.len();
            if values > MAX_VALUES {
                return Err(Obstacle::LargeState);
            }
            for slot in contents.iter().flat_map(|&(place, value)| [place, value]) {
                match slot {
                    Slot::Opaque(_) => return Err(Obstacle::Coroutine),
                    Slot::Table(address) | Slot::Function(address) if seen.insert(address) => {
                        self.make_known(address)?;
                        found.push(address);
                    }
                    _ => {}
                }
            }
        }
        Ok(found)
    }

    fn make_known(&mut self, address: Address) -> Result<(), Obstacle> {
        if self.knows(address) {
            return Ok(());
        }
        let value: Value = self.heap.get(address)?;
        let code = match &value {
            Value::Function(function) => Some(self.code_number(function)?),
            _ => None,
        };
        let serial = serial_of(&self.lua, value)?;
        let as_read = self.read_and_keep(address)?;
        self.bytes += 2 * (size_of::<Object>() + size_of_val(&*as_read));
        let contents = sorted(&as_read).into();
        self.known.insert(address, Object { contents, as_read, original: None, serial, code });
        Ok(())
    }

    /// A number that is the same for all the closures of one function.
    fn code_number(&mut self, function: &Function) -> Result<usize, Obstacle> {
        // Only `coroutine.wrap` and `string.gmatch` give a mod a new C function.
        if function.info().what == "C" {
            return Err(Obstacle::Coroutine);
        }
        let next_number = self.code_numbers.len();
        Ok(*self.code_numbers.entry(function.dump(false)).or_insert_with_key(|bytecode| {
            self.bytes += bytecode.len();
            next_number
        }))
    }

    /// The number of the state that Lua is in. If no snapshot is like it, this takes one.
    fn number_of_present(&mut self, host: HostState) -> Result<u32, Obstacle> {
        let mut addresses = self.reachable()?;
        addresses.retain(|address| {
            let object = &self.known[address];
            object.original.as_ref() != Some(&object.contents)
        });
        // `pairs` gives objects that are keys in the order in which they were made, so that is part of the state.
        addresses.sort_unstable_by_key(|address| self.known[address].serial);
        let key = Key { entries: self.key_entries(&addresses), host: host.clone() };
        self.current = None;
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        addresses.sort_unstable();
        let objects = addresses.iter().map(|address| (*address, self.known[address].contents.clone()));
        let number = self.all.len() as u32;
        self.bytes += 3 * size_of_val(&*key.entries) + 400 + 200 * host.labels.len();
        self.all.push(Snapshot { objects: objects.collect(), host });
        self.numbers.insert(key, number);
        Ok(number)
    }

    /// What these objects hold, with a small number in place of the address of each late object and variable.
    fn key_entries(&self, objects: &[Address]) -> Vec<Entry> {
        let late = objects.iter().filter(|address| self.known[address].is_late());
        let mut names: FxHashMap<Address, usize> = late.copied().zip(0..).collect();
        let mut rename = |slot: Slot| match slot {
            Slot::Table(address) => Slot::Table(names.get(&address).copied().unwrap_or(address)),
            Slot::Function(address) => Slot::Function(names.get(&address).copied().unwrap_or(address)),
            Slot::Upvalue(number, variable) if !self.original_variables.contains(&variable) => {
                let next_name = names.len();
                Slot::Upvalue(number, *names.entry(variable).or_insert(next_name))
            }
            other => other,
        };
        let mut entries = Vec::new();
        for &address in objects {
            let object = &self.known[&address];
            let code = match object.code {
                Some(code) => Slot::Integer(code as i64),
                None => Slot::Nil,
            };
            entries.push((rename(Slot::Table(address)), code));
            let start = entries.len();
            entries.extend(object.contents.iter().map(|&(place, value)| (rename(place), rename(value))));
            entries[start..].sort_unstable();
            entries.push((Slot::Nil, Slot::Nil));
        }
        entries
    }
}
