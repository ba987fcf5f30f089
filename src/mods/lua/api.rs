//! The host's side of `api.lua`: the `game` object, and what mods send back through it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, IntoLua, Lua, LuaString, Table, Value};

use super::board::{BoardCopy, find_square};
use super::reads::{Field, Read, ReadLog};
use super::sandbox::{Meter, Natives, Purpose, Sandbox, excerpt, host_chunk};
use super::scans::{self, RunRule};
use super::{Obstacle, Script, cell_data, events, orders};
use crate::mods::media::{SOUND_SECONDS, Sound};
use crate::rules::{Cell, Loss, Note, OptionValue, OptionValues, Order, Setup, State, Status};
use crate::text::Problem;
use crate::text::words::{Named, nearest};

const PRINTS_PER_TURN: usize = 200;
const SAYS_PER_HOOK: usize = 4;
const SOUNDS_PER_HOOK: usize = 4;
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
    pub tops_out: bool,
    /// The line of its first change to the board, or of that ending.
    pub ruling_line: Option<usize>,
    /// From the running hook, with the line of the last.
    pub orders: Vec<Order>,
    pub order_line: Option<usize>,
    /// When the move that is being played was made.
    pub frame: u32,
    /// The line where the running hook starts.
    pub hook_line: Option<usize>,
    /// From the running hook.
    pub notes: Vec<Note>,
    /// In this turn.
    pub prints: usize,
    /// What the running hook has read, if that is recorded.
    pub log: ReadLog,
    pub labels: BTreeSet<String>,
    warned: BTreeSet<String>,
}

impl HookContext {
    /// Forgets all that a mod has done. The board is kept, since Lua's copy of it is.
    pub fn rewind(&mut self) {
        *self = Self { board: self.board.take(), ..Self::default() };
    }

    pub fn rule(&mut self, line: impl FnOnce() -> Option<usize>) -> Result<&mut BoardCopy, String> {
        self.ruling_line = self.ruling_line.or_else(line);
        self.board.as_mut().filter(|_| self.may_rule).ok_or_else(|| {
            "only a rule hook may do this: beforeGame, nextPiece, findErase, settle, afterTurn, attack, placeGarbage, act, onTimer or onPick"
                .into()
        })
    }

    /// The board, of which the running hook reads this.
    fn look(&mut self, read: Read) -> Option<&BoardCopy> {
        let board = self.board.as_ref()?;
        self.log.note_of_board(read, &board.writes);
        Some(board)
    }

    /// The cell on a square, which the running hook reads.
    fn look_at(&mut self, x: i64, y: i64) -> Option<Cell> {
        let pos = find_square(&self.board.as_ref()?.grid, x, y)?;
        self.look(Read::Square(pos)).map(|board| board.grid[pos])
    }

