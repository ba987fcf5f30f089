//! One mod's Lua state: safe to run, within limits, and the same on every run and machine.
//!
//! `sandbox.lua` changes Lua's libraries to that end, and `lua-patch/` changes Lua itself.

pub mod entries;
mod errors;
mod floats;
pub mod keys;
mod meter;
mod natives;
pub mod raw;
mod require;
pub mod stand_ins;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use mlua::chunk::ChunkMode;
use mlua::{Function, HookTriggers, IntoLuaMulti, Lua, LuaOptions, LuaString, StdLib, Table, Value, VmState};

use meter::INSTRUCTIONS_PER_BATCH;
pub use meter::{MAX_INSTRUCTIONS, Meter};
pub use natives::Natives;
use raw::{Probe, Serial};

use super::{Fault, Script};
use crate::host::{Watchdog, Watched, find_stuck};
use crate::rules::Rng;
use crate::text::words::clip;

const MAX_MEMORY_BYTES: usize = 64 << 20;

/// What Lua calls the host's own scripts in messages.
const HOST_CHUNK: &str = "[ochimono]";

/// What a Lua state is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Play,
    /// For looking ahead. It reports what each hook reads, and whatever a snapshot cannot hold.
    Recording,
}

pub struct Sandbox {
    pub lua: Lua,
    pub script: Arc<Script>,
    pub meter: Rc<Meter>,
    /// What `sandbox.lua` offers to the host's other scripts.
    pub tools: Table,
    pub purpose: Purpose,
    /// The generator that `math.random` draws from.
    pub rng: Rc<RefCell<Rng>>,
    first_rng: Rng,
    probe: Probe,
    /// Calls a function and catches its errors: see `sandbox.lua`.
    protect: Function,
}

impl Sandbox {
    pub fn new(
        script: &Script,
        seed: &str,
        watchdog: Arc<Watchdog>,
        purpose: Purpose,
    ) -> Result<Self, Fault> {
        if let Some(stuck) = find_stuck(|other| script.same_source(other)) {
            return Err(stuck.into());
        }
        let meter = Rc::new(Meter::new(script.chunk_names(), watchdog));
        meter.begin_turn();
        let sandbox = Self::build(script, meter, random_stream(script, seed), purpose);
        sandbox.map_err(|error| script.fault(None, error))
    }

    fn build(script: &Script, meter: Rc<Meter>, first_rng: Rng, purpose: Purpose) -> mlua::Result<Self> {
        let libraries = StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        lua.set_memory_limit(MAX_MEMORY_BYTES)?;
        let rng = Rc::new(RefCell::new(first_rng.clone()));
        let natives = natives::for_sandbox(&lua, &meter, &rng)?;
        let arguments = (natives, purpose == Purpose::Recording, script.is_from_old_replay());
        let (protect, tools) = host_chunk(&lua, include_str!("sandbox.lua"))?.call(arguments)?;

        // Only a global hook follows the mod into its coroutines.
        let counter = meter.clone();
        let each_batch = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_PER_BATCH);
        lua.set_global_hook(each_batch, move |lua, _| counter.count_batch(lua).map(|()| VmState::Continue))?;

