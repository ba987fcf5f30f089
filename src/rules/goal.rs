//! What wins a level.
//!
//! ARCHITECTURE.md lists the steps to add a kind of goal. The solver follows a new one with no change, as long
//! as its test reads only what its [`Measure`] allows.

use std::sync::Arc;

use super::{Cell, OptionValues, RuleSet};
use crate::text::words::Named;

/// The kinds of goal, which the manual describes by their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// A goal that a mod declares and tests. [`Goal::modded`] says which.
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

/// What the test of a goal may read. A search keeps track of only what the measures of its goals name, so a
/// test that reads more gets wrong verdicts. A goal that fits none of these needs a new measure, which each
/// model of the solver then has to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Only [`super::Totals::cells_left`]. The goal is met when few enough are left, as a rule none.
    CellsLeft,
    /// Only [`super::Totals::score`].
    Score,
    /// Only [`super::ChainFacts::links`], and nothing of what is in those links.
    ChainLength,
    /// The [`super::LinkFacts`] of each link of the last turn, one link at a time.
    OneLink,
    /// Only [`super::Totals::removed`].
    CellsRemoved,
    /// Only the spin and the lines of [`super::Totals::last_lock`].
    LastSpin,
    /// [`super::Totals::lines`], and all of [`super::Totals::last_lock`].
    Streak,
    /// Whatever a mod's test reads.
    ByMod,
}

impl GoalKind {
    pub fn measure(self) -> Measure {
        match self {
            Self::Clear => Measure::CellsLeft,
            Self::Score => Measure::Score,
            Self::Chain => Measure::ChainLength,
            Self::ColorsAtOnce
            | Self::CountAtOnce
            | Self::GroupsAtOnce
            | Self::GroupSize
            | Self::LinesAtOnce => Measure::OneLink,
            Self::TotalColors | Self::TotalCount => Measure::CellsRemoved,
            Self::TSpin => Measure::LastSpin,
            Self::TotalLines | Self::Combo => Measure::Streak,
            Self::Modded => Measure::ByMod,
        }
    }

    /// Whether goals of this kind have a number.
    pub fn counts(self) -> bool {
        self != Self::Clear
    }

    /// Whether goals of this kind have a [`Filter`].
    pub fn filters(self) -> bool {
        matches!(
            self,
            Self::Clear | Self::CountAtOnce | Self::GroupsAtOnce | Self::GroupSize | Self::TotalCount
        )
    }
}

/// Which cells a goal looks at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// The number that a goal asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    pub number: i64,
    /// Whether it asks for exactly that number, rather than at least it.
    pub exact: bool,
}

impl Count {
    pub fn matches(self, found: i64) -> bool {
        if self.exact { found == self.number } else { found >= self.number }
    }
}

/// One of the things that must all hold after a turn, for a level to be won.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub kind: GoalKind,
    pub count: Count,
    pub filter: Filter,
    pub modded: Option<Arc<ModGoal>>,
    /// The highest figure that meets the goal, or for a goal of clearing, how many cells may be left. No level
    /// has one. The search for the nearest result uses it to ask for less than a level does.
    pub ceiling: Option<i64>,
}

/// Which of a mod's goals a level asks for, and with which parameters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
            ceiling: None,
        }
    }

    /// Whether this figure meets a goal that has a number.
    #[inline(always)]
    pub fn accepts(&self, figure: i64) -> bool {
        self.count.matches(figure) && self.ceiling.is_none_or(|ceiling| figure <= ceiling)
    }

    /// How many cells a goal of clearing lets stay.
    #[inline(always)]
    pub fn may_leave(&self) -> usize {
        self.ceiling.unwrap_or(0) as usize
    }

    pub fn of_mod(modded: ModGoal, count: Count) -> Self {
        Self { modded: Some(Arc::new(modded)), ..Self::new(GoalKind::Modded, count, Filter::All) }
    }

    /// What level files call this goal's kind.
    pub fn kind_name(&self) -> &str {
        self.modded.as_ref().map_or(self.kind.name(), |modded| &modded.id)
    }

    /// Whether the rule set has this kind of goal, and this color. If not, the goal is never met.
    pub fn suits(&self, rules: RuleSet) -> bool {
        self.modded.is_some()
            || rules.facts().goals.contains(&self.kind) && rules.facts().filters.contains(&self.filter)
    }
}
