//! Plays drafts under the request's mods, and says how far each is from a puzzle.

use std::sync::Arc;

use super::Brief;
use super::draft::{Draft, count_cells, plain_twin};
use super::usage::Usage;
use crate::ai::solver::job::solve_from;
use crate::ai::solver::{Limits, Line};
use crate::host::Watchdog;
use crate::mods::game::{Failure, Position, Stepper};
use crate::rules::{
    Cell, Count, Goal, GoalKind, Grid, Link, Move, Opening, Pos, Setup, State, Status, Step, Turn,
};

/// What each flaw of a draft costs. The costs only order the work: win first, then use all that is there.
mod cost {
    pub const NOT_WON: u64 = 20;
    /// The cost of a goal whose number is missed by as much as it can be.
    pub const MISSED_NUMBER: u64 = 100;
    pub const MISSING_PIECE: u64 = 14;
    pub const MISSING_MOD_CELL: u64 = 12;
    pub const IDLE_PIECE: u64 = 10;
    pub const IDLE_MOD_CELL: u64 = 10;
    /// The cost of a cell too many or too few, for the height, the garbage or a goal to clear.
    pub const WRONG_CELL: u64 = 6;
    pub const NEEDLESS_MOD_CELLS: u64 = 4;
    pub const IDLE_SQUARE: u64 = 1;
}

/// A board that is played with actions alone has this many cells for each of them, and as many again.
const MIN_CELLS_PER_ACTION: usize = 2;

/// How far a draft is from a good puzzle.
pub struct Rating {
    /// The cost of what a puzzle must not have, such as a line that does not win.
    pub fault_cost: u64,
    /// The cost of pieces and cells that play no part in the line. They make more solutions likely.
    pub idle_cost: u64,
    /// How many cells are left at the end of the line.
    pub leftovers: usize,
    /// How many cells the line has removed.
    pub removed: usize,
    /// The draft's line, as solutions write it.
    pub line: Line,
}

impl Rating {
    pub fn cost(&self) -> u64 {
        self.fault_cost + self.idle_cost
    }
}

/// How much the mods' cells must matter to a solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ModCellTest {
    /// The solution must fail without them, with garbage in their place, and with their plain twins there.
    Strict,
    /// It must fail without them. No more can be asked of a cell that acts like garbage.
    Loose,
}

/// A draft's line, played to its end.
struct PlayedLine {
    first_grid: Grid,
    turns: Vec<Turn>,
    last: State,
}

/// Plays and solves the drafts of one attempt.
pub struct Judge<'a> {
    brief: &'a Brief,
    watchdog: &'a Arc<Watchdog>,
    stepper: Stepper,
    /// The request's game, with an empty board and queue.
    setup: Arc<Setup>,
    mod_cell_test: ModCellTest,
    /// How many of the mods' cells the board must have.
    min_mod_cells: usize,
    /// The request's goals, or easier ones on the way to them.
    pub goals: Vec<Goal>,
}

impl<'a> Judge<'a> {
    pub fn new(
        brief: &'a Brief,
        mod_cell_test: ModCellTest,
        min_mod_cells: usize,
        watchdog: &'a Arc<Watchdog>,
    ) -> Result<Self, Failure> {
        let (stepper, start) = Stepper::start(&brief.request.config, &[], watchdog)?;
        let setup = start.state.setup.clone();
        Ok(Self { brief, watchdog, stepper, goals: setup.goals.clone(), setup, mod_cell_test, min_mod_cells })
    }

    pub fn is_canceled(&self) -> bool {
        self.watchdog.is_canceled()
    }

    /// The height of the shortest column that pops by itself, if it has `bottom` on the floor and `color` above.
    pub fn shortest_popping_column(&mut self, bottom: Cell, color: Cell) -> Result<Option<usize>, Failure> {
        let mut grid = self.setup.grid.clone();
        for y in 0..self.brief.settings.height {
            grid[Pos::new(0, y)] = if y == 0 { bottom } else { color };
            let (_, opening) = self.open(&grid, &[], Opening::Resolve)?;
            if opening.links().next().is_some() {
                return Ok(Some(y + 1));
            }
        }
        Ok(None)
    }

    fn open(&mut self, grid: &Grid, queue: &[Step], opening: Opening) -> Result<(Position, Turn), Failure> {
        let setup = Setup {
            grid: grid.clone(),
            queue: queue.to_vec(),
            goals: self.goals.clone(),
            opening,
            ..Setup::clone(&self.setup)
        };
        self.stepper.open(Arc::new(setup))
    }

