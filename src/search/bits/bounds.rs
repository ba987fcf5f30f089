//! Proves positions hopeless from the columns that each color's cells are in.
//!
//! A cell never leaves its column, and a group's columns are side by side. So a color can pop
//! only within a run of columns that each hold some of it, and only if the run holds enough.
//! That limits what each color can be *worth* to a goal, whatever is done with the cells that are
//! still to come. A position whose colors are not worth the goal's figure together is hopeless.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u16x8};
use rustc_hash::FxHashMap;

use super::aim::{Aim, Totals};
use super::board::{Board, COLUMNS, size};
use super::field::{Places, places};
use crate::rules::puyo::{Pair, Placement, Step};
use crate::rules::{Cell, Filter, Goal, GoalKind, State};

/// With more cells of a color to come, they are assumed to join up all of it.
const MOST_TO_TRY: u16 = 4;
const MOST_SUPPLIES: usize = 40_000;

/// A figure for each of two goals. Further goals go unbounded.
type Worth = [i16; 2];

/// All that there is of one color.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Supply {
    columns: [u8; COLUMNS],
    to_come: u16,
    removed: u16,
    color: Cell,
}

struct Entry {
    supply: Supply,
    worth: Worth,
    /// The entry that one more cell in each column leads to, once it is known.
    next: [Option<std::num::NonZeroU32>; COLUMNS],
    /// The change in worth from the next piece of this color, by column, for each goal. For a
    /// double, upright and then lying; otherwise only the first is used.
    gains: Option<[[i16; 2 * COLUMNS]; 2]>,
}

/// A position that is not known to be hopeless. It is good until the next [`Bounds::tidy`].
#[derive(Clone, Copy)]
pub struct Outlook {
    entries: [u32; 5],
    /// How far the worth is above what each goal needs.
    slack: Worth,
}

pub struct Bounds {
    goals: Vec<Goal>,
    width: usize,
    erase_count: i16,
    /// From each turn on: the cells of each color, then the garbage.
    to_come: Vec<[u32; 6]>,
    entries: Vec<Entry>,
    index: FxHashMap<Supply, std::num::NonZeroU32>,
}

impl Bounds {
    pub fn new(root: &State) -> Self {
        let mut to_come = vec![[0; 6]; root.setup.queue.len() + 1];
        for (turn, step) in root.setup.queue.iter().enumerate().rev() {
            to_come[turn] = to_come[turn + 1];
            match step {
                Step::Pair(pair) => {
                    [pair.pivot, pair.satellite].iter().for_each(|cell| to_come[turn][cell.index() - 1] += 1)
                }
                Step::Garbage(counts) => {
                    to_come[turn][5] += counts.iter().map(|&count| u32::from(count)).sum::<u32>()
                }
            }
        }
        let bounded = root.setup.goals.iter().filter(|goal| goal.kind != GoalKind::Score);
        Self {
            goals: bounded.take(2).copied().collect(),
            width: root.settings().width,
            erase_count: root.settings().erase_count as i16,
            to_come,
            entries: Vec::new(),
            index: FxHashMap::default(),
        }
    }

    /// Keeps memory bounded. It ends every [`Outlook`].
    pub fn tidy(&mut self) {
        if self.entries.len() > MOST_SUPPLIES {
            self.entries.clear();
            self.index.clear();
        }
    }