        let probe = Probe::new(&lua)?;
        let script = Arc::new(script.clone());
        let sandbox = Self { lua, script, meter, tools, purpose, rng, first_rng, probe, protect };
        if sandbox.script.is_folder() {
            require::install(&sandbox)?;
        }
        Ok(sandbox)
    }

    /// Gives the mod a fresh allowance of instructions and of time.
    pub fn begin_turn(&self) {
        self.meter.begin_turn();
        self.probe.counters().slots_checked.set(0);
    }

    /// Gives `math.random` a stream that tells nothing of the game's.
    pub fn reseed(&self, seed: u64) {
        self.rng.replace(random_stream(&self.script, &format!("guess {seed}")));
    }

    /// Runs the mod's main file. Returns it compiled, and the value that it returned.
    pub fn run_file(&self) -> Result<(Function, Value), Fault> {
        self.meter.begin_call(None);
        let file =
            self.or_fault(compile(&self.lua, &self.script.text, self.meter.chunk_names.of_main_file()))?;
        let returned = self.call(&file, None, ())?;
        Ok((file, returned))
    }

    /// Runs the main file again, in a Lua state that has been put back as it was before the first run.
    pub fn rerun(&self, file: &Function) -> Result<(), Fault> {
        self.rng.replace(self.first_rng.clone());
        // The file may have assigned to its `_ENV`.
        self.or_fault(file.set_environment(self.lua.globals()))?;
        self.call(file, None, ()).map(drop)
    }

    /// Calls a function under the limits. `line` is blamed for an error that has no line of its own.
    pub fn call(
        &self,
        function: &Function,
        line: Option<usize>,
        arguments: impl IntoLuaMulti,
    ) -> Result<Value, Fault> {
        self.call_blaming(self.script.clone(), function, line, arguments)
    }

    /// Like [`Self::call`], but the watchdog reports `culprit` if the call gets stuck.
    pub fn call_blaming(
        &self,
        culprit: Arc<dyn Watched>,
        function: &Function,
        line: Option<usize>,
        arguments: impl IntoLuaMulti,
    ) -> Result<Value, Fault> {
        self.meter.begin_call(line);
        let outcome = self.meter.watchdog.watch(culprit, || self.protect.call((function, arguments)));
        match self.or_fault(outcome)? {
            (true, result) if self.meter.passed_limit().is_none() => Ok(result),
            (_, thrown) => self.or_fault(Err(errors::from_thrown(thrown))),
        }
    }

    /// Turns an error of Lua into a fault of the mod.
    pub fn or_fault<T>(&self, result: mlua::Result<T>) -> Result<T, Fault> {
        result.map_err(|error| errors::fault(&self.script, &self.meter, &error))
    }

    /// The serial number of the object that was made last.
    pub fn newest_serial(&self) -> Serial {
        self.probe.counters().newest_serial.get()
    }

    /// Starts to check for holes in each table that exists now, whenever Lua takes its length.
    ///
    /// The length of a table with holes depends on all that has been done to the table, reads included. So
    /// putting its contents back does not put its length back.
    pub fn watch_for_holes(&self) {
        let counters = self.probe.counters();
        counters.watched_serial.set(counters.newest_serial.get());
        counters.has_seen_holes.set(0);
    }

    pub fn stop_watching_for_holes(&self) {
        self.probe.counters().watched_serial.set(0);
    }

    /// Whether Lua has taken the length of a table with holes since [`Self::watch_for_holes`].
    pub fn has_seen_holes(&self) -> bool {
        self.probe.counters().has_seen_holes.get() != 0
    }

    /// Runs `work`, and also says whether it has advanced a coroutine or a `string.gmatch` iterator
    /// that was made before it.
    pub fn watch_for_resumes<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        let counters = self.probe.counters();
        let newest_before = counters.newest_serial.get();
        counters.oldest_resumed.set(Serial::MAX);
        let result = work();
        (result, counters.oldest_resumed.get() <= newest_before)
    }
}

fn random_stream(script: &Script, seed: &str) -> Rng {
    Rng::stream(seed, &format!("mod {}", script.name.to_lowercase()))
}

/// Compiles one of a mod's files.
fn compile(lua: &Lua, mut text: &str, chunk_name: &str) -> mlua::Result<Function> {
    // Lua itself skips a first line such as `#!/usr/bin/lua` only in a file that it opens.
    if text.starts_with('#') {
        text = text.trim_start_matches(|c| c != '\n' && c != '\r');
    }
    lua.load(text).set_name(format!("={chunk_name}")).set_mode(ChunkMode::Text).into_function()
}

/// Loads one of the host's own scripts. Each is parsed only once, since every undo and search starts new states.
pub fn host_chunk(lua: &Lua, source: &'static str) -> mlua::Result<Function> {
    /// The bytecode of each script, by the address of its source.
    static COMPILED: Mutex<BTreeMap<usize, Arc<[u8]>>> = Mutex::new(BTreeMap::new());

    let compiled = || COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    let key = source.as_ptr().addr();
    let known = compiled().get(&key).cloned();
    let bytecode = match known {
        Some(bytecode) => bytecode,
        // A scratch state parses it, so that the first mod's state starts just as every later one does.
        None => {
            let scratch = Lua::new_with(StdLib::NONE, LuaOptions::default())?;
            let function = scratch.load(source).set_name(format!("={HOST_CHUNK}")).into_function()?;
            compiled().entry(key).or_insert(function.dump(false).into()).clone()
        }
    };
    lua.load(&bytecode[..]).set_name(format!("={HOST_CHUNK}")).set_mode(ChunkMode::Binary).into_function()
}

/// The start of a Lua string, however long it is and whatever bytes it holds.
pub fn excerpt(text: &LuaString, max_chars: usize) -> String {
    let bytes = text.as_bytes();
    let enough = bytes.len().min(4 * max_chars + 1);
    clip(&String::from_utf8_lossy(&bytes[..enough]), max_chars)
}
