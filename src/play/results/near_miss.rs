//! How near a lost game came to its goal.

use std::fmt;

use crate::mods::game::Record;
use crate::play::live_game::LiveGame;
use crate::play::realtime::PlayerSlot;
use crate::rules::{Count, Goal, GoalKind, Status};
use crate::text::words::grouped;

/// A goal that was not met, and the figure that the player reached in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NearMiss {
    kind: GoalKind,
    /// For a goal of clearing, this is the number of cells that are left.
    reached: i64,
    wanted: Count,
}

impl NearMiss {
    /// The first goal with a figure that the first lost board fell short of.
    pub(in crate::play) fn of_lost_board(game: &LiveGame) -> Option<Self> {
        let is_lost = |slot: &&PlayerSlot| matches!(slot.ending(), Some(Status::Lost(_)));
        let record = game.simulation.slots.iter().find(is_lost)?.session.record()?;
        record.state.setup.goals.iter().find_map(|goal| Self::of_goal(goal, record))
    }

    fn of_goal(goal: &Goal, record: &Record) -> Option<Self> {
        let reached = goal.tally(&record.state).or_else(|| nearest_figure(goal, record))?;
        let is_met = if goal.kind.counts() { goal.count.matches(reached) } else { reached == 0 };
        if is_met { None } else { Some(Self { kind: goal.kind, reached, wanted: goal.count }) }
    }
}

/// For a goal that a single move must meet: of the figures of all moves, the one that is nearest to it.
fn nearest_figure(goal: &Goal, record: &Record) -> Option<i64> {
    if goal.kind == GoalKind::Modded {
        return None;
    }
    let figures = record.turns[1..].iter().flat_map(|turn| goal.figures_in(turn));
    let distance = |&figure: &i64| (!goal.count.matches(figure), figure.abs_diff(goal.count.number));
    let nearest = figures.map(|figure| figure as i64).min_by_key(distance);
    Some(nearest.unwrap_or(0))
}

impl fmt::Display for NearMiss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reached = grouped(self.reached);
        let wanted = grouped(self.wanted.number);
        f.write_str(&match self.kind {
            GoalKind::Clear => t!("%{reached} left to clear", reached),
            _ if self.reached > self.wanted.number => {
                t!("%{reached}, where it must be exactly %{wanted}", reached, wanted)
            }
            GoalKind::Chain => t!("%{reached} of %{wanted} links", reached, wanted),
            GoalKind::Score => t!("%{reached} of %{wanted} points", reached, wanted),
            GoalKind::ColorsAtOnce | GoalKind::TotalColors => {
                t!("%{reached} of %{wanted} colors", reached, wanted)
            }
            GoalKind::GroupsAtOnce => t!("%{reached} of %{wanted} groups", reached, wanted),
            GoalKind::LinesAtOnce | GoalKind::TotalLines | GoalKind::TSpin => {
                t!("%{reached} of %{wanted} lines", reached, wanted)
            }
            GoalKind::Combo => t!("A combo of %{reached} out of %{wanted}", reached, wanted),
            GoalKind::CountAtOnce | GoalKind::TotalCount | GoalKind::GroupSize | GoalKind::Modded => {
                t!("%{reached} of %{wanted} blobs", reached, wanted)
            }
        })
    }
}