    /// `None` if the position is hopeless.
    #[inline(always)]
    pub fn survey<S: Simd>(
        &mut self,
        aim: &Aim,
        board: Board<u16x8<S>>,
        totals: &Totals,
        turn: usize,
    ) -> Option<Outlook> {
        let to_come = self.to_come[turn];
        let (mut entries, mut worth) = ([0; 5], [0_i64; 2]);
        for (kind, color) in Cell::COLORS.into_iter().enumerate() {
            let counts = board.cells(color).count_ones();
            let columns = std::array::from_fn(|x| counts[x] as u8);
            let removed = aim.removed(totals, kind) as u16;
            entries[kind] = self.entry(Supply { columns, to_come: to_come[kind] as u16, removed, color });
            let [first, second] = self.entries[entries[kind] as usize].worth;
            worth = [worth[0] + i64::from(first), worth[1] + i64::from(second)];
        }
        let garbage = i64::from(size(board.garbage()) + to_come[5]);
        let mut slack = [0; 2];
        for (index, goal) in self.goals.iter().enumerate() {
            let needed = needed_of_colors(goal, garbage, aim.removed(totals, 5));
            slack[index] = worth[index].saturating_sub(needed).clamp(-1, 10_000) as i16;
        }
        (slack[0] >= 0 && slack[1] >= 0).then_some(Outlook { entries, slack })
    }

    /// The placements after which the position is still not hopeless, if both halves stay on the board.
    #[inline(always)]
    pub fn promising<S: Simd>(&mut self, simd: S, outlook: &Outlook, pair: Pair) -> Places {
        let slack = fearless_simd::i16x8::splat(simd, outlook.slack[0])
            .combine(fearless_simd::i16x8::splat(simd, outlook.slack[1]));
        let holds = |slack: i16x16<S>| {
            let fails = slack.simd_lt(0).to_bitmask() as u32;
            !(fails | fails >> 8)
        };
        let [pivot, lying] = self.gains(outlook.entries[pair.pivot.index() - 1], pair.is_double());
        let pivot = slack + i16x16::load_array(simd, pivot);
        if pair.is_double() {
            return places(holds(pivot), holds(slack + i16x16::load_array(simd, lying)), 0, 0);
        }
        let satellite =
            i16x16::load_array(simd, self.gains(outlook.entries[pair.satellite.index() - 1], false)[0]);
        let upright = holds(pivot + satellite);
        let east = holds(pivot + satellite.slide_within_blocks::<1>(0));
        let west = holds(pivot + i16x16::splat(simd, 0).slide_within_blocks::<7>(satellite));
        places(upright, east, upright, west)
    }

    /// The outlook after a placement that pops nothing.
    #[inline(always)]
    pub fn after(&mut self, mut outlook: Outlook, pair: Pair, placement: Placement) -> Outlook {
        for (cell, x) in [(pair.pivot, placement.column), (pair.satellite, placement.satellite_column())] {
            let entry = &mut outlook.entries[cell.index() - 1];
            let old = std::mem::replace(entry, self.next(*entry, x));
            let [first, second] = self.gain(old, *entry);
            outlook.slack = [outlook.slack[0] + first, outlook.slack[1] + second];
        }
        outlook
    }

    #[inline(always)]
    fn gain(&self, from: u32, to: u32) -> Worth {
        let (from, to) = (self.entries[from as usize].worth, self.entries[to as usize].worth);
        [to[0] - from[0], to[1] - from[1]]
    }

    #[inline(always)]
    fn gains(&mut self, entry: u32, is_double: bool) -> [[i16; 2 * COLUMNS]; 2] {
        match self.entries[entry as usize].gains {
            Some(gains) => gains,
            None => self.find_gains(entry, is_double),
        }
    }

    /// How many cells are to come fixes which piece is next, so one entry is always asked the same.
    #[cold]
    fn find_gains(&mut self, entry: u32, is_double: bool) -> [[i16; 2 * COLUMNS]; 2] {
        let mut gains = [[0; 2 * COLUMNS]; 2];
        for x in 0..self.width {
            let one = self.next(entry, x);
            let ends = if is_double {
                [x, (x + 1).min(self.width - 1)].map(|x| self.next(one, x))
            } else {
                [one; 2]
            };
            for (gains, end) in gains.iter_mut().zip(ends) {
                [gains[x], gains[COLUMNS + x]] = self.gain(entry, end);
            }
        }
        self.entries[entry as usize].gains = Some(gains);
        gains
    }

