//! One mod's state as a value: all that its globals and hooks can reach, under a small number.
//!
//! A snapshot holds the very objects that were there, with what they held. Going back to it writes
//! that into them again, so aliases, cycles and closures need no copying.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use mlua::{Lua, Table};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Obstacle;
use super::raw::{Address, Ages, Entry, Heap, Slot};
use crate::rules::Rng;

/// Every call of a hook reads them all, so with more there is nothing to gain.
const MOST_VALUES: usize = 100_000;

/// What an object holds, sorted.
type Contents = Rc<[Entry]>;

/// The part of a mod's state that the host keeps for it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct HostState {
    pub rng: Rng,
    /// Those of the side panel, which has room for only so many.
    pub labels: BTreeSet<String>,
}

struct Snapshot {
    /// Those that were made after loading, or have changed since, by their addresses.
    objects: Vec<(Address, Contents)>,
    host: HostState,
}

/// Equal for states that no mod can tell apart. Objects made after loading are named by their order.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// Each object's name and code, then its entries, then a pair of nils.
    entries: Vec<Entry>,
    host: HostState,
}

/// An object as it was last seen.
struct Known {
    contents: Contents,
    /// The same in Lua's own order, which is the quickest to compare with.
    as_read: Vec<Entry>,
    /// What it held after loading, if it was there.
    at_first: Option<Contents>,
    age: u64,
    /// For a function, a number for its bytecode.
    code: Option<usize>,
}

pub struct Snapshots {
    lua: Lua,
    heap: Heap,
    ages: Rc<RefCell<Ages>>,
    /// Functions up to this age are the host's, whose variables are no mod's state.
    host_age: u64,
    host_functions: FxHashSet<Address>,
    /// What the host can reach, and every function that loading made. Those may share variables
    /// with others, so each must be right even when nothing leads to it.
    roots: Vec<Address>,
    known: FxHashMap<Address, Known>,
    /// The objects that were there after loading.
    first_objects: Vec<Address>,
    first_variables: FxHashSet<Address>,
    codes: FxHashMap<Vec<u8>, usize>,
    all: Vec<Snapshot>,
    numbers: FxHashMap<Key, u32>,
    /// The snapshot whose own objects Lua holds now.
    current: Option<u32>,
    /// The objects that the next hook can change.
    within_reach: Vec<Address>,
    bytes: usize,
}

