//! One mod's Lua state, with its limits. `sandbox.lua` is the other half.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use mlua::chunk::ChunkMode;
use mlua::{Function, HookTriggers, IntoLuaMulti, Lua, LuaOptions, LuaString, StdLib, Table, Value, VmState};

use super::raw::Ages;
use super::source::Chunks;
use super::{Fault, Obstacle, Script, advice, keys, lengths, require};
use crate::host::{Watchdog, find_stuck};
use crate::rules::Rng;
use crate::text::language::tr;
use crate::text::words::clip;

/// For one mod in one turn. It counts instructions, so a replay ends the same on every machine.
pub const BUDGET: u64 = 10_000_000;
const INSTRUCTIONS_PER_CHECK: u32 = 1000;
/// About what a call from Lua into the host costs.
const INSTRUCTIONS_PER_CALL: u64 = 40;
const MEMORY_BYTES: usize = 64 << 20;

/// What Lua calls the host's own scripts in messages.
const HOST_CHUNK: &str = "[ochimono]";

const OVER_BUDGET: &str =
    text!("it ran over 10 million instructions in one turn; is there a loop that never ends?");
const OVER_MEMORY: &str = text!("it used over 64 MiB of memory");
const OVER_STACK: &str =
    text!("its calls went too deep for the stack; is there a recursion that never ends?");

/// A mod that runs out of memory or instructions with this many calls open is told of those instead.
const DEEP_STACK: usize = 50_000;
/// Fewer than such a stack takes. Under it, the slow count of the calls is left out.
const DEEP_STACK_BYTES: usize = 4 << 20;

/// What a Lua state is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Play,
    /// It tells what each hook reads, and gives up on what a snapshot cannot hold.
    Recording,
}

/// Counts a mod's work, and remembers if it has to stop.
pub struct Meter {
    pub(super) chunks: Chunks,
    watchdog: Arc<Watchdog>,
    used: Cell<u64>,
    stopped: Cell<Option<&'static str>>,
    /// Whether the running call was very deep when that was last looked at.
    is_deep: Cell<bool>,
    /// Why its calls cannot be remembered, if that has shown.
    pub obstacle: Cell<Option<Obstacle>>,
}

impl Meter {
    pub fn charge(&self, lua: &Lua, instructions: u64) -> mlua::Result<()> {
        self.used.set(self.used.get().saturating_add(instructions));
        self.watchdog.count(instructions);
        if self.used.get() > BUDGET || self.watchdog.is_canceled() {
            self.mark(lua);
            self.stop(OVER_BUDGET);
        }
        self.stopped.get().map_or(Ok(()), |cause| Err(mlua::Error::runtime(cause)))
    }

    /// No less than the instructions of this turn, of which the last few are not counted yet.
    pub fn most_used(&self) -> u64 {
        self.used.get() + u64::from(INSTRUCTIONS_PER_CHECK)
    }

    fn look_at_depth(&self, lua: &Lua) {
        let is_due = (self.used.get() / u64::from(INSTRUCTIONS_PER_CHECK)).is_multiple_of(16);
        if is_due && lua.used_memory() > DEEP_STACK_BYTES {
            self.is_deep.set(lua.inspect_stack(DEEP_STACK, |_| ()).is_some());
        }
    }

    fn stop(&self, cause: &'static str) {
        self.stopped.set(self.stopped.get().or(Some(cause)));
    }

    /// The innermost line of the mod's own files that is running.
    pub fn current_line(&self, lua: &Lua) -> Option<usize> {
        let mut frames = (0..32).map_while(|level| {
            lua.inspect_stack(level, |frame| {
                self.chunks.line(frame.source().short_src.as_deref()?, frame.current_line()?)
            })
        });
        frames.find_map(|line| line)
    }

    /// Notes the running line, unless the one where the mod was stopped is already noted.
    fn mark(&self, lua: &Lua) {
        if let (None, Some(line)) = (self.stopped.get(), self.current_line(lua)) {
            self.watchdog.set_line(Some(line));
        }
    }
}