    /// The position that a player of the draft starts from.
    pub fn start_of(&mut self, draft: &Draft) -> Result<Position, Failure> {
        let (start, _) = self.open(&draft.grid, &draft.queue, self.setup.opening)?;
        Ok(start)
    }

    /// Returns `None` for a move that is not legal.
    fn play(&mut self, position: &Position, played: Move) -> Result<Option<(Position, Turn)>, Failure> {
        match self.stepper.play(position, played) {
            Err(Failure::Move(_)) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// Whether `line`, or the start of it, wins.
    pub fn wins(&mut self, start: &Position, line: &[Move]) -> Result<bool, Failure> {
        let mut position = start.clone();
        for &played in line {
            let Some((next, _)) = self.play(&position, played)? else { break };
            position = next;
        }
        Ok(position.state.status == Status::Won)
    }

    /// Returns `None` if the draft's board pops by itself, or if its line cannot be played to the end.
    fn play_line(&mut self, draft: &Draft) -> Result<Option<PlayedLine>, Failure> {
        let (mut position, opening) = self.open(&draft.grid, &draft.queue, Opening::Resolve)?;
        if opening.links().next().is_some() {
            return Ok(None);
        }
        let first_grid = position.state.grid.clone();
        let mut turns = Vec::new();
        for &played in &draft.line {
            let Some((next, turn)) = self.play(&position, played)? else { return Ok(None) };
            position = next;
            turns.push(turn);
        }
        Ok(Some(PlayedLine { first_grid, turns, last: position.state }))
    }

    /// Plays a draft's line and rates it. Returns `None` if the line cannot be played.
    pub fn rate(&mut self, draft: &Draft) -> Result<Option<Rating>, Failure> {
        let Some(PlayedLine { first_grid, turns, last }) = self.play_line(draft)? else { return Ok(None) };
        let mut fault_cost = self.distance_from_request(draft);
        if last.status != Status::Won {
            let last_links: Vec<&Link> = turns.last().into_iter().flat_map(Turn::links).collect();
            let for_goals: u64 =
                self.goals.iter().map(|goal| distance_from_goal(goal, &last, &last_links)).sum();
            fault_cost += cost::NOT_WON + for_goals;
        } else if fault_cost == 0 && self.min_mod_cells > 0 {
            fault_cost = cost::NEEDLESS_MOD_CELLS * self.wins_without_mod_cells(draft)?;
        }
        let usage = Usage::of(&first_grid, &turns);
        Ok(Some(Rating {
            fault_cost,
            idle_cost: cost::IDLE_PIECE * usage.idle_pieces
                + cost::IDLE_SQUARE * usage.idle_squares
                + cost::IDLE_MOD_CELL * usage.idle_mod_cells,
            leftovers: last.grid.filled().count(),
            removed: last.removed.iter().sum(),
            line: turns.iter().filter_map(|turn| turn.usual).collect(),
        }))
    }

    /// The cost of all in which the board and the queue differ from what was asked for.
    fn distance_from_request(&self, Draft { grid, queue, line }: &Draft) -> u64 {
        let request = &self.brief.request;
        let needs_a_mod_piece = !self.brief.mod_pieces().is_empty() && request.pieces > 1;
        let lacks_a_mod_piece =
            needs_a_mod_piece && !queue.iter().any(|step| step.is_piece() && step.uses_mods());
        let missing_pieces = request.steps() - line.len() + usize::from(lacks_a_mod_piece);
        let missing_mod_cells = self.min_mod_cells.saturating_sub(count_cells(grid, Cell::is_modded));
        let mut wrong_cells = usize::from(grid.is_empty());
        if let Some(height) = request.height {
            wrong_cells += height.abs_diff(grid.stack_height());
        } else if request.pieces == 0 {
            // To push a few cells along the floor is no puzzle.
            wrong_cells +=
                (MIN_CELLS_PER_ACTION * (request.steps() + 1)).saturating_sub(grid.filled().count());
        }
        if let Some(garbage) = request.garbage {
            wrong_cells += garbage.abs_diff(count_cells(grid, Cell::is_garbage));
        }
        cost::MISSING_PIECE * missing_pieces as u64
            + cost::MISSING_MOD_CELL * missing_mod_cells as u64
            + cost::WRONG_CELL * wrong_cells as u64
    }

    /// With how many kinds of replacement for the mods' cells the line still wins.
    fn wins_without_mod_cells(&mut self, draft: &Draft) -> Result<u64, Failure> {
        let mut wins = u64::from(self.wins_with_replaced_cells(draft, |_| Cell::EMPTY)?);
        if self.mod_cell_test == ModCellTest::Strict {
            let Brief { content, settings, .. } = self.brief;
            let garbage = settings.rules.facts().garbage;
            wins += u64::from(self.wins_with_replaced_cells(draft, |_| garbage)?);
            wins += u64::from(
                self.wins_with_replaced_cells(draft, |cell| plain_twin(content, cell).unwrap_or(garbage))?,
            );
        }
        Ok(wins)
    }

    fn wins_with_replaced_cells(
        &mut self,
        draft: &Draft,
        replace: impl Fn(Cell) -> Cell,
    ) -> Result<bool, Failure> {
        let mut plain = draft.clone();
        for (pos, cell) in draft.grid.filled() {
            if cell.is_modded() {
                plain.grid[pos] = replace(cell);
            }
        }
        Ok(self.play_line(&plain)?.is_some_and(|played| played.last.status == Status::Won))
    }

    /// Searches for up to `max` solutions other than `line`. Returns `None` if the search was cut short.
    pub fn other_solutions(
        &mut self,
        start: &Position,
        line: &Line,
        max: usize,
    ) -> Result<Option<Vec<Line>>, Failure> {
        let mut tally = solve_from(&mut self.stepper, start, Limits::first(max + 1), self.watchdog)?;
        let is_proved_unique = tally.complete && tally.lines.first() == Some(line);
        if tally.count <= 1 && !is_proved_unique {
            return Ok(None);
        }
        tally.lines.retain(|other| other != line);
        tally.lines.truncate(max);
        Ok(Some(tally.lines))
    }

    /// Finds up to `max` other solutions that make every move but one as `line` does. Most other solutions are
    /// of that kind, and they are far quicker to find.
    pub fn nearby_solutions(
        &mut self,
        start: &Position,
        line: &Line,
        max: usize,
    ) -> Result<Vec<Line>, Failure> {
        let mut planned = Vec::new();
        let mut position = start.clone();
        for &played in line {
            planned.push(piece_and_place(&position.state, played));
            let Some((next, _)) = self.play(&position, played)? else { break };
            position = next;
        }
        let mut solutions = Vec::new();
        // Each position to expand, with the moves to it, and whether one of those has left the plan.
        let mut to_expand = vec![(start.clone(), Line::new(), false)];
        while solutions.len() < max
            && let Some((position, moves, has_strayed)) = to_expand.pop()
        {
            for played in position.state.moves() {
                let strays = !planned.contains(&piece_and_place(&position.state, played));
                if strays && has_strayed {
                    continue;
                }
                let Some((next, _)) = self.play(&position, played)? else { continue };
                let longer = [&moves[..], &[played]].concat();
                match next.state.status {
                    Status::Won if longer != *line => solutions.push(longer),
                    Status::Playing => to_expand.push((next, longer, strays || has_strayed)),
                    _ => {}
                }
            }
        }
        solutions.truncate(max);
        Ok(solutions)
    }
}

/// What a move does, in whichever order the steps come: the piece that it plays, and where. An action is itself.
fn piece_and_place(state: &State, played: Move) -> (Option<Step>, Move) {
    let Move::Place { placement, finesse, .. } = played else { return (None, played) };
    (state.hand().play(state, finesse.hold).map(|(piece, _)| piece), placement.into())
}

/// The cost of how far a goal is from being met, after a turn with these `links`. A mod's goal says only yes or
/// no, so it costs nothing here.
fn distance_from_goal(goal: &Goal, state: &State, links: &[&Link]) -> u64 {
    if goal.kind == GoalKind::Modded || goal.is_met(state, links) {
        return 0;
    }
    let wanted = goal.count.number;
    match goal.tally(state).or_else(|| nearest_number_met(goal, state, links)) {
        Some(cells_left) if goal.kind == GoalKind::Clear => cost::WRONG_CELL * cells_left.unsigned_abs(),
        Some(reached) => {
            let larger = reached.unsigned_abs().max(wanted.unsigned_abs()).max(1);
            cost::MISSED_NUMBER.saturating_mul(reached.abs_diff(wanted)).div_ceil(larger)
        }
        None => cost::MISSED_NUMBER,
    }
}

/// The number nearest to a goal's own with which that goal would be met exactly. It asks the rules' own test, so
/// that the generator need not know what each kind of goal counts.
fn nearest_number_met(goal: &Goal, state: &State, links: &[&Link]) -> Option<i64> {
    let wanted = goal.count.number;
    let mut nearest_first = (1..=wanted.max(8)).flat_map(|distance| [wanted - distance, wanted + distance]);
    nearest_first
        .find(|&number| Goal { count: Count { number, exact: true }, ..goal.clone() }.is_met(state, links))
}
