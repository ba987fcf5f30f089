//! The board as one mod sees it, and what the running hook has done to it.

use std::sync::Arc;

use mlua::{Lua, Table};

use super::cell_data;
use crate::mods::lua::hooks::effect::Write;
use crate::mods::lua::sandbox::stand_ins::{Hidden, Part};
use crate::rules::{Cell, Grid, Pos, Setup, State};

/// A mod's own copy of the board. A hook changes this, and the transition then makes the same changes.
pub struct BoardCopy {
    pub setup: Arc<Setup>,
    pub grid: Grid,
    /// The cells' names, as `columns[x][y]`, so that `game:get` need not leave Lua. An empty square has `false`.
    columns: Vec<Table>,
    /// The names for which `columns` has a stand-in.
    hidden: Hidden,
    /// The changes that the running hook has made.
    pub writes: Vec<Write>,
}

/// The square of `grid` that Lua calls (x, y). Lua counts from 1.
pub fn find_square(grid: &Grid, x: i64, y: i64) -> Option<Pos> {
    let from_zero = |at: i64| usize::try_from(at).ok()?.checked_sub(1);
    let pos = Pos::new(from_zero(x)?, from_zero(y)?);
    grid.get(pos).map(|_| pos)
}

/// Like [`find_square`], with a message for a square outside the board.
pub fn square(grid: &Grid, [x, y]: [i64; 2]) -> Result<Pos, String> {
    find_square(grid, x, y).ok_or_else(|| {
        format!(
            "({x}, {y}) is outside the board, which runs from (1, 1) to ({}, {})",
            grid.width(),
            grid.rows()
        )
    })
}

impl BoardCopy {
    /// An empty board, whose columns are also put in the Lua list `shared_columns`.
    pub fn new(lua: &Lua, setup: &Arc<Setup>, shared_columns: &Table, hidden: Hidden) -> mlua::Result<Self> {
        let grid = Grid::new(setup.grid.width(), setup.grid.rows());
        let mut columns = Vec::new();
        for x in 1..=grid.width() {
            let column = lua.create_sequence_from(std::iter::repeat_n(false, grid.rows()))?;
            shared_columns.raw_set(x, &column)?;
            columns.push(column);
        }
        Ok(Self { setup: setup.clone(), grid, columns, hidden, writes: Vec::new() })
    }

    /// Makes this a copy of the board of `state`, with no writes.
    pub fn catch_up(&mut self, state: &State) -> mlua::Result<()> {
        self.writes.clear();
        let stale: Vec<Pos> = self.grid.differences(&state.grid).collect();
        for pos in stale {
            self.grid[pos] = state.grid[pos];
            self.copy_to_lua(pos)?;
        }
        Ok(())
    }

    fn copy_to_lua(&self, pos: Pos) -> mlua::Result<()> {
        let column = &self.columns[pos.x];
        match self.grid[pos] {
            Cell::EMPTY => column.raw_seti(pos.y + 1, false),
            cell if self.hidden.has_name_of(cell) => column.raw_seti(pos.y + 1, Part::Name.stand_in()),
            cell => column.raw_seti(pos.y + 1, self.setup.content.name(cell)),
        }
    }

    pub fn write(&mut self, write: Write) -> Result<(), String> {
        let mut changed = Vec::new();
        write.apply(&mut self.grid, &self.setup.content, |from, to| {
            changed.extend(from);
            changed.push(to);
        });
        self.writes.push(write);
        changed.into_iter().try_for_each(|pos| self.copy_to_lua(pos)).map_err(|error| error.to_string())
    }

    /// With no name, it empties the square.
    pub fn set(&mut self, at: [i64; 2], name: Option<&str>, data: Option<&Table>) -> Result<(), String> {
        let pos = square(&self.grid, at)?;
        let content = &self.setup.content;
        let mut cell = match name {
            Some(name) => content.cell_named(name)?,
            None => Cell::EMPTY,
        };
        // Where no cell has data, a stray argument is ignored, as Lua's own functions do.
        if let Some(data) = data
            && content.has_forms
        {
            cell = cell_data::changed(content, cell, data)?;
        }
        self.write(Write::Set(pos, cell))
    }

    /// Changes the data of the cell on a square.
    pub fn update(&mut self, [x, y]: [i64; 2], data: &Table) -> Result<(), String> {
        let pos = square(&self.grid, [x, y])?;
        if self.grid[pos].is_empty() {
            return Err(format!("({x}, {y}) is empty"));
        }
        let cell = cell_data::changed(&self.setup.content, self.grid[pos], data)?;
        self.write(Write::Amend(pos, cell))
    }

    pub fn float(&mut self, row: i64) -> Result<(), String> {
        let rows = self.grid.rows();
        match usize::try_from(row) {
            Ok(surface) if (1..=rows).contains(&surface) => self.write(Write::Float(surface)),
            _ => Err(format!("the rows run from 1 to {rows}, not {row}")),
        }
    }

    /// Moving from an empty square changes nothing.
    pub fn move_cell(&mut self, from: [i64; 2], to: [i64; 2]) -> Result<(), String> {
        self.write(Write::Move(square(&self.grid, from)?, square(&self.grid, to)?))
    }

    pub fn swap(&mut self, one: [i64; 2], other: [i64; 2]) -> Result<(), String> {
        self.write(Write::Swap(square(&self.grid, one)?, square(&self.grid, other)?))
    }
}
