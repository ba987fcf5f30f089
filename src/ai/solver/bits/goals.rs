//! A level's goals, tested on bitboards.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use crate::ai::bitboard::board::{Bitboard, Squares, size};
use crate::ai::bitboard::chain::Popped;
use crate::rules::{Cell, Filter, Goal, GoalKind, RuleSet, State};

/// What a winning chain must do, whichever board it is on.
#[derive(Clone, Copy)]
pub struct Test {
    pub links: i64,
    pub clears: Option<Filter>,
    /// Whether any board owes cells.
    pub counts_cells: bool,
}

/// What has been done since the search's root. What no goal asks about stays 0, so that
/// positions that differ only in it are one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Totals {
    pub score: u32,
    /// The five colors, then garbage of both kinds.
    pub removed: [u16; 6],
}

/// The least that the chain of a winning step must do.
#[derive(Clone, Copy, Default)]
pub struct ChainNeeds {
    pub links: i64,
    /// Cells removed in its largest link.
    pub peak: i64,
    /// Cells removed in all.
    pub total: i64,
}

impl ChainNeeds {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self {
            links: self.links.max(other.links),
            peak: self.peak.max(other.peak),
            total: self.total.max(other.total),
        }
    }
}

fn fixed_needs(goal: &Goal, erase_count: i64) -> ChainNeeds {
    let number = goal.count.number;
    let (links, peak) = match goal.kind {
        GoalKind::Chain => (number, 0),
        GoalKind::ColorsAtOnce | GoalKind::GroupsAtOnce => (1, number.saturating_mul(erase_count)),
        GoalKind::CountAtOnce | GoalKind::GroupSize => (1, number),
        _ => (0, 0),
    };
    ChainNeeds { links, peak, total: 0 }
}

pub struct Goals {
    pub goals: Vec<Goal>,
    rules: RuleSet,
    erase_count: i64,
    score_at_root: i64,
    removed_at_root: [i64; 6],
    scores: bool,
    counts_removed: bool,
    /// Whether any goal looks inside a link.
    pub needs_detail: bool,
    pub chain_test: Test,
    /// What the goals that keep no total and clear nothing ask, wherever the game stands.
    pub fixed_needs: ChainNeeds,
}

/// The kinds of cell that `Totals::removed` counts.
pub const KINDS: [Cell; 6] = [Cell::GREEN, Cell::BLUE, Cell::PURPLE, Cell::RED, Cell::YELLOW, Cell::GARBAGE];

impl Goals {
    pub fn new(root: &State) -> Self {
        let asks = |kind| root.setup.has_goal(kind);
        let mut removed_at_root = KINDS.map(|cell| root.removed[cell.index()] as i64);
        removed_at_root[5] += root.removed[Cell::HARD.index()] as i64;
        let (goals, erase_count) = (root.setup.goals.clone(), root.settings().erase_count as i64);
        let of_kind = |kind| goals.iter().filter(move |goal| goal.kind == kind);
        Self {
            chain_test: Test {
                links: of_kind(GoalKind::Chain).map(|goal| goal.count.number).max().unwrap_or(1),
                clears: of_kind(GoalKind::Clear).map(|goal| goal.filter).next(),
                counts_cells: false,
            },
            fixed_needs: goals
                .iter()
                .fold(ChainNeeds::default(), |most, goal| most.and(fixed_needs(goal, erase_count))),
            needs_detail: goals.iter().any(|goal| !matches!(goal.kind, GoalKind::Clear | GoalKind::Chain)),
            goals,
            rules: root.settings().rules,
            erase_count,
            score_at_root: root.score,
            removed_at_root,
            scores: asks(GoalKind::Score),
            counts_removed: asks(GoalKind::TotalColors) || asks(GoalKind::TotalCount),
        }
    }

    /// Adds a link to the totals, and returns a bit for each goal that it meets by itself.
    #[inline(always)]
    pub fn see_link(&self, popped: &Popped, chain: usize, totals: &mut Totals) -> u32 {
        if self.scores {
            totals.score += popped.score(self.rules, chain) as u32;
        }
        if self.counts_removed {
            popped.groups().for_each(|(color, size)| totals.removed[color.index() - 1] += size as u16);
            totals.removed[5] += popped.garbage as u16;
        }
        self.goals
            .iter()
            .enumerate()
            .fold(0, |met, (index, goal)| met | u32::from(link_meets(goal, popped)) << index)
    }

