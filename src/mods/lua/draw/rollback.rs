//! Undoes what one call has done to a mod's variables.

use std::collections::BTreeSet;

use mlua::{Function, Table, Value};
use rustc_hash::FxHashSet;

use crate::mods::lua::running_mod::RunningMod;
use crate::mods::lua::sandbox::entries::{differences, sorted};
use crate::mods::lua::sandbox::raw::{Address, Entry, Heap, Slot};
use crate::rules::Rng;

/// How much there was to undo.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Undone {
    Nothing,
    All,
    /// The mod is not as it was.
    NotAll,
}

/// Some Lua objects, and what they held when they were read.
struct Contents {
    heap: Heap,
    objects: Vec<Address>,
    entries: Vec<Entry>,
    /// Where each object's entries end.
    ends: Vec<usize>,
}

impl Contents {
    fn new(heap: Heap, objects: Vec<Address>) -> Self {
        Self { heap, objects, entries: Vec::new(), ends: Vec::new() }
    }

    /// Reads the objects that have not been read yet, and returns the tables and functions that they hold.
    fn read_new(&mut self) -> mlua::Result<Vec<Address>> {
        let first_new = self.entries.len();
        self.heap.read(&self.objects[self.ends.len()..], true, &mut self.entries, &mut self.ends)?;
        let slots = self.entries[first_new..].iter().flat_map(|&(place, value)| [place, value]);
        let held = slots.filter_map(|slot| match slot {
            Slot::Table(address) | Slot::Function(address) => Some(address),
            _ => None,
        });
        Ok(held.collect())
    }

    /// What the objects hold now, and where each one's entries end.
    fn read_again(&self, keep: bool) -> mlua::Result<(Vec<Entry>, Vec<usize>)> {
        let mut entries = Vec::with_capacity(self.entries.len());
        let mut ends = Vec::with_capacity(self.ends.len());
        self.heap.read(&self.objects, keep, &mut entries, &mut ends)?;
        Ok((entries, ends))
    }

    fn fingerprint(&self) -> mlua::Result<u64> {
        self.heap.fingerprint(&self.objects)
    }

    /// Makes the objects hold what they held. Returns whether any had changed.
    fn write_back(&self) -> mlua::Result<bool> {
        let (entries, ends) = self.read_again(false)?;
        if entries == self.entries && ends == self.ends {
            return Ok(false);
        }
        let (entries, ends) = self.read_again(true)?;
        let mut writes = Vec::new();
        for (index, &object) in self.objects.iter().enumerate() {
            let before = sorted(entries_of(index, &self.entries, &self.ends));
            let now = sorted(entries_of(index, &entries, &ends));
            writes.extend(differences(&now, &before).map(|entry| (object, entry)));
        }
        self.heap.write(&writes)?;
        Ok(!writes.is_empty())
    }
}

fn entries_of<'a>(index: usize, entries: &'a [Entry], ends: &[usize]) -> &'a [Entry] {
    let start = if index == 0 { 0 } else { ends[index - 1] };
    &entries[start..ends[index]]
}

/// A mod's state just before a call.
pub struct Checkpoint {
    variables: Contents,
    rng: Rng,
    labels: BTreeSet<String>,
    /// What `next` remembers of the tables that it is going through.
    walks: Value,
}

/// Takes and restores checkpoints of one mod.
pub struct Rollback {
    /// The host's large tables, such as `string`. Mods seldom change them once loaded, so they are read only once
    /// and then only checked. A change to them is not undone.
    libraries: Contents,
    libraries_fingerprint: u64,
    /// A list from which all of the mod's other objects can be reached.
    roots: Table,
    swap_walks: Function,
    /// How many entries the last checkpoint had.
    last_size: usize,
}

impl Rollback {
    pub fn new(running: &RunningMod, draw: &Function, canvas: &Table) -> mlua::Result<Self> {
        let RunningMod { sandbox, api, .. } = running;
        let heap = Heap::new(&sandbox.lua, api.last_host_serial, 0)?;
        let mut addresses = vec![heap.keep(canvas)?];
        for library in api.libraries.sequence_values() {
            addresses.push(heap.keep(&library?)?);
        }
        let mut libraries = Contents::new(heap, addresses);

        let roots = sandbox.lua.create_sequence_from(running.functions().chain([draw]))?;
        roots.raw_push(&api.roots)?;
        for held in libraries.read_new()? {
            roots.raw_push(libraries.heap.get::<Value>(held)?)?;
        }
        Ok(Self {
            libraries_fingerprint: libraries.fingerprint()?,
            libraries,
            roots,
            swap_walks: sandbox.tools.raw_get("swap_walks")?,
            last_size: 0,
        })
    }

    pub fn checkpoint(&mut self, running: &RunningMod) -> mlua::Result<Checkpoint> {
        let RunningMod { sandbox, api, .. } = running;
        let heap = Heap::new(&sandbox.lua, api.last_host_serial, 2 * self.last_size)?;
        let roots = heap.keep(&self.roots)?;
        let mut variables = Contents::new(heap, vec![roots]);
        let mut seen: FxHashSet<Address> = self.libraries.objects.iter().copied().collect();
        while variables.ends.len() < variables.objects.len() {
            let held = variables.read_new()?;
            variables.objects.extend(held.into_iter().filter(|&address| seen.insert(address)));
        }
        self.last_size = variables.entries.len();
        Ok(Checkpoint {
            variables,
            rng: sandbox.rng.borrow().clone(),
            labels: api.context.borrow().labels.clone(),
            walks: self.swap_walks.call(())?,
        })
    }

    pub fn undo(&self, running: &RunningMod, checkpoint: Checkpoint) -> mlua::Result<Undone> {
        running.sandbox.rng.replace(checkpoint.rng);
        running.api.context.borrow_mut().labels = checkpoint.labels;
        self.swap_walks.call::<()>(checkpoint.walks)?;
        let has_changed = checkpoint.variables.write_back()?;
        if self.libraries.fingerprint()? != self.libraries_fingerprint {
            return Ok(Undone::NotAll);
        }
        Ok(if has_changed { Undone::All } else { Undone::Nothing })
    }
}
