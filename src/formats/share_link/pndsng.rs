//! pndsng.com board links: `/puyo/index.html?a72becdfb`, where a number repeats the cell before it.

use super::cells::{ROWS, WIDTH, grid_from_end, read_cells};
use super::contents::Contents;
use super::read::query_without_keys;
use crate::rules::Cell;

const CELLS: [(char, Cell); 8] = [
    ('a', Cell::EMPTY),
    ('b', Cell::RED),
    ('e', Cell::GREEN),
    ('c', Cell::BLUE),
    ('d', Cell::YELLOW),
    ('f', Cell::PURPLE),
    ('g', Cell::GARBAGE),
    ('k', Cell::HARD),
];

/// The site's cells that this game does not have.
const UNKNOWN_CELLS: [(char, &str); 3] =
    [('h', text!("an iron")), ('i', text!("a wall")), ('j', text!("a point"))];

pub fn read(url: &url::Url) -> Result<Contents, String> {
    let query = query_without_keys(url)?;
    let mut cells = Vec::new();
    let wrong_size = || t!("its field does not have %{room} cells; is its end cut off?", room = WIDTH * ROWS);
    let mut rest = query.as_str();
    while !rest.is_empty() {
        let (code, after) = rest.split_at(rest.ceil_char_boundary(1));
        rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = match &after[..after.len() - rest.len()] {
            "" => 1,
            digits => digits.parse::<u8>().map_err(|_| wrong_size())?.into(),
        };
        cells.extend(read_cells(code, &CELLS, &UNKNOWN_CELLS)?.repeat(count));
        if cells.len() > WIDTH * ROWS {
            break;
        }
    }
    // Every writer gives the whole field, so where a part of one would stand is not known.
    if cells.len() != WIDTH * ROWS {
        return Err(wrong_size());
    }
    Ok(Contents::new(grid_from_end(&cells, WIDTH, ROWS)?, Vec::new(), Vec::new()))
}
