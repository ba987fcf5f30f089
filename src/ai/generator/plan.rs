//! Plans what a puzzle's winning chain is to pop, link by link. A plan is only a good guess: the solver has the
//! last word.
//!
//! The daily puzzles depend on the order in which this draws its random numbers.

use super::Brief;
use super::dice::Dice;
use crate::rules::{Cell, Filter, Goal, GoalKind};

/// A group that is to pop.
#[derive(Clone, Copy)]
pub struct PlannedGroup {
    /// `None` for whichever color fits.
    pub color: Option<Cell>,
    pub size: usize,
}

/// What one link is to pop.
pub struct PlannedLink {
    pub groups: Vec<PlannedGroup>,
    /// How many cells of garbage go with the groups.
    pub garbage: usize,
}

impl PlannedLink {
    fn colored_cells(&self) -> usize {
        self.groups.iter().map(|group| group.size).sum()
    }
}

/// A chain, and what it leaves on the board.
pub struct Plan {
    /// The colors for the groups that have none of their own.
    pub palette: Vec<Cell>,
    pub links: Vec<PlannedLink>,
    /// How many cells of garbage the chain leaves.
    pub spare_garbage: usize,
    /// The colors that it may leave too.
    pub spare_colors: Vec<Cell>,
}

impl Plan {
    /// Draws a random plan that is likely to meet the goals.
    pub fn draw(brief: &Brief, dice: &mut Dice) -> Self {
        let goals = brief.goals();
        let must_go =
            |cell: Cell| goals.iter().any(|goal| goal.kind == GoalKind::Clear && goal.filter.passes(cell));
        let palette = brief.palette();
        let spare_colors = palette.iter().copied().filter(|&color| !must_go(color)).collect();
        let mut plan =
            Self { palette, links: Vec::new(), spare_garbage: draw_garbage(brief, dice), spare_colors };

        let min_size = brief.settings.erase_count;
        for _ in 0..plan.draw_length(brief, dice) {
            let size = min_size + usize::from(dice.one_in(6));
            plan.links.push(PlannedLink { groups: vec![PlannedGroup { color: None, size }], garbage: 0 });
        }
        // One pair can seldom complete several groups, so the large link is not the first if there is another.
        let large_link = plan.links.len() - 1 - dice.up_to(plan.links.len().saturating_sub(2));

        let counts_garbage = goals.iter().any(|goal| goal.filter == Filter::Garbage && goal.kind.counts());
        if !counts_garbage {
            let popped =
                if must_go(Cell::GARBAGE) { plan.spare_garbage } else { dice.up_to(plan.spare_garbage) };
            plan.scatter_garbage(popped, dice);
        }
        for goal in goals {
            plan.fit_to_goal(goal, large_link, min_size, dice);
        }
        if must_go(Cell::GARBAGE) {
            plan.scatter_garbage(plan.spare_garbage, dice);
        }
        plan
    }

    /// How many cells the chain pops, garbage included.
    pub fn chain_cells(&self) -> usize {
        self.links.iter().map(|link| link.garbage + link.colored_cells()).sum()
    }

    /// How many links the chain is to have.
    fn draw_length(&self, brief: &Brief, dice: &mut Dice) -> usize {
        let request = &brief.request;
        let min_size = brief.settings.erase_count;
        if let Some(goal) = brief.goal(GoalKind::Chain) {
            return goal.count.number as usize;
        }
        if let Some(goal) = brief.goal(GoalKind::TotalCount)
            && matches!(goal.filter, Filter::All | Filter::AnyColor)
        {
            let groups = goal.count.number as usize / min_size;
            return groups.saturating_sub(dice.up_to(2)).max(1);
        }
        let must_fill_height = request.height.is_some() && self.spare_colors.is_empty();
        let links = if brief.goal(GoalKind::Score).is_some() || must_fill_height {
            let squares = brief.settings.width * request.height.unwrap_or(brief.settings.height);
            1 + dice.up_to(squares / min_size)
        } else {
            request.pieces.div_ceil(2) + dice.up_to(3)
        };
        let colors_needed = brief.goal(GoalKind::TotalColors).map_or(1, |goal| goal.count.number as usize);
        links.max(colors_needed)
    }

    fn random_link(&mut self, dice: &mut Dice) -> &mut PlannedLink {
        let index = dice.up_to(self.links.len() - 1);
        &mut self.links[index]
    }

