//! The host's side of `api.lua`: the `game` object, and what mods send back through it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, IntoLua, Lua, LuaString, Table, Value};

use super::board::BoardCopy;
use super::sandbox::{Natives, Sandbox, excerpt, host_chunk};
use crate::problem::Problem;
use crate::rules::{Cell, Loss, Note, OptionValue, OptionValues, Setup, State, Status};
use crate::words::{Named, nearest};

const PRINTS_PER_TURN: usize = 200;
const SAYS_PER_HOOK: usize = 4;
const PANEL_LINES: usize = 12;
const WARNINGS: usize = 16;

/// What the functions given to one mod read and write.
#[derive(Default)]
pub struct HookContext {
    /// `None` until there is a game.
    pub board: Option<BoardCopy>,
    /// Whether the running hook is a rule hook.
    pub may_rule: bool,
    /// How it has ended the game.
    pub ending: Option<Status>,
    /// The line of its first change to the board, or of that ending.
    pub ruling_line: Option<usize>,
    /// The line where the running hook starts.
    pub hook_line: Option<usize>,
    /// From the running hook.
    pub notes: Vec<Note>,
    /// In this turn.
    pub prints: usize,
    labels: BTreeSet<String>,
    warned: BTreeSet<String>,
}

impl HookContext {
    /// Forgets all that a mod has done. The board is kept, since Lua's copy of it is.
    pub fn rewind(&mut self) {
        *self = Self { board: self.board.take(), ..Self::default() };
    }

    fn rule(&mut self, line: impl FnOnce() -> Option<usize>) -> Result<&mut BoardCopy, String> {
        self.ruling_line = self.ruling_line.or_else(line);
        self.board.as_mut().filter(|_| self.may_rule).ok_or_else(|| {
            "only a rule hook may do this: beforeGame, nextPiece, findErase, settle, afterTurn or attack"
                .into()
        })
    }

    fn print(&mut self, by: &str, text: &LuaString) {
        self.prints += 1;
        if self.prints <= PRINTS_PER_TURN {
            self.notes.push(Note::Print { by: by.to_owned(), text: excerpt(text, 1000) });
        } else if self.prints == PRINTS_PER_TURN + 1 {
            self.notes.push(Note::Warn(t!(
                "%{by} printed over %{prints_per_turn} lines in one turn; the rest is left out",
                by,
                prints_per_turn = PRINTS_PER_TURN
            )));
        }
    }

    fn say(&mut self, text: &LuaString) {
        if self.notes.iter().filter(|note| matches!(note, Note::Say(_))).count() < SAYS_PER_HOOK {
            self.notes.push(Note::Say(excerpt(text, 60)));
        }
    }

    fn show(&mut self, label: String, value: Option<String>) -> bool {
        let known = self.labels.contains(&label);
        match value {
            None if !known => return true,
            None => drop(self.labels.remove(&label)),
            Some(_) if !known && self.labels.len() == PANEL_LINES => return false,
            Some(_) => drop(self.labels.insert(label.clone())),
        }
        self.notes.retain(|note| !matches!(note, Note::Show { label: old, .. } if *old == label));
        self.notes.push(Note::Show { label, value });
        true
    }

    /// Each warning is given once a game.
    fn warn(&mut self, problem: &Problem) {
        if self.warned.len() < WARNINGS && self.warned.insert(problem.to_string()) {
            self.notes.push(Note::Warn(problem.to_string()));
        }
    }
}

pub struct Api {
    pub exchange: Rc<RefCell<HookContext>>,
    /// These call a hook that leaves a score, and one that returns an answer: see the end of `api.lua`.
    pub fire: Function,
    pub query: Function,
    /// Puts Lua back as it was before the mod ran: see `checkpoint` in `sandbox.lua`.
    pub restore: Function,
    /// The fields of `game`.
    facts: Table,
    columns: Table,
}

impl Api {
    pub fn install(sandbox: &Sandbox) -> mlua::Result<Self> {
        let lua = &sandbox.lua;
        let exchange = Rc::new(RefCell::new(HookContext::default()));
        let (facts, columns) = (lua.create_table()?, lua.create_table()?);
        let natives = natives(sandbox, exchange.clone())?;
        let (fire, query, restore) =
            host_chunk(lua, include_str!("api.lua"))?.call((natives, &sandbox.tools, &facts, &columns))?;
        Ok(Self { exchange, fire, query, restore, facts, columns })
    }

