//! Boards as the sites write them: one character a cell, from the top left.

use crate::rules::{Cell, Grid};
use crate::text::language::tr;

/// The columns of a board on every blob site but Puyo Nexus.
pub const WIDTH: usize = 6;
/// The rows of such a board, with its hidden row.
pub const ROWS: usize = 13;

/// A grid of `cells` that ends at the bottom right. What is missing at the top is empty.
pub fn grid_from_end(cells: &[Cell], width: usize, rows: usize) -> Result<Grid, String> {
    let room = width * rows;
    let missing = room.checked_sub(cells.len()).ok_or_else(|| too_many_cells(cells.len(), room))?;
    let all = [&vec![Cell::EMPTY; missing], cells].concat();
    let all_rows: Vec<_> = all.chunks(width).map(<[Cell]>::to_vec).collect();
    Ok(Grid::from_rows(width, rows, &all_rows))
}

pub fn too_many_cells(count: usize, room: usize) -> String {
    t!("the link's field has %{count} cells, but there is room for %{room}", room, count)
}

/// Reads each character as a cell. `unknown` names the site's cells that this game does not have.
pub fn read_cells(text: &str, codes: &[(char, Cell)], unknown: &[(char, &str)]) -> Result<Vec<Cell>, String> {
    let cell = |code: char| {
        if let Some(name) = value_of(unknown, code) {
            return Err(t!(
                "the link's field has %{name} cell, which this game does not have",
                name = tr(name)
            ));
        }
        value_of(codes, code).ok_or_else(|| t!("the link's field has `%{code}`, which is not a cell", code))
    };
    text.chars().map(cell).collect()
}

/// A character for each cell, from the first that is not empty.
pub fn write_cells(grid: &Grid, codes: &[(char, Cell)]) -> String {
    let cells = grid.to_rows().concat().into_iter().skip_while(|cell| cell.is_empty());
    cells.filter_map(|cell| code_of(codes, cell)).collect()
}

/// What `code` stands for in a site's table.
pub fn value_of<C: PartialEq, T: Copy>(table: &[(C, T)], code: C) -> Option<T> {
    table.iter().find(|(known, _)| *known == code).map(|(_, value)| *value)
}

/// The first code that stands for `value` in a site's table.
pub fn code_of<C: Copy, T: PartialEq>(table: &[(C, T)], value: T) -> Option<C> {
    table.iter().find(|(_, known)| *known == value).map(|(code, _)| *code)
}
