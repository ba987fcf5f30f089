//! One mod's state as a value: all that its globals and hooks can reach, under a small number.
//!
//! A snapshot holds the very objects that were there, with what they held. Going back to it writes that into
//! them again, so aliases, cycles, closures and coroutines need no copying.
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

/// Every new state is a walk over all of a mod's values, so with more than this there is nothing to gain.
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
    holds_stand_ins: bool,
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

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Table,
    /// With a number for its bytecode.
    Function(usize),
    /// A coroutine, or the state of a `string.gmatch` iterator.
    Opaque,
}

/// An object as it was last seen.
struct Object {
    kind: Kind,
    contents: Contents,
    /// Its memory at that time, which is the quickest to compare with.
    image: Vec<u8>,
    /// What it held after loading. `None` for a late object.
    original: Option<Contents>,
    serial: Serial,
}

impl Object {
    fn is_late(&self) -> bool {
        self.original.is_none()
    }

    /// About how much memory it takes. A map may be half empty.
    fn bytes(&self) -> usize {
        2 * size_of::<Self>() + size_of_val(&*self.contents) + self.image.len()
    }
}

/// All the snapshots of one mod.
pub struct Snapshots {
    lua: Lua,
    heap: Heap,
    /// Whether the layout of each table is a part of the state.
    keeps_layouts: bool,
    /// Whether a coroutine has had a variable that closures share. Putting the coroutine back then sets that
    /// variable too.
    has_shared_stack: bool,
    /// What the host can reach, and every original function. Those functions may share variables with
    /// others, so each must be right even when nothing leads to it.
    roots: Vec<Address>,
    known: FxHashMap<Address, Object>,
    original_objects: Vec<Address>,
    /// The variables that the original functions and coroutines share.
    original_variables: FxHashSet<Address>,
    code_numbers: FxHashMap<Vec<u8>, usize>,
    all: Vec<Snapshot>,
    numbers: FxHashMap<Key, u32>,
    /// The snapshot whose own objects Lua holds now.
    current: Option<u32>,
    /// The objects that the next hook can change.
    within_reach: Vec<Address>,
    /// The objects that the last capture has made known, unless it has taken a snapshot that holds them.
    newcomers: Vec<Address>,
    /// Whether a table has had an object for a key. To take that key out again, the object must still be kept.
    has_object_keys: bool,
    /// How many values the objects have that the last capture has found changed.
    changed_values: usize,
    /// Room to read images in.
    room: Vec<u8>,
    bytes: usize,
}

