//! A level's goals, tested on bitboards as [`Goal::is_met`] tests them.

use super::palette::Palette;
use super::planes::{Code, Planes, Squares};
use super::spot::{COUNTED, Group, Removed, Spot, colors_in};
use crate::rules::{Cell, Filter, Goal, GoalKind, State};

pub struct Aims {
    /// The rule set's goals, each with the cells that pass its filter.
    own: Vec<(Goal, Vec<Code>)>,
    modded: Vec<Goal>,
    counts_removed: bool,
}

impl Aims {
    /// `None` for goals that the rule set does not have, or too many.
    pub fn new(root: &State, palette: &Palette, counts_removed: bool) -> Option<Self> {
        let goals = &root.setup.goals;
        let (modded, own): (Vec<_>, Vec<_>) = goals.iter().cloned().partition(|goal| goal.modded.is_some());
        let own = own.into_iter().map(|goal| (goal.clone(), palette.passing(goal.filter))).collect();
        (goals.len() <= 32 && goals.iter().all(|goal| goal.suits(root.settings().rules))).then_some(Self {
            own,
            modded,
            counts_removed,
        })
    }

    pub fn modded(&self) -> &[Goal] {
        &self.modded
    }

    /// Whether it may matter to a goal where a piece lands on `board`, though nothing pops.
    pub fn may_be_met_by_landing(&self, board: &Planes) -> bool {
        self.own.iter().any(|(goal, codes)| goal.kind == GoalKind::Clear && board.any_of(codes) == 0)
    }

    /// Counts the cells that a link takes from a board, and returns a bit for each goal that it meets by itself.
    pub fn see_link(
        &self,
        palette: &Palette,
        groups: &[Group],
        (board, gone): (&Planes, Squares),
        removed: &mut Removed,
    ) -> Option<u32> {
        for &(_, code) in palette.kinds.iter().take_while(|_| self.counts_removed) {
            let count = &mut removed[palette.counts_as(code).index() % Cell::FIRST_MODDED.index()];
            *count = count.checked_add((board.cells(code) & gone).count_ones() as u16)?;
        }
        let is_met = |(goal, codes): &(Goal, Vec<Code>)| {
            let matches = |found: usize| goal.count.matches(found as i64);
            let mut passing =
                groups.iter().filter(|group| goal.filter == Filter::All || goal.filter.passes(group.color));
            match goal.kind {
                GoalKind::ColorsAtOnce => matches(colors_in(groups)),
                GoalKind::CountAtOnce => matches((board.any_of(codes) & gone).count_ones() as usize),
                GoalKind::GroupsAtOnce => goal.filter != Filter::Garbage && matches(passing.count()),
                GoalKind::GroupSize => passing.any(|group| matches(group.size())),
                _ => false,
            }
        };
        Some(self.own.iter().enumerate().fold(0, |met, (index, own)| met | u32::from(is_met(own)) << index))
    }

    /// Whether there are goals, and all but the mods' hold after a turn of this many links.
    pub fn are_own_met(&self, spot: &Spot, links: usize, met_by_links: u32) -> bool {
        let removed = || COUNTED.into_iter().zip(spot.removed.map(i64::from));
        let is_met = |(index, (goal, codes)): (usize, &(Goal, Vec<Code>))| match goal.kind {
            GoalKind::Clear => spot.board.any_of(codes) == 0,
            GoalKind::Score => goal.count.matches(spot.score),
            GoalKind::Chain => goal.count.matches(links as i64),
            GoalKind::TotalColors => goal
                .count
                .matches(removed().filter(|(cell, count)| cell.is_color() && *count > 0).count() as i64),
            GoalKind::TotalCount => goal
                .count
                .matches(removed().filter(|(cell, _)| goal.filter.passes(*cell)).map(|it| it.1).sum()),
            _ => met_by_links >> index & 1 == 1,
        };
        self.own.len() + self.modded.len() > 0 && self.own.iter().enumerate().all(is_met)
    }
}
