//! A mod's test file: the games that it asks for, and its checks on how they end.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, LuaString, Table, Value};

use super::api::{Api, saved};
use super::draw::canvas;
use super::sandbox::{Natives, Purpose, Sandbox, excerpt, host_chunk, keys};
use super::{Fault, Script};
use crate::host::Watchdog;
use crate::mods::media::Sound;
use crate::rules::saved::SavedTable;
use crate::rules::{Event, Note, OptionValues, State, Turn};

const MAX_CASES: usize = 200;

/// The most values in one test's setup.
const MAX_SETUP_VALUES: usize = 500;
/// How deeply its tables may nest. This also ends a table that holds itself.
const MAX_SETUP_DEPTH: usize = 4;

/// One call of `test`.
pub struct TestCase {
    pub name: String,
    pub line: Option<usize>,
    /// The game that it asks for.
    pub setup: toml::Table,
    /// What `game.saved` starts with, for the mod under test.
    pub saved: SavedTable,
    check: Function,
}

/// A test file that has been run.
pub struct TestFile {
    sandbox: Sandbox,
    api: Api,
    pub cases: Vec<TestCase>,
}

impl TestFile {
    pub fn load(script: &Script, watchdog: Arc<Watchdog>) -> Result<Self, Fault> {
        let sandbox = Sandbox::new(script, "", watchdog, Purpose::Play)?;
        let cases = Rc::new(RefCell::new(Vec::new()));
        sandbox.or_fault(install(&sandbox, cases.clone()))?;
        let api = sandbox.or_fault(Api::install(&sandbox))?;
        sandbox.run_file()?;
        Ok(Self { sandbox, api, cases: cases.take() })
    }

    /// Runs a case's check on the game that it has asked for. `worth` is what the mods make of its end, and
    /// `saved` is what the mod under test has left in `game.saved`.
    pub fn check(
        &self,
        case: &TestCase,
        state: &State,
        turns: &[Turn],
        worth: Option<i64>,
        saved: &SavedTable,
    ) -> Result<(), Fault> {
        let Self { sandbox, api, .. } = self;
        sandbox.begin_turn();
        api.context.borrow_mut().board = None;
        sandbox.or_fault(api.describe_game(sandbox, &state.setup, &OptionValues::new()))?;
        sandbox.or_fault(api.enter(state, case.line, false))?;
        let result = sandbox.or_fault(self.result(state, turns, worth))?;
        sandbox.or_fault(api.set_saved(&sandbox.lua, saved))?;
        sandbox
            .or_fault(saved::to_lua(&sandbox.lua, saved).and_then(|saved| result.raw_set("saved", saved)))?;
        sandbox.call(&api.ask, case.line, (&case.check, state.score, state.steps(), result)).map(drop)
    }

    /// What the file has printed since this was last called.
    pub fn take_console(&self) -> Vec<Note> {
        self.api.take_notes()
    }

    /// The second argument of a check.
    fn result(&self, state: &State, turns: &[Turn], worth: Option<i64>) -> mlua::Result<Table> {
        let lua = &self.sandbox.lua;
        let result = lua.create_table()?;
        let drawing = state.content().drawing(&state.grid);
        let rows: Vec<&str> = if state.grid.is_empty() { Vec::new() } else { drawing.lines().collect() };
        result.raw_set("board", rows)?;
        result.raw_set("status", state.status.name())?;
        result.raw_set("sent", state.attacks.sent)?;
        result.raw_set("words", state.agenda.last_words.as_deref().unwrap_or_default())?;
        result.raw_set("worth", worth)?;
        let cards = state.offer().into_iter().flat_map(|offer| &offer.cards);
        result.raw_set("offered", cards.map(|card| card.name.as_str()).collect::<Vec<_>>())?;
        self.add_notes(&result, turns)?;
        if let Some(last) = turns.last() {
            self.add_last_turn(&result, last)?;
        }
        Ok(result)
    }

