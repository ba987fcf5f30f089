//! How near a lost puzzle came to its goal.

use std::fmt;

use crate::mods::game::Record;
use crate::rules::{Count, Goal, GoalKind, Link};
use crate::text::words::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NearMiss {
    kind: GoalKind,
    /// For a goal of clearing, the cells that are left.
    reached: i64,
    wanted: Count,
}

impl NearMiss {
    /// For the first goal that has a figure and fell short of it.
    pub fn of(record: &Record) -> Option<Self> {
        record.state.setup.goals.iter().find_map(|goal| {
            let reached = goal.tally(&record.state).or_else(|| nearest(goal, record))?;
            let is_met = if goal.kind.counts() { goal.count.matches(reached) } else { reached == 0 };
            (!is_met).then_some(Self { kind: goal.kind, reached, wanted: goal.count })
        })
    }
}

/// Of all that the moves did toward a goal that one of them must meet, the figure nearest to it.
fn nearest(goal: &Goal, record: &Record) -> Option<i64> {
    let turns = &record.turns[1..];
    let links = || turns.iter().flat_map(|turn| turn.links());
    let groups = |link: &'_ Link| -> Vec<usize> {
        let counted = link.groups.iter().filter(|group| goal.filter.passes(group.color));
        counted.map(|group| group.cells.len()).collect()
    };
    let feats = || links().filter_map(|link| link.feat);
    let figures: Vec<usize> = match goal.kind {
        GoalKind::Chain => turns.iter().map(|turn| turn.links().count()).collect(),
        GoalKind::ColorsAtOnce => links().map(Link::colors).collect(),
        GoalKind::CountAtOnce => {
            links().map(|link| link.removed().filter(|(_, cell)| goal.filter.passes(*cell)).count()).collect()
        }
        GoalKind::GroupsAtOnce => links().map(|link| groups(link).len()).collect(),
        GoalKind::GroupSize => links().flat_map(groups).collect(),
        GoalKind::LinesAtOnce => feats().map(|feat| feat.lines).collect(),
        GoalKind::TSpin => feats().filter(|feat| feat.spin.is_some()).map(|feat| feat.lines).collect(),
        GoalKind::Combo => feats().map(|feat| feat.combo).collect(),
        _ => return None,
    };
    let distance = |&figure: &i64| (!goal.count.matches(figure), figure.abs_diff(goal.count.number));
    Some(figures.into_iter().map(|figure| figure as i64).min_by_key(distance).unwrap_or(0))
}

impl fmt::Display for NearMiss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (reached, wanted) = (grouped(self.reached), grouped(self.wanted.number));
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
