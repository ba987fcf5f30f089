//! The board as one mod sees it, and what the running hook has done to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use mlua::{Lua, Table, Value};

use crate::rules::{BoardEdit, Cell, Grid, Pos, Setup, Slide, State};

pub struct BoardCopy {
    setup: Arc<Setup>,
    grid: Grid,
    /// The same cells by name, as `columns[x][y]`, so that `game:get` need not leave Lua.
    columns: Vec<Table>,
    /// For each square that the hook has touched: what it held before, and where its present cell
    /// stood then, unless that cell is new.
    touched: BTreeMap<Pos, (Cell, Option<Pos>)>,
}

/// The square of `grid` that Lua calls (x, y).
pub fn square(grid: &Grid, x: i64, y: i64) -> Result<Pos, String> {
    let from_zero = |at: i64| usize::try_from(at).ok()?.checked_sub(1);
    let pos = from_zero(x).zip(from_zero(y)).map(|(x, y)| Pos::new(x, y));
    pos.filter(|&pos| grid.get(pos).is_some()).ok_or_else(|| {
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
        Ok(Self { setup: setup.clone(), grid, columns, touched: BTreeMap::new() })
    }

    pub fn catch_up(&mut self, state: &State) -> mlua::Result<()> {
        self.touched.clear();
        let stale: Vec<Pos> = self.grid.differences(&state.grid).collect();
        stale.into_iter().try_for_each(|pos| self.show(pos, state.grid[pos]))
    }

    fn show(&mut self, pos: Pos, cell: Cell) -> mlua::Result<()> {
        self.grid[pos] = cell;
        match cell {
            Cell::EMPTY => self.columns[pos.x].raw_seti(pos.y + 1, Value::Boolean(false)),
            _ => self.columns[pos.x].raw_seti(pos.y + 1, self.setup.content.name(cell)),
        }
    }

    /// What the board calls a cell that may be spelled in another way.
    pub fn name(&self, typed: &str) -> Result<String, String> {
        self.setup.content.cell_named(typed).map(|cell| self.setup.content.name(cell).to_owned())
    }

    /// The row just above the highest cell.
    pub fn top(&self) -> usize {
        (0..self.grid.width()).map(|x| self.grid.height(x)).max().unwrap_or(0)
    }

    /// Returns where the cell that was there stood before the hook.
    fn put(&mut self, pos: Pos, cell: Cell, origin: Option<Pos>) -> Result<Option<Pos>, String> {
        let entry = self.touched.entry(pos).or_insert((self.grid[pos], Some(pos)));
        let old = std::mem::replace(&mut entry.1, origin);
        self.show(pos, cell).map(|()| old).map_err(|error| error.to_string())
    }

    pub fn set(&mut self, [x, y]: [i64; 2], name: Option<&str>) -> Result<(), String> {
        let (pos, content) = (square(&self.grid, x, y)?, &self.setup.content);
        let cell = name.map_or(Ok(Cell::EMPTY), |name| content.cell_named(name))?;
        if cell == self.grid[pos] { Ok(()) } else { self.put(pos, cell, None).map(drop) }
    }

    /// Moving an empty square changes nothing.
    pub fn shift(&mut self, [x, y, to_x, to_y]: [i64; 4]) -> Result<(), String> {
        let (from, to) = (square(&self.grid, x, y)?, square(&self.grid, to_x, to_y)?);
        let cell = self.grid[from];
        if !cell.is_empty() {
            let origin = self.put(from, Cell::EMPTY, None)?;
            self.put(to, cell, origin)?;
        }
        Ok(())
    }

    /// The net effect of the hook. A square that ends as it began has not changed.
    pub fn take_rework(&mut self) -> BoardEdit {
        let touched = std::mem::take(&mut self.touched);
        if touched.iter().all(|(&pos, &(before, _))| self.grid[pos] == before) {
            return BoardEdit::default();
        }
        let filled = touched.iter().filter(|(pos, _)| !self.grid[**pos].is_empty());
        let mut slides: Vec<Slide> =
            filled.map(|(&to, &(_, from))| Slide { cell: self.grid[to], from, to }).collect();
        let mut kept: Vec<Pos> = slides.iter().filter_map(|slide| slide.from).collect();
        kept.sort_unstable();
        slides.retain(|slide| slide.from != Some(slide.to));
        let is_gone =
            |(pos, (before, _)): &(Pos, (Cell, _))| !before.is_empty() && kept.binary_search(pos).is_err();
        BoardEdit { gone: touched.into_iter().filter(is_gone).map(|(pos, _)| pos).collect(), slides }
    }
}
