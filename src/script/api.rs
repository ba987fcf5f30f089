//! The host's side of `api.lua`: events as Lua tables, and the text that mods send back.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use mlua::{Function, IntoLua, Lua, LuaString, Table, Value};

use super::sandbox::{Natives, Sandbox, excerpt, host_chunk};
use crate::problem::Problem;
use crate::rules::{Cue, Fall, Grid, Group, Note, OptionValue, OptionValues, Pos, Settings};
use crate::words::{Named, nearest};

const PRINTS_PER_TURN: usize = 200;
const SAYS_PER_HOOK: usize = 4;
const PANEL_LINES: usize = 12;
const WARNINGS: usize = 16;

/// What the functions given to one mod read and write.
#[derive(Default)]
pub struct Exchange {
    /// The board that `game:get` sees.
    pub grid: Option<Grid>,
    /// The line where the running hook starts.
    pub hook_line: Option<usize>,
    /// From the running hook.
    pub notes: Vec<Note>,
    /// In this turn.
    pub prints: usize,
    labels: BTreeSet<String>,
    warned: BTreeSet<String>,
}

impl Exchange {
    fn print(&mut self, by: &str, text: &LuaString) {
        self.prints += 1;
        if self.prints <= PRINTS_PER_TURN {
            self.notes.push(Note::Print { by: by.to_owned(), text: excerpt(text, 1000) });
        } else if self.prints == PRINTS_PER_TURN + 1 {
            self.notes.push(Note::Warn(format!(
                "{by} printed over {PRINTS_PER_TURN} lines in one turn; the rest is left out"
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
    pub exchange: Rc<RefCell<Exchange>>,
    /// Calls a hook: see the end of `api.lua`.
    pub fire: Function,
    /// Puts Lua back as it was before the mod ran: see `checkpoint` in `sandbox.lua`.
    pub restore: Function,
    /// The fields of `game`.
    facts: Table,
}

impl Api {
    pub fn install(sandbox: &Sandbox) -> mlua::Result<Self> {
        let lua = &sandbox.lua;
        let exchange = Rc::new(RefCell::new(Exchange::default()));
        let facts = lua.create_table()?;
        let natives = natives(sandbox, exchange.clone())?;
        let (fire, restore) =
            host_chunk(lua, include_str!("api.lua"))?.call((natives, &sandbox.tools, &facts))?;
        Ok(Self { exchange, fire, restore, facts })
    }

    /// Fills in the fields of `game` that never change.
    pub fn describe_game(&self, lua: &Lua, settings: &Settings, options: &OptionValues) -> mlua::Result<()> {
        self.facts.raw_set("width", settings.width)?;
        self.facts.raw_set("height", settings.height)?;
        self.facts.raw_set("rules", settings.rules.name())?;
        let options = options.iter().map(|(name, value)| (name.as_str(), value));
        self.facts.raw_set("options", lua.create_table_from(options)?)
    }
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
fn natives(sandbox: &Sandbox, exchange: Rc<RefCell<Exchange>>) -> mlua::Result<Table> {
    let state = Rc::new((exchange, sandbox.script.clone(), sandbox.meter.clone()));
    let natives = Natives::new(&sandbox.lua, state, &sandbox.meter)?;
    natives.add("get", |_, (exchange, ..), (x, y): (i64, i64)| {
        let from_zero = |at: i64| usize::try_from(at).ok()?.checked_sub(1);
        let pos = from_zero(x).zip(from_zero(y)).map(|(x, y)| Pos::new(x, y));
        let cell = exchange.borrow().grid.as_ref().zip(pos).and_then(|(grid, pos)| grid.get(pos));
        Ok(cell.filter(|cell| !cell.is_empty()).map(|cell| cell.name()))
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
            let cause = format!("setting `{key}` changes nothing; did you mean `score`?");
            exchange.borrow_mut().warn(&Problem::new(&script.file, meter.current_line(lua), cause));
        }
        Ok(())
    })?;
    natives.add("returned", |_, (exchange, script, _), ()| {
        let cause = "what a hook returns is ignored; set the score instead, as in `link.score = 100`";
        let mut exchange = exchange.borrow_mut();
        let problem = Problem::new(&script.file, exchange.hook_line, cause);
        exchange.warn(&problem);
        Ok(())
    })?;
    Ok(natives.table)
}

/// A table with these fields.
macro_rules! record {
    ($lua:expr, { $($key:ident: $value:expr),* $(,)? }) => {{
        let table = $lua.create_table()?;
        $(table.raw_set(stringify!($key), $value)?;)*
        table
    }};
}

/// A hook's second argument, but for its `score`.
pub fn event(lua: &Lua, cue: Cue<'_>) -> mlua::Result<Table> {
    Ok(match cue {
        Cue::Start { mode } => record!(lua, { mode: mode.name() }),
        Cue::Lock { cells } | Cue::Garbage { cells } => record!(lua, { cells: list(lua, cells, landed)? }),
        Cue::Erase { group: erased, chain } => group(lua, erased, chain)?,
        Cue::Chain { link } => {
            let paid = |lua: &Lua, erased: &Group| {
                let table = group(lua, erased, link.chain)?;
                table.raw_set("score", erased.payment.points).map(|()| table)
            };
            let groups = list(lua, &link.groups, paid)?;
            let table = record!(lua, { chain: link.chain, erased: link.erased(), colors: link.colors(), groups: groups });
            if let Some(feat) = link.feat {
                table.raw_set("lines", feat.lines)?;
                table.raw_set("spin", feat.spin.map(|spin| spin.name()))?;
                table.raw_set("combo", feat.combo)?;
                table.raw_set("back_to_back", feat.back_to_back)?;
            }
            table
        }
        Cue::Zenkeshi { chain } => record!(lua, { chain: chain }),
        Cue::TurnEnd { chain, erased, points } => {
            record!(lua, { chain: chain, erased: erased, points: points })
        }
        Cue::End { won, pieces_left } => record!(lua, { won: won, pieces_left: pieces_left }),
    })
}

fn list<T>(
    lua: &Lua,
    items: &[T],
    to_table: impl Fn(&Lua, &T) -> mlua::Result<Table>,
) -> mlua::Result<Table> {
    let list = lua.create_table_with_capacity(items.len(), 0)?;
    items.iter().try_for_each(|item| list.raw_push(to_table(lua, item)?))?;
    Ok(list)
}

fn position(lua: &Lua, pos: &Pos) -> mlua::Result<Table> {
    Ok(record!(lua, { x: pos.x + 1, y: pos.y + 1 }))
}

fn landed(lua: &Lua, fall: &Fall) -> mlua::Result<Table> {
    let table = position(lua, &fall.to)?;
    table.raw_set("color", fall.cell.name()).map(|()| table)
}

fn group(lua: &Lua, group: &Group, chain: usize) -> mlua::Result<Table> {
    let cells = list(lua, &group.cells, position)?;
    let color = (!group.color.is_empty()).then(|| group.color.name());
    Ok(record!(lua, { color: color, size: group.cells.len(), cells: cells, chain: chain }))
}
