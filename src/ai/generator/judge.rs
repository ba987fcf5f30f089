//! Plays drafts under the request's mods, and says how far each is from a puzzle.

use std::sync::Arc;

use super::Request;
use super::draft::{Draft, plain_twin, tallest};
use super::usage::Usage;
use crate::ai::solver::job::solve_from;
use crate::ai::solver::{Limits, Line};
use crate::host::Watchdog;
use crate::mods::game::{Failure, Position, Stepper};
use crate::rules::{
    Cell, Count, Goal, GoalKind, Grid, Link, Move, Opening, Placement, Pos, Setup, State, Status, Step, Turn,
};

/// What is wrong with a draft. The weights only order the work: win first, then use all that is there.
mod weight {
    pub const UNMET_GOALS: u64 = 20;
    /// For a figure that is as far off as can be.
    pub const MISSED_FIGURE: u64 = 100;
    pub const MISSING_PIECE: u64 = 14;
    pub const MISSING_MOD_CELL: u64 = 12;
    pub const IDLE_PIECE: u64 = 10;
    pub const IDLE_MOD_CELL: u64 = 10;
    pub const WRONG_CELL: u64 = 6;
    pub const NEEDLESS_MOD_CELLS: u64 = 4;
    pub const IDLE_SQUARE: u64 = 1;
}

pub struct Rating {
    /// What a puzzle must not have.
    pub faults: u64,
    /// What makes more solutions likely, such as a piece that never pops.
    pub blemishes: u64,
    /// The cells that are left at the end.
    pub leftovers: usize,
    /// The cells that went.
    pub removed: usize,
    /// The draft's, as solutions write it.
    pub line: Line,
}

impl Rating {
    pub fn cost(&self) -> u64 {
        self.faults + self.blemishes
    }
}

/// How much the mods' cells must matter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    /// The solution fails without them, with garbage in their place, and with the colors that they stand for.
    Strict,
    /// It fails without them. No more can be asked of a cell that acts like garbage.
    Loose,
}

pub struct Judge<'a> {
    request: &'a Request,
    watchdog: &'a Arc<Watchdog>,
    stepper: Stepper,
    setup: Arc<Setup>,
    need: Need,
    /// The least number of the mods' cells on the board.
    mod_cells: usize,
    /// The request's, or easier ones on the way to them.
    pub goals: Vec<Goal>,
}

impl<'a> Judge<'a> {
    pub fn new(
        request: &'a Request,
        need: Need,
        mod_cells: usize,
        watchdog: &'a Arc<Watchdog>,
    ) -> Result<Self, Failure> {
        let (stepper, root) = Stepper::start(&request.config, &[], watchdog)?;
        let setup = root.state.setup.clone();
        Ok(Self { request, watchdog, stepper, goals: setup.goals.clone(), setup, need, mod_cells })
    }

    pub fn is_canceled(&self) -> bool {
        self.watchdog.is_canceled()
    }

    /// The shortest column of one color, on a `first` cell, that pops by itself.
    pub fn group_size(&mut self, first: Cell, color: Cell) -> Result<Option<usize>, Failure> {
        let mut grid = self.setup.grid.clone();
        for y in 0..self.request.settings.height {
            grid[Pos::new(0, y)] = if y == 0 { first } else { color };
            if self.open(&grid, &[], Opening::Resolve)?.1.links().next().is_some() {
                return Ok(Some(y + 1));
            }
        }
        Ok(None)
    }

    fn open(&mut self, grid: &Grid, queue: &[Step], opening: Opening) -> Result<(Position, Turn), Failure> {
        let (grid, queue, goals) = (grid.clone(), queue.to_vec(), self.goals.clone());
        self.stepper.open(Arc::new(Setup { grid, queue, goals, opening, ..Setup::clone(&self.setup) }))
    }

    /// Where a player starts.
    pub fn root(&mut self, draft: &Draft) -> Result<Position, Failure> {
        Ok(self.open(&draft.grid, &draft.queue, self.setup.opening)?.0)
    }

