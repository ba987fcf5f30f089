//! The base-64 digits and the packed field that Ishikawa and puyop.com links share.

use super::cells::{ROWS, WIDTH, code_of, grid_from_end, read_cells};
use crate::rules::{Cell, Grid};

/// The digit of each cell. A packed field has two of them, in octal, in each of its digits.
pub const CELLS: [(char, Cell); 8] = [
    ('0', Cell::EMPTY),
    ('1', Cell::RED),
    ('2', Cell::GREEN),
    ('3', Cell::BLUE),
    ('4', Cell::YELLOW),
    ('5', Cell::PURPLE),
    ('6', Cell::GARBAGE),
    ('9', Cell::HARD),
];

/// The sites' cells that this game does not have.
pub const UNKNOWN_CELLS: [(char, &str); 2] = [('7', text!("a wall")), ('8', text!("an iron"))];

const FIRST_62: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A site's base-64 alphabet, given by its last two digits. The first 62 are the same on both.
#[derive(Clone, Copy)]
pub struct Digits(pub &'static str);

/// The color with this index, from 0 for red.
pub fn color(index: usize) -> Option<Cell> {
    CELLS.get(index + 1).map(|(_, cell)| *cell).filter(|cell| cell.is_color())
}

/// The inverse of [`color`].
pub fn color_index(color: Cell) -> usize {
    cell_value(color) - 1
}

fn cell_value(cell: Cell) -> usize {
    code_of(&CELLS, cell).and_then(|code| code.to_digit(8)).unwrap_or(0) as usize
}

impl Digits {
    fn all(self) -> impl Iterator<Item = char> {
        FIRST_62.chars().chain(self.0.chars())
    }

    pub fn digit(self, value: usize) -> char {
        self.all().nth(value % 64).unwrap_or('0')
    }

    /// The value of each digit of `text`. `part` is what a message calls the text.
    pub fn values(self, text: &str, part: &str) -> Result<Vec<usize>, String> {
        let value = |digit: char| {
            self.all()
                .position(|known| known == digit)
                .ok_or_else(|| t!("`%{digit}` in the link's %{part} is not a digit", digit, part))
        };
        text.chars().map(value).collect()
    }

    /// Reads a packed field, which has two cells to a digit.
    pub fn read_field(self, text: &str) -> Result<Grid, String> {
        let codes: String = self.values(text, "field")?.iter().map(|value| format!("{value:02o}")).collect();
        grid_from_end(&read_cells(&codes, &CELLS, &UNKNOWN_CELLS)?, WIDTH, ROWS)
    }

    /// Writes a packed field, which cannot hold hard garbage.
    pub fn write_field(self, grid: &Grid) -> String {
        let cells = grid.to_rows().concat();
        let values = cells.chunks(2).map(|two| 8 * cell_value(two[0]) + cell_value(two[1]));
        values.skip_while(|&value| value == 0).map(|value| self.digit(value)).collect()
    }
}
