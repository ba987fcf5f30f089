//! What a level's goals ask of a bitboard. They are tested by the rules' own code.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::chain_filter::ChainFilter;
use crate::ai::bitboard::board::Bitboard;
use crate::ai::bitboard::chain::Popped;
use crate::ai::bitboard::squares::{Squares, size};
use crate::rules::puyo::all_clear_score;
use crate::rules::{Cell, ChainFacts, Filter, Goal, GoalKind, LinkFacts, Measure, Setup, State, Totals};

/// The kinds of cell that [`Gains::removed`] counts. Both kinds of garbage count as one.
const KINDS: [Cell; 6] = [Cell::GREEN, Cell::BLUE, Cell::PURPLE, Cell::RED, Cell::YELLOW, Cell::GARBAGE];

/// The index of garbage in [`KINDS`].
pub const GARBAGE: usize = 5;

/// What a line has gained since the search's root. What no goal asks about stays 0, so that positions that
/// differ only in it are one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Gains {
    score: u32,
    removed: [u16; KINDS.len()],
}

impl Gains {
    /// All of its bits, for a hash.
    #[inline(always)]
    pub fn words(&self) -> [u64; 2] {
        let [a, b, c, d, e, f] = self.removed.map(u64::from);
        [u64::from(self.score) | a << 32 | b << 48, c | d << 16 | e << 32 | f << 48]
    }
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
    /// What a goal needs wherever the game stands.
    pub fn of(goal: &Goal, erase_count: i64) -> Self {
        let number = goal.count.number;
        match goal.kind {
            GoalKind::Chain => Self { links: number, peak: 0, total: 0 },
            GoalKind::ColorsAtOnce | GoalKind::GroupsAtOnce => {
                Self { links: 1, peak: number.saturating_mul(erase_count), total: 0 }
            }
            GoalKind::CountAtOnce | GoalKind::GroupSize => Self { links: 1, peak: number, total: 0 },
            _ => Self::default(),
        }
    }

    /// What it takes to meet both.
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self {
            links: self.links.max(other.links),
            peak: self.peak.max(other.peak),
            total: self.total.max(other.total),
        }
    }
}

pub struct Goals {
    setup: Arc<Setup>,
    score_at_root: i64,
    removed_at_root: [i64; KINDS.len()],
    counts_score: bool,
    counts_removed: bool,
    /// Whether any goal looks inside a link.
    pub needs_detail: bool,
    pub chain_filter: ChainFilter,
    /// What the goals need wherever the game stands.
    pub fixed_needs: ChainNeeds,
}

impl Goals {
    pub fn new(root: &State) -> Self {
        let setup = &root.setup;
        let erase_count = root.settings().erase_count as i64;
        let needs = setup.goals.iter().map(|goal| ChainNeeds::of(goal, erase_count));
        let mut measures = setup.goals.iter().map(|goal| goal.kind.measure());
        let mut removed_at_root = KINDS.map(|cell| root.removed[cell.index()] as i64);
        removed_at_root[GARBAGE] += root.removed[Cell::HARD.index()] as i64;
        Self {
            setup: setup.clone(),
            score_at_root: root.score,
            removed_at_root,
            counts_score: setup.measures(Measure::Score),
            counts_removed: setup.measures(Measure::CellsRemoved),
            needs_detail: measures
                .any(|measure| !matches!(measure, Measure::CellsLeft | Measure::ChainLength)),
            chain_filter: ChainFilter::new(setup),
            fixed_needs: needs.fold(ChainNeeds::default(), ChainNeeds::and),
        }
    }

    #[inline(always)]
    pub fn all(&self) -> &[Goal] {
        &self.setup.goals
    }

    /// Adds a link to its chain and to its line's gains. `popped` is read only if [`Self::needs_detail`].
    #[inline(always)]
    pub fn add_link(&self, popped: &Popped, chain: &mut ChainFacts, gains: &mut Gains) {
        if !self.needs_detail {
            chain.links += 1;
            return;
        }
        chain.add_link(&self.setup.goals, popped);
        if self.counts_score {
            gains.score += popped.score(self.setup.settings.rules, chain.links) as u32;
        }
        if self.counts_removed {
            for (color, size) in popped.groups() {
                gains.removed[color.index() - 1] += size as u16;
            }
            gains.removed[GARBAGE] += popped.garbage as u16;
        }
    }