    /// Moves up to `count` cells of the spare garbage into random links.
    fn scatter_garbage(&mut self, count: usize, dice: &mut Dice) {
        for _ in 0..count.min(self.spare_garbage) {
            self.random_link(dice).garbage += 1;
            self.spare_garbage -= 1;
        }
    }

    /// Changes the plan toward `goal`. What must happen at once happens in the link with the index `large_link`.
    fn fit_to_goal(&mut self, goal: &Goal, large_link: usize, min_size: usize, dice: &mut Dice) {
        let number = goal.count.number as usize;
        let color = if let Filter::Color(color) = goal.filter { Some(color) } else { None };
        let counted_garbage = |link: &PlannedLink| if goal.filter == Filter::All { link.garbage } else { 0 };
        let large = &mut self.links[large_link];
        match goal.kind {
            GoalKind::Clear => large.groups[0].color = large.groups[0].color.or(color),
            GoalKind::ColorsAtOnce => {
                let group = |&color: &Cell| PlannedGroup { color: Some(color), size: min_size };
                large.groups = self.palette[..number].iter().map(group).collect();
            }
            GoalKind::GroupsAtOnce => large.groups = vec![PlannedGroup { color, size: min_size }; number],
            GoalKind::GroupSize => large.groups[0] = PlannedGroup { color, size: number.max(min_size) },
            GoalKind::CountAtOnce if goal.filter == Filter::Garbage => {
                let blobs = min_size.max(number + dice.up_to(2));
                large.groups = split_into_groups(blobs, None, min_size, dice);
                large.garbage = number;
                self.spare_garbage = self.spare_garbage.saturating_sub(number);
            }
            GoalKind::CountAtOnce => {
                let blobs = number.saturating_sub(counted_garbage(large));
                large.groups = split_into_groups(blobs, color, min_size, dice);
            }
            GoalKind::TotalColors => {
                let groups = self.links.iter_mut().flat_map(|link| &mut link.groups);
                for (group, &color) in groups.zip(self.palette[..number].iter().cycle()) {
                    group.color.get_or_insert(color);
                }
            }
            GoalKind::TotalCount if goal.filter == Filter::Garbage => self.scatter_garbage(number, dice),
            GoalKind::TotalCount if color.is_some() => {
                self.add_only_groups_of_color(split_into_groups(number, color, min_size, dice), dice);
            }
            GoalKind::TotalCount => {
                let planned =
                    self.links.iter().map(|link| counted_garbage(link) + link.colored_cells()).sum();
                for _ in planned..number {
                    self.random_link(dice).groups[0].size += 1;
                }
            }
            // Any other goal has set the chain's length, or is left to chance.
            _ => {}
        }
    }

    /// Adds groups of one color, and keeps that color out of all others. They replace other groups where they can.
    fn add_only_groups_of_color(&mut self, groups: Vec<PlannedGroup>, dice: &mut Dice) {
        self.palette.retain(|&color| Some(color) != groups[0].color);
        for group in groups {
            let link = self.random_link(dice);
            if link.groups[0].color.is_none() {
                link.groups[0] = group;
            } else {
                link.groups.push(group);
            }
        }
    }
}

/// How many cells of garbage the board is to have.
fn draw_garbage(brief: &Brief, dice: &mut Dice) -> usize {
    let about_garbage = brief.goals().iter().filter(|goal| goal.filter == Filter::Garbage);
    let needed = about_garbage.map(|goal| goal.count.number.max(1) as usize).max();
    // The dice are rolled even if the request gives the number, since the daily puzzles were made that way.
    let by_chance = match needed {
        Some(needed) => needed + dice.up_to(3),
        None if dice.one_in(3) => 1 + dice.up_to(2 * brief.request.pieces + 2),
        None => 0,
    };
    brief.request.garbage.unwrap_or(by_chance)
}

/// Makes groups of at least `min_size` that have this many `cells` together.
fn split_into_groups(
    cells: usize,
    color: Option<Cell>,
    min_size: usize,
    dice: &mut Dice,
) -> Vec<PlannedGroup> {
    let max_groups = cells / min_size;
    let count = max_groups.saturating_sub(dice.up_to(max_groups / 2)).max(1);
    let mut groups = vec![PlannedGroup { color, size: min_size }; count];
    for _ in count * min_size..cells {
        groups[dice.up_to(count - 1)].size += 1;
    }
    groups
}
