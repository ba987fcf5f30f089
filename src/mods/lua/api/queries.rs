//! The methods of `game` that read the game. Each notes what it has read, for looking ahead.

use std::cell::RefMut;

use mlua::{Lua, LuaString};

use super::board::{BoardCopy, find_square};
use super::context::HookContext;
use super::scans::{self, RunRule};
use super::{ApiNatives, Shared, cell_data};
use crate::mods::lua::Obstacle;
use crate::mods::lua::hooks::arguments;
use crate::mods::lua::reads::{Field, Read};
use crate::mods::lua::sandbox::excerpt;
use crate::mods::lua::sandbox::stand_ins::Hidden;
use crate::rules::Cell;

/// What `game:runs` costs for each square of the board.
const INSTRUCTIONS_PER_SQUARE: u64 = 4;

impl Shared {
    /// The context, ready for a read by the line that is running.
    pub(super) fn reading(&self, lua: &Lua) -> RefMut<'_, HookContext> {
        let mut context = self.context.borrow_mut();
        if context.log.notes_lines {
            context.log.line = self.meter.current_line(lua);
        }
        context
    }
}

impl HookContext {
    /// The board, of which the running hook reads `read`.
    fn read_board(&mut self, read: Read) -> Option<&BoardCopy> {
        let board = self.board.as_ref()?;
        self.log.note_of_board(read, &board.writes);
        Some(board)
    }

    /// The cell that the running hook reads on a square. `None` outside the board.
    pub(super) fn read_square(&mut self, x: i64, y: i64) -> Option<Cell> {
        let pos = find_square(&self.board.as_ref()?.grid, x, y)?;
        Some(self.read_board(Read::Square(pos))?.grid[pos])
    }

    /// The kind of cell that a mod has named, whatever its data. `None` stands for any cell.
    fn kind_named(&self, name: Option<LuaString>) -> Result<Option<Cell>, String> {
        let (Some(name), Some(board)) = (name, &self.board) else { return Ok(None) };
        let content = &board.setup.content;
        Ok(Some(content.base(content.cell_named(&excerpt(&name, 80))?)))
    }
}

pub fn add_natives(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    add_board_queries(natives)?;
    add_read_reports(natives)?;
    natives.add("reach_saved", |lua, shared, ()| {
        let mut context = shared.context.borrow_mut();
        context.has_reached_saved = true;
        context.saved_line = shared.meter.current_line(lua);
        Ok(())
    })?;
    natives.add("time", |lua, shared, ()| {
        let mut context = shared.reading(lua);
        context.log.note(Read::Time);
        Ok(context.frame)
    })
}

fn add_board_queries(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    natives.add("survey", |lua, shared, name: Option<LuaString>| {
        let mut context = shared.reading(lua);
        let kind = match context.kind_named(name) {
            Ok(kind) => kind,
            Err(cause) => return Ok((None, Some(cause))),
        };
        let read = match kind {
            Some(kind) => Read::Kind(kind),
            None => Read::Board,
        };
        let Some(BoardCopy { grid, setup, .. }) = context.read_board(read) else { return Ok((None, None)) };
        let content = &setup.content;
        // Lua goes through the rows up to this one, so it must depend on no other kind of cell.
        let found = grid.filled().filter(|&(_, cell)| kind.is_none_or(|kind| content.base(cell) == kind));
        let top = found.map(|(pos, _)| pos.y + 1).max().unwrap_or(0);
        Ok((Some(top), kind.map(|kind| content.name(kind).to_owned())))
    })?;
    natives.add("count", |lua, shared, name: Option<LuaString>| {
        let mut context = shared.reading(lua);
        let kind = match context.kind_named(name) {
            Ok(kind) => kind,
            Err(cause) => return Ok((None, Some(cause))),
        };
        let board = context.read_board(Read::Count(kind));
        Ok((board.map(|board| scans::count(&board.setup.content.bare(&board.grid), kind)), None))
    })?;
    natives.add("top", |lua, shared, ()| {
        Ok(shared.reading(lua).read_board(Read::Top).map(|board| board.grid.stack_height()))
    })?;
    natives.add("runs", |lua, shared, (least, diagonals): (i64, bool)| {
        let rule = RunRule { least: least.min(255) as u8, diagonals };
        let mut context = shared.reading(lua);
        let Some(BoardCopy { grid, setup, .. }) = context.read_board(Read::Runs(rule)) else {
            return Ok(None);
        };
        shared.meter.charge(lua, INSTRUCTIONS_PER_SQUARE * (grid.width() * grid.rows()) as u64)?;
        let runs = rule.find(&setup.content.bare(grid), setup.settings.height);
        arguments::runs(lua, &setup.content, &runs).map(Some)
    })?;
    natives.add("data", |lua, shared, (x, y): (i64, i64)| {
        // Only the cells of mods have data.
        Hidden::name_of(Cell::FIRST_MODDED).note_examined();
        let mut context = shared.reading(lua);
        match (context.read_square(x, y), &context.board) {
            (Some(cell), Some(board)) => cell_data::table(lua, &board.setup.content, cell),
            _ => Ok(None),
        }
    })
}

/// The functions by which the host's scripts report what a hook has read without leaving Lua.
fn add_read_reports(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    natives.add("saw_square", |lua, shared, (x, y): (i64, i64)| {
        let mut context = shared.reading(lua);
        context.read_square(x, y);
        Ok(!context.log.has_whole_board)
    })?;
    natives.add("saw_fact", |lua, shared, is_score: bool| {
        shared.reading(lua).log.note(if is_score { Read::Total } else { Read::Turn });
        Ok(())
    })?;
    natives.add("saw_field", |lua, shared, (key, exists): (LuaString, bool)| {
        let key = key.as_bytes();
        let mut is_known = false;
        for (field, name) in Field::NAMES {
            if *key == *b"*" || *key == *name.as_bytes() {
                shared.reading(lua).log.note(Read::Field(field));
                is_known = true;
            }
        }
        if exists && !is_known {
            shared.meter.note_obstacle(lua, Obstacle::Other);
        }
        Ok(())
    })
}