    /// Adds what the mods have said, shown and played in the whole game.
    fn add_notes(&self, result: &Table, turns: &[Turn]) -> mlua::Result<()> {
        let notes = || turns.iter().flat_map(Turn::notes);
        let mut said = Vec::new();
        let mut talked = Vec::new();
        let shown = self.sandbox.lua.create_table()?;
        for note in notes() {
            match note {
                Note::Say(text) => said.push(text.as_str()),
                Note::Talk(speech) => talked.push(speech.text.as_str()),
                Note::Show { label, value } => shown.raw_set(label.as_str(), value.as_deref())?,
                _ => {}
            }
        }
        result.raw_set("said", said)?;
        result.raw_set("talked", talked)?;
        result.raw_set("shown", shown)?;
        result.raw_set("sounds", notes().filter_map(Note::sound).map(Sound::path).collect::<Vec<_>>())
    }

    fn add_last_turn(&self, result: &Table, turn: &Turn) -> mlua::Result<()> {
        result.raw_set("chain", turn.links().count())?;
        let picture = turn.drawing().into_iter().flat_map(|drawing| &drawing.0);
        let drawn = picture.map(|drawn| canvas::for_tests(&self.sandbox.lua, drawn));
        result.raw_set("drawn", drawn.collect::<mlua::Result<Vec<_>>>()?)?;
        let mut credited = BTreeMap::new();
        for (label, points) in turn.events.iter().flat_map(Event::credits) {
            let sum = credited.entry(label).or_insert(0_i64);
            *sum = sum.saturating_add(points);
        }
        result.raw_set("credited", credited)
    }
}

/// Defines `test` and `expect`. Each call of `test` adds to `cases`.
fn install(sandbox: &Sandbox, cases: Rc<RefCell<Vec<TestCase>>>) -> mlua::Result<()> {
    let natives = Natives::new(&sandbox.lua, cases, &sandbox.meter)?;
    let meter = sandbox.meter.clone();
    natives.add(
        "add",
        move |lua, cases, (name, setup, start, check): (LuaString, Table, Table, Function)| {
            let mut cases = cases.borrow_mut();
            if cases.len() == MAX_CASES {
                return Ok(Some(format!("a file may have {MAX_CASES} tests")));
            }
            let saved = match saved::from_lua(&start) {
                Ok(saved) => saved,
                Err(refusal) => return Ok(Some(refusal)),
            };
            let mut room = MAX_SETUP_VALUES;
            let Some(setup) = toml_table(&setup, MAX_SETUP_DEPTH, &mut room) else {
                let refusal = format!(
                    "a setup holds up to {MAX_SETUP_VALUES} numbers, strings, booleans and tables of them"
                );
                return Ok(Some(refusal));
            };
            cases.push(TestCase {
                name: excerpt(&name, 100),
                line: meter.current_line(lua),
                setup,
                saved,
                check,
            });
            Ok(None)
        },
    )?;
    host_chunk(&sandbox.lua, include_str!("test_file.lua"))?.call((natives.table, &sandbox.tools))
}

fn toml_table(table: &Table, depth: usize, room: &mut usize) -> Option<toml::Table> {
    let mut converted = toml::Table::new();
    for key in keys::names(table).ok()? {
        let value = toml_value(table.raw_get(key.as_str()).ok()?, depth, room)?;
        converted.insert(key, value);
    }
    Some(converted)
}

/// `None` if the value is not plain data, nests deeper than `depth`, or has more values than `room`.
fn toml_value(value: Value, depth: usize, room: &mut usize) -> Option<toml::Value> {
    *room = room.checked_sub(1)?;
    Some(match value {
        Value::Boolean(on) => on.into(),
        Value::Integer(number) => number.into(),
        Value::Number(number) => number.into(),
        Value::String(text) => excerpt(&text, 10_000).into(),
        Value::Table(list) if list.raw_len() > 0 => {
            let item = |index| toml_value(list.raw_get(index).ok()?, depth.checked_sub(1)?, room);
            (1..=list.raw_len()).map(item).collect::<Option<Vec<_>>>()?.into()
        }
        Value::Table(table) => toml_table(&table, depth.checked_sub(1)?, room)?.into(),
        _ => return None,
    })
}
