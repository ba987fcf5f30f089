//! What a puzzle's winning chain is to pop, link by link. A plan is only a good guess: the
//! solver has the last word.

use super::{Dice, Request};
use crate::rules::{Cell, Filter, Goal, GoalKind};

#[derive(Clone, Copy)]
pub struct Group {
    /// `None` for whichever color fits.
    pub color: Option<Cell>,
    pub size: usize,
}

#[derive(Clone, Default)]
pub struct Link {
    pub groups: Vec<Group>,
    pub garbage: usize,
}

pub struct Plan {
    pub palette: Vec<Cell>,
    pub links: Vec<Link>,
    /// Garbage that the chain leaves behind.
    pub spare_garbage: usize,
    /// The colors that may be left behind too.
    pub spare_colors: Vec<Cell>,
}

pub fn draw(request: &Request, dice: &mut Dice) -> Plan {
    let palette = request.palette();
    let must_go = |cell: Cell| {
        request.goals().iter().any(|goal| goal.kind == GoalKind::Clear && goal.filter.passes(cell))
    };
    let spare_colors = palette.iter().copied().filter(|&color| !must_go(color)).collect();
    let mut plan = Plan { palette, links: Vec::new(), spare_garbage: garbage(request, dice), spare_colors };
    let least = request.settings.erase_count;
    for _ in 0..links(request, &plan, dice) {
        let size = least + usize::from(dice.one_in(6));
        plan.links.push(Link { groups: vec![Group { color: None, size }], garbage: 0 });
    }
    // One pair can seldom complete several groups, so the large link is not the first.
    let star = plan.links.len() - 1 - dice.up_to(plan.links.len().saturating_sub(2));
    let is_counted = |goal: &Goal| goal.filter == Filter::Garbage && goal.kind.counts();
    if !request.goals().iter().any(is_counted) {
        let popped = if must_go(Cell::GARBAGE) { plan.spare_garbage } else { dice.up_to(plan.spare_garbage) };
        plan.scatter_garbage(popped, dice);
    }
    request.goals().iter().for_each(|goal| plan.fit(goal, star, least, dice));
    if must_go(Cell::GARBAGE) {
        plan.scatter_garbage(plan.spare_garbage, dice);
    }
    plan
}

fn garbage(request: &Request, dice: &mut Dice) -> usize {
    let of_garbage = request.goals().iter().filter(|goal| goal.filter == Filter::Garbage);
    let by_chance = match of_garbage.map(|goal| goal.count.number.max(1) as usize).max() {
        Some(needed) => needed + dice.up_to(3),
        None if dice.one_in(3) => 1 + dice.up_to(2 * request.pieces + 2),
        None => 0,
    };
    request.garbage.unwrap_or(by_chance)
}

fn links(request: &Request, plan: &Plan, dice: &mut Dice) -> usize {
    let figure = |kind| {
        request
            .goals()
            .iter()
            .find(|goal| goal.kind == kind)
            .map(|goal| (goal.count.number as usize, goal.filter))
    };
    let (least, width) = (request.settings.erase_count, request.settings.width);
    if let Some((links, _)) = figure(GoalKind::Chain) {
        return links;
    }
    if let Some((cells, Filter::All | Filter::AnyColor)) = figure(GoalKind::TotalCount) {
        return (cells / least).saturating_sub(dice.up_to(2)).max(1);
    }
    let most = width * request.height.unwrap_or(request.settings.height) / least;
    let is_open_ended =
        figure(GoalKind::Score).is_some() || (request.height.is_some() && plan.spare_colors.is_empty());
    let links = if is_open_ended { 1 + dice.up_to(most) } else { request.pieces.div_ceil(2) + dice.up_to(3) };
    links.max(figure(GoalKind::TotalColors).map_or(1, |(colors, _)| colors))
}

impl Link {
    fn colored_cells(&self) -> usize {
        self.groups.iter().map(|group| group.size).sum()
    }
}

impl Plan {
    pub fn chain_cells(&self) -> usize {
        self.links.iter().map(|link| link.garbage + link.colored_cells()).sum()
    }

    fn scatter_garbage(&mut self, count: usize, dice: &mut Dice) {
        for _ in 0..count.min(self.spare_garbage) {
            let link = dice.up_to(self.links.len() - 1);
            self.links[link].garbage += 1;
            self.spare_garbage -= 1;
        }
    }

    /// Changes the plan towards `goal`. What must happen at once happens in the link `star`.
    fn fit(&mut self, goal: &Goal, star: usize, least: usize, dice: &mut Dice) {
        let number = goal.count.number as usize;
        let color = if let Filter::Color(color) = goal.filter { Some(color) } else { None };
        let counted_garbage = |link: &Link| if goal.filter == Filter::All { link.garbage } else { 0 };
        match goal.kind {
            GoalKind::Chain
            | GoalKind::Score
            | GoalKind::LinesAtOnce
            | GoalKind::TotalLines
            | GoalKind::TSpin
            | GoalKind::Combo
            | GoalKind::Modded => {}
            GoalKind::Clear => {
                let group = &mut self.links[star].groups[0];
                group.color = group.color.or(color);
            }
            GoalKind::ColorsAtOnce => {
                self.links[star].groups = self.palette[..number]
                    .iter()
                    .map(|&color| Group { color: Some(color), size: least })
                    .collect();
            }
            GoalKind::GroupsAtOnce => self.links[star].groups = vec![Group { color, size: least }; number],
            GoalKind::GroupSize => self.links[star].groups[0] = Group { color, size: number.max(least) },
            GoalKind::CountAtOnce if goal.filter == Filter::Garbage => {
                self.links[star].groups = split(least.max(number + dice.up_to(2)), None, least, dice);
                self.links[star].garbage = number;
                self.spare_garbage = self.spare_garbage.saturating_sub(number);
            }
            GoalKind::CountAtOnce => {
                self.links[star].groups =
                    split(number.saturating_sub(counted_garbage(&self.links[star])), color, least, dice);
            }
            GoalKind::TotalColors => {
                let groups = self.links.iter_mut().flat_map(|link| &mut link.groups);
                groups
                    .zip(self.palette[..number].iter().cycle())
                    .for_each(|(group, &color)| group.color = group.color.or(Some(color)));
            }
            GoalKind::TotalCount if goal.filter == Filter::Garbage => self.scatter_garbage(number, dice),
            GoalKind::TotalCount if color.is_some() => {
                self.add_groups(split(number, color, least, dice), dice)
            }
            GoalKind::TotalCount => {
                let popped = |link: &Link| counted_garbage(link) + link.colored_cells();
                for _ in self.links.iter().map(popped).sum()..number {
                    let link = dice.up_to(self.links.len() - 1);
                    self.links[link].groups[0].size += 1;
                }
            }
        }
    }

    /// Makes `groups` the only ones of their color, taking the places of others where it can.
    fn add_groups(&mut self, groups: Vec<Group>, dice: &mut Dice) {
        self.palette.retain(|&color| Some(color) != groups[0].color);
        for group in groups {
            let link = dice.up_to(self.links.len() - 1);
            match &mut self.links[link].groups {
                groups if groups[0].color.is_none() => groups[0] = group,
                groups => groups.push(group),
            }
        }
    }
}

/// Groups of at least `least` that hold `cells` together.
fn split(cells: usize, color: Option<Cell>, least: usize, dice: &mut Dice) -> Vec<Group> {
    let count = (cells / least).saturating_sub(dice.up_to(cells / least / 2)).max(1);
    let mut groups = vec![Group { color, size: least }; count];
    (count * least..cells).for_each(|_| groups[dice.up_to(count - 1)].size += 1);
    groups
}
