//! A mod's test file: the games that it asks for, and its checks on how they end.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, LuaString, Table, Value};

use super::api::Api;
use super::sandbox::{Natives, Purpose, Sandbox, excerpt, host_chunk};
use super::{Fault, Script, canvas, keys};
use crate::host::Watchdog;
use crate::mods::media::Sound;
use crate::rules::{Event, Note, OptionValues, State, Turn};

const MAX_CASES: usize = 200;

/// In one setup. It also ends a table that holds itself.
const MAX_VALUES: usize = 500;
const MAX_DEPTH: usize = 4;

pub struct Case {
    pub name: String,
    pub line: Option<usize>,
    pub setup: toml::Table,
    check: Function,
}

pub struct Suite {
    sandbox: Sandbox,
    api: Api,
    pub cases: Vec<Case>,
}

impl Suite {
    pub fn load(script: &Script, watchdog: Arc<Watchdog>) -> Result<Self, Fault> {
        let (sandbox, cases) =
            (Sandbox::new(script, "", watchdog, Purpose::Play)?, Rc::new(RefCell::new(Vec::new())));
        let api = install(&sandbox, cases.clone()).map_err(|error| sandbox.fault(&error))?;
        sandbox.run_file()?;
        Ok(Self { sandbox, api, cases: cases.take() })
    }

    /// Runs a case's check on the game that it asked for.
    pub fn check(&self, case: &Case, state: &State, turns: &[Turn], worth: Option<i64>) -> Result<(), Fault> {
        self.sandbox.begin_turn();
        self.api.exchange.borrow_mut().board = None;
        let ready = self.api.describe_game(&self.sandbox.lua, &state.setup, &OptionValues::new());
        let result = ready
            .and_then(|()| self.api.enter(state, case.line, false))
            .and_then(|()| self.result(state, turns))
            .and_then(|result| result.raw_set("worth", worth).map(|()| result));
        let args =
            (&case.check, state.score, state.steps(), result.map_err(|error| self.sandbox.fault(&error))?);
        self.sandbox.call(&self.api.query, case.line, args).map(drop)
    }

    /// What the file has printed since it was last asked.
    pub fn take_console(&self) -> Vec<Note> {
        std::mem::take(&mut self.api.exchange.borrow_mut().notes)
    }

    fn result(&self, state: &State, turns: &[Turn]) -> mlua::Result<Table> {
        let (result, shown) = (self.sandbox.lua.create_table()?, self.sandbox.lua.create_table()?);
        let mut said = Vec::new();
        for note in turns.iter().flat_map(Turn::notes) {
            match note {
                Note::Say(text) => said.push(text.as_str()),
                Note::Show { label, value } => shown.raw_set(label.as_str(), value.as_deref())?,
                _ => {}
            }
        }
        let drawing = state.content().drawing(&state.grid);
        result.raw_set("board", drawing.lines().filter(|_| !state.grid.is_empty()).collect::<Vec<_>>())?;
        result.raw_set("status", state.status.name())?;
        result.raw_set("chain", turns.last().map_or(0, |turn| turn.links().count()))?;
        result.raw_set("sent", state.attacks.sent)?;
        let picture = turns.last().and_then(Turn::drawing).into_iter().flat_map(|drawing| &drawing.0);
        let drawn = picture.map(|drawn| canvas::for_tests(&self.sandbox.lua, drawn));
        result.raw_set("drawn", drawn.collect::<mlua::Result<Vec<_>>>()?)?;
        result.raw_set(
            "sounds",
            turns.iter().flat_map(Turn::notes).filter_map(Note::sound).map(Sound::path).collect::<Vec<_>>(),
        )?;
        let cards = state.offer().into_iter().flat_map(|offer| &offer.cards);
        result.raw_set("offered", cards.map(|card| card.name.as_str()).collect::<Vec<_>>())?;
        result.raw_set("words", state.agenda.last_words.as_deref().unwrap_or_default())?;
        let credits = turns.last().into_iter().flat_map(|turn| &turn.events).flat_map(Event::credits);
        let credited = self.sandbox.lua.create_table()?;
        for (label, points) in credits {
            credited.raw_set(
                label,
                points.saturating_add(credited.raw_get::<Option<i64>>(label)?.unwrap_or(0)),
            )?;
        }
        result.raw_set("credited", credited)?;
        result.raw_set("said", said)?;
        result.raw_set("shown", shown).map(|()| result)
    }
}

fn install(sandbox: &Sandbox, cases: Rc<RefCell<Vec<Case>>>) -> mlua::Result<Api> {
    let natives = Natives::new(&sandbox.lua, Rc::new((cases, sandbox.meter.clone())), &sandbox.meter)?;
    natives.add("add", |lua, (cases, meter), (name, setup, check): (LuaString, Table, Function)| {
        let (mut cases, mut room) = (cases.borrow_mut(), MAX_VALUES);
        Ok(match fields(&setup, MAX_DEPTH, &mut room) {
            _ if cases.len() == MAX_CASES => Some(format!("a file may have {MAX_CASES} tests")),
            None => Some(format!(
                "a setup holds up to {MAX_VALUES} numbers, strings, booleans and tables of them"
            )),
            Some(setup) => {
                cases.push(Case { name: excerpt(&name, 100), line: meter.current_line(lua), setup, check });
                None
            }
        })
    })?;
    host_chunk(&sandbox.lua, include_str!("cases.lua"))?.call::<()>((natives.table, &sandbox.tools))?;
    Api::install(sandbox)
}

fn fields(table: &Table, depth: usize, room: &mut usize) -> Option<toml::Table> {
    let field = |key: String| Some((key.clone(), data(table.raw_get(key).ok()?, depth, room)?));
    keys::names(table).ok()?.into_iter().map(field).collect()
}

fn data(value: Value, depth: usize, room: &mut usize) -> Option<toml::Value> {
    *room = room.checked_sub(1)?;
    Some(match value {
        Value::Boolean(on) => on.into(),
        Value::Integer(number) => number.into(),
        Value::Number(number) => number.into(),
        Value::String(text) => excerpt(&text, 10_000).into(),
        Value::Table(list) if list.raw_len() > 0 => {
            let item = |index| data(list.raw_get(index).ok()?, depth.checked_sub(1)?, room);
            (1..=list.raw_len()).map(item).collect::<Option<Vec<_>>>()?.into()
        }
        Value::Table(table) => fields(&table, depth.checked_sub(1)?, room)?.into(),
        _ => return None,
    })
}
