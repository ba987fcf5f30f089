//! Counts a mod's instructions, and stops it at a limit.

use std::cell::Cell;
use std::sync::Arc;

use mlua::Lua;

use crate::host::Watchdog;
use crate::mods::lua::Obstacle;
use crate::mods::lua::script::ChunkNames;

/// The instructions that one mod may run in one turn. Unlike a time, this ends a turn alike on every machine.
pub const MAX_INSTRUCTIONS: u64 = 10_000_000;

/// Lua calls [`Meter::count_batch`] after this many instructions.
pub const INSTRUCTIONS_PER_BATCH: u32 = 1000;

/// A mod that passes a limit with this many calls open is told that its calls went too deep.
const DEEP_STACK_CALLS: usize = 50_000;
/// Less memory than such a stack takes. Under it, the slow count of the calls is skipped.
const DEEP_STACK_BYTES: usize = 4 << 20;
const BATCHES_PER_DEPTH_CHECK: u64 = 16;

/// How many of the innermost calls are searched for a line of the mod's own.
const MAX_CALLS_SEARCHED: usize = 32;

/// A limit that stops a mod. No `pcall` can catch it.
#[derive(Clone, Copy)]
pub enum Limit {
    Instructions,
    Memory,
}

impl Limit {
    pub fn cause(self) -> &'static str {
        match self {
            Self::Instructions => {
                t!("it ran over 10 million instructions in one turn; is there a loop that never ends?")
            }
            Self::Memory => t!("it used over 64 MiB of memory"),
        }
    }
}

/// Counts one mod's work, and remembers if it has to stop.
pub struct Meter {
    pub chunk_names: ChunkNames,
    pub watchdog: Arc<Watchdog>,
    /// The instructions of this turn.
    used: Cell<u64>,
    passed_limit: Cell<Option<Limit>>,
    /// Whether the running call was very deep when that was last checked.
    is_deep: Cell<bool>,
    /// Why the mod's calls cannot be remembered, if that has shown, and on which line.
    pub obstacle: Cell<Option<(Obstacle, Option<usize>)>>,
}

impl Meter {
    pub fn new(chunk_names: ChunkNames, watchdog: Arc<Watchdog>) -> Self {
        Self {
            chunk_names,
            watchdog,
            used: Cell::new(0),
            passed_limit: Cell::new(None),
            is_deep: Cell::new(false),
            obstacle: Cell::new(None),
        }
    }

    /// Gives the mod a fresh allowance of instructions and of time.
    pub fn begin_turn(&self) {
        self.used.set(0);
        self.watchdog.begin_turn();
    }

    /// `line` is blamed for an error that has no line of its own.
    pub fn begin_call(&self, line: Option<usize>) {
        self.watchdog.set_line(line);
        self.is_deep.set(false);
    }

    /// Counts work, and fails if the mod has to stop.
    pub fn charge(&self, lua: &Lua, instructions: u64) -> mlua::Result<()> {
        self.used.set(self.used.get().saturating_add(instructions));
        self.watchdog.count(instructions);
        if self.used.get() > MAX_INSTRUCTIONS || self.watchdog.is_canceled() {
            self.note_line(lua);
            self.stop(Limit::Instructions);
        }
        match self.passed_limit.get() {
            Some(limit) => Err(mlua::Error::runtime(limit.cause())),
            None => Ok(()),
        }
    }

    pub fn count_batch(&self, lua: &Lua) -> mlua::Result<()> {
        self.note_line(lua);
        let batches = self.used.get() / u64::from(INSTRUCTIONS_PER_BATCH);
        if batches.is_multiple_of(BATCHES_PER_DEPTH_CHECK) && lua.used_memory() > DEEP_STACK_BYTES {
            self.is_deep.set(lua.inspect_stack(DEEP_STACK_CALLS, |_| ()).is_some());
        }
        self.charge(lua, INSTRUCTIONS_PER_BATCH.into())
    }

    /// An upper bound on the instructions of this turn, whose last batch has not been counted yet.
    pub fn max_used(&self) -> u64 {
        self.used.get() + u64::from(INSTRUCTIONS_PER_BATCH)
    }

    /// Stops the mod. If it has already passed another limit, that one stays the cause.
    pub fn stop(&self, limit: Limit) {
        self.passed_limit.set(self.passed_limit.get().or(Some(limit)));
    }

    /// Notes that the running line keeps the mod's calls from being remembered, unless an earlier one has.
    pub fn note_obstacle(&self, lua: &Lua, obstacle: Obstacle) {
        self.obstacle.set(self.obstacle.get().or_else(|| Some((obstacle, self.current_line(lua)))));
    }

    /// Lets a stopped mod run again. The caller must have undone the call that was stopped.
    pub fn forgive(&self) {
        self.passed_limit.set(None);
    }

    pub fn passed_limit(&self) -> Option<Limit> {
        self.passed_limit.get()
    }

    pub fn is_deep(&self) -> bool {
        self.is_deep.get()
    }

    /// The innermost line of the mod's own files that is running.
    pub fn current_line(&self, lua: &Lua) -> Option<usize> {
        for level in 0..MAX_CALLS_SEARCHED {
            let line = lua.inspect_stack(level, |call| {
                self.chunk_names.line(call.source().short_src.as_deref()?, call.current_line()?)
            })?;
            if line.is_some() {
                return line;
            }
        }
        None
    }

    /// Tells the watchdog which line is running. Once the mod is stopped, the line where that happened stays.
    pub fn note_line(&self, lua: &Lua) {
        if self.passed_limit.get().is_none()
            && let Some(line) = self.current_line(lua)
        {
            self.watchdog.set_line(Some(line));
        }
    }
}
