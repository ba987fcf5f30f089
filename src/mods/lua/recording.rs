//! One mod that can be called from any state that it has been in, and tells what each call read.

use std::sync::Arc;

use mlua::{LuaString, Table};

use super::effect::Effect;
use super::raw::{Heap, address_of};
use super::reads::{Field, HookCall, Read};
use super::running::Running;
use super::sandbox::{Natives, Purpose, Sandbox, host_chunk};
use super::snapshot::{HostState, Snapshots};
use super::{Fault, Script, lengths};
use crate::host::Watchdog;
use crate::rules::{OptionValues, Setup};
use crate::text::language::tr;

/// Why a mod's calls cannot be remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It failed, and may do so in play too.
    Fault,
    Coroutine,
    LargeState,
    Holes,
    OldWalk,
    NearBudget,
    Other,
}

impl Obstacle {
    /// As `give_up` names them in the host's scripts.
    pub(super) fn named(name: &[u8]) -> Self {
        match name {
            b"holes" => Self::Holes,
            b"walk" => Self::OldWalk,
            _ => Self::Other,
        }
    }

    pub fn cause(self) -> &'static str {
        tr(match self {
            Self::Coroutine => text!("it keeps a coroutine or a string's iterator from one hook to the next"),
            Self::LargeState => text!("it keeps over 100,000 values"),
            Self::Holes => text!("it takes the length of a table that it keeps, and that has holes"),
            Self::OldWalk => text!("it goes on with `next` from where an earlier hook stopped"),
            Self::NearBudget => text!("it comes near to the limit of instructions in one turn"),
            Self::Fault | Self::Other => text!("it looks into the workings of the sandbox"),
        })
    }
}

impl From<mlua::Error> for Obstacle {
    /// Reading and writing a state fail only for lack of memory.
    fn from(_: mlua::Error) -> Self {
        Self::LargeState
    }
}

impl From<Fault> for Obstacle {
    fn from(_: Fault) -> Self {
        Self::Fault
    }
}

/// One call of a hook.
pub struct Recorded {
    pub reads: Vec<Read>,
    pub effect: Effect,
    /// The state that it left.
    pub snapshot: u32,
    pub cost: u64,
}

pub struct Recorder {
    pub running: Running,
    snapshots: Snapshots,
}

impl Recorder {
    /// Its state is then snapshot 0.
    pub fn load(
        script: &Script,
        seed: &str,
        setup: &Arc<Setup>,
        options: &OptionValues,
        watchdog: Arc<Watchdog>,
    ) -> Result<Self, Obstacle> {
        let script = Script { is_traced: false, ..script.clone() };
        let sandbox = Sandbox::new(&script, seed, watchdog, Purpose::Recording)?;
        let kept = watch_lengths(&sandbox)?;
        let (running, _) = Running::load(sandbox)?;
        let Running { sandbox, api, .. } = &running;
        api.describe_game(&sandbox.lua, setup, options)?;
        sandbox.meter.obstacle.get().map_or(Ok(()), Err)?;
        running.functions().try_for_each(|function| api.roots.raw_push(function))?;
        let (heap, ages) = (Heap::new(&sandbox.lua, kept), (sandbox.ages.clone(), api.host_age));
        let snapshots = Snapshots::new(&sandbox.lua, heap, ages, &api.roots, host_state(&running))?;
        Ok(Self { running, snapshots })
    }

    pub fn bytes(&self) -> usize {
        self.snapshots.bytes() + self.running.sandbox.lua.used_memory()
    }

    fn restore(&mut self, snapshot: u32) -> Result<(), Obstacle> {
        let HostState { rng, labels } = self.snapshots.restore(snapshot)?;
        self.running.sandbox.rng.replace(rng.clone());
        self.running.api.exchange.borrow_mut().labels.clone_from(labels);
        Ok(())
    }

    /// After an error its state is unknown, so it is spent.
    pub fn call(&mut self, snapshot: u32, call: &HookCall<'_>) -> Result<Recorded, Obstacle> {
        self.restore(snapshot)?;
        self.running.sandbox.begin_turn();
        let called = self.running.call(call)?;
        self.running.sandbox.meter.obstacle.get().map_or(Ok(()), Err)?;
        let snapshot = self.snapshots.capture(host_state(&self.running))?;
        let mut exchange = self.running.api.exchange.borrow_mut();
        exchange.notes.clear();
        let mut log = std::mem::take(&mut exchange.log);
        // A mod that keeps its argument may read any of it later.
        if self.snapshots.knows(address_of(&called.argument)) {
            Field::NAMES.iter().for_each(|&(field, _)| log.note(Read::Field(field)));
        }
        let cost = self.running.sandbox.meter.most_used();
        Ok(Recorded { reads: log.reads, effect: called.effect, snapshot, cost })
    }

    pub fn reseed(&mut self, snapshot: u32, seed: u64) -> Result<u32, Obstacle> {
        self.restore(snapshot)?;
        self.running.sandbox.reseed(seed);
        self.snapshots.capture(host_state(&self.running))
    }
}

fn host_state(Running { sandbox, api, .. }: &Running) -> HostState {
    HostState { rng: sandbox.rng.borrow().clone(), labels: api.exchange.borrow().labels.clone() }
}

/// Runs `recording.lua`, and returns the table in which it looks for the tables that are kept.
fn watch_lengths(sandbox: &Sandbox) -> mlua::Result<Table> {
    let (lua, kept) = (&sandbox.lua, sandbox.lua.create_table()?);
    let natives = Natives::new(lua, ().into(), &sandbox.meter)?;
    natives.add("watch_lengths", |lua, (), source: LuaString| {
        lua.create_string(lengths::watched(&source.as_bytes()))
    })?;
    let of_booleans =
        host_chunk(lua, include_str!("recording.lua"))?.call((natives.table, &sandbox.tools, &kept))?;
    lua.set_type_metatable::<bool>(Some(of_booleans));
    Ok(kept)
}