impl Snapshots {
    /// Takes snapshot 0 of a mod that has just been loaded.
    pub fn new(
        lua: &Lua,
        heap: Heap,
        (ages, host_age): (Rc<RefCell<Ages>>, u64),
        root: &Table,
        host: HostState,
    ) -> Result<Self, Obstacle> {
        let mut snapshots = Self {
            lua: lua.clone(),
            roots: vec![heap.keep(root)?],
            heap,
            ages,
            host_age,
            host_functions: FxHashSet::default(),
            known: FxHashMap::default(),
            first_objects: Vec::new(),
            first_variables: FxHashSet::default(),
            codes: FxHashMap::default(),
            all: Vec::new(),
            numbers: FxHashMap::default(),
            current: None,
            within_reach: Vec::new(),
            bytes: 0,
        };
        snapshots.first_objects = snapshots.reachable()?;
        for (&address, known) in &mut snapshots.known {
            known.at_first = Some(known.contents.clone());
            snapshots.roots.extend(known.code.map(|_| address));
            snapshots.first_variables.extend(known.contents.iter().filter_map(|entry| match entry.0 {
                Slot::Upvalue(_, variable) => Some(variable),
                _ => None,
            }));
        }
        snapshots.intern(host)?;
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

    /// Puts Lua back, and returns what the host must put back.
    pub fn restore(&mut self, number: u32) -> Result<&HostState, Obstacle> {
        let Snapshot { objects, host } = &self.all[number as usize];
        if self.current.replace(number) == Some(number) {
            return Ok(host);
        }
        let in_snapshot = |address| objects.binary_search_by_key(&address, |object| object.0).ok();
        let late = objects.iter().map(|object| object.0).filter(|at| self.known[at].at_first.is_none());
        self.within_reach = self.first_objects.iter().copied().chain(late).collect();
        let mut changes = Vec::new();
        for &address in &self.within_reach {
            let Some(known) = self.known.get_mut(&address) else { continue };
            let Some(wanted) = in_snapshot(address).map(|at| &objects[at].1).or(known.at_first.as_ref())
            else {
                continue;
            };
            // A late closure's variables may have been changed through another since it was last read.
            let is_stale = known.code.is_some() && known.at_first.is_none();
            if is_stale || !Rc::ptr_eq(wanted, &known.contents) {
                let held: &[Entry] = if is_stale { &[] } else { &known.contents };
                changes.extend(differences(held, wanted).map(|entry| (address, entry)));
                known.contents = wanted.clone();
                known.as_read.clear();
                known.as_read.extend_from_slice(&known.contents);
            }
        }
        self.heap.write(&changes)?;
        Ok(host)
    }

    /// The number of the state that a hook has left, after a `restore`.
    pub fn capture(&mut self, host: HostState) -> Result<u32, Obstacle> {
        let (mut entries, mut ends) = (Vec::with_capacity(512), Vec::with_capacity(self.within_reach.len()));
        self.heap.read(&self.within_reach, false, &mut entries, &mut ends)?;
        let (mut start, mut changed) = (0, Vec::new());
        for (address, end) in self.within_reach.iter().zip(ends) {
            let read = &entries[std::mem::replace(&mut start, end)..end];
            let Some(known) = self.known.get_mut(address).filter(|known| known.as_read != read) else {
                continue;
            };
            known.as_read = read.to_vec();
            if *sorted(read) != *known.contents {
                changed.push(*address);
            }
        }
        if let Some(number) = self.current
            && changed.is_empty()
            && self.all[number as usize].host == host
        {
            return Ok(number);
        }
        for address in changed {
            let as_read = self.read_and_keep(address)?;
            if let Some(known) = self.known.get_mut(&address) {
                known.contents = sorted(&as_read);
            }
        }
        self.intern(host)
    }

    fn read_and_keep(&self, object: Address) -> Result<Vec<Entry>, Obstacle> {
        let mut entries = Vec::new();
        self.heap.read(&[object], true, &mut entries, &mut Vec::new())?;
        Ok(entries)
    }

    /// Every object that the roots lead to. Those that are new become known.
    fn reachable(&mut self) -> Result<Vec<Address>, Obstacle> {
        let mut found = self.roots.clone();
        if self.known.is_empty() {
            self.meet(Slot::Table(found[0]))?;
        }
        let (mut seen, mut values, mut next) = (FxHashSet::from_iter(found.iter().copied()), 0, 0);
        while let Some(address) = found.get(next) {
            let contents = self.known[address].contents.clone();
            (next, values) = (next + 1, values + contents.len());
            if values > MOST_VALUES {
                return Err(Obstacle::LargeState);
            }
            for slot in contents.iter().flat_map(|&(place, value)| [place, value]) {
                match slot {
                    Slot::Opaque => return Err(Obstacle::Coroutine),
                    Slot::Function(address) if self.host_functions.contains(&address) => {}
                    Slot::Table(address) | Slot::Function(address) if seen.insert(address) => {
                        found.extend(self.meet(slot)?.then_some(address));
                    }
                    _ => {}
                }
            }
        }
        Ok(found)
    }

    /// Makes a table or a function known, and says whether it can hold a mod's state.
    fn meet(&mut self, object: Slot) -> Result<bool, Obstacle> {
        let (Slot::Table(address) | Slot::Function(address)) = object else { return Ok(false) };
        if self.known.contains_key(&address) {
            return Ok(true);
        }
        self.ages.borrow_mut().catch_up(&self.lua)?;
        let (age, mut code) = (self.ages.borrow().of(address).unwrap_or(0), None);
        if let Slot::Function(_) = object {
            if age <= self.host_age {
                self.host_functions.insert(address);
                return Ok(false);
            }
            let function = self.heap.function(address)?;
            if function.info().what == "C" {
                return Err(Obstacle::Coroutine);
            }
            let count = self.codes.len();
            code = Some(*self.codes.entry(function.dump(false)).or_insert_with_key(|bytecode| {
                self.bytes += bytecode.len();
                count
            }));
        }
        let as_read = self.read_and_keep(address)?;
        self.bytes += 2 * (size_of::<Known>() + size_of_val(&*as_read));
        self.known.insert(address, Known { contents: sorted(&as_read), as_read, at_first: None, age, code });
        Ok(true)
    }

    fn intern(&mut self, host: HostState) -> Result<u32, Obstacle> {
        let mut addresses = self.reachable()?;
        addresses.retain(|address| {
            let known = &self.known[address];
            known.at_first.as_ref() != Some(&known.contents)
        });
        // Objects that are keys come in the order of their ages, so that order is part of the state.
        addresses.sort_unstable_by_key(|address| self.known[address].age);
        let key = Key { entries: self.canonical(&addresses), host: host.clone() };
        self.current = None;
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        addresses.sort_unstable();
        let objects =
            addresses.iter().map(|address| (*address, self.known[address].contents.clone())).collect();
        self.bytes += 3 * size_of_val(&*key.entries) + 400 + 200 * host.labels.len();
        self.all.push(Snapshot { objects, host });
        self.numbers.insert(key, self.all.len() as u32 - 1);
        Ok(self.all.len() as u32 - 1)
    }

    /// What these objects hold, with a small number for the address of whatever was made after loading.
    fn canonical(&self, objects: &[Address]) -> Vec<Entry> {
        let late = objects.iter().filter(|address| self.known[address].at_first.is_none());
        let mut names: FxHashMap<Address, usize> = late.copied().zip(0..).collect();
        let mut entries = Vec::new();
        for &address in objects {
            let Known { contents, code, .. } = &self.known[&address];
            let mut rename = |slot: Slot| match slot {
                Slot::Table(at) => Slot::Table(names.get(&at).copied().unwrap_or(at)),
                Slot::Function(at) => Slot::Function(names.get(&at).copied().unwrap_or(at)),
                Slot::Upvalue(number, variable) if !self.first_variables.contains(&variable) => {
                    let count = names.len();
                    Slot::Upvalue(number, *names.entry(variable).or_insert(count))
                }
                other => other,
            };
            entries.push((
                rename(Slot::Table(address)),
                code.map_or(Slot::Nil, |code| Slot::Integer(code as i64)),
            ));
            let start = entries.len();
            entries.extend(contents.iter().map(|&(place, value)| (rename(place), rename(value))));
            entries[start..].sort_unstable();
            entries.push((Slot::Nil, Slot::Nil));
        }
        entries
    }
}

fn sorted(entries: &[Entry]) -> Contents {
    let mut entries = entries.to_vec();
    entries.sort_unstable();
    entries.into()
}

/// The writes that turn one object's sorted entries into the other's.
fn differences<'a>(held: &'a [Entry], wanted: &'a [Entry]) -> impl Iterator<Item = Entry> + 'a {
    let gone = held.iter().filter(|(place, _)| wanted.binary_search_by_key(place, |entry| entry.0).is_err());
    let new = wanted.iter().filter(|entry| held.binary_search(entry).is_err());
    gone.map(|&(place, _)| (place, Slot::Nil)).chain(new.copied())
}
