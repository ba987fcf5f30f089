//! Single edits that leave a puzzle with exactly one solution, which uses every piece.

use std::fmt;
use std::sync::Arc;

use super::job::solve_here;
use super::renumber::Renumbering;
use super::{Limits, Line, Verdict};
use crate::ai::trials::{TrialResult, TrialSet, Trials};
use crate::host::Watchdog;
use crate::mods::game::{Engine, GameConfig};
use crate::rules::level::{Board, Level, Rows};
use crate::rules::puyo::Pair;
use crate::rules::tetromino::Shape;
use crate::rules::{Cell, Count, Grid, Pos, Status, Step, write_moves};
use crate::text::language::tr;
use crate::text::words::Named;

/// One small change to a puzzle. Steps and goals are named by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// One square gets another cell.
    Paint(Pos, Cell),
    /// Two steps of the queue change places.
    Swap(usize, usize),
    /// A step becomes this pair.
    Recolor(usize, Pair),
    /// A step becomes this tetromino.
    Replace(usize, Shape),
    /// A goal asks for another number.
    Goal(usize, Count),
}

/// An edit, and the one solution that it leaves.
#[derive(Clone, Debug, Serialize, Deserialize)]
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

/// Tries other numbers in a game's goals, and every edit of its board, whose cells are `grid`. The same
/// number may be found twice.
pub fn find_fixes(config: GameConfig, grid: Grid, threads: usize) -> Trials<Fix> {
    let garbage = config.level.rules_of(config.board).facts().garbage;
    let board_edits = board_edits(&grid, &config.level.boards[config.board].queue, garbage);
    Trials::start(FindFixes { config, grid, board_edits }, threads)
}

/// One trial for each way to renumber each goal, and then one for each edit of the board.
#[derive(Serialize, Deserialize)]
struct FindFixes {
    config: GameConfig,
    grid: Grid,
    board_edits: Vec<Edit>,
}

impl TrialSet for FindFixes {
    type Find = Fix;

    fn count(&self) -> usize {
        self.renumberings() + self.board_edits.len()
    }

    fn run(&self, number: usize, watchdog: &Arc<Watchdog>) -> TrialResult<Fix> {
        if let Some(index) = number.checked_sub(self.renumberings()) {
            return self.try_edit(self.board_edits[index], watchdog);
        }
        let goals = self.config.level.goals.len();
        let goal = number % goals;
        match Renumbering::ALL[number / goals].new_count(&self.config, goal, watchdog)? {
            Some(count) => self.try_edit(Edit::Goal(goal, count), watchdog),
            None => Ok(None),
        }
    }
}

impl FindFixes {
    fn renumberings(&self) -> usize {
        self.config.level.goals.len() * Renumbering::ALL.len()
    }

    fn try_edit(&self, edit: Edit, watchdog: &Arc<Watchdog>) -> TrialResult<Fix> {
        let config = &self.config;
        let mut level = Level::clone(&config.level);
        edit.apply(&mut level, config.board, &self.grid);
        let edited = GameConfig { level: Arc::new(level), ..config.clone() };
        let (_, before) = Engine::start(config, &[], watchdog)?;
        let (_, after) = Engine::start(&edited, &[], watchdog)?;
        // An edit that sets off a chain at the opening, or ends the game there, makes another puzzle.
        let sets_off_a_chain = after.turns[0].links().count() > before.turns[0].links().count();
        if sets_off_a_chain || after.state.status != Status::Playing {
            return Ok(None);
        }
        let tally = solve_here(&edited, &[], Limits { stop_after: 2, list: 1 }, watchdog)?;
        let (Verdict::Unique, [line]) = (tally.verdict(), &tally.lines[..]) else { return Ok(None) };
        let (_, won) = Engine::start(&edited, line, watchdog)?;
        if won.state.pieces_left() > 0 {
            return Ok(None);
        }
        let solution = write_moves(line, after.state.settings());
        let board = Board { solution, ..edited.level.boards[config.board].clone() };
        Ok(Some(Fix { edit, line: line.clone(), board }))
    }
}

/// Every single edit of a board and its queue, with those that change the least first.
fn board_edits(grid: &Grid, queue: &[Step], garbage: Cell) -> Vec<Edit> {
    let colors = colors_in_use(grid, queue);
    let mut edits = Vec::new();
    let column_tops = (0..grid.width()).map(|x| Pos::new(x, grid.height(x)));
    edits.extend(column_tops.filter(|pos| pos.y < grid.rows()).map(|pos| Edit::Paint(pos, garbage)));
    edits.extend(grid.filled().map(|(pos, _)| Edit::Paint(pos, garbage)));
    for second in 1..queue.len() {
        edits.extend((0..second).map(|first| Edit::Swap(first, second)));
    }
    for (index, step) in queue.iter().enumerate() {
        if let Step::Tetromino(_) = step {
            edits.extend(Shape::all().map(|shape| Edit::Replace(index, shape)));
        }
    }
    for &color in &colors {
        for (index, step) in queue.iter().enumerate() {
            let &Step::Pair(pair) = step else { continue };
            edits.push(Edit::Recolor(index, Pair { pivot: color, ..pair }));
            if !pair.is_double() {
                edits.push(Edit::Recolor(index, Pair { satellite: color, ..pair }));
            }
        }
    }
    for (pos, _) in grid.filled() {
        edits.extend(colors.iter().map(|&color| Edit::Paint(pos, color)));
    }
    edits.retain(|edit| edit.changes(grid, queue));
    edits
}

/// The colors on the board and in the queue's pairs.
fn colors_in_use(grid: &Grid, queue: &[Step]) -> Vec<Cell> {
    let on_board = grid.filled().map(|(_, cell)| cell);
    let in_pairs = queue.iter().filter(|step| matches!(step, Step::Pair(_))).flat_map(Step::cells);
    let cells: Vec<Cell> = on_board.chain(in_pairs).collect();
    Cell::COLORS.into_iter().filter(|color| cells.contains(color)).collect()
}

impl Edit {
    fn changes(self, grid: &Grid, queue: &[Step]) -> bool {
        match self {
            Self::Paint(pos, cell) => grid[pos] != cell,
            Self::Swap(first, second) => queue[first] != queue[second],
            Self::Recolor(index, pair) => queue[index] != Step::Pair(pair),
            Self::Replace(index, shape) => queue[index] != Step::Tetromino(shape),
            Self::Goal(..) => true,
        }
    }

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
