//! A quick test that rules out most chains, on many boards at once. Groups pop at four.
//!
//! Every winning chain passes it at some link. Those that pass are then played by themselves, and checked in full.

use fearless_simd::prelude::*;

use super::goals::{ChainNeeds, passing};
use crate::ai::bitboard::board::Bitboard;
use crate::ai::bitboard::lanes::Lanes;
use crate::rules::{Filter, Goal, GoalKind, Measure, Setup};

/// More links or cells than any board has room for.
const TOO_MANY: i64 = 1000;

#[derive(Clone, Copy)]
pub struct ChainFilter {
    /// The fewest links that the chain must have.
    pub links: u16,
    /// The fewest cells that one of its links must remove. If it is 0, the cells of a whole line are added up.
    pub peak: u16,
    /// The cells that count for that. `None` if no goal needs a number of cells.
    counted: Option<Filter>,
    /// The cells that it must clear, and how many of them it may leave.
    pub clears: Option<(Filter, u16)>,
}

/// What the filter says of each board, after a link.
pub struct Verdicts<S: Simd> {
    pub passed: S::mask16s,
    /// The boards that have cells enough for this chain to pass later.
    pub may_pass: S::mask16s,
    /// The boards that have cells enough for the chain of one more pair to pass.
    pub may_pass_next: S::mask16s,
}

fn small(number: i64) -> u16 {
    number.clamp(0, TOO_MANY) as u16
}

impl ChainFilter {
    pub fn new(setup: &Setup) -> Self {
        let of_kind = |kind| setup.goals.iter().filter(move |goal| goal.kind == kind);
        let peak_of = |goal: &Goal| small(ChainNeeds::of(goal, setup.settings.erase_count as i64).peak);
        let largest = setup.goals.iter().max_by_key(|goal| peak_of(goal)).filter(|goal| peak_of(goal) > 0);
        let has_totals = setup.measures(Measure::Score) || setup.measures(Measure::CellsRemoved);
        let counted = |goal: &Goal| match goal.filter {
            // Garbage is in no group.
            Filter::All if goal.kind != GoalKind::CountAtOnce => Filter::AnyColor,
            filter => filter,
        };
        Self {
            links: of_kind(GoalKind::Chain).map(|goal| small(goal.count.number)).max().unwrap_or(0),
            peak: largest.map_or(0, peak_of),
            counted: largest.map(counted).or(has_totals.then_some(Filter::All)),
            clears: of_kind(GoalKind::Clear).map(|goal| (goal.filter, goal.may_leave() as u16)).next(),
        }
    }

    /// How many cells a line with these needs must still remove, as [`Self::test_link`] counts them.
    #[inline(always)]
    pub fn cells_for(&self, needs: &ChainNeeds) -> u16 {
        if self.peak > 0 { self.peak } else { small(needs.total) }
    }

    /// How many of the cells that count are on each board.
    #[inline(always)]
    pub fn count<S: Simd, const WIDTH: usize>(&self, board: Bitboard<Lanes<S, WIDTH>>) -> S::u16s {
        match self.counted {
            Some(filter) => passing(board, filter).sizes(),
            None => S::u16s::splat(board.0[0].0[0].token(), 0),
        }
    }

    /// Takes a link off the `links` and the `cells` that each chain still needs. `before` is the [`Self::count`]
    /// of the boards before that link.
    #[inline(always)]
    pub fn test_link<S: Simd, const WIDTH: usize>(
        &self,
        before: S::u16s,
        after: Bitboard<Lanes<S, WIDTH>>,
        links: &mut S::u16s,
        cells: &mut S::u16s,
    ) -> Verdicts<S> {
        let left = self.count(after);
        let missing = cells.saturating_sub(before - left);
        *cells = if self.peak > 0 { missing.simd_eq(0).select(missing, *cells) } else { missing };
        *links = links.saturating_sub(1);

        let mut passed = (*links | *cells).simd_eq(0);
        if let Some((filter, may_leave)) = self.clears {
            let to_clear = passing(after, filter);
            passed &= if may_leave == 0 { !to_clear.boards() } else { to_clear.sizes().simd_le(may_leave) };
        }
        let mut may_pass = left.simd_ge(*cells);
        let mut may_pass_next = (left + 2).simd_ge(cells.max(self.peak));
        if self.links > 1 {
            let blobs = passing(after, Filter::AnyColor).sizes();
            may_pass &= blobs.simd_ge(*links << 2);
            may_pass_next &= blobs.simd_ge(4 * self.links - 2);
        }
        Verdicts { passed, may_pass, may_pass_next }
    }
}
