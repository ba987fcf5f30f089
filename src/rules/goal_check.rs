//! The one test of the rule sets' own goals. Play and every model of the solver call it with boards of their
//! own.

use super::tetromino::Feat;
use super::{Cell, Filter, Goal, GoalKind, Link, Setup, State, Turn};

/// What a goal may ask about one link of a chain.
pub trait LinkFacts {
    /// The color and the size of each group. A full row, or a mod's group of several colors, has the empty
    /// color.
    fn groups(&self) -> impl Iterator<Item = (Cell, usize)>;

    /// How many of the cells that it removes pass `filter`, garbage included.
    fn count_removed(&self, filter: Filter) -> usize;

    /// How many whole rows it clears.
    fn lines(&self) -> usize {
        0
    }

    /// How many different colors its groups have.
    #[inline(always)]
    fn count_colors(&self) -> usize {
        let colors = self.groups().map(|(color, _)| color).filter(|color| color.is_color());
        colors.fold(0_u32, |seen, color| seen | 1 << color.index()).count_ones() as usize
    }
}

/// What a goal may ask about a game after a turn.
pub trait Totals {
    fn score(&self) -> i64;

    /// Whether any cell on the board passes `filter`.
    fn has_cell(&self, filter: Filter) -> bool;

    /// How many cells on the board pass `filter`. Counting is slower than [`Self::has_cell`].
    fn cells_left(&self, filter: Filter) -> usize;

    /// How many cells that pass `filter` have been removed since the opening.
    fn removed(&self, filter: Filter) -> usize;

    /// How many whole rows have been cleared since the opening.
    fn lines(&self) -> usize {
        0
    }

    /// What the last step did with whole rows.
    fn last_lock(&self) -> Feat {
        Feat::default()
    }
}

/// What the links of one turn have done for a level's goals.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChainFacts {
    pub links: usize,
    /// A bit for each goal, by its index, that one of the links has met by itself.
    met_by_a_link: u32,
}

impl ChainFacts {
    /// Adds the next link of the chain.
    #[inline(always)]
    pub fn add_link(&mut self, goals: &[Goal], link: &impl LinkFacts) {
        self.links += 1;
        for (index, goal) in goals.iter().enumerate() {
            let is_met = goal.any_link_figure(link, |figure| goal.accepts(figure as i64));
            self.met_by_a_link |= u32::from(is_met) << index;
        }
    }
}

impl Goal {
    /// Whether `accept` holds for any figure that `link` gives this goal. There is none unless the goal
    /// measures one link.
    #[inline(always)]
    pub fn any_link_figure(&self, link: &impl LinkFacts, mut accept: impl FnMut(usize) -> bool) -> bool {
        let is_counted =
            |&(color, _): &(Cell, usize)| self.filter == Filter::All || self.filter.passes(color);
        match self.kind {
            GoalKind::ColorsAtOnce => accept(link.count_colors()),
            GoalKind::CountAtOnce => accept(link.count_removed(self.filter)),
            // Garbage forms no groups, so not even "exactly 0" of them can be met.
            GoalKind::GroupsAtOnce if self.filter == Filter::Garbage => false,
            GoalKind::GroupsAtOnce => accept(link.groups().filter(is_counted).count()),
            GoalKind::GroupSize => link.groups().filter(is_counted).any(|(_, size)| accept(size)),
            GoalKind::LinesAtOnce => link.lines() > 0 && accept(link.lines()),
            _ => false,
        }
    }

    /// The figure that the lock of a piece gives this goal, if it is a goal of spins or of combos.
    #[inline(always)]
    fn lock_figure(&self, feat: Feat) -> Option<usize> {
        match self.kind {
            GoalKind::TSpin if feat.spin.is_some() => Some(feat.lines),
            GoalKind::Combo if feat.lines > 0 => Some(feat.combo),
            _ => None,
        }
    }

    /// Every figure that the chain of one turn gives this goal. It is empty for a goal with a [`Self::tally`].
    pub fn figures_in(&self, turn: &Turn) -> Vec<usize> {
        if self.kind == GoalKind::Chain {
            return vec![turn.links().count()];
        }
        let mut figures = Vec::new();
        for link in turn.links() {
            figures.extend(link.feat.and_then(|feat| self.lock_figure(feat)));
            self.any_link_figure(link, |figure| {
                figures.push(figure);
                false
            });
        }
        figures
    }