    /// The cell with a name that may be spelled in any way, whatever its data.
    fn cell(&self, typed: Option<LuaString>) -> Result<Option<Cell>, String> {
        let named = typed.zip(self.board.as_ref());
        let base = |(typed, board): (LuaString, &BoardCopy)| {
            board.setup.content.cell_named(&excerpt(&typed, 80)).map(|cell| board.setup.content.base(cell))
        };
        named.map(base).transpose()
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

    fn play(&mut self, sound: Sound) {
        if self.notes.iter().filter(|note| matches!(note, Note::Play(_))).count() < SOUNDS_PER_HOOK {
            self.notes.push(Note::Play(sound));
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
    /// These call a hook that leaves a score, one that is a move, and one that returns an answer: see `api.lua`.
    pub fire: Function,
    pub prompt: Function,
    pub query: Function,
    /// Puts Lua back as it was before the mod ran: see `checkpoint` in `sandbox.lua`.
    pub restore: Option<Function>,
    /// A list of all that a mod can reach without having made it.
    pub roots: Table,
    /// When recording, the age of the last of the host's own objects.
    pub host_age: u64,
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
        let is_recording = sandbox.purpose == Purpose::Recording;
        let (veil, unveil_all): (Function, Function) =
            host_chunk(lua, include_str!("argument.lua"))?.call((&natives, &sandbox.tools, is_recording))?;
        let args = (natives, &sandbox.tools, &facts, &columns, is_recording, veil, unveil_all);
        let (fire, prompt, query, restore, roots) = host_chunk(lua, include_str!("api.lua"))?.call(args)?;
        let host_age = if is_recording { sandbox.ages.borrow_mut().catch_up(lua)? } else { 0 };
        Ok(Self { exchange, fire, prompt, query, restore, roots, host_age, facts, columns })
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
        (exchange.log, exchange.frame) = (ReadLog::default(), state.frame);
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

pub type ApiNatives<'a> = Natives<'a, (Rc<RefCell<HookContext>>, Arc<Script>, Rc<Meter>)>;

/// The functions that `api.lua` and `argument.lua` describe.
fn natives(sandbox: &Sandbox, exchange: Rc<RefCell<HookContext>>) -> mlua::Result<Table> {
    let state = Rc::new((exchange, sandbox.script.clone(), sandbox.meter.clone()));
    let natives = Natives::new(&sandbox.lua, state, &sandbox.meter)?;
    add_scans(&natives)?;
    add_sightings(&natives)?;
    add_rulings(&natives)?;
    add_data(&natives)?;
    add_notes(&natives)?;
    orders::add_natives(&natives)?;
    Ok(natives.table)
}

fn add_scans(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    natives.add("survey", |_, (exchange, ..), typed: Option<LuaString>| {
        let mut exchange = exchange.borrow_mut();
        let found = exchange.cell(typed).map(|cell| {
            let board = exchange.look(cell.map_or(Read::Board, Read::Kind));
            let name = board.zip(cell).map(|(board, cell)| board.setup.content.name(cell).to_owned());
            // Lua goes through the rows up to this one, so for one kind of cell it is the highest of those.
            let top = |BoardCopy { grid, setup, .. }: &BoardCopy| {
                let found = grid
                    .filled()
                    .filter(|&(_, other)| cell.is_none_or(|cell| setup.content.base(other) == cell));
                found.map(|(pos, _)| pos.y + 1).max().unwrap_or(0)
            };
            (board.map(top), name)
        });
        Ok(found.unwrap_or_else(|cause| (None, Some(cause))))
    })?;
    natives.add("count", |_, (exchange, ..), typed: Option<LuaString>| {
        let mut exchange = exchange.borrow_mut();
        let count = exchange.cell(typed).map(|cell| {
            exchange
                .look(Read::Count(cell))
                .map(|board| scans::count(&board.setup.content.bare(&board.grid), cell))
        });
        Ok(count.map_or_else(|cause| (None, Some(cause)), |count| (count, None)))
    })?;
    natives.add("top", |_, (exchange, ..), ()| {
        Ok(exchange.borrow_mut().look(Read::Top).map(|board| scans::top(&board.grid)))
    })?;
    natives.add("runs", |lua, (exchange, _, meter), (least, diagonals): (i64, bool)| {
        let (mut exchange, rule) =
            (exchange.borrow_mut(), RunRule { least: least.min(255) as u8, diagonals });
        let Some(BoardCopy { grid, setup, .. }) = exchange.look(Read::Runs(rule)) else { return Ok(None) };
        meter.charge(lua, 4 * (grid.width() * grid.rows()) as u64)?;
        events::runs(lua, &setup.content, &rule.find(&setup.content.bare(grid), setup.settings.height))
            .map(Some)
    })
}

/// Those by which Lua tells what a hook has read there.
fn add_sightings(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    natives.add("saw_square", |_, (exchange, ..), (x, y): (i64, i64)| {
        let mut exchange = exchange.borrow_mut();
        exchange.look_at(x, y);
        Ok(!exchange.log.has_whole_board)
    })?;
    natives.add("saw_fact", |_, (exchange, ..), is_score: bool| {
        exchange.borrow_mut().log.note(if is_score { Read::Total } else { Read::Turn });
        Ok(())
    })?;
    natives.add("saw_field", |_, (exchange, _, meter), (key, is_there): (LuaString, bool)| {
        let key = key.as_bytes();
        let mut fields =
            Field::NAMES.iter().filter(|(_, name)| *key == *b"*" || *key == *name.as_bytes()).peekable();
        if is_there && fields.peek().is_none() {
            meter.obstacle.set(Some(Obstacle::Other));
        }
        fields.for_each(|&(field, _)| exchange.borrow_mut().log.note(Read::Field(field)));
        Ok(())
    })
}

/// In instructions.
fn cost_of_moving_all(exchange: &HookContext) -> u64 {
    exchange.board.as_ref().map_or(0, |board| 20 * (board.grid.width() * board.grid.rows()) as u64)
}

fn add_rulings(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    natives.add(
        "set",
        |lua, (exchange, _, meter), (x, y, name, data): (i64, i64, Option<LuaString>, Option<Table>)| {
            let (mut exchange, name) = (exchange.borrow_mut(), name.map(|name| excerpt(&name, 80)));
            Ok(exchange
                .rule(|| meter.current_line(lua))
                .and_then(|board| board.set([x, y], name.as_deref(), data.as_ref()))
                .err())
        },
    )?;
    natives.add("move", |lua, (exchange, _, meter), places: (i64, i64, i64, i64)| {
        Ok(exchange
            .borrow_mut()
            .rule(|| meter.current_line(lua))
            .and_then(|board| board.shift(places.into()))
            .err())
    })?;
    natives.add("swap", |lua, (exchange, _, meter), places: (i64, i64, i64, i64)| {
        Ok(exchange
            .borrow_mut()
            .rule(|| meter.current_line(lua))
            .and_then(|board| board.swap(places.into()))
            .err())
    })?;
    natives.add("raise", |lua, (exchange, _, meter), ()| {
        meter.charge(lua, cost_of_moving_all(&exchange.borrow()))?;
        Ok(exchange.borrow_mut().rule(|| meter.current_line(lua)).and_then(BoardCopy::raise).err())
    })?;
    natives.add("drop_clumps", |lua, (exchange, _, meter), ()| {
        meter.charge(lua, cost_of_moving_all(&exchange.borrow()))?;
        Ok(exchange.borrow_mut().rule(|| meter.current_line(lua)).and_then(BoardCopy::drop_clumps).err())
    })?;
    natives.add("float", |lua, (exchange, _, meter), row: i64| {
        meter.charge(lua, cost_of_moving_all(&exchange.borrow()))?;
        Ok(exchange.borrow_mut().rule(|| meter.current_line(lua)).and_then(|board| board.float(row)).err())
    })?;
    natives.add("top_out", |lua, (exchange, _, meter), ()| {
        let mut exchange = exchange.borrow_mut();
        let refusal = exchange.rule(|| meter.current_line(lua)).err();
        exchange.tops_out = refusal.is_none();
        Ok(refusal)
    })?;
    natives.add("finish", |lua, (exchange, _, meter), is_won: bool| {
        let mut exchange = exchange.borrow_mut();
        exchange.ruling_line = None;
        let refusal = exchange.rule(|| meter.current_line(lua)).err();
        exchange.ending =
            refusal.is_none().then_some(if is_won { Status::Won } else { Status::Lost(Loss::ByMod) });
        Ok(refusal)
    })
}

fn add_data(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    natives.add("data", |lua, (exchange, ..), (x, y): (i64, i64)| {
        let mut exchange = exchange.borrow_mut();
        let found = exchange.look_at(x, y).zip(exchange.board.as_ref());
        found.map_or(Ok(None), |(cell, board)| cell_data::table(lua, &board.setup.content, cell))
    })?;
    natives.add("update", |lua, (exchange, _, meter), (x, y, data): (i64, i64, Table)| {
        let mut exchange = exchange.borrow_mut();
        exchange.look_at(x, y);
        Ok(exchange.rule(|| meter.current_line(lua)).and_then(|board| board.update([x, y], &data)).err())
    })
}

fn add_notes(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    natives.add("print", |_, (exchange, script, _), text: LuaString| {
        exchange.borrow_mut().print(&script.name, &text);
        Ok(())
    })?;
    natives.add("say", |_, (exchange, ..), text: LuaString| {
        exchange.borrow_mut().say(&text);
        Ok(())
    })?;
    natives.add("play", |lua, (exchange, script, meter), path: LuaString| {
        let path = excerpt(&path, 300);
        // The file is hashed at each call.
        meter.charge(lua, script.files.get(&path).map_or(0, |bytes| bytes.len() as u64 / 64))?;
        Ok(Sound::read(&script.files, &path, SOUND_SECONDS)
            .map(|sound| sound.map(|sound| exchange.borrow_mut().play(sound)))
            .err())
    })?;
    natives.add("show", |_, (exchange, ..), (label, value): (LuaString, Option<LuaString>)| {
        Ok(exchange.borrow_mut().show(excerpt(&label, 40), value.map(|value| excerpt(&value, 40))))
    })?;
    natives.add("stray", |lua, (exchange, script, meter), key: LuaString| {
        let key = excerpt(&key, 40);
        if nearest(&key, ["score"]).is_some() {
            let cause = t!("setting `%{key}` changes nothing; did you mean `score`?", key);
            exchange.borrow_mut().warn(&script.problem(meter.current_line(lua), cause));
        }
        Ok(())
    })?;
    natives.add("read_only", |lua, (exchange, script, meter), key: LuaString| {
        let cause = t!("setting `%{key}` changes nothing: it is only to be read", key = excerpt(&key, 40));
        exchange.borrow_mut().warn(&script.problem(meter.current_line(lua), cause));
        Ok(())
    })?;
    natives.add("returned", |_, (exchange, script, _), ()| {
        let cause = t!("what a hook returns is ignored; set the score instead, as in `link.score = 100`");
        let mut exchange = exchange.borrow_mut();
        let problem = script.problem(exchange.hook_line, cause);
        exchange.warn(&problem);
        Ok(())
    })
}
