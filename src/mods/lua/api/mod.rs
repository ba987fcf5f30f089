//! The `game` object that hooks are given. `api.lua` defines its methods, and they call the Rust functions here.
//!
//! A new method goes in `api.lua`, with its Rust side in `queries.rs`, `rulings.rs`, `orders.rs` or `notes.rs`,
//! and in `scripts/ochimono.d.lua`.

pub mod board;
mod cell_data;
mod context;
mod notes;
mod orders;
mod queries;
mod rulings;
pub mod saved;
pub mod scans;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, IntoLua, Lua, Table, Value};

use super::Script;
use super::sandbox::raw::Serial;
use super::sandbox::{Meter, Natives, Purpose, Sandbox, host_chunk};
use crate::rules::saved::SavedTable;
use crate::rules::{Note, OptionValue, OptionValues, Setup, State};
use crate::text::words::Named;
use board::BoardCopy;
use context::HookContext;

/// One mod's `game` object, and the Lua functions through which its hooks are called.
pub struct Api {
    pub context: Rc<RefCell<HookContext>>,
    /// Calls a hook that may change a score.
    pub fire: Function,
    /// Calls the hook of an action, a timer or a pick.
    pub prompt: Function,
    /// Calls a hook that returns an answer.
    pub ask: Function,
    /// Puts Lua back as it was before the mod ran: see `checkpoint` in `sandbox.lua`. Recording has none.
    pub restore: Option<Function>,
    /// A list from which can be reached all that a mod has not made itself.
    pub roots: Table,
    /// A list of the host's tables that no game changes, such as `string`.
    pub libraries: Table,
    /// The serial number of the last object that was made before the mod ran.
    pub last_host_serial: Serial,
    /// The fields of `game`.
    facts: Table,
    /// Its field `saved` is `game.saved`.
    keeper: Table,
    /// The board for `game:get`: see [`BoardCopy`].
    columns: Table,
}

/// What the Rust functions behind `game` share.
struct Shared {
    context: Rc<RefCell<HookContext>>,
    script: Arc<Script>,
    meter: Rc<Meter>,
}

type ApiNatives<'a> = Natives<'a, Shared>;

impl Api {
    pub fn install(sandbox: &Sandbox) -> mlua::Result<Self> {
        let lua = &sandbox.lua;
        let context = Rc::new(RefCell::new(HookContext::default()));
        let shared =
            Shared { context: context.clone(), script: sandbox.script.clone(), meter: sandbox.meter.clone() };
        let natives = Natives::new(lua, Rc::new(shared), &sandbox.meter)?;
        queries::add_natives(&natives)?;
        rulings::add_natives(&natives)?;
        orders::add_natives(&natives)?;
        notes::add_natives(&natives)?;

        let is_recording = sandbox.purpose == Purpose::Recording;
        let argument_script = host_chunk(lua, include_str!("../hooks/argument.lua"))?;
        let (veil, unveil_all): (Function, Function) =
            argument_script.call((&natives.table, &sandbox.tools, is_recording))?;
        let facts = lua.create_table()?;
        let columns = lua.create_table()?;
        let arguments = (natives.table, &sandbox.tools, &facts, &columns, is_recording, veil, unveil_all);
        let exports: Table = host_chunk(lua, include_str!("api.lua"))?.call(arguments)?;
        Ok(Self {
            context,
            fire: exports.raw_get("fire")?,
            prompt: exports.raw_get("prompt")?,
            ask: exports.raw_get("ask")?,
            restore: exports.raw_get("restore")?,
            roots: exports.raw_get("roots")?,
            libraries: exports.raw_get("libraries")?,
            last_host_serial: sandbox.newest_serial(),
            facts,
            keeper: exports.raw_get("keeper")?,
            columns,
        })
    }

    /// Fills in the fields of `game` as they are when a game starts.
    pub fn describe_game(
        &self,
        sandbox: &Sandbox,
        setup: &Arc<Setup>,
        options: &OptionValues,
    ) -> mlua::Result<()> {
        let Sandbox { lua, script, .. } = sandbox;
        self.set_saved(lua, &script.saved)?;
        let context = &mut *self.context.borrow_mut();
        if context.board.is_none() {
            context.board = Some(BoardCopy::new(lua, setup, &self.columns, context.hidden)?);
        }
        let settings = &setup.settings;
        let colors = settings.dealt_colors().into_iter();
        self.facts.raw_set("colors", lua.create_sequence_from(colors.map(|color| color.name()))?)?;
        self.facts.raw_set("side", script.side + 1)?;
        self.facts.raw_set("rows", settings.rows())?;
        self.facts.raw_set("width", settings.width)?;
        self.facts.raw_set("height", settings.height)?;
        self.facts.raw_set("rules", settings.rules.name())?;
        self.facts.raw_set("options", options_table(lua, options)?)
    }

    /// Makes `game.saved` a new table that holds `saved`.
    pub fn set_saved(&self, lua: &Lua, saved: &SavedTable) -> mlua::Result<()> {
        self.context.borrow_mut().saved = saved.clone();
        self.keeper.raw_set("saved", saved::to_lua(lua, saved)?)
    }

    /// Takes in what the last hook has made of `game.saved`, or says why that cannot be saved.
    pub fn read_saved(&self) -> Result<(), String> {
        let context = &mut *self.context.borrow_mut();
        if context.has_reached_saved {
            let table = self.keeper.raw_get("saved").map_err(|error| error.to_string())?;
            context.saved = saved::from_lua(&table)?;
        }
        Ok(())
    }

    /// Makes `game` ready for the hook that starts on `line`.
    pub fn enter(&self, state: &State, line: Option<usize>, is_rule_hook: bool) -> mlua::Result<()> {
        let context = &mut *self.context.borrow_mut();
        context.hook_line = line;
        context.is_rule_hook = is_rule_hook;
        context.ruling_line = None;
        context.saved_line = line;
        context.log.clear();
        context.frame = state.frame;
        match &mut context.board {
            Some(board) => board.catch_up(state),
            None => Ok(()),
        }
    }

    /// Sets `game.score` and `game.turn` ahead of a call, which otherwise does that itself.
    pub fn set_score_and_turn(&self, state: &State) -> mlua::Result<()> {
        self.facts.raw_set("score", state.score)?;
        self.facts.raw_set("turn", state.steps())
    }

    /// What the mod has said, shown and printed since this was last called.
    pub fn take_notes(&self) -> Vec<Note> {
        std::mem::take(&mut self.context.borrow_mut().notes)
    }
}

pub fn options_table(lua: &Lua, values: &OptionValues) -> mlua::Result<Table> {
    lua.create_table_from(values.iter().map(|(name, value)| (name.as_str(), value)))
}

impl IntoLua for &OptionValue {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self {
            OptionValue::Switch(on) => on.into_lua(lua),
            OptionValue::Integer(number) => number.into_lua(lua),
            OptionValue::Number(number) => number.into_lua(lua),
            OptionValue::Text(text) => text.as_str().into_lua(lua),
        }
    }
}
