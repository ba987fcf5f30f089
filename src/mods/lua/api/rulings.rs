//! The methods of `game` that change the board or end the game. Only a rule hook may call them.
//!
//! Each returns nothing if it was done, and otherwise why not.

use mlua::{Lua, LuaString, Table};

use super::board::BoardCopy;
use super::{ApiNatives, Shared};
use crate::mods::lua::hooks::effect::Write;
use crate::mods::lua::sandbox::excerpt;
use crate::mods::lua::sandbox::stand_ins::Hidden;
use crate::rules::{Loss, Status};

/// What a method that may move every cell costs for each square of the board.
const INSTRUCTIONS_PER_SQUARE: u64 = 20;

type Refusal = Option<String>;

impl Shared {
    fn change_board(&self, lua: &Lua, change: impl FnOnce(&mut BoardCopy) -> Result<(), String>) -> Refusal {
        let mut context = self.context.borrow_mut();
        context.board_to_change(|| self.meter.current_line(lua)).and_then(change).err()
    }

    fn check_may_rule(&self, lua: &Lua) -> Refusal {
        self.change_board(lua, |_| Ok(()))
    }

    fn charge_for_moving_all(&self, lua: &Lua) -> mlua::Result<()> {
        let squares = match &self.context.borrow().board {
            Some(board) => board.grid.width() * board.grid.rows(),
            None => 0,
        };
        self.meter.charge(lua, INSTRUCTIONS_PER_SQUARE * squares as u64)
    }
}

pub fn add_natives(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    natives.add("set", |lua, shared, (x, y, name, data): (i64, i64, Option<LuaString>, Option<Table>)| {
        let name = name.map(|name| excerpt(&name, 80));
        Ok(shared.change_board(lua, |board| board.set([x, y], name.as_deref(), data.as_ref())))
    })?;
    natives.add("update", |lua, shared, (x, y, data): (i64, i64, Table)| {
        // What is written depends on the cell that is there.
        Hidden::NAMES.note_examined();
        shared.reading(lua).read_square(x, y);
        Ok(shared.change_board(lua, |board| board.update([x, y], &data)))
    })?;
    natives.add("move", |lua, shared, (x, y, to_x, to_y): (i64, i64, i64, i64)| {
        Ok(shared.change_board(lua, |board| board.move_cell([x, y], [to_x, to_y])))
    })?;
    natives.add("swap", |lua, shared, (x, y, other_x, other_y): (i64, i64, i64, i64)| {
        Ok(shared.change_board(lua, |board| board.swap([x, y], [other_x, other_y])))
    })?;
    natives.add("raise", |lua, shared, ()| {
        shared.charge_for_moving_all(lua)?;
        Ok(shared.change_board(lua, |board| board.write(Write::Raise)))
    })?;
    natives.add("drop_clumps", |lua, shared, ()| {
        shared.charge_for_moving_all(lua)?;
        // Names decide what falls, and after a read of the whole board no further read is noted.
        if shared.context.borrow().log.has_whole_board {
            Hidden::NAMES.note_examined();
        }
        Ok(shared.change_board(lua, |board| board.write(Write::DropClumps)))
    })?;
    natives.add("float", |lua, shared, row: i64| {
        shared.charge_for_moving_all(lua)?;
        Ok(shared.change_board(lua, |board| board.float(row)))
    })?;
    natives.add("top_out", |lua, shared, ()| {
        let refusal = shared.check_may_rule(lua);
        shared.context.borrow_mut().tops_out = refusal.is_none();
        Ok(refusal)
    })?;
    natives.add("finish", |lua, shared, is_won: bool| {
        // A clash of endings is reported at this line, and not at an earlier change of the board.
        shared.context.borrow_mut().ruling_line = None;
        let refusal = shared.check_may_rule(lua);
        if refusal.is_none() {
            let status = if is_won { Status::Won } else { Status::Lost(Loss::ByMod) };
            shared.context.borrow_mut().ending = Some(status);
        }
        Ok(refusal)
    })
}