pub struct Sandbox {
    pub lua: Lua,
    pub script: Arc<Script>,
    pub meter: Rc<Meter>,
    /// What `sandbox.lua` offers to the host's other scripts.
    pub tools: Table,
    pub purpose: Purpose,
    pub ages: Rc<RefCell<Ages>>,
    /// The generator that `math.random` draws from.
    pub rng: Rc<RefCell<Rng>>,
    first_rng: Rng,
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
        let meter = Rc::new(Meter {
            chunks: script.chunks(),
            watchdog,
            used: Cell::new(0),
            stopped: Cell::new(None),
            is_deep: Cell::new(false),
            obstacle: Cell::new(None),
        });
        meter.watchdog.begin_turn();
        Self::build(script, meter, stream_of(script, seed), purpose)
            .and_then(|sandbox| {
                if script.is_folder() { require::install(&sandbox).map(|()| sandbox) } else { Ok(sandbox) }
            })
            .map_err(|error| script.fault(None, error))
    }

    fn build(script: &Script, meter: Rc<Meter>, first_rng: Rng, purpose: Purpose) -> mlua::Result<Self> {
        let libraries = StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        lua.set_memory_limit(MEMORY_BYTES)?;
        let (rng, ages) = (Rc::new(RefCell::new(first_rng.clone())), Rc::<RefCell<Ages>>::default());
        let natives = natives(&lua, &meter, rng.clone(), ages.clone())?;
        let (protect, tools) =
            host_chunk(&lua, include_str!("sandbox.lua"))?.call((natives, purpose == Purpose::Recording))?;
        let counter = meter.clone();
        // Only a global hook follows the mod into its coroutines.
        lua.set_global_hook(
            HookTriggers::new().every_nth_instruction(INSTRUCTIONS_PER_CHECK),
            move |lua, _| {
                counter.mark(lua);
                counter.look_at_depth(lua);
                counter.charge(lua, INSTRUCTIONS_PER_CHECK.into()).map(|()| VmState::Continue)
            },
        )?;
        Ok(Self {
            lua,
            script: Arc::new(script.clone()),
            meter,
            tools,
            purpose,
            ages,
            rng,
            first_rng,
            protect,
        })
    }

    /// Gives the mod a fresh budget.
    pub fn begin_turn(&self) {
        self.meter.used.set(0);
        self.meter.watchdog.begin_turn();
    }

    /// Gives `math.random` a stream that tells nothing of the game's.
    pub fn reseed(&self, seed: u64) {
        self.rng.replace(stream_of(&self.script, &format!("guess {seed}")));
    }

    /// Runs the mod's file, and returns it compiled, with what it returned.
    pub fn run_file(&self) -> Result<(Function, Value), Fault> {
        self.meter.watchdog.set_line(None);
        let file = compile(&self.lua, &self.script.text, &self.meter.chunks.0[0], self.purpose);
        let file = file.map_err(|error| self.fault(&error))?;
        self.call(&file, None, ()).map(|returned| (file, returned))
    }

    /// Runs the file again, in a Lua that has been put back as it was.
    pub fn rerun(&self, file: &Function) -> Result<(), Fault> {
        self.rng.replace(self.first_rng.clone());
        // The file may have assigned to its `_ENV`.
        file.set_environment(self.lua.globals()).map_err(|error| self.fault(&error))?;
        self.call(file, None, ()).map(drop)
    }

    /// Runs Lua under the limits. `line` stands for the place of an error that has none of its own.
    pub fn call(
        &self,
        function: &Function,
        line: Option<usize>,
        args: impl IntoLuaMulti,
    ) -> Result<Value, Fault> {
        let meter = &self.meter;
        meter.watchdog.set_line(line);
        meter.is_deep.set(false);
        let outcome = meter.watchdog.watch(self.script.clone(), || self.protect.call((function, args)));
        match outcome.map_err(|error| self.fault(&error))? {
            (true, result) if meter.stopped.get().is_none() => Ok(result),
            (_, error) => Err(self.fault(&as_error(error))),
        }
    }

    pub fn fault(&self, error: &mlua::Error) -> Fault {
        let mut line = self.meter.watchdog.line();
        let message = match (self.meter.stopped.get(), root(error)) {
            (stopped, error)
                if self.meter.is_deep.get() && (stopped.is_some() || is_out_of_memory(error)) =>
            {
                tr(OVER_STACK)
            }
            (Some(cause), _) => tr(cause),
            (_, error) if is_out_of_memory(error) => tr(OVER_MEMORY),
            (_, mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. }) => message,
            (_, error) => return self.script.fault(line, error),
        };
        // An error that left a coroutine has several places before it; the last is the innermost.
        let mut cause = message;
        let chunks = || self.meter.chunks.0.iter().map(String::as_str).chain([HOST_CHUNK]);
        while let Some((chunk, (at, rest))) =
            chunks().find_map(|chunk| Some((chunk, after_place(cause, chunk)?)))
        {
            line = self.meter.chunks.line(chunk, at).or(line);
            cause = rest;
        }
        if cause.contains("stack overflow") {
            cause = tr(OVER_STACK);
        }
        let advice = match line.and_then(|line| self.script.text_of_line(line)) {
            Some(source) if matches!(root(error), mlua::Error::SyntaxError { .. }) => {
                advice::on_syntax(&source)
            }
            _ => advice::on_error(cause),
        };
        self.script.fault(line, clip(cause, 500) + &advice)
    }
}

fn stream_of(script: &Script, seed: &str) -> Rng {
    Rng::stream(seed, &format!("mod {}", script.name.to_lowercase()))
}

/// Compiles one of a mod's files.
pub fn compile(lua: &Lua, text: &str, chunk: &str, purpose: Purpose) -> mlua::Result<Function> {
    // Lua itself skips a first line such as `#!/usr/bin/lua` only in a file that it opens.
    let text = if text.starts_with('#') { text.trim_start_matches(|c| c != '\n' && c != '\r') } else { text };
    let source = match purpose {
        Purpose::Play => text.as_bytes().to_vec(),
        Purpose::Recording => lengths::watched(text.as_bytes()),
    };
    lua.load(source).set_name(format!("={chunk}")).set_mode(ChunkMode::Text).into_function()
}

