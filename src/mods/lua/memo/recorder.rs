//! One mod that can be called from any state that it has been in, and that reports what each call has read.

use std::sync::Arc;

use super::reads::{Field, Read};
use super::snapshot::{HostState, Snapshots};
use crate::host::Watchdog;
use crate::mods::lua::hooks::HookCall;
use crate::mods::lua::hooks::effect::Effect;
use crate::mods::lua::running_mod::RunningMod;
use crate::mods::lua::sandbox::raw::address_of;
use crate::mods::lua::sandbox::{Purpose, Sandbox};
use crate::mods::lua::{Fault, Script};
use crate::rules::{OptionValues, Setup};

/// Why a mod's calls cannot be remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It has failed, and may do so in play too.
    Fault,
    Coroutine,
    LargeState,
    Holes,
    OldWalk,
    NearBudget,
    Other,
}

impl Obstacle {
    /// What the mod does, in words for its author.
    pub fn cause(self) -> &'static str {
        match self {
            Self::Coroutine => t!("it keeps a coroutine or a string's iterator from one hook to the next"),
            Self::LargeState => t!("it keeps over 100,000 values"),
            Self::Holes => t!("it takes the length of a table that it keeps, and that has holes"),
            Self::OldWalk => t!("it goes on with `next` from where an earlier hook stopped"),
            Self::NearBudget => t!("it comes near to the limit of instructions in one turn"),
            Self::Fault | Self::Other => t!("it looks into the workings of the sandbox"),
        }
    }
}

impl From<mlua::Error> for Obstacle {
    /// Reading and writing a mod's state fail only for lack of memory.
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
    /// The number of the snapshot that it has left.
    pub snapshot: u32,
    /// An upper bound on the instructions that it took.
    pub cost: u64,
}

pub struct Recorder {
    pub running: RunningMod,
    snapshots: Snapshots,
    /// See [`Script::may_read_names`].
    may_read_names: bool,
}

impl Recorder {
    /// Loads a mod. Its state is then snapshot 0.
    pub fn load(
        script: &Script,
        seed: &str,
        setup: &Arc<Setup>,
        options: &OptionValues,
        watchdog: Arc<Watchdog>,
    ) -> Result<Self, Obstacle> {
        let script = Script { is_traced: false, ..script.clone() };
        let (running, _) = RunningMod::load(Sandbox::new(&script, seed, watchdog, Purpose::Recording)?)?;
        let RunningMod { sandbox, api, .. } = &running;
        api.describe_game(sandbox, setup, options)?;
        check_for_obstacles(sandbox)?;
        for function in running.functions() {
            api.roots.raw_push(function)?;
        }
        let snapshots = Snapshots::new(&sandbox.lua, api.last_host_serial, &api.roots, host_state(&running))?;
        Ok(Self { running, snapshots, may_read_names: script.may_read_names() })
    }

    /// About how much memory it takes, Lua's included.
    pub fn bytes(&self) -> usize {
        self.snapshots.bytes() + self.running.sandbox.lua.used_memory()
    }

    /// Makes a call from a snapshot. After an error, the recorder must not be used again.
    pub fn call(&mut self, snapshot: u32, call: &HookCall<'_>) -> Result<Recorded, Obstacle> {
        self.restore(snapshot)?;
        let RunningMod { sandbox, api, .. } = &self.running;
        sandbox.begin_turn();
        sandbox.watch_for_holes();
        let called = self.running.call(call)?;
        check_for_obstacles(sandbox)?;
        let snapshot = self.snapshots.capture(host_state(&self.running))?;

        let mut context = api.context.borrow_mut();
        context.notes.clear();
        let mut log = std::mem::take(&mut context.log);
        // A mod that keeps its argument may read any of it later.
        if self.snapshots.knows(address_of(&called.argument)) {
            for (field, _) in Field::NAMES {
                log.note(Read::Field(field));
            }
        }
        let sees_argument = |hook| self.running.bound(hook).is_some_and(|bound| bound.sees_argument);
        if self.may_read_names && call.subject.hook().is_some_and(sees_argument) {
            log.note_names_in_groups(call);
        }
        Ok(Recorded { reads: log.reads, effect: called.effect, snapshot, cost: sandbox.meter.max_used() })
    }

    /// The snapshot that is like `snapshot`, but has another random stream.
    pub fn reseed(&mut self, snapshot: u32, seed: u64) -> Result<u32, Obstacle> {
        self.restore(snapshot)?;
        self.running.sandbox.reseed(seed);
        self.snapshots.capture(host_state(&self.running))
    }

    fn restore(&mut self, snapshot: u32) -> Result<(), Obstacle> {
        let HostState { rng, labels } = self.snapshots.restore(snapshot)?;
        self.running.sandbox.rng.replace(rng.clone());
        self.running.api.context.borrow_mut().labels.clone_from(labels);
        Ok(())
    }
}

fn check_for_obstacles(sandbox: &Sandbox) -> Result<(), Obstacle> {
    match sandbox.meter.obstacle.get() {
        Some(obstacle) => Err(obstacle),
        None if sandbox.has_seen_holes() => Err(Obstacle::Holes),
        None => Ok(()),
    }
}

fn host_state(RunningMod { sandbox, api, .. }: &RunningMod) -> HostState {
    HostState { rng: sandbox.rng.borrow().clone(), labels: api.context.borrow().labels.clone() }
}
