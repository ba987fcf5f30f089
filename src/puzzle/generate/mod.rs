//! New puzzles. Each attempt plans a chain, builds it backwards, lifts the pairs off it, and is
//! kept only if the solver finds one solution, which uses every pair.

mod build;
mod plan;
mod request;

use std::collections::HashSet;
use std::sync::Arc;

pub use request::{MAX_PIECES, Request, can_generate};

use super::Trials;
use super::solver::solve_here;
use crate::format::level::{Board, Level, Rows};
use crate::game::{Engine, Failure, GameConfig};
use crate::rules::{Cell, Grid, Rng, Status, Step, write_moves};
use crate::script::Watchdog;
use crate::search::{Limits, Verdict};

/// An endless supply of different puzzles. Attempts are numbered and seeded by their number, so
/// the threads make no difference to what comes out.
pub struct Generator {
    attempts: Trials<Board>,
    seen: HashSet<Vec<u16>>,
}

impl Generator {
    /// Fails with the reason if no puzzle can meet the request.
    pub fn start(request: Request, threads: usize) -> Result<Self, String> {
        request.check()?;
        let attempts =
            Trials::start(usize::MAX, threads, move |number, watchdog| attempt(&request, number, watchdog));
        Ok(Self { attempts, seen: HashSet::new() })
    }

    pub fn attempts(&self) -> usize {
        self.attempts.progress().0
    }

    /// The next puzzle with its solution recorded, if it is ready. It never waits.
    pub fn poll(&mut self) -> Result<Option<Board>, Failure> {
        while let Some(board) = self.attempts.poll()? {
            if self.seen.insert(likeness(&board)) {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }
}

fn attempt(request: &Request, number: usize, watchdog: &Arc<Watchdog>) -> Result<Option<Board>, Failure> {
    let mut dice = Dice(Rng::stream(&request.seed, &format!("puzzle {number}")));
    let plan = plan::draw(request, &mut dice);
    let Some(build::Built { grid, queue, line }) = build::build(request, &plan, &mut dice) else {
        return Ok(None);
    };
    let board = Board {
        cells: Rows(grid.to_rows()),
        queue,
        ..request.config.level.boards[request.config.board].clone()
    };
    let level = Arc::new(Level { boards: vec![board.clone()], ..Level::clone(&request.config.level) });
    let config = GameConfig { level, board: 0, ..request.config.clone() };
    let (_, planned) = Engine::start(&config, &line, watchdog)?;
    if planned.state.status != Status::Won || planned.state.turn < request.pieces {
        return Ok(None);
    }
    let tally = solve_here(&config, &[], Limits { stop_after: 2, list: 0 }, watchdog)?;
    let solution = write_moves(&planned.line(), &request.settings);
    Ok((tally.verdict() == Verdict::Unique).then_some(Board { solution, ..board }))
}

/// The same for boards that are recolorings or mirror images of each other.
pub(super) fn likeness(board: &Board) -> Vec<u16> {
    let rows = board.cells.occupied();
    let grid = Grid::from_rows(rows.first().map_or(1, Vec::len), rows.len(), rows);
    let by_first_use = |grid: &Grid| {
        let mut colors = Vec::new();
        let mut name = |cell: Cell| {
            if cell.is_color() && !colors.contains(&cell) {
                colors.push(cell);
            }
            colors.iter().position(|&color| color == cell).map_or(cell.number(), |index| index as u16 + 1)
        };
        let mut names: Vec<u16> = grid.to_rows().concat().into_iter().map(&mut name).collect();
        for step in &board.queue {
            if let Step::Pair(pair) = step {
                let halves = [name(pair.pivot), name(pair.satellite)];
                names.extend([halves[0].min(halves[1]), halves[0].max(halves[1])]);
            }
        }
        names
    };
    by_first_use(&grid).min(by_first_use(&grid.mirrored()))
}

struct Dice(Rng);

impl Dice {
    /// From 0 to `most`, both included.
    fn up_to(&mut self, most: usize) -> usize {
        self.0.up_to(most as u64) as usize
    }

    fn one_in(&mut self, sides: usize) -> bool {
        self.up_to(sides - 1) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.up_to(items.len().saturating_sub(1))).copied()
    }
}