/// Compiles one of the host's own scripts.
pub fn host_chunk(lua: &Lua, source: &'static str) -> mlua::Result<Function> {
    lua.load(source).set_name(format!("={HOST_CHUNK}")).into_function()
}

/// The start of a Lua string, however long it is and whatever bytes it holds.
pub fn excerpt(text: &LuaString, chars: usize) -> String {
    let bytes = text.as_bytes();
    clip(&String::from_utf8_lossy(&bytes[..bytes.len().min(4 * chars + 1)]), chars)
}

/// Splits `chunk:12: cause` into its line and cause.
fn after_place<'a>(message: &'a str, chunk: &str) -> Option<(usize, &'a str)> {
    let (line, cause) = message.strip_prefix(chunk)?.strip_prefix(':')?.split_once(": ")?;
    Some((line.parse().ok()?, cause))
}

fn as_error(thrown: Value) -> mlua::Error {
    match thrown {
        Value::Error(error) => *error,
        Value::String(text) => mlua::Error::runtime(excerpt(&text, 1000)),
        Value::Integer(code) => mlua::Error::runtime(t!("error %{code}", code)),
        other => {
            mlua::Error::runtime(t!("it raised an error with a %{kind} value", kind = other.type_name()))
        }
    }
}

fn root(error: &mlua::Error) -> &mlua::Error {
    match error {
        mlua::Error::CallbackError { cause, .. } => root(cause),
        error => error,
    }
}

fn is_out_of_memory(error: &mlua::Error) -> bool {
    match root(error) {
        mlua::Error::RuntimeError(message) => message == "not enough memory",
        error => matches!(error, mlua::Error::MemoryError(_)),
    }
}

/// The functions that `sandbox.lua` describes as `SandboxNatives`.
fn natives(
    lua: &Lua,
    meter: &Rc<Meter>,
    rng: Rc<RefCell<Rng>>,
    ages: Rc<RefCell<Ages>>,
) -> mlua::Result<Table> {
    let natives = Natives::new(lua, Rc::new((meter.clone(), rng)), meter)?;
    natives.add("charge", |lua, (meter, _), instructions: f64| meter.charge(lua, instructions as u64))?;
    natives.add("mark", |lua, (meter, _), ()| {
        meter.mark(lua);
        Ok(())
    })?;
    natives.add("rethrow", |lua, (meter, _), thrown: Value| {
        if is_out_of_memory(&as_error(thrown)) {
            meter.stop(OVER_MEMORY);
        }
        meter.charge(lua, 0)
    })?;
    natives.add("keys", |lua, (meter, _), table: Table| {
        let (keys, complete) = keys::sorted(&table)?;
        meter.charge(lua, 20 * keys.len() as u64)?;
        Ok((keys, complete))
    })?;
    natives.add("age", move |lua, _, object: Value| {
        ages.borrow_mut().catch_up(lua)?;
        Ok(ages.borrow().of(object.to_pointer() as usize))
    })?;
    let metatable = lua.create_function(|_, value: Value| Ok(value.as_table().and_then(Table::metatable)))?;
    natives.table.raw_set("metatable", metatable)?;
    natives.add("give_up", |_, (meter, _), name: LuaString| {
        meter.obstacle.set(meter.obstacle.get().or(Some(Obstacle::named(&name.as_bytes()))));
        Ok(())
    })?;
    natives.add("draw", |_, (_, rng), most: i64| Ok(rng.borrow_mut().up_to(most as u64) as i64))?;
    natives.add("reseed", |_, (_, rng), seed: LuaString| {
        rng.replace(Rng::stream(&excerpt(&seed, 200), "reseeded"));
        Ok(())
    })?;
    // Error handlers ask this, so unlike the others it must never raise.
    let meter = meter.clone();
    natives.table.raw_set("stopped", lua.create_function(move |_, ()| Ok(meter.stopped.get().is_some()))?)?;
    Ok(natives.table)
}

/// A table of Rust functions that share some state, and that each count against the budget.
pub struct Natives<'a, S> {
    lua: &'a Lua,
    state: Rc<S>,
    meter: Rc<Meter>,
    pub table: Table,
}

impl<'a, S: 'static> Natives<'a, S> {
    pub fn new(lua: &'a Lua, state: Rc<S>, meter: &Rc<Meter>) -> mlua::Result<Self> {
        Ok(Self { lua, state, meter: meter.clone(), table: lua.create_table()? })
    }

    pub fn add<A: mlua::FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Lua, &S, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let (state, meter) = (self.state.clone(), self.meter.clone());
        let function = self.lua.create_function(move |lua, args| {
            meter.charge(lua, INSTRUCTIONS_PER_CALL)?;
            body(lua, &state, args)
        })?;
        self.table.raw_set(name, function)
    }
}
