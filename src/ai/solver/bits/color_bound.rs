//! The most that one color can do for a goal.
//!
//! A cell never leaves its column, and a group's columns are side by side. So a color can pop
//! only within a run of columns that each hold some of it, and only if the run holds enough.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u64x2};

use crate::ai::bitboard::board::COLUMNS;
use crate::rules::{Cell, Filter, Goal, GoalKind, State};

/// The kinds of goal for which a bound is known. Any other is searched without one.
const BOUNDED_KINDS: [GoalKind; 8] = [
    GoalKind::Clear,
    GoalKind::Chain,
    GoalKind::ColorsAtOnce,
    GoalKind::CountAtOnce,
    GoalKind::GroupsAtOnce,
    GoalKind::GroupSize,
    GoalKind::TotalColors,
    GoalKind::TotalCount,
];

/// What a color is worth at most, to each of two goals. Further goals get no bound.
pub type ColorBound = [i16; 2];

/// The supply of one color: its cells on the board, to come and removed. It is packed so that it is quick to
/// look up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ColorCounts {
    /// A byte for each column: see [`shift_of`].
    columns: u64,
    /// From the lowest, 16 bits each: the cells to come, the cells removed and the color.
    rest: u64,
}

/// Where a column's byte is in [`ColorCounts::columns`]. The columns of the left half take turns with those
/// of the right.
fn shift_of(x: usize) -> usize {
    16 * (x % 4) + 8 * (x / 4)
}

impl ColorCounts {
    #[inline(always)]
    pub fn new<S: Simd>(color: Cell, cells: u16x8<S>, to_come: u16, removed: u16) -> Self {
        let [left, right] = *cells.count_ones().bitcast::<u64x2<S>>();
        Self {
            columns: left | right << 8,
            rest: u64::from(to_come) | u64::from(removed) << 16 | u64::from(color.number()) << 32,
        }
    }

    /// The supply after one of the cells to come has landed in column `x`.
    pub fn with_one_in(self, x: usize) -> Self {
        Self { columns: self.columns + (1 << shift_of(x)), rest: self.rest - 1 }
    }

    /// One supply that stands for all those that differ only in how each run's cells are spread over its
    /// columns.
    pub fn in_runs(self) -> Self {
        let mut columns = 0;
        let mut start = 0;
        for (x, count) in self.counts().into_iter().enumerate() {
            if count == 0 {
                start = x + 1;
            } else {
                columns += (1 << shift_of(x)) + ((count as u64 - 1) << shift_of(start));
            }
        }
        Self { columns, ..self }
    }

    pub fn to_come(self) -> u16 {
        self.rest as u16
    }

    fn removed(self) -> i16 {
        (self.rest >> 16) as i16
    }

    fn color(self) -> Cell {
        Cell::COLORS[(self.rest >> 32) as usize - 1]
    }

    fn counts(self) -> [i16; COLUMNS] {
        std::array::from_fn(|x| i16::from((self.columns >> shift_of(x)) as u8))
    }
}

/// The goals for which colors are bounded.
pub struct BoundedGoals {
    pub goals: Vec<Goal>,
    erase_count: i16,
}

impl BoundedGoals {
    pub fn new(root: &State) -> Self {
        let bounded = root.setup.goals.iter().filter(|goal| BOUNDED_KINDS.contains(&goal.kind));
        Self { goals: bounded.take(2).cloned().collect(), erase_count: root.settings().erase_count as i16 }
    }

    /// What a supply is worth if no more cells come.
    pub fn as_it_lies(&self, supply: ColorCounts) -> ColorBound {
        let counts = supply.counts();
        self.of_runs(supply, counts.split(|&count| count == 0).map(|run| run.iter().sum()))
    }

    /// What a supply is worth if the cells to come join all of it up.
    pub fn at_best(&self, supply: ColorCounts) -> ColorBound {
        let all = supply.counts().iter().sum::<i16>() + supply.to_come() as i16;
        // Too few to pop need not be stranded, since the ones to come may never be played.
        self.of_runs(supply, [all].into_iter().filter(|&all| all >= self.erase_count))
    }

    /// What a supply is worth if its runs of columns hold these numbers of cells.
    fn of_runs(&self, supply: ColorCounts, runs: impl Iterator<Item = i16>) -> ColorBound {
        let mut groups = 0;
        let mut popping = 0;
        let mut largest = 0;
        let mut stranded = 0;
        for run in runs {
            if run >= self.erase_count {
                groups += run / self.erase_count;
                popping += run;
                largest = largest.max(run);
            } else {
                stranded += run;
            }
        }
        let worth = |goal: &Goal| match goal.kind {
            _ if !goal.filter.passes(supply.color()) => 0,
            GoalKind::Clear => -stranded,
            GoalKind::Chain | GoalKind::GroupsAtOnce => groups,
            GoalKind::ColorsAtOnce => groups.min(1),
            GoalKind::CountAtOnce => popping,
            GoalKind::GroupSize => (groups > 0 && i64::from(largest) >= goal.count.number).into(),
            GoalKind::TotalColors => (groups > 0 || supply.removed() > 0).into(),
            GoalKind::TotalCount => popping + supply.removed(),
            _ => 0,
        };
        [0, 1].map(|index| self.goals.get(index).map_or(0, worth))
    }
}

/// What the colors must be worth, if all the garbage that there will ever be helps.
#[inline(always)]
pub fn needed_of_colors(goal: &Goal, garbage: i64, garbage_removed: i64) -> i64 {
    let counted =
        |garbage: i64| if matches!(goal.filter, Filter::All | Filter::Garbage) { garbage } else { 0 };
    match goal.kind {
        GoalKind::Clear => -(goal.may_leave() as i64),
        GoalKind::GroupSize => 1,
        GoalKind::CountAtOnce => goal.count.number.saturating_sub(counted(garbage)),
        GoalKind::TotalCount => goal.count.number.saturating_sub(counted(garbage + garbage_removed)),
        _ => goal.count.number,
    }
}
