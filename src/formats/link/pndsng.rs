//! pndsng.com board links: `/puyo/index.html?a72becdfb`, where a number repeats the cell before it.

use super::{ROWS, Shared, WIDTH, bare_query, grid_from_end, read_cells};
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

const LACKING: [(char, &str); 3] = [('h', text!("an iron")), ('i', text!("a wall")), ('j', text!("a point"))];

pub fn read(url: &url::Url) -> Result<Shared, String> {
    let (query, mut cells) = (bare_query(url)?, Vec::new());
    let misfit =
        || t!("the link's field does not have %{room} cells; is its end cut off?", room = WIDTH * ROWS);
    let mut rest = query.as_str();
    while !rest.is_empty() {
        let (code, after) = rest.split_at(rest.ceil_char_boundary(1));
        rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = match &after[..after.len() - rest.len()] {
            "" => 1,
            digits => digits.parse::<u8>().map_err(|_| misfit())?.into(),
        };
        cells.extend(read_cells(code, &CELLS, &LACKING)?.repeat(count));
        if cells.len() > WIDTH * ROWS {
            break;
        }
    }
    // Every writer gives the whole field, so where a part of one would stand is not known.
    if cells.len() != WIDTH * ROWS {
        return Err(misfit());
    }
    Ok(Shared::new(grid_from_end(&cells, WIDTH, ROWS)?, Vec::new(), Vec::new()))
}
