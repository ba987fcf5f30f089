//! Other numbers for a goal, which may leave a puzzle with one solution.

use std::sync::Arc;

use super::Limits;
use super::job::solve_here;
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::labels::parse_moves;
use crate::rules::level::Level;
use crate::rules::{Count, GoalKind};

/// A way to choose another number for a goal.
#[derive(Clone, Copy)]
pub enum Renumbering {
    /// Exactly this much more than the goal asks for now.
    Exactly(i64),
    /// Exactly the total that the recorded solution reaches.
    AsRecorded,
    /// The most that any line reaches.
    Highest,
}

impl Renumbering {
    pub const ALL: [Self; 7] = [
        Self::AsRecorded,
        Self::Highest,
        Self::Exactly(0),
        Self::Exactly(1),
        Self::Exactly(-1),
        Self::Exactly(2),
        Self::Exactly(-2),
    ];

    /// The new count for the goal with this index. `None` if the goal has no number, or would keep its own.
    pub fn new_count(
        self,
        config: &GameConfig,
        index: usize,
        watchdog: &Arc<Watchdog>,
    ) -> Result<Option<Count>, Failure> {
        let (_, opened) = Engine::start(config, &[], watchdog)?;
        let solution = &config.level.boards[config.board].solution;
        let recorded = parse_moves(solution, opened.state.grid.width()).unwrap_or_default();
        let (_, solved) = Engine::start(config, &recorded, watchdog)?;
        let goal = &solved.state.setup.goals[index];
        let has_a_number = match solved.state.content().goal_spec(goal) {
            Some(spec) => spec.count.is_some(),
            None => goal.kind.counts(),
        };
        let old = goal.count;
        let count = match self {
            _ if !has_a_number => None,
            Self::Exactly(more) if more != 0 && goal.kind == GoalKind::Score => None,
            Self::Exactly(more) => Some(Count { number: old.number.saturating_add(more), exact: true }),
            Self::AsRecorded => goal.tally(&solved.state).map(|number| Count { number, exact: true }),
            Self::Highest => Some(highest(config, index, old.number, watchdog)?),
        };
        Ok(count.filter(|count| *count != old && count.number > 0))
    }
}

/// The highest number that any line reaches in the goal with this index. Some line is known to reach
/// `reached`. It searches upward in steps that double, and then in steps that halve.
fn highest(
    config: &GameConfig,
    index: usize,
    mut reached: i64,
    watchdog: &Arc<Watchdog>,
) -> Result<Count, Failure> {
    let is_reached = |number: Option<i64>| -> Result<bool, Failure> {
        let Some(number) = number else { return Ok(false) };
        let mut level = Level::clone(&config.level);
        level.goals[index].count = Count { number, exact: false };
        let raised = GameConfig { level: Arc::new(level), ..config.clone() };
        Ok(solve_here(&raised, &[], Limits { stop_after: 1, list: 0 }, watchdog)?.count > 0)
    };
    let mut step = 1_i64;
    while step < i64::MAX / 2 && is_reached(reached.checked_add(step))? {
        reached += step;
        step *= 2;
    }
    while step > 1 {
        step /= 2;
        if is_reached(reached.checked_add(step))? {
            reached += step;
        }
    }
    Ok(Count { number: reached, exact: false })
}