    pub fn add_all_clear(&self, gains: &mut Gains) {
        if self.counts_score {
            gains.score += all_clear_score(self.setup.settings.rules) as u32;
        }
    }

    /// How many cells of `KINDS[kind]` have gone since the opening.
    #[inline(always)]
    pub fn removed(&self, gains: &Gains, kind: usize) -> i64 {
        self.removed_at_root[kind] + i64::from(gains.removed[kind])
    }

    #[inline(always)]
    pub fn are_met<S: Simd>(&self, board: Bitboard<u16x8<S>>, gains: &Gains, chain: ChainFacts) -> bool {
        chain.links as i64 >= self.fixed_needs.links
            && self.setup.are_goals_met(&PositionTotals { goals: self, board, gains }, chain)
    }

    /// Whether any goal adds up over the whole game.
    #[inline(always)]
    pub fn has_totals(&self) -> bool {
        self.counts_score || self.counts_removed
    }

    /// Whether a total has gone past its exact figure. Totals never shrink.
    #[inline(always)]
    pub fn is_overshot<S: Simd>(&self, board: Bitboard<u16x8<S>>, gains: &Gains) -> bool {
        let totals = PositionTotals { goals: self, board, gains };
        let is_past =
            |goal: &Goal| goal.running_total(&totals).is_some_and(|total| total > goal.count.number);
        self.has_totals() && self.setup.goals.iter().any(|goal| goal.count.exact && is_past(goal))
    }

    /// What the next step must do to win. No links means that it need not pop anything.
    #[inline(always)]
    pub fn needs_to_win<S: Simd>(&self, board: Bitboard<u16x8<S>>, gains: &Gains) -> ChainNeeds {
        let mut needs = self.fixed_needs;
        if needs.links > 0 && !self.has_totals() {
            return needs;
        }
        let totals = PositionTotals { goals: self, board, gains };
        for goal in &self.setup.goals {
            if goal.kind == GoalKind::Clear {
                needs.links = needs.links.max(i64::from(!goal.is_cleared(&totals)));
            }
            let Some(total) = goal.running_total(&totals) else { continue };
            let shortfall = goal.count.number.saturating_sub(total);
            let cells = match goal.kind {
                GoalKind::Score => shortfall.min(1),
                GoalKind::TotalColors => shortfall.saturating_mul(self.setup.settings.erase_count as i64),
                GoalKind::TotalCount => shortfall,
                _ => 0,
            };
            needs = needs.and(ChainNeeds { links: cells.min(1), peak: 0, total: cells });
        }
        needs
    }
}

/// A board and its line's gains, as the [`Totals`] that goals are tested on.
pub struct PositionTotals<'a, S: Simd> {
    pub goals: &'a Goals,
    pub board: Bitboard<u16x8<S>>,
    pub gains: &'a Gains,
}

impl<S: Simd> Totals for PositionTotals<'_, S> {
    #[inline(always)]
    fn score(&self) -> i64 {
        self.goals.score_at_root.saturating_add(self.gains.score.into())
    }

    #[inline(always)]
    fn has_cell(&self, filter: Filter) -> bool {
        !passing(self.board, filter).is_none()
    }

    #[inline(always)]
    fn cells_left(&self, filter: Filter) -> usize {
        size(passing(self.board, filter)) as usize
    }

    #[inline(always)]
    fn removed(&self, filter: Filter) -> usize {
        let kinds = (0..KINDS.len()).filter(|&kind| filter.passes(KINDS[kind]));
        kinds.map(|kind| self.goals.removed(self.gains, kind) as usize).sum()
    }
}

impl LinkFacts for Popped {
    #[inline(always)]
    fn groups(&self) -> impl Iterator<Item = (Cell, usize)> {
        Self::groups(self)
    }

    #[inline(always)]
    fn count_removed(&self, filter: Filter) -> usize {
        let colored: usize =
            self.groups().filter(|&(color, _)| filter.passes(color)).map(|(_, size)| size).sum();
        colored + if filter.passes(Cell::GARBAGE) { self.garbage as usize } else { 0 }
    }
}

/// The cells of `board` that a goal with this filter counts.
#[inline(always)]
pub fn passing<V: Squares>(board: Bitboard<V>, filter: Filter) -> V {
    match filter {
        Filter::All => board.filled(),
        Filter::AnyColor => board.filled() & !board.garbage(),
        Filter::Garbage => board.garbage(),
        Filter::Color(color) => board.cells(color),
    }
}