    /// The figure so far, if this is a goal that adds up over the whole game.
    #[inline(always)]
    pub fn running_total(&self, totals: &impl Totals) -> Option<i64> {
        let total = match self.kind {
            GoalKind::Score => return Some(totals.score()),
            GoalKind::TotalColors => {
                Cell::COLORS.into_iter().filter(|&color| totals.removed(Filter::Color(color)) > 0).count()
            }
            GoalKind::TotalCount => totals.removed(self.filter),
            GoalKind::TotalLines => totals.lines(),
            _ => return None,
        };
        Some(total as i64)
    }

    /// Whether a goal of clearing is met.
    #[inline(always)]
    pub fn is_cleared(&self, totals: &impl Totals) -> bool {
        match self.may_leave() {
            0 => !totals.has_cell(self.filter),
            most => totals.cells_left(self.filter) <= most,
        }
    }

    /// Whether the goal holds after a turn, if it is the one with this index among those that `chain` has
    /// followed.
    #[inline(always)]
    fn holds(&self, index: usize, totals: &impl Totals, chain: ChainFacts) -> bool {
        let matches = |found: usize| self.accepts(found as i64);
        match self.kind {
            GoalKind::Clear => self.is_cleared(totals),
            GoalKind::Chain => matches(chain.links),
            GoalKind::TSpin | GoalKind::Combo => self.lock_figure(totals.last_lock()).is_some_and(matches),
            GoalKind::Score | GoalKind::TotalColors | GoalKind::TotalCount | GoalKind::TotalLines => {
                self.running_total(totals).is_some_and(|total| self.accepts(total))
            }
            GoalKind::ColorsAtOnce
            | GoalKind::CountAtOnce
            | GoalKind::GroupsAtOnce
            | GoalKind::GroupSize
            | GoalKind::LinesAtOnce => chain.met_by_a_link >> index & 1 == 1,
            GoalKind::Modded => false,
        }
    }

    /// Whether a rule set's own goal holds in `state`, which a step has reached by making `links`.
    pub fn is_met(&self, state: &State, links: &[&Link]) -> bool {
        let mut chain = ChainFacts::default();
        for &link in links {
            chain.add_link(std::slice::from_ref(self), link);
        }
        self.holds(0, state, chain) && self.suits(state.settings().rules)
    }

    /// The running figure of a goal that has one: the total so far, or the cells that are left to clear.
    pub fn tally(&self, state: &State) -> Option<i64> {
        match self.kind {
            GoalKind::Clear => Some(state.cells_left(self.filter) as i64),
            _ => self.running_total(state),
        }
    }
}

impl Setup {
    /// Whether there are any goals, and all of them hold after a turn. Those of mods are not tested here.
    #[inline(always)]
    pub fn are_goals_met(&self, totals: &impl Totals, chain: ChainFacts) -> bool {
        for (index, goal) in self.goals.iter().enumerate() {
            if goal.kind != GoalKind::Modded && !goal.holds(index, totals, chain) {
                return false;
            }
        }
        !self.goals.is_empty() && self.goals.iter().all(|goal| goal.suits(self.settings.rules))
    }
}

impl LinkFacts for Link {
    fn groups(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.groups.iter().map(|group| (group.color, group.cells.len()))
    }

    fn count_removed(&self, filter: Filter) -> usize {
        self.removed().filter(|&(_, cell)| filter.passes(cell)).count()
    }

    fn lines(&self) -> usize {
        self.feat.unwrap_or_default().lines
    }
}

impl State {
    /// The cells of the board that a goal with this filter counts.
    fn cells_passing(&self, filter: Filter) -> impl Iterator<Item = Cell> {
        let cells = self.grid.filled().map(|(_, cell)| self.content().counts_as(cell));
        cells.filter(move |&cell| filter.passes(cell))
    }
}

impl Totals for State {
    fn score(&self) -> i64 {
        self.score
    }

    fn has_cell(&self, filter: Filter) -> bool {
        self.cells_passing(filter).next().is_some()
    }

    fn cells_left(&self, filter: Filter) -> usize {
        self.cells_passing(filter).count()
    }

    fn removed(&self, filter: Filter) -> usize {
        let kinds = Cell::BLOBS.into_iter().chain([Cell::FIRST_MODDED]);
        kinds.filter(|&cell| filter.passes(cell)).map(|cell| self.removed[cell.index()]).sum()
    }

    fn lines(&self) -> usize {
        self.family_state.streak().lines
    }

    fn last_lock(&self) -> Feat {
        self.family_state.feat()
    }
}
