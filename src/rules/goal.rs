//! What wins a level.

use std::sync::Arc;

use super::{Cell, Link, OptionValues, RuleSet, State};
use crate::text::words::Named;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalKind {
    Clear,
    Score,
    Chain,
    ColorsAtOnce,
    CountAtOnce,
    GroupsAtOnce,
    GroupSize,
    TotalColors,
    TotalCount,
    LinesAtOnce,
    TotalLines,
    TSpin,
    Combo,
    /// Its [`ModGoal`] names it, and its mod tests it.
    Modded,
}

impl Named for GoalKind {
    const WHAT: &'static str = "goal kind";
    const NAMES: &'static [(Self, &'static str)] = &[
        (Self::Clear, "clear"),
        (Self::Score, "score"),
        (Self::Chain, "chain"),
        (Self::ColorsAtOnce, "colors_at_once"),
        (Self::CountAtOnce, "count_at_once"),
        (Self::GroupsAtOnce, "groups_at_once"),
        (Self::GroupSize, "group_size"),
        (Self::TotalColors, "total_colors"),
        (Self::TotalCount, "total_count"),
        (Self::LinesAtOnce, "lines_at_once"),
        (Self::TotalLines, "total_lines"),
        (Self::TSpin, "t_spin"),
        (Self::Combo, "combo"),
    ];
}

impl GoalKind {
    pub fn counts(self) -> bool {
        self != Self::Clear
    }

    pub fn filters(self) -> bool {
        matches!(
            self,
            Self::Clear | Self::CountAtOnce | Self::GroupsAtOnce | Self::GroupSize | Self::TotalCount
        )
    }
}

/// Which cells a goal looks at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    All,
    AnyColor,
    Garbage,
    Color(Cell),
}

impl Named for Filter {
    const WHAT: &'static str = "color";
    const NAMES: &'static [(Self, &'static str)] = &[
        (Self::All, "all"),
        (Self::AnyColor, "any"),
        (Self::Garbage, "garbage"),
        (Self::Color(Cell::GREEN), Cell::GREEN.name()),
        (Self::Color(Cell::BLUE), Cell::BLUE.name()),
        (Self::Color(Cell::PURPLE), Cell::PURPLE.name()),
        (Self::Color(Cell::RED), Cell::RED.name()),
        (Self::Color(Cell::YELLOW), Cell::YELLOW.name()),
    ];
}

impl Filter {
    pub fn passes(self, cell: Cell) -> bool {
        match self {
            Self::All => !cell.is_empty(),
            Self::AnyColor => cell.is_color(),
            Self::Garbage => cell.is_garbage(),
            Self::Color(color) => cell == color,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub number: i64,
    /// Exactly that number, rather than at least it.
    pub exact: bool,
}

impl Count {
    pub fn matches(self, found: i64) -> bool {
        if self.exact { found == self.number } else { found >= self.number }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub kind: GoalKind,
    pub count: Count,
    pub filter: Filter,
    pub modded: Option<Arc<ModGoal>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ModGoal {
    pub id: String,
    pub params: OptionValues,
}

impl Goal {
    /// Drops the parts that `kind` does not use, so that goals that mean the same are equal.
    pub fn new(kind: GoalKind, count: Count, filter: Filter) -> Self {
        Self {
            kind,
            count: if kind.counts() { count } else { Count::default() },
            filter: if kind.filters() { filter } else { Filter::All },
            modded: None,
        }
    }

    pub fn of_mod(modded: ModGoal, count: Count) -> Self {
        Self { modded: Some(Arc::new(modded)), ..Self::new(GoalKind::Modded, count, Filter::All) }
    }

    /// What level files call its kind.
    pub fn kind_name(&self) -> &str {
        self.modded.as_ref().map_or(self.kind.name(), |modded| &modded.id)
    }

    /// Whether the rule set has this kind of goal, and this color. If not, it is never met.
    pub fn suits(&self, rules: RuleSet) -> bool {
        self.modded.is_some()
            || rules.facts().goals.contains(&self.kind) && rules.facts().filters.contains(&self.filter)
    }

    /// Whether a rule set's own goal holds in `state`, reached by a step that made `links`.
    pub fn is_met(&self, state: &State, links: &[&Link]) -> bool {
        let matches = |found: usize| self.count.matches(found as i64);
        let passes = |cell: Cell| self.filter.passes(cell);
        // A mod's group may have no one color.
        let group_passes = |color: Cell| self.filter == Filter::All || passes(color);
        let in_some_link = |count: &dyn Fn(&Link) -> usize| links.iter().any(|link| matches(count(link)));
        match self.kind {
            _ if !self.suits(state.settings().rules) => false,
            GoalKind::Modded => false,
            GoalKind::LinesAtOnce => links.iter().filter_map(|link| link.feat).any(|feat| feat.meets(self)),
            GoalKind::TSpin | GoalKind::Combo => state.family_state.feat().meets(self),
            GoalKind::Clear => self.tally(state) == Some(0),
            GoalKind::Score | GoalKind::TotalColors | GoalKind::TotalCount | GoalKind::TotalLines => {
                self.tally(state).is_some_and(|tally| self.count.matches(tally))
            }
            GoalKind::Chain => matches(links.len()),
            GoalKind::ColorsAtOnce => in_some_link(&Link::colors),
            GoalKind::CountAtOnce => {
                in_some_link(&|link| link.removed().filter(|(_, cell)| passes(*cell)).count())
            }
            // Garbage forms no groups, so not even "exactly 0" of them can be met.
            GoalKind::GroupsAtOnce if self.filter == Filter::Garbage => false,
            GoalKind::GroupsAtOnce => {
                in_some_link(&|link| link.groups.iter().filter(|group| group_passes(group.color)).count())
            }
            GoalKind::GroupSize => links
                .iter()
                .flat_map(|link| &link.groups)
                .any(|group| group_passes(group.color) && matches(group.cells.len())),
        }
    }

    /// The running figure of a goal that has one: the total so far, or the cells left to clear.
    pub fn tally(&self, state: &State) -> Option<i64> {
        let removed = Cell::BLOBS
            .into_iter()
            .chain([Cell::FIRST_MODDED])
            .map(|cell| (cell, state.removed[cell.index()]));
        let tally = match self.kind {
            GoalKind::Score => return Some(state.score),
            GoalKind::Clear => state
                .grid
                .filled()
                .filter(|(_, cell)| self.filter.passes(state.content().counts_as(*cell)))
                .count(),
            GoalKind::TotalColors => removed.filter(|(cell, n)| cell.is_color() && *n > 0).count(),
            GoalKind::TotalCount => {
                removed.filter(|(cell, _)| self.filter.passes(*cell)).map(|(_, n)| n).sum()
            }
            GoalKind::TotalLines => state.family_state.streak().lines,
            _ => return None,
        };
        Some(tally as i64)
    }
}