    pub fn see_all_clear(&self, totals: &mut Totals) {
        if self.scores {
            totals.score += crate::rules::puyo::all_clear_score(self.rules) as u32;
        }
    }

    /// How many cells of `KINDS[kind]` have gone since the opening.
    #[inline(always)]
    pub fn removed(&self, totals: &Totals, kind: usize) -> i64 {
        self.removed_at_root[kind] + i64::from(totals.removed[kind])
    }

    /// The running figure of a goal that counts over the whole game.
    #[inline(always)]
    fn tally(&self, goal: &Goal, totals: &Totals) -> Option<i64> {
        let passing = (0..KINDS.len()).filter(|&kind| goal.filter.passes(KINDS[kind]));
        match goal.kind {
            GoalKind::Score => Some(self.score_at_root.saturating_add(totals.score.into())),
            GoalKind::TotalColors => {
                Some((0..5).filter(|&kind| self.removed(totals, kind) > 0).count() as i64)
            }
            GoalKind::TotalCount => Some(passing.map(|kind| self.removed(totals, kind)).sum()),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn is_met<S: Simd>(
        &self,
        board: Bitboard<u16x8<S>>,
        totals: &Totals,
        links: usize,
        met_by_a_link: u32,
    ) -> bool {
        if (links as i64) < self.fixed_needs.links {
            return false;
        }
        for (index, goal) in self.goals.iter().enumerate() {
            let is_met = match goal.kind {
                GoalKind::Clear => size(passing(board, goal.filter)) == 0,
                GoalKind::Chain => goal.count.matches(links as i64),
                _ => self
                    .tally(goal, totals)
                    .map_or(met_by_a_link >> index & 1 == 1, |tally| goal.count.matches(tally)),
            };
            if !is_met {
                return false;
            }
        }
        !self.goals.is_empty()
    }

    #[inline(always)]
    pub fn has_totals(&self) -> bool {
        self.scores || self.counts_removed
    }

    /// Whether a total has gone past its exact figure. Totals never shrink.
    #[inline(always)]
    pub fn is_overshot(&self, totals: &Totals) -> bool {
        let is_past = |goal: &Goal| self.tally(goal, totals).is_some_and(|tally| tally > goal.count.number);
        self.has_totals() && self.goals.iter().any(|goal| goal.count.exact && is_past(goal))
    }

    /// What the next step must do to win. No links means that it need not pop anything.
    #[inline(always)]
    pub fn demand<S: Simd>(&self, board: Bitboard<u16x8<S>>, totals: &Totals) -> ChainNeeds {
        let mut most = self.fixed_needs;
        if most.links > 0 && !self.has_totals() {
            return most;
        }
        for goal in &self.goals {
            let short =
                || self.tally(goal, totals).map_or(0, |tally| goal.count.number.saturating_sub(tally));
            let total = match goal.kind {
                GoalKind::Clear => {
                    most.links = most.links.max((!passing(board, goal.filter).is_none()).into());
                    continue;
                }
                GoalKind::Score => short().min(1),
                GoalKind::TotalColors => short().saturating_mul(self.erase_count),
                _ => short(),
            };
            most = most.and(ChainNeeds { links: total.min(1), peak: 0, total });
        }
        most
    }
}

#[inline(always)]
fn link_meets(goal: &Goal, popped: &Popped) -> bool {
    let matches = |found: usize| goal.count.matches(found as i64);
    let mut sizes = popped.groups().filter(|(color, _)| goal.filter.passes(*color)).map(|(_, size)| size);
    match goal.kind {
        GoalKind::ColorsAtOnce => matches(popped.colors()),
        GoalKind::CountAtOnce => matches(
            sizes.sum::<usize>() + usize::from(goal.filter.passes(Cell::GARBAGE)) * popped.garbage as usize,
        ),
        GoalKind::GroupsAtOnce => goal.filter != Filter::Garbage && matches(sizes.count()),
        GoalKind::GroupSize => sizes.any(matches),
        _ => false,
    }
}

#[inline(always)]
pub fn passing<V: Squares>(board: Bitboard<V>, filter: Filter) -> V {
    match filter {
        Filter::All => board.filled(),
        Filter::AnyColor => board.filled() & !board.garbage(),
        Filter::Garbage => board.garbage(),
        Filter::Color(color) => board.cells(color),
    }
}