    #[inline(always)]
    fn next(&mut self, entry: u32, x: usize) -> u32 {
        match self.entries[entry as usize].next[x % COLUMNS] {
            Some(next) => next.get() - 1,
            None => self.find_next(entry, x),
        }
    }

    #[cold]
    fn find_next(&mut self, entry: u32, x: usize) -> u32 {
        let mut supply = self.entries[entry as usize].supply;
        supply.columns[x] += 1;
        supply.to_come -= 1;
        let next = self.entry(supply);
        self.entries[entry as usize].next[x] = std::num::NonZeroU32::new(next + 1);
        next
    }

    #[inline(always)]
    fn entry(&mut self, supply: Supply) -> u32 {
        match self.index.get(&supply) {
            Some(entry) => entry.get() - 1,
            None => self.add(supply),
        }
    }

    #[cold]
    fn add(&mut self, supply: Supply) -> u32 {
        let entry = self.entries.len() as u32;
        let cells = |columns: &[u8]| columns.iter().map(|&count| i16::from(count)).sum::<i16>();
        let best = self.worth(&supply, [cells(&supply.columns) + supply.to_come as i16].into_iter(), true);
        let is_tried = supply.to_come <= MOST_TO_TRY;
        let as_it_lies = self.worth(&supply, supply.columns.split(|&count| count == 0).map(cells), false);
        let mut worth = if is_tried { as_it_lies } else { best };
        self.entries.push(Entry { supply, worth, next: [None; COLUMNS], gains: None });
        self.index.insert(supply, std::num::NonZeroU32::MIN.saturating_add(entry));
        for x in 0..self.width {
            if supply.to_come > 0 && worth != best {
                let next = self.next(entry, x);
                let [first, second] = self.entries[next as usize].worth;
                worth = [worth[0].max(first), worth[1].max(second)];
            }
        }
        self.entries[entry as usize].worth = worth;
        entry
    }

    /// The most that runs of these sizes can give. `may_clear` waives the test that all can pop.
    fn worth(&self, supply: &Supply, runs: impl Iterator<Item = i16>, may_clear: bool) -> Worth {
        let (mut groups, mut popping, mut largest, mut stranded) = (0, 0, 0, false);
        for run in runs {
            if run >= self.erase_count {
                (groups, popping, largest) =
                    (groups + run / self.erase_count, popping + run, largest.max(run));
            } else {
                stranded |= run > 0 && !may_clear;
            }
        }
        let worth = |goal: &Goal| match goal.kind {
            _ if !goal.filter.passes(supply.color) => 0,
            GoalKind::Clear => -i16::from(stranded),
            GoalKind::Chain | GoalKind::GroupsAtOnce => groups,
            GoalKind::ColorsAtOnce => groups.min(1),
            GoalKind::CountAtOnce => popping,
            GoalKind::GroupSize => (groups > 0 && i64::from(largest) >= goal.count.number).into(),
            GoalKind::TotalColors => (groups > 0 || supply.removed > 0).into(),
            GoalKind::TotalCount => popping + supply.removed as i16,
            GoalKind::Score => 0,
        };
        [0, 1].map(|index| self.goals.get(index).map_or(0, worth))
    }
}

/// What the colors must be worth, if all the garbage that there will ever be helps.
#[inline(always)]
fn needed_of_colors(goal: &Goal, garbage: i64, garbage_removed: i64) -> i64 {
    let counted =
        |garbage: i64| if matches!(goal.filter, Filter::All | Filter::Garbage) { garbage } else { 0 };
    match goal.kind {
        GoalKind::Clear => 0,
        GoalKind::GroupSize => 1,
        GoalKind::CountAtOnce => goal.count.number.saturating_sub(counted(garbage)),
        GoalKind::TotalCount => goal.count.number.saturating_sub(counted(garbage + garbage_removed)),
        _ => goal.count.number,
    }
}
