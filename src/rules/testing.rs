//! Boards drawn as text, for tests.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::puyo::Pair;
use super::*;
use crate::rules::Rng;
use crate::rules::labels::parse_moves;

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn cell(letter: char) -> Cell {
    Cell::BLOBS
        .into_iter()
        .find(|cell| cell.letter() == letter || cell.number() + u16::from(b'0') == letter as u16)
        .unwrap()
}

/// Rows of letters or digits, top first, separated by white space.
pub fn rows(drawing: &str) -> Vec<Vec<Cell>> {
    drawing.split_whitespace().map(|row| row.chars().map(cell).collect()).collect()
}

/// A `tsu` board of the usual size.
pub fn board(drawing: &str) -> Grid {
    Grid::from_rows(6, 13, &rows(drawing))
}

/// Up to thirteen rows of six columns, with three colors and both kinds of garbage.
pub fn any_grid() -> impl Strategy<Value = Grid> {
    let cell = prop_oneof![
        8 => prop::sample::select(&Cell::COLORS[2..]),
        1 => Just(Cell::GARBAGE),
        1 => Just(Cell::HARD),
    ];
    prop::collection::vec(prop::collection::vec(cell, 0..=13), 6).prop_map(|columns| {
        let mut grid = Grid::new(6, 13);
        for (x, column) in columns.into_iter().enumerate() {
            for (y, cell) in column.into_iter().enumerate() {
                grid[Pos::new(x, y)] = cell;
            }
        }
        grid
    })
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
        held: None,
        content: Arc::new(ModContent::plain(rules)),
        dealer: rules.family().dealer(&settings, "test"),
        dice: Rng::stream("test", "garbage"),
    }
}

pub fn tsu(drawing: &str) -> Setup {
    setup(RuleSet::Tsu, drawing)
}

pub fn classic(drawing: &str) -> Setup {
    setup(RuleSet::Classic, drawing)
}

/// A `tetromino` board of the usual size, drawn in `#` and `.`.
pub fn blocks(drawing: &str) -> Grid {
    let row =
        |row: &str| row.chars().map(|mark| if mark == '.' { Cell::EMPTY } else { Cell::GRAY }).collect();
    Grid::from_rows(10, 40, &drawing.split_whitespace().map(row).collect::<Vec<_>>())
}

/// A `tetromino` puzzle, with a letter for each piece.
pub fn tetromino(drawing: &str, queue: &str, goals: &[Goal]) -> Setup {
    let piece =
        |letter: char| Step::Tetromino(crate::text::words::Named::parse(&letter.to_string()).unwrap());
    let queue = queue.chars().map(piece).collect();
    Setup {
        grid: blocks(drawing),
        queue,
        goals: goals.to_vec(),
        mode: Mode::Puzzle,
        ..setup(RuleSet::Tetromino, "")
    }
}

pub fn goal(kind: GoalKind, number: i64) -> Goal {
    Goal::new(kind, Count { number, exact: false }, Filter::All)
}

impl State {
    pub fn reach(&self) -> super::puyo::Reach {
        super::puyo::Reach::new(&self.grid, self.settings())
    }
}

impl Setup {
    /// Makes it a puzzle. Pairs are two letters, and garbage drops a digit a column.
    pub fn puzzle(self, queue: &str, goals: &[Goal]) -> Self {
        let step = |row: &Vec<Cell>| match row[..] {
            [pivot, satellite] => Step::Pair(Pair { pivot, satellite }),
            _ => Step::Garbage(row.iter().map(|count| count.number() as u8).collect()),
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
