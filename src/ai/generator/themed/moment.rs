//! A moment of a game, posed as a puzzle: do the most that its next pieces allow.

use std::sync::Arc;

use super::{Source, Theme, ThemedPuzzle};
use crate::ai::solver::job::solve_here;
use crate::ai::solver::{Difficulty, Limits};
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::level::{Board, Level, Rows};
use crate::rules::puyo::Pair;
use crate::rules::{Cell, Count, Filter, Goal, GoalKind, Grid, RuleSet, Setting, State, Step, write_moves};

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

    fn with_queue(&self, queue: &[Step]) -> Self {
        Self { queue: queue.to_vec(), ..self.clone() }
    }

    fn config(&self, kind: GoalKind, number: i64) -> GameConfig {
        let board = Board { cells: Rows(self.grid.to_rows()), queue: self.queue.clone(), ..Board::default() };
        let goals = vec![Goal::new(kind, Count { number, exact: false }, Filter::All)];
        let mut level = Level { rules: self.rules, goals, boards: vec![board], ..Level::blank("rated") };
        // The queue is in the order in which it was played.
        level.settings.extend((self.rules.default_of(Setting::Hold) == 1).then_some((Setting::Hold, 0)));
        super::config_of(level, Vec::new())
    }

    /// The highest number of this kind of goal that the queue can reach, if that is over `floor`. If not, `floor`.
    pub fn most(&self, kind: GoalKind, mut floor: i64) -> Result<i64, Failure> {
        let any = Limits { stop_after: 1, list: 0 };
        while !self.queue.is_empty()
            && solve_here(&self.config(kind, floor + 1), &[], any, self.watchdog)?.count > 0
        {
            floor += 1;
        }
        Ok(floor)
    }

    /// Asks for the most there is, if that is `least` or more, needs every piece, and leaves few solutions.
    pub fn pose(&self, theme: Theme, kind: GoalKind, least: i64) -> Result<Option<ThemedPuzzle>, Failure> {
        let spare = self.queue.len().saturating_sub(1);
        let with_fewer = self.with_queue(&self.queue[..spare]).most(kind, least - 1)?;
        let number = self.most(kind, with_fewer)?;
        if number == with_fewer {
            return Ok(None);
        }
        let config = self.config(kind, number);
        let tally =
            solve_here(&config, &[], Limits { stop_after: 6 << (2 * spare), list: 1 }, self.watchdog)?;
        let Some(line) = tally.lines.first().filter(|_| tally.complete) else { return Ok(None) };
        let (_, won) = Engine::start(&config, line, self.watchdog)?;
        let mut level = Arc::unwrap_or_clone(config.level);
        level.boards[0].solution = write_moves(line, won.state.settings());
        let difficulty = Difficulty::of(&won, &tally);
        Ok(Some(ThemedPuzzle { theme, source: Source::CpuGame, level, difficulty }))
    }

    /// Asks for the longest chain. Its theme depends on whether the board holds that chain already.
    pub fn pose_chain(&self, least: i64) -> Result<Option<ThemedPuzzle>, Failure> {
        let Some(puzzle) = self.pose(Theme::Fire, GoalKind::Chain, least)? else { return Ok(None) };
        let theme =
            if self.holds_chain(puzzle.level.goals[0].count.number)? { Theme::Fire } else { Theme::Extend };
        let is_buried = self.grid.filled().filter(|(_, cell)| cell.is_garbage()).count() >= self.grid.width();
        Ok(Some(ThemedPuzzle { theme: if is_buried { Theme::Dig } else { theme }, ..puzzle }))
    }

    /// Whether blobs of one color would set off so many links.
    fn holds_chain(&self, links: i64) -> Result<bool, Failure> {
        for color in Cell::COLORS {
            let double = Step::Pair(Pair { pivot: color, satellite: color });
            if self.with_queue(&[double.clone(), double]).most(GoalKind::Chain, links - 1)? >= links {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
