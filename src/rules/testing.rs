//! Boards drawn as text, for tests.

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};

use super::puyo::{Dealer, Pair, Step, parse_moves};
use super::*;

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn cell(letter: char) -> Cell {
    Cell::all().find(|cell| cell.letter() == letter || cell.number() + b'0' == letter as u8).unwrap()
}

/// Rows of letters or digits, top first, separated by white space.
pub fn rows(drawing: &str) -> Vec<Vec<Cell>> {
    drawing.split_whitespace().map(|row| row.chars().map(cell).collect()).collect()
}

/// A `tsu` board of the usual size.
pub fn board(drawing: &str) -> Grid {
    Grid::from_rows(6, 13, &rows(drawing))
}

/// A drawing of columns of garbage with these heights.
pub fn towers(heights: [usize; 6]) -> String {
    let row = |y| heights.map(|height| if y < height { "O" } else { "." }).concat();
    (0..13).rev().map(row).collect::<Vec<_>>().join(" ")
}

pub fn setup(rules: RuleSet, drawing: &str) -> Setup {
    let settings = Settings::new(rules, &[]);
    Setup {
        settings,
        mode: Mode::Endless,
        opening: Opening::Resolve,
        goals: Vec::new(),
        grid: Grid::from_rows(settings.width, settings.rows(), &rows(drawing)),
        queue: Vec::new(),
        dealer: Dealer::new(&settings, "test"),
    }
}

pub fn tsu(drawing: &str) -> Setup {
    setup(RuleSet::Tsu, drawing)
}

pub fn classic(drawing: &str) -> Setup {
    setup(RuleSet::Classic, drawing)
}

impl Setup {
    /// Makes it a puzzle. Pairs are two letters, and garbage drops a digit a column.
    pub fn puzzle(self, queue: &str, goals: &[Goal]) -> Self {
        let step = |row: &Vec<Cell>| match row[..] {
            [pivot, satellite] => Step::Pair(Pair { pivot, satellite }),
            _ => Step::Garbage(row.iter().map(|count| count.number()).collect()),
        };
        let queue = rows(queue).iter().map(step).collect();
        Self { mode: Mode::Puzzle, queue, goals: goals.to_vec(), ..self }
    }

    pub fn resolve(self) -> (State, Turn) {
        let Ok(opened) = State::open(Arc::new(self), &mut NoMods);
        opened
    }

    pub fn play(self, moves: &str) -> State {
        let moves = parse_moves(moves, self.settings.width).unwrap();
        moves.into_iter().fold(self.resolve().0, |state, played| state.apply(played, &mut NoMods).unwrap().0)
    }
}