impl Snapshots {
    /// Takes snapshot 0 of a mod that has just been loaded. All of its state can be reached from `root`.
    pub fn new(
        lua: &Lua,
        last_host_serial: Serial,
        root: &Table,
        host: HostState,
        keeps_layouts: bool,
    ) -> Result<Self, Obstacle> {
        let heap = Heap::new(lua, last_host_serial, 0)?;
        let root = heap.keep(root)?;
        let mut snapshots = Self {
            lua: lua.clone(),
            heap,
            keeps_layouts,
            has_shared_stack: false,
            roots: vec![root],
            known: FxHashMap::default(),
            original_objects: Vec::new(),
            original_variables: FxHashSet::default(),
            code_numbers: FxHashMap::default(),
            all: Vec::new(),
            numbers: FxHashMap::default(),
            current: None,
            within_reach: Vec::new(),
            newcomers: Vec::new(),
            has_object_keys: false,
            changed_values: 0,
            room: Vec::new(),
            bytes: 0,
        };
        snapshots.make_known(Slot::Table(root), root)?;
        snapshots.original_objects = snapshots.reachable()?;
        for (&address, object) in &mut snapshots.known {
            object.original = Some(object.contents.clone());
            if let Kind::Function(_) = object.kind {
                snapshots.roots.push(address);
            }
            for entry in object.contents.iter() {
                if let (Slot::Upvalue(_, variable), _) | (_, Slot::Variable(variable)) = entry {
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

    pub fn holds_stand_ins(&self, number: u32) -> bool {
        self.all[number as usize].holds_stand_ins
    }

    /// How many values the objects have that the last capture has found changed.
    pub fn changed_values(&self) -> usize {
        self.changed_values
    }

    /// Lets go of the objects of a state that was like an earlier one. No snapshot leads to them.
    fn forget_newcomers(&mut self) -> Result<(), Obstacle> {
        for address in self.newcomers.drain(..).filter(|_| !self.has_object_keys) {
            self.bytes -= self.known.remove(&address).map_or(0, |object| object.bytes());
            self.heap.release(address)?;
        }
        Ok(())
    }

    /// Puts Lua back to a snapshot, and returns the part that the caller must put back.
    pub fn restore(&mut self, number: u32) -> Result<&HostState, Obstacle> {
        self.forget_newcomers()?;
        let snapshot = &self.all[number as usize];
        if self.current.replace(number) == Some(number) {
            return Ok(&snapshot.host);
        }
        let in_snapshot = snapshot.objects.iter().map(|object| object.0);
        let late = in_snapshot.filter(|address| self.known[address].is_late());
        self.within_reach.clear();
        self.within_reach.extend(self.original_objects.iter().copied().chain(late));

        let mut changes = Vec::new();
        let mut rewritten = Vec::new();
        for &address in &self.within_reach {
            let Some(object) = self.known.get_mut(&address) else { continue };
            let Some(wanted) = snapshot.contents_of(address).or(object.original.as_ref()) else { continue };
            // A variable may have been changed through another object since this one was last read.
            let is_stale = match object.kind {
                Kind::Table => false,
                Kind::Function(_) => object.is_late() || self.has_shared_stack,
                Kind::Opaque => self.has_shared_stack,
            };
            if !is_stale && Rc::ptr_eq(wanted, &object.contents) {
                continue;
            }
            if object.kind == Kind::Opaque {
                self.heap.write_insides(address, wanted)?;
            } else {
                let held: &[Entry] = if is_stale { &[] } else { &object.contents };
                changes.extend(differences(held, wanted).map(|entry| (address, entry)));
                rewritten.push(address);
            }
            object.contents = wanted.clone();
        }
        self.heap.write(&changes)?;
        if self.keeps_layouts {
            for &address in rewritten.iter().filter(|address| self.known[*address].kind == Kind::Table) {
                self.heap.write_insides(address, &self.known[&address].contents)?;
            }
        }
        self.heap.read_images(&rewritten, &mut self.room, |address, image| {
            if let Some(object) = self.known.get_mut(&address) {
                image.clone_into(&mut object.image);
            }
        })?;
        Ok(&snapshot.host)
    }

    /// The number of the state that a hook has left, after a [`Self::restore`].
    pub fn capture(&mut self, host: HostState) -> Result<u32, Obstacle> {
        let has_changed = self.read_changes()?;
        match self.current {
            Some(number) if !has_changed && self.all[number as usize].host == host => Ok(number),
            _ => self.number_of_present(host),
        }
    }

    /// Reads again each object within reach whose image has changed. Returns whether any holds something else.
    fn read_changes(&mut self) -> Result<bool, Obstacle> {
        let mut suspects = Vec::new();
        self.heap.read_images(&self.within_reach, &mut self.room, |address, image| {
            if let Some(object) = self.known.get_mut(&address)
                && (image.is_empty() || object.image != image)
            {
                image.clone_into(&mut object.image);
                suspects.push((address, object.kind));
            }
        })?;
        let mut has_changed = false;
        self.changed_values = 0;
        for (address, kind) in suspects {
            let contents = self.read_and_keep(address, kind)?;
            if let Some(object) = self.known.get_mut(&address)
                && object.contents != contents
            {
                self.changed_values += contents.len();
                object.contents = contents;
                has_changed = true;
            }
        }
        Ok(has_changed)
    }

    fn read_and_keep(&mut self, object: Address, kind: Kind) -> Result<Contents, Obstacle> {
        let mut entries = Vec::with_capacity(16);
        self.heap.read(&[object], true, &mut entries, &mut Vec::new())?;
        let is_object = |slot| matches!(slot, Slot::Table(_) | Slot::Function(_) | Slot::Opaque(_));
        self.has_object_keys |= entries.iter().any(|&(place, _)| is_object(place));
        if kind == Kind::Opaque || kind == Kind::Table && self.keeps_layouts {
            if !self.heap.read_insides(object, &mut entries)? {
                return Err(Obstacle::Unreadable);
            }
            self.has_shared_stack |= entries.iter().any(|(_, value)| matches!(value, Slot::Variable(_)));
        }
        Ok(sorted(&entries).into())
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
                if let Slot::Table(address) | Slot::Function(address) | Slot::Opaque(address) = slot
                    && seen.insert(address)
                {
                    self.make_known(slot, address)?;
                    found.push(address);
                }
            }
        }
        Ok(found)
    }

    /// `slot` is the value whose address this is.
    fn make_known(&mut self, slot: Slot, address: Address) -> Result<(), Obstacle> {
        if self.knows(address) {
            return Ok(());
        }
        let kind = match slot {
            Slot::Function(_) => Kind::Function(self.code_number(&self.heap.get(address)?)),
            Slot::Opaque(_) => Kind::Opaque,
            _ => Kind::Table,
        };
        let contents = self.read_and_keep(address, kind)?;
        let serial = serial_of(&self.lua, self.heap.get::<Value>(address)?)?;
        let mut image = Vec::new();
        self.heap.read_images(&[address], &mut self.room, |_, read| image = read.to_vec())?;
        let object = Object { kind, contents, image, original: None, serial };
        self.bytes += object.bytes();
        self.known.insert(address, object);
        self.newcomers.push(address);
        Ok(())
    }

    /// A number that is the same for all the closures of one function.
    fn code_number(&mut self, function: &Function) -> usize {
        // Only `coroutine.wrap` and `string.gmatch` give a mod a new C function, and their upvalues differ.
        let bytecode = if function.info().what == "C" { Vec::new() } else { function.dump(false) };
        let next_number = self.code_numbers.len();
        *self.code_numbers.entry(bytecode).or_insert_with_key(|bytecode| {
            self.bytes += bytecode.len();
            next_number
        })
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
        let holds_stand_ins = key.entries.iter().any(|(_, value)| matches!(value, Slot::StandIn(_)));
        self.all.push(Snapshot { objects: objects.collect(), host, holds_stand_ins });
        self.newcomers.clear();
        self.numbers.insert(key, number);
        Ok(number)
    }

    /// What these objects hold, with a small number in place of the address of each late object and variable.
    fn key_entries(&self, objects: &[Address]) -> Vec<Entry> {
        let late = objects.iter().filter(|address| self.known[address].is_late());
        let mut names: FxHashMap<Address, usize> = late.copied().zip(0..).collect();
        let mut name = |address: Address, is_variable: bool| {
            let next_name = names.len();
            if is_variable && !self.original_variables.contains(&address) {
                return *names.entry(address).or_insert(next_name);
            }
            names.get(&address).copied().unwrap_or(address)
        };
        let mut rename = |slot: Slot| match slot {
            Slot::Table(address) => Slot::Table(name(address, false)),
            Slot::Function(address) => Slot::Function(name(address, false)),
            Slot::Opaque(address) => Slot::Opaque(name(address, false)),
            Slot::Variable(variable) => Slot::Variable(name(variable, true)),
            Slot::Upvalue(number, variable) => Slot::Upvalue(number, name(variable, true)),
            other => other,
        };
        let mut entries = Vec::new();
        for &address in objects {
            let object = &self.known[&address];
            let code = match object.kind {
                Kind::Function(code) => Slot::Integer(code as i64),
                Kind::Table | Kind::Opaque => Slot::Nil,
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
