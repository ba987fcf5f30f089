//! The base-64 digits and the packed field that Ishikawa and puyop.com links share.

use super::{ROWS, WIDTH, code_of, grid_from_end, read_cells};
use crate::rules::{Cell, Grid};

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

pub const LACKING: [(char, &str); 2] = [('7', text!("a wall")), ('8', text!("an iron"))];

const FIRST_62: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// An alphabet, by the two digits in which the sites differ.
#[derive(Clone, Copy)]
pub struct Digits(pub &'static str);

/// The color with this index, from 0 for red.
pub fn color(index: usize) -> Option<Cell> {
    CELLS.get(index + 1).map(|(_, cell)| *cell).filter(|cell| cell.is_color())
}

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

    /// `part` names the text in messages.
    pub fn values(self, text: &str, part: &str) -> Result<Vec<usize>, String> {
        let value = |digit: char| {
            self.all()
                .position(|known| known == digit)
                .ok_or_else(|| t!("`%{digit}` in the link's %{part} is not a digit", digit, part))
        };
        text.chars().map(value).collect()
    }

    /// Two cells to a digit, in octal.
    pub fn read_field(self, text: &str) -> Result<Grid, String> {
        let codes: String = self.values(text, "field")?.iter().map(|value| format!("{value:02o}")).collect();
        grid_from_end(&read_cells(&codes, &CELLS, &LACKING)?, WIDTH, ROWS)
    }

    /// Hard garbage has no place in it.
    pub fn write_field(self, grid: &Grid) -> String {
        let cells = grid.to_rows().concat();
        let values = cells.chunks(2).map(|two| 8 * cell_value(two[0]) + cell_value(two[1]));
        values.skip_while(|&value| value == 0).map(|value| self.digit(value)).collect()
    }
}
