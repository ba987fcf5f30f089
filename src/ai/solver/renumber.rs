//! Other numbers for a goal, which may leave a puzzle with one solution.

use std::sync::Arc;

use super::job::solve_here;
use crate::ai::solver::Limits;
use crate::host::Watchdog;
use crate::mods::game::{Engine, Failure, GameConfig};
use crate::rules::labels::parse_moves;
use crate::rules::level::Level;
use crate::rules::{Count, GoalKind};

#[derive(Clone, Copy)]
pub enum Renumbering {
    /// Exactly this much more than it asks for.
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

    /// What it makes of the goal with this index, if that has a number and gets another.
    pub fn count(
        self,
        config: &GameConfig,
        index: usize,
        watchdog: &Arc<Watchdog>,
    ) -> Result<Option<Count>, Failure> {
        let width = Engine::start(config, &[], watchdog)?.1.state.grid.width();
        let recorded = parse_moves(&config.level.boards[config.board].solution, width).unwrap_or_default();
        let state = Engine::start(config, &recorded, watchdog)?.1.state;
        let goal = &state.setup.goals[index];
        let old = goal.count;
        let count = match self {
            _ if !state.content().goal_spec(goal).map_or(goal.kind.counts(), |spec| spec.count.is_some()) => {
                None
            }
            Self::Exactly(more) if more != 0 && goal.kind == GoalKind::Score => None,
            Self::Exactly(more) => Some(Count { number: old.number.saturating_add(more), exact: true }),
            Self::AsRecorded => goal.tally(&state).map(|number| Count { number, exact: true }),
            Self::Highest => Some(highest(config, index, old.number, watchdog)?),
        };
        Ok(count.filter(|count| *count != old && count.number > 0))
    }
}

/// Doubles its steps up from `reached`, which some line reaches, and then halves them.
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
        (reached, step) = (reached + step, 2 * step);
    }
    while step > 1 {
        step /= 2;
        if is_reached(reached.checked_add(step))? {
            reached += step;
        }
    }
    Ok(Count { number: reached, exact: false })
}
