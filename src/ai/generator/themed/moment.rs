//! Poses a moment of a game as a puzzle: do the most that its next pieces allow.

use std::sync::Arc;

use super::{Theme, ThemedPuzzle, config_of};
use crate::ai::generator::draft::count_cells;
use crate::ai::solver::job::solve_here;
use crate::ai::solver::{Difficulty, Limits};
use crate::formats::Source;
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::level::{Board, Level, Rows};
use crate::rules::puyo::Pair;
use crate::rules::{Cell, Count, Filter, Goal, GoalKind, Grid, RuleSet, Setting, State, Step, write_moves};

/// With more solutions than this, a puzzle can be stumbled through.
const MAX_SOLUTIONS: u64 = 5;

/// A board from a game with no mods, and some pieces to play on it.
#[derive(Clone)]
pub struct Moment<'a> {
    rules: RuleSet,
    grid: Grid,
    queue: Vec<Step>,
    watchdog: &'a Arc<Watchdog>,
}

impl<'a> Moment<'a> {
    pub fn new(state: &State, queue: Vec<Step>, watchdog: &'a Arc<Watchdog>) -> Self {
        Self { rules: state.settings().rules, grid: state.grid.clone(), queue, watchdog }
    }

    pub fn with_queue(&self, queue: &[Step]) -> Self {
        Self { queue: queue.to_vec(), ..self.clone() }
    }

    /// The moment as a game whose goal is to reach `number`.
    fn game(&self, kind: GoalKind, number: i64) -> GameConfig {
        let board = Board { cells: Rows(self.grid.to_rows()), queue: self.queue.clone(), ..Board::default() };
        let goals = vec![Goal::new(kind, Count { number, exact: false }, Filter::All)];
        let mut level = Level { rules: self.rules, goals, boards: vec![board], ..Level::blank("rated") };
        // The queue is in the order in which it was played, so it needs no hold.
        if self.rules.default_of(Setting::Hold) == 1 {
            level.settings.insert(Setting::Hold, 0);
        }
        config_of(level, Vec::new())
    }

    fn can_reach(&self, kind: GoalKind, number: i64) -> Result<bool, Failure> {
        if self.queue.is_empty() {
            return Ok(false);
        }
        let any_solution = Limits { stop_after: 1, list: 0 };
        Ok(solve_here(&self.game(kind, number), &[], any_solution, self.watchdog)?.count > 0)
    }

    /// The highest number that the queue can reach in this kind of goal, or `at_least` if that is higher.
    pub fn best_number(&self, kind: GoalKind, at_least: i64) -> Result<i64, Failure> {
        let mut number = at_least;
        while self.can_reach(kind, number + 1)? {
            number += 1;
        }
        Ok(number)
    }

    /// Makes a puzzle that asks for the highest number there is. Returns `None` unless that is `min_number` or more,
    /// needs every piece, and has few solutions.
    pub fn puzzle(
        &self,
        theme: Theme,
        kind: GoalKind,
        min_number: i64,
    ) -> Result<Option<ThemedPuzzle>, Failure> {
        let all_but_last = &self.queue[..self.queue.len().saturating_sub(1)];
        let without_last_piece = self.with_queue(all_but_last).best_number(kind, min_number - 1)?;
        let number = self.best_number(kind, without_last_piece)?;
        if number == without_last_piece {
            return Ok(None);
        }
        let config = self.game(kind, number);
        let limits = Limits { stop_after: MAX_SOLUTIONS + 1, list: 1 };
        let tally = solve_here(&config, &[], limits, self.watchdog)?;
        if !tally.complete {
            return Ok(None);
        }
        let Some(line) = tally.lines.first() else { return Ok(None) };
        let (_, won) = Engine::start(&config, line, self.watchdog)?;
        let mut level = Arc::unwrap_or_clone(config.level);
        level.boards[0].solution = write_moves(line, won.state.settings());
        let difficulty = Difficulty::of(&won, &tally);
        Ok(Some(ThemedPuzzle { theme, source: Source::CpuGame, level, difficulty, solutions: tally.count }))
    }

    /// Makes a puzzle that asks for the longest chain. The board decides its theme.
    pub fn chain_puzzle(&self, min_links: i64) -> Result<Option<ThemedPuzzle>, Failure> {
        let Some(mut puzzle) = self.puzzle(Theme::Fire, GoalKind::Chain, min_links)? else { return Ok(None) };
        if count_cells(&self.grid, Cell::is_garbage) >= self.grid.width() {
            puzzle.theme = Theme::Dig;
        } else if !self.holds_chain(puzzle.level.goals[0].count.number)? {
            puzzle.theme = Theme::Extend;
        }
        Ok(Some(puzzle))
    }

    /// Whether two pairs of one color would set off this many links.
    fn holds_chain(&self, links: i64) -> Result<bool, Failure> {
        for color in Cell::COLORS {
            let pair = Step::Pair(Pair { pivot: color, satellite: color });
            if self.with_queue(&[pair.clone(), pair]).can_reach(GoalKind::Chain, links)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
