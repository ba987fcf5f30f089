//! How near a lost game came to its goal.

use std::fmt;

use crate::mods::game::Record;
use crate::play::live_game::LiveGame;
use crate::play::realtime::PlayerSlot;
use crate::rules::{Count, Goal, GoalKind, Link, Status};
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
    let turns = &record.turns[1..];
    let links = || turns.iter().flat_map(|turn| turn.links());
    let feats = || links().filter_map(|link| link.feat);
    let cells_removed = |link: &Link| link.removed().filter(|(_, cell)| goal.filter.passes(*cell)).count();
    let group_sizes = |link: &Link| -> Vec<usize> {
        let counted = link.groups.iter().filter(|group| goal.filter.passes(group.color));
        counted.map(|group| group.cells.len()).collect()
    };
    let figures: Vec<usize> = match goal.kind {
        GoalKind::Chain => turns.iter().map(|turn| turn.links().count()).collect(),
        GoalKind::ColorsAtOnce => links().map(Link::colors).collect(),
        GoalKind::CountAtOnce => links().map(cells_removed).collect(),
        GoalKind::GroupsAtOnce => links().map(|link| group_sizes(link).len()).collect(),
        GoalKind::GroupSize => links().flat_map(group_sizes).collect(),
        GoalKind::LinesAtOnce => feats().map(|feat| feat.lines).collect(),
        GoalKind::TSpin => feats().filter(|feat| feat.spin.is_some()).map(|feat| feat.lines).collect(),
        GoalKind::Combo => feats().map(|feat| feat.combo).collect(),
        _ => return None,
    };
    let distance = |&figure: &i64| (!goal.count.matches(figure), figure.abs_diff(goal.count.number));
    let nearest = figures.into_iter().map(|figure| figure as i64).min_by_key(distance);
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
            _ => t!("%{reached} of %{wanted} blobs", reached, wanted),
        })
    }
}
