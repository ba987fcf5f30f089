//! One mod that can be called from any state that it has been in, and that reports what each call has read.

use std::cell::Ref;
use std::sync::Arc;

use super::obstacle::{Lessons, Obstacle};
use super::read_log::{MAX_SINGLE_READS, ReadLog};
use super::reads::{Field, Hidden, Read};
use super::snapshot::{HostState, Snapshots};
use crate::host::Watchdog;
use crate::mods::lua::Script;
use crate::mods::lua::hooks::HookCall;
use crate::mods::lua::hooks::effect::Effect;
use crate::mods::lua::running_mod::RunningMod;
use crate::mods::lua::sandbox::raw::address_of;
use crate::mods::lua::sandbox::{Purpose, Sandbox};
use crate::rules::{OptionValues, Setup};

/// How many single reads are noted of a hook that is known to go on to the whole board.
const READS_BEFORE_A_SCAN: usize = 4;

/// That is known once this many calls have done so, and no call with more reads than those has stopped short.
const SCANS_TO_BE_SURE: u32 = 32;

/// About what it costs to capture a value of an object that has changed, and to put it back.
const INSTRUCTIONS_PER_CHANGED_VALUE: u64 = 8;

/// One call of a hook. [`Recorder::log`] has its reads.
pub struct Recorded {
    pub effect: Effect,
    /// The number of the snapshot that it has left.
    pub snapshot: u32,
    /// An upper bound on the instructions that it took.
    pub cost: u64,
}

/// Whether a hook that reads more than a few squares always goes on to read the whole board.
#[derive(Clone, Copy, Default)]
pub struct ScanHabit {
    scans: u32,
    has_stopped_short: bool,
}

impl ScanHabit {
    pub fn max_single_reads(self) -> usize {
        if self.scans == SCANS_TO_BE_SURE { READS_BEFORE_A_SCAN } else { MAX_SINGLE_READS }
    }

    /// Takes in one call's reads.
    pub fn add(&mut self, log: &ReadLog) {
        if self.scans < SCANS_TO_BE_SURE && log.reads.len() > READS_BEFORE_A_SCAN {
            self.has_stopped_short |= !log.has_whole_board;
            self.scans += u32::from(!self.has_stopped_short);
        }
    }
}

pub struct Recorder {
    pub running: RunningMod,
    snapshots: Snapshots,
    /// What the mod gets stand-ins for.
    pub hidden: Hidden,
    keeps_layouts: bool,
}

impl Recorder {
    /// Loads the mod with the index `by`. Its state is then snapshot 0.
    pub fn load(
        (by, script): (usize, &Script),
        seed: &str,
        setup: &Arc<Setup>,
        options: &OptionValues,
        lessons: &Lessons,
        watchdog: Arc<Watchdog>,
    ) -> Result<Self, Obstacle> {
        let keeps_layouts = lessons.keeps_layouts;
        let hidden = lessons.hidden[by];
        let script = Script { is_traced: false, ..script.clone() };
        let (running, _) = RunningMod::load(Sandbox::new(&script, seed, watchdog, Purpose::Recording)?)?;
        let RunningMod { sandbox, api, .. } = &running;
        api.context.borrow_mut().hidden = hidden;
        api.describe_game(sandbox, setup, options)?;
        check_for_obstacles(sandbox)?;
        for function in running.functions() {
            api.roots.raw_push(function)?;
        }
        let host = host_state(&running);
        let snapshots = Snapshots::new(&sandbox.lua, api.last_host_serial, &api.roots, host, keeps_layouts)?;
        Ok(Self { running, snapshots, hidden, keeps_layouts })
    }

    /// About how much memory it takes, Lua's included.
    pub fn bytes(&self) -> usize {
        self.snapshots.bytes() + self.running.sandbox.lua.used_memory()
    }

    /// Says how the reads of the next call are to be noted: see [`ReadLog`].
    pub fn prepare_log(&self, max_single_reads: usize, notes_lines: bool) {
        let log = &mut self.running.api.context.borrow_mut().log;
        log.max_single_reads = max_single_reads;
        log.notes_lines = notes_lines;
    }

    /// What the last call has read.
    pub fn log(&self) -> Ref<'_, ReadLog> {
        Ref::map(self.running.api.context.borrow(), |context| &context.log)
    }

    /// The line on which the last call has met an obstacle, or else the one on which its function starts.
    pub fn line_of_last_call(&self) -> Option<usize> {
        let RunningMod { sandbox, api, .. } = &self.running;
        sandbox.meter.obstacle.get().and_then(|(_, line)| line).or(api.context.borrow().hook_line)
    }

    /// Makes a call from a snapshot. After an error, the recorder must not be used again.
    pub fn call(&mut self, snapshot: u32, call: &HookCall<'_>) -> Result<Recorded, Obstacle> {
        self.restore(snapshot)?;
        let RunningMod { sandbox, api, .. } = &self.running;
        sandbox.begin_turn();
        if !self.keeps_layouts {
            sandbox.watch_for_holes();
        }
        self.hidden.take_examined();
        let called = self.running.call(call);
        // A call that had a stand-in or a wrong length may have done anything since, even failed.
        if let Some(parts) = self.hidden.take_examined() {
            return Err(Obstacle::Examined(parts));
        }
        check_for_obstacles(sandbox)?;
        let called = called?;
        let snapshot = self.snapshots.capture(host_state(&self.running))?;
        sandbox.meter.watchdog.count(INSTRUCTIONS_PER_CHANGED_VALUE * self.snapshots.changed_values() as u64);

        let mut context = api.context.borrow_mut();
        context.notes.clear();
        // A mod that keeps its argument may read any of it later.
        if self.snapshots.knows(address_of(&called.argument)) {
            context.log.line = None;
            for (field, _) in Field::NAMES {
                context.log.note(Read::Field(field));
            }
        }
        Ok(Recorded { effect: called.effect, snapshot, cost: sandbox.meter.max_used() })
    }

    pub fn holds_stand_ins(&self, snapshot: u32) -> bool {
        self.snapshots.holds_stand_ins(snapshot)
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
        _ if sandbox.has_seen_holes() => Err(Obstacle::Holes),
        Some((obstacle, _)) => Err(obstacle),
        None => Ok(()),
    }
}

fn host_state(RunningMod { sandbox, api, .. }: &RunningMod) -> HostState {
    HostState { rng: sandbox.rng.borrow().clone(), labels: api.context.borrow().labels.clone() }
}
