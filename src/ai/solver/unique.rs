//! Single edits that leave a puzzle with exactly one solution.

use std::fmt;
use std::sync::Arc;

use super::job::solve_here;
use super::renumber::Renumbering;
use crate::ai::Trials;
use crate::ai::solver::{Limits, Line, Verdict};
use crate::mods::game::{Engine, GameConfig};
use crate::rules::level::{Board, Level, Rows};
use crate::rules::puyo::Pair;
use crate::rules::tetromino::Shape;
use crate::rules::{Cell, Count, Grid, Pos, Step, write_moves};
use crate::text::language::tr;
use crate::text::words::Named;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    Paint(Pos, Cell),
    /// Two steps of the queue change places.
    Swap(usize, usize),
    Recolor(usize, Pair),
    Replace(usize, Shape),
    /// The goal with this index asks for another number.
    Goal(usize, Count),
}

/// An edit, and the one solution that it leaves.
#[derive(Clone, Debug)]
pub struct Fix {
    pub edit: Edit,
    pub line: Line,
    /// The board with the edit made and that solution recorded.
    pub board: Board,
}

impl Fix {
    /// Makes the edit in the level that it was found for.
    pub fn apply(&self, level: &mut Level, board: usize) {
        level.boards[board] = self.board.clone();
        if let Edit::Goal(index, count) = self.edit {
            level.goals[index].count = count;
        }
    }
}

/// Tries other numbers in a game's goals, and every edit of its board, whose cells are `grid`. One
/// number may be found twice.
pub fn find_fixes(config: GameConfig, grid: Grid, threads: usize) -> Trials<Fix> {
    let edits = edits(
        &grid,
        &config.level.boards[config.board].queue,
        config.level.rules_of(config.board).facts().garbage,
    );
    let goals = config.level.goals.len();
    Trials::start(goals * Renumbering::ALL.len() + edits.len(), threads, move |index, watchdog| {
        let edit = match index.checked_sub(goals * Renumbering::ALL.len()) {
            Some(index) => edits[index],
            None => match Renumbering::ALL[index / goals].count(&config, index % goals, watchdog)? {
                Some(count) => Edit::Goal(index % goals, count),
                None => return Ok(None),
            },
        };
        let mut level = Level::clone(&config.level);
        edit.apply(&mut level, config.board, &grid);
        let edited = GameConfig { level: Arc::new(level), ..config.clone() };
        // An edit that sets off a chain at the opening makes another puzzle, not a better one.
        let [before, after] = [&config, &edited].map(|config| Engine::start(config, &[], watchdog));
        let (before, after) = (before?.1, after?.1);
        if after.turns[0].links().count() > before.turns[0].links().count() {
            return Ok(None);
        }
        let mut tally = solve_here(&edited, &[], Limits { stop_after: 2, list: 1 }, watchdog)?;
        let is_unique = tally.verdict() == Verdict::Unique;
        Ok(tally.lines.pop().filter(|_| is_unique).map(|line| {
            let solution = write_moves(&line, after.state.settings());
            Fix { edit, line, board: Board { solution, ..edited.level.boards[config.board].clone() } }
        }))
    })
}

/// The least intrusive first.
fn edits(grid: &Grid, queue: &[Step], garbage: Cell) -> Vec<Edit> {
    let pairs = queue.iter().enumerate().filter_map(|(index, step)| match step {
        Step::Pair(pair) => Some((index, *pair)),
        _ => None,
    });
    let in_use = |color: &Cell| {
        grid.filled().any(|(_, cell)| cell == *color)
            || pairs.clone().any(|(_, pair)| [pair.pivot, pair.satellite].contains(color))
    };
    let colors: Vec<Cell> = Cell::COLORS.into_iter().filter(in_use).collect();
    let tops = (0..grid.width()).map(|x| Pos::new(x, grid.height(x))).filter(|pos| pos.y < grid.rows());
    let mut edits: Vec<Edit> =
        tops.chain(grid.filled().map(|(pos, _)| pos)).map(|pos| Edit::Paint(pos, garbage)).collect();
    for second in 1..queue.len() {
        edits.extend(
            (0..second).filter(|&first| queue[first] != queue[second]).map(|first| Edit::Swap(first, second)),
        );
    }
    for (index, step) in queue.iter().enumerate().filter(|(_, step)| matches!(step, Step::Tetromino(_))) {
        edits.extend(
            Shape::all()
                .filter(|&shape| Step::Tetromino(shape) != *step)
                .map(|shape| Edit::Replace(index, shape)),
        );
    }
    for &color in &colors {
        for (index, pair) in pairs.clone() {
            let mut recolored = vec![Pair { pivot: color, ..pair }];
            recolored.extend((!pair.is_double()).then_some(Pair { satellite: color, ..pair }));
            edits.extend(
                recolored.into_iter().filter(|other| *other != pair).map(|other| Edit::Recolor(index, other)),
            );
        }
    }
    edits.extend(grid.filled().flat_map(|(pos, _)| colors.iter().map(move |&color| Edit::Paint(pos, color))));
    edits.retain(|edit| !matches!(*edit, Edit::Paint(pos, cell) if grid[pos] == cell));
    edits
}

impl Edit {
    fn apply(self, level: &mut Level, board: usize, grid: &Grid) {
        let board = &mut level.boards[board];
        match self {
            Self::Paint(pos, cell) => {
                let mut grid = grid.clone();
                grid[pos] = cell;
                board.cells = Rows(grid.to_rows());
            }
            Self::Swap(first, second) => board.queue.swap(first, second),
            Self::Recolor(index, pair) => board.queue[index] = Step::Pair(pair),
            Self::Replace(index, shape) => board.queue[index] = Step::Tetromino(shape),
            Self::Goal(index, count) => level.goals[index].count = count,
        }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Paint(pos, cell) => f.write_str(&t!(
                "Column %{column}, row %{row}: %{cell}",
                column = pos.x + 1,
                row = pos.y + 1,
                cell = tr(cell.name())
            )),
            Self::Replace(index, shape) => {
                f.write_str(&t!("Step %{number}: %{shape}", number = index + 1, shape = shape.name()))
            }
            Self::Goal(index, count) => {
                f.write_str(&t!("Goal %{number}: %{count}", number = index + 1, count))
            }
            Self::Swap(first, second) => {
                f.write_str(&t!("Swap steps %{number} and %{other}", number = first + 1, other = second + 1))
            }
            Self::Recolor(index, pair) => f.write_str(&t!(
                "Step %{number}: %{pivot} and %{satellite}",
                number = index + 1,
                pivot = tr(pair.pivot.name()),
                satellite = tr(pair.satellite.name())
            )),
        }
    }
}
