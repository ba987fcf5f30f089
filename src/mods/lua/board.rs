//! The board as one mod sees it, and what the running hook has done to it.

use std::sync::Arc;

use mlua::{Lua, Table, Value};

use super::cell_data;
use super::effect::Write;
use crate::rules::{Cell, Grid, Pos, Setup, State};

pub struct BoardCopy {
    pub setup: Arc<Setup>,
    pub grid: Grid,
    /// The same cells by name, as `columns[x][y]`, so that `game:get` need not leave Lua.
    columns: Vec<Table>,
    pub writes: Vec<Write>,
}

/// The square of `grid` that Lua calls (x, y).
pub fn find_square(grid: &Grid, x: i64, y: i64) -> Option<Pos> {
    let from_zero = |at: i64| usize::try_from(at).ok()?.checked_sub(1);
    Some(Pos::new(from_zero(x)?, from_zero(y)?)).filter(|&pos| grid.get(pos).is_some())
}

pub fn square(grid: &Grid, x: i64, y: i64) -> Result<Pos, String> {
    find_square(grid, x, y).ok_or_else(|| {
        let (width, rows) = (grid.width(), grid.rows());
        format!("({x}, {y}) is outside the board, which runs from (1, 1) to ({width}, {rows})")
    })
}

impl BoardCopy {
    /// An empty one, whose columns it puts in `all`.
    pub fn new(lua: &Lua, setup: &Arc<Setup>, all: &Table) -> mlua::Result<Self> {
        let grid = Grid::new(setup.grid.width(), setup.grid.rows());
        let column = |x: usize| {
            let column = lua.create_sequence_from(std::iter::repeat_n(false, grid.rows()))?;
            all.raw_set(x + 1, &column).map(|()| column)
        };
        let columns = (0..grid.width()).map(column).collect::<mlua::Result<_>>()?;
        Ok(Self { setup: setup.clone(), grid, columns, writes: Vec::new() })
    }

    pub fn catch_up(&mut self, state: &State) -> mlua::Result<()> {
        self.writes.clear();
        let stale: Vec<Pos> = self.grid.differences(&state.grid).collect();
        stale.into_iter().try_for_each(|pos| {
            self.grid[pos] = state.grid[pos];
            self.show(pos)
        })
    }

    fn show(&self, pos: Pos) -> mlua::Result<()> {
        match self.grid[pos] {
            Cell::EMPTY => self.columns[pos.x].raw_seti(pos.y + 1, Value::Boolean(false)),
            cell => self.columns[pos.x].raw_seti(pos.y + 1, self.setup.content.name(cell)),
        }
    }

    fn write(&mut self, write: Write) -> Result<(), String> {
        let mut stale = Vec::new();
        write.apply(&mut self.grid, &self.setup.content, |from, to| {
            stale.extend(from.into_iter().chain([to]))
        });
        self.writes.push(write);
        stale.into_iter().try_for_each(|pos| self.show(pos)).map_err(|error| error.to_string())
    }

    pub fn set(&mut self, [x, y]: [i64; 2], name: Option<&str>, data: Option<&Table>) -> Result<(), String> {
        let (pos, content) = (square(&self.grid, x, y)?, &self.setup.content);
        let cell = name.map_or(Ok(Cell::EMPTY), |name| content.cell_named(name))?;
        // A mod that declares no data may always have passed a stray value here.
        let data = data.filter(|_| content.has_forms);
        self.write(Write::Set(pos, data.map_or(Ok(cell), |data| cell_data::changed(content, cell, data))?))
    }

    /// The square must have been read, since what is written depends on it.
    pub fn update(&mut self, [x, y]: [i64; 2], data: &Table) -> Result<(), String> {
        let pos = square(&self.grid, x, y)?;
        if self.grid[pos].is_empty() {
            return Err(format!("({x}, {y}) is empty"));
        }
        self.write(Write::Amend(pos, cell_data::changed(&self.setup.content, self.grid[pos], data)?))
    }

    pub fn float(&mut self, row: i64) -> Result<(), String> {
        let rows = self.grid.rows();
        let surface = usize::try_from(row).ok().filter(|row| (1..=rows).contains(row));
        self.write(Write::Float(surface.ok_or_else(|| format!("the rows run from 1 to {rows}, not {row}"))?))
    }

    /// Moving an empty square changes nothing.
    pub fn shift(&mut self, [x, y, to_x, to_y]: [i64; 4]) -> Result<(), String> {
        self.write(Write::Move(square(&self.grid, x, y)?, square(&self.grid, to_x, to_y)?))
    }

    pub fn swap(&mut self, [x, y, other_x, other_y]: [i64; 4]) -> Result<(), String> {
        self.write(Write::Swap(square(&self.grid, x, y)?, square(&self.grid, other_x, other_y)?))
    }

    pub fn drop_clumps(&mut self) -> Result<(), String> {
        self.write(Write::DropClumps)
    }

    pub fn raise(&mut self) -> Result<(), String> {
        self.write(Write::Raise)
    }
}