    /// `None` for a move that is not legal.
    fn play(&mut self, position: &Position, played: Move) -> Result<Option<(Position, Turn)>, Failure> {
        match self.stepper.play(position, played) {
            Err(Failure::Move(_)) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// Whether `line`, or the start of it, wins.
    pub fn wins(&mut self, root: &Position, line: &[Move]) -> Result<bool, Failure> {
        let mut position = root.clone();
        for &played in line {
            let Some((next, _)) = self.play(&position, played)? else { break };
            position = next;
        }
        Ok(position.state.status == Status::Won)
    }

    /// The first state, the last and the turns between. `None` if the board pops by itself, or if the
    /// line cannot be played to its end.
    fn play_through(&mut self, draft: &Draft) -> Result<Option<(State, State, Vec<Turn>)>, Failure> {
        let (mut position, opening) = self.open(&draft.grid, &draft.queue, Opening::Resolve)?;
        if opening.links().next().is_some() {
            return Ok(None);
        }
        let (first, mut turns) = (position.state.clone(), Vec::new());
        for &played in &draft.line {
            let Some((next, turn)) = self.play(&position, played)? else { return Ok(None) };
            position = next;
            turns.push(turn);
        }
        Ok(Some((first, position.state, turns)))
    }

    pub fn rate(&mut self, draft: &Draft) -> Result<Option<Rating>, Failure> {
        let Some((first, last, turns)) = self.play_through(draft)? else { return Ok(None) };
        let mut faults = self.shortfall(draft);
        if last.status != Status::Won {
            let links: Vec<&Link> = turns.last().into_iter().flat_map(Turn::links).collect();
            faults +=
                weight::UNMET_GOALS + self.goals.iter().map(|goal| miss(goal, &last, &links)).sum::<u64>();
        } else if faults == 0 && self.mod_cells > 0 {
            faults = weight::NEEDLESS_MOD_CELLS * self.winning_stand_ins(draft)?;
        }
        let usage = Usage::of(&first.grid, &turns);
        Ok(Some(Rating {
            faults,
            blemishes: weight::IDLE_PIECE * usage.idle_pieces
                + weight::IDLE_SQUARE * usage.idle_squares
                + weight::IDLE_MOD_CELL * usage.idle_mod_cells,
            leftovers: last.grid.filled().count(),
            removed: last.removed.iter().sum(),
            line: turns.iter().filter_map(|turn| turn.usual).collect(),
        }))
    }

    /// How far the board and the queue are from what was asked for.
    fn shortfall(&self, Draft { grid, queue, .. }: &Draft) -> u64 {
        let request = self.request;
        let count =
            |is_counted: fn(Cell) -> bool| grid.filled().filter(|(_, cell)| is_counted(*cell)).count();
        let off = |asked: Option<usize>, found: usize| asked.map_or(0, |asked| asked.abs_diff(found));
        let lacks_mod_pieces =
            !request.mod_pieces().is_empty() && request.pieces > 1 && !queue.iter().any(Step::uses_mods);
        let cells = off(request.height, tallest(grid))
            + off(request.garbage, count(Cell::is_garbage))
            + usize::from(grid.is_empty());
        weight::MISSING_PIECE * (request.pieces - queue.len() + usize::from(lacks_mod_pieces)) as u64
            + weight::MISSING_MOD_CELL * self.mod_cells.saturating_sub(count(Cell::is_modded)) as u64
            + weight::WRONG_CELL * cells as u64
    }

    /// In how many ways the line still wins with something else in the place of the mods' cells.
    fn winning_stand_ins(&mut self, draft: &Draft) -> Result<u64, Failure> {
        let (content, garbage) = (&self.request.content, self.request.settings.rules.facts().garbage);
        let stand_ins: [&dyn Fn(Cell) -> Cell; 3] =
            [&|_| Cell::EMPTY, &|_| garbage, &|cell| plain_twin(content, cell).unwrap_or(garbage)];
        let mut wins = 0;
        for stand_in in &stand_ins[..if self.need == Need::Strict { 3 } else { 1 }] {
            let mut plain = draft.clone();
            draft
                .grid
                .filled()
                .filter(|(_, cell)| cell.is_modded())
                .for_each(|(pos, cell)| plain.grid[pos] = stand_in(cell));
            wins +=
                u64::from(self.play_through(&plain)?.is_some_and(|(_, last, _)| last.status == Status::Won));
        }
        Ok(wins)
    }

    /// Up to `most` solutions other than `line`. `None` if the search was cut short.
    pub fn rivals(
        &mut self,
        root: &Position,
        line: &Line,
        most: usize,
    ) -> Result<Option<Vec<Line>>, Failure> {
        let mut tally = solve_from(&mut self.stepper, root, Limits::first(most + 1), self.watchdog)?;
        let is_known = tally.count > 1 || tally.complete && tally.lines.first() == Some(line);
        tally.lines.retain(|other| other != line);
        tally.lines.truncate(most);
        Ok(is_known.then_some(tally.lines))
    }

    /// Up to `most` other solutions that put every piece but one where `line` does. Most rivals are such, and
    /// they are far quicker to find.
    pub fn near_rivals(&mut self, root: &Position, line: &Line, most: usize) -> Result<Vec<Line>, Failure> {
        let (mut planned, mut position) = (Vec::new(), root.clone());
        for &played in line {
            planned.push(place_of(&position.state, played));
            let Some((next, _)) = self.play(&position, played)? else { break };
            position = next;
        }
        let (mut rivals, mut open) = (Vec::new(), vec![(root.clone(), Line::new(), false)]);
        while let Some((position, so_far, has_strayed)) = open.pop().filter(|_| rivals.len() < most) {
            for played in position.state.moves() {
                let strays = !planned.contains(&place_of(&position.state, played));
                if strays && has_strayed {
                    continue;
                }
                let Some((next, _)) = self.play(&position, played)? else { continue };
                let longer = [&so_far[..], &[played]].concat();
                match next.state.status {
                    Status::Won if longer != *line => rivals.push(longer),
                    Status::Playing => open.push((next, longer, strays || has_strayed)),
                    _ => {}
                }
            }
        }
        rivals.truncate(most);
        Ok(rivals)
    }
}

/// Which piece a move plays, and in which column and facing.
fn place_of(state: &State, played: Move) -> Option<(Step, Placement)> {
    let Move::Place { placement, finesse, .. } = played else { return None };
    Some((state.hand().play(state, finesse.hold)?.0, placement))
}

/// How far a rule set's goal is from being met. A mod's test says only yes or no.
fn miss(goal: &Goal, state: &State, links: &[&Link]) -> u64 {
    if goal.kind == GoalKind::Modded || goal.is_met(state, links) {
        return 0;
    }
    let number = goal.count.number;
    let gives = |number: &i64| {
        let exactly = Goal { count: Count { number: *number, exact: true }, ..goal.clone() };
        exactly.is_met(state, links)
    };
    let nearest = || (1..=number.max(8)).flat_map(|off| [number - off, number + off]).find(gives);
    match goal.tally(state).or_else(nearest) {
        Some(left) if goal.kind == GoalKind::Clear => weight::WRONG_CELL * left.unsigned_abs(),
        Some(found) => {
            let span = found.unsigned_abs().max(number.unsigned_abs()).max(1);
            weight::MISSED_FIGURE.saturating_mul(found.abs_diff(number)).div_ceil(span)
        }
        None => weight::MISSED_FIGURE,
    }
}