    /// Fills in the fields of `game` that never change.
    pub fn describe_game(&self, lua: &Lua, setup: &Arc<Setup>, options: &OptionValues) -> mlua::Result<()> {
        let settings = &setup.settings;
        if let none @ None = &mut self.exchange.borrow_mut().board {
            *none = Some(BoardCopy::new(lua, setup, &self.columns)?);
        }
        let colors = Cell::COLORS[..settings.colors]
            .iter()
            .filter(|color| settings.rules.facts().cells.contains(color));
        self.facts.raw_set("colors", lua.create_sequence_from(colors.map(|color| color.name()))?)?;
        self.facts.raw_set("rows", settings.rows())?;
        self.facts.raw_set("width", settings.width)?;
        self.facts.raw_set("height", settings.height)?;
        self.facts.raw_set("rules", settings.rules.name())?;
        self.facts.raw_set("options", values(lua, options)?)
    }

    /// Readies `game` for the hook that starts on `line`.
    pub fn enter(&self, state: &State, line: Option<usize>, may_rule: bool) -> mlua::Result<()> {
        let exchange = &mut *self.exchange.borrow_mut();
        (exchange.hook_line, exchange.may_rule, exchange.ruling_line) = (line, may_rule, None);
        exchange.board.as_mut().map_or(Ok(()), |board| board.catch_up(state))
    }
}

pub fn values(lua: &Lua, values: &OptionValues) -> mlua::Result<Table> {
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

/// The functions that `api.lua` describes as `ApiNatives`.
fn natives(sandbox: &Sandbox, exchange: Rc<RefCell<HookContext>>) -> mlua::Result<Table> {
    let state = Rc::new((exchange, sandbox.script.clone(), sandbox.meter.clone()));
    let natives = Natives::new(&sandbox.lua, state, &sandbox.meter)?;
    natives
        .add("top", |_, (exchange, ..), ()| Ok(exchange.borrow().board.as_ref().map_or(0, BoardCopy::top)))?;
    natives.add("name", |_, (exchange, ..), typed: LuaString| {
        let name = exchange.borrow().board.as_ref().map(|board| board.name(&excerpt(&typed, 80))).transpose();
        Ok(name.map_or_else(|cause| (None, Some(cause)), |name| (name, None)))
    })?;
    natives.add("set", |lua, (exchange, _, meter), (x, y, name): (i64, i64, Option<LuaString>)| {
        let (mut exchange, name) = (exchange.borrow_mut(), name.map(|name| excerpt(&name, 80)));
        Ok(exchange
            .rule(|| meter.current_line(lua))
            .and_then(|board| board.set([x, y], name.as_deref()))
            .err())
    })?;
    natives.add("move", |lua, (exchange, _, meter), places: (i64, i64, i64, i64)| {
        Ok(exchange
            .borrow_mut()
            .rule(|| meter.current_line(lua))
            .and_then(|board| board.shift(places.into()))
            .err())
    })?;
    natives.add("finish", |lua, (exchange, _, meter), is_won: bool| {
        let mut exchange = exchange.borrow_mut();
        exchange.ruling_line = None;
        let refusal = exchange.rule(|| meter.current_line(lua)).err();
        exchange.ending =
            refusal.is_none().then_some(if is_won { Status::Won } else { Status::Lost(Loss::ByMod) });
        Ok(refusal)
    })?;
    natives.add("print", |_, (exchange, script, _), text: LuaString| {
        exchange.borrow_mut().print(&script.name, &text);
        Ok(())
    })?;
    natives.add("say", |_, (exchange, ..), text: LuaString| {
        exchange.borrow_mut().say(&text);
        Ok(())
    })?;
    natives.add("show", |_, (exchange, ..), (label, value): (LuaString, Option<LuaString>)| {
        Ok(exchange.borrow_mut().show(excerpt(&label, 40), value.map(|value| excerpt(&value, 40))))
    })?;
    natives.add("stray", |lua, (exchange, script, meter), key: LuaString| {
        let key = excerpt(&key, 40);
        if nearest(&key, ["score"]).is_some() {
            let cause = t!("setting `%{key}` changes nothing; did you mean `score`?", key);
            exchange.borrow_mut().warn(&Problem::new(&script.file, meter.current_line(lua), cause));
        }
        Ok(())
    })?;
    natives.add("returned", |_, (exchange, script, _), ()| {
        let cause = t!("what a hook returns is ignored; set the score instead, as in `link.score = 100`");
        let mut exchange = exchange.borrow_mut();
        let problem = Problem::new(&script.file, exchange.hook_line, cause);
        exchange.warn(&problem);
        Ok(())
    })?;
    Ok(natives.table)
}
