//! Proves positions hopeless from the columns that each color's cells are in.
//!
//! A position is hopeless if its colors are not worth a goal's figure together: see `color_bound.rs`.
//! The same few supplies of a color come up again and again, so each is judged once, and
//! remembers where one more cell leads.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16, u16x8};
use rustc_hash::FxHashMap;

use super::color_bound::{BoundedGoals, ColorBound, ColorCounts, needed_of_colors};
use super::goals::{GARBAGE, Gains, Goals};
use crate::ai::bitboard::board::{Bitboard, COLUMNS};
use crate::ai::bitboard::field::{Places, places};
use crate::ai::bitboard::squares::size;
use crate::ai::solver::cache::MemoryBudget;
use crate::rules::puyo::Pair;
use crate::rules::{Cell, GoalKind, Placement, State, Step};

/// If more cells of a color than this are to come, they are assumed to join up all of that color.
const MAX_CELLS_TO_TRY: u16 = 4;
/// How many entries a thread may keep at first, and at most.
const ROOM: RangeInclusive<usize> = 1 << 12..=1 << 16;

/// The change in a color's worth from its next piece, by column, for each goal. For a pair of one color, the
/// first array is for upright placements and the second for flat ones. For other pairs, only the first is
/// used.
type WorthChanges = [[i16; 2 * COLUMNS]; 2];

/// A supply of one color that has been judged: the index of its [`Entry`], and its worth.
#[derive(Clone, Copy, Default)]
struct Judged {
    entry: u32,
    worth: ColorBound,
}

/// What is known of one supply of a color.
struct Entry {
    supply: ColorCounts,
    has_next: bool,
    has_changes: bool,
    /// Where one more cell in each column leads.
    next: [Judged; COLUMNS],
    changes: WorthChanges,
}

/// A position that is not known to be hopeless. It is good until the next [`Bounds::limit_memory`].
#[derive(Clone, Copy)]
pub struct PositionBound {
    colors: [Judged; 5],
    /// How far the worth is above what each goal needs.
    slack: ColorBound,
}

/// An id that is the same for positions whose bounds say the same of the next two pairs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BoundId([u64; 2], u32);

/// The judged supplies of one thread's search.
pub struct Bounds {
    bounded: BoundedGoals,
    width: usize,
    /// For each step of the queue, what is to come from there on: the cells of each color, and then the
    /// garbage.
    pub to_come: Vec<[u32; 6]>,
    /// Which of the bounded goals asks for a chain.
    chain_goal: Option<usize>,
    /// How many entries it may keep for now.
    room: usize,
    /// How often the entries have been emptied.
    era: u32,
    entries: Vec<Entry>,
    index: FxHashMap<ColorCounts, Judged>,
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
                    to_come[turn][GARBAGE] += counts.iter().map(|&count| u32::from(count)).sum::<u32>()
                }
                Step::Tetromino(_) | Step::Modded(_) | Step::Action(_) => {}
            }
        }
        let bounded = BoundedGoals::new(root);
        Self {
            chain_goal: bounded.goals.iter().position(|goal| goal.kind == GoalKind::Chain),
            room: *ROOM.start(),
            era: 0,
            bounded,
            width: root.settings().width,
            to_come,
            entries: Vec::new(),
            index: FxHashMap::default(),
        }
    }

    /// Takes more room, or forgets everything, once the room is used up. No [`PositionBound`] may be used
    /// afterwards.
    pub fn limit_memory(&mut self, budget: &MemoryBudget) {
        let entry_bytes = size_of::<(Entry, [(ColorCounts, Judged); 2])>();
        if self.index.len() > self.room && !budget.double(&mut self.room, *ROOM.end(), entry_bytes) {
            self.era += 1;
            self.entries.clear();
            self.index.clear();
        }
    }

    #[inline(always)]
    pub fn id_of(&self, bound: &PositionBound, pairs: [Pair; 2]) -> BoundId {
        // There are far fewer entries than 24 bits can count.
        let entry = |cell: Cell| u64::from(bound.colors[cell.index() - 1].entry);
        let half = |index: usize| {
            let Pair { pivot, satellite } = pairs[index];
            let slack = bound.slack[index] as u16;
            entry(pivot) | entry(satellite) << 24 | u64::from(slack) << 48
        };
        BoundId([half(0), half(1)], self.era)
    }

    /// Whether the winning chain takes as many groups as can ever pop from here on, so that none may pop
    /// before it.
    #[inline(always)]
    pub fn needs_every_group(&self, bound: &PositionBound) -> bool {
        self.chain_goal.is_some_and(|goal| bound.slack[goal % 2] == 0)
    }

    /// `None` if the position is hopeless.
    #[inline(always)]
    pub fn bound_of<S: Simd>(
        &mut self,
        goals: &Goals,
        board: Bitboard<u16x8<S>>,
        gains: &Gains,
        turn: usize,
    ) -> Option<PositionBound> {
        let to_come = self.to_come[turn];
        let mut colors = [Judged::default(); 5];
        let mut worth = [0_i64; 2];
        for (kind, cells) in board.colors().into_iter().enumerate() {
            colors[kind] = self.judge(ColorCounts::new(
                Cell::COLORS[kind],
                cells,
                to_come[kind] as u16,
                goals.removed(gains, kind) as u16,
            ));
            worth =
                [worth[0] + i64::from(colors[kind].worth[0]), worth[1] + i64::from(colors[kind].worth[1])];
        }
        let garbage = i64::from(size(board.garbage()) + to_come[GARBAGE]);
        let mut slack = [0; 2];
        for (index, goal) in self.bounded.goals.iter().enumerate() {
            let needed = needed_of_colors(goal, garbage, goals.removed(gains, GARBAGE));
            slack[index] = worth[index].saturating_sub(needed).clamp(-1, 10_000) as i16;
        }
        (slack[0] >= 0 && slack[1] >= 0).then_some(PositionBound { colors, slack })
    }

    /// The placements after which the position is still not hopeless, if both halves stay on the board.
    #[inline(always)]
    pub fn promising<S: Simd>(&mut self, simd: S, bound: &PositionBound, pair: Pair) -> Places {
        let slack = i16x8::splat(simd, bound.slack[0]).combine(i16x8::splat(simd, bound.slack[1]));
        let changes = self.worth_changes(bound.colors[pair.pivot.index() - 1], pair.is_double());
        let pivot = slack + i16x16::load_array_ref(simd, &changes[0]);
        if pair.is_double() {
            return places(
                columns_with_slack(pivot),
                columns_with_slack(slack + i16x16::load_array_ref(simd, &changes[1])),
                0,
                0,
            );
        }
        let changes = self.worth_changes(bound.colors[pair.satellite.index() - 1], false);
        let satellite = i16x16::load_array_ref(simd, &changes[0]);
        let upright = columns_with_slack(pivot + satellite);
        let east = columns_with_slack(pivot + satellite.slide_within_blocks::<1>(0));
        let west = columns_with_slack(pivot + i16x16::splat(simd, 0).slide_within_blocks::<7>(satellite));
        places(upright, east, upright, west)
    }

    /// Updates a bound for a placement that pops nothing.
    #[inline(always)]
    pub fn follow(&mut self, bound: &mut PositionBound, pair: Pair, placement: Placement) {
        for (cell, x) in [(pair.pivot, placement.column), (pair.satellite, placement.satellite_column())] {
            let color = &mut bound.colors[cell.index() - 1];
            let old = std::mem::replace(color, self.next(*color, x));
            bound.slack = [0, 1].map(|goal| bound.slack[goal] + color.worth[goal] - old.worth[goal]);
        }
    }

    #[inline(always)]
    fn worth_changes(&mut self, known: Judged, is_double: bool) -> &WorthChanges {
        if !self.entries[known.entry as usize].has_changes {
            self.find_worth_changes(known, is_double);
        }
        &self.entries[known.entry as usize].changes
    }

    /// The number of cells to come fixes which piece is next, so one entry is always asked with the same
    /// `is_double`.
    #[cold]
    fn find_worth_changes(&mut self, known: Judged, is_double: bool) {
        let mut changes = WorthChanges::default();
        for x in 0..self.width {
            let one = self.next(known, x);
            let ends = if is_double {
                [x, (x + 1).min(self.width - 1)].map(|x| self.next(one, x))
            } else {
                [one; 2]
            };
            for (changes, end) in changes.iter_mut().zip(ends) {
                [changes[x], changes[COLUMNS + x]] = [0, 1].map(|goal| end.worth[goal] - known.worth[goal]);
            }
        }
        let entry = &mut self.entries[known.entry as usize];
        (entry.changes, entry.has_changes) = (changes, true);
    }

    #[inline(always)]
    fn next(&mut self, known: Judged, x: usize) -> Judged {
        if !self.entries[known.entry as usize].has_next {
            self.find_next(known.entry as usize);
        }
        self.entries[known.entry as usize].next[x % COLUMNS]
    }

    #[cold]
    fn find_next(&mut self, entry: usize) {
        for x in 0..self.width {
            self.entries[entry].next[x] = self.judge(self.entries[entry].supply.with_one_in(x));
        }
        self.entries[entry].has_next = true;
    }

    #[inline(always)]
    fn judge(&mut self, supply: ColorCounts) -> Judged {
        match self.index.get(&supply) {
            Some(known) => *known,
            None => self.add(supply),
        }
    }

    #[cold]
    fn add(&mut self, supply: ColorCounts) -> Judged {
        if supply != supply.in_runs() {
            let known = self.judge(supply.in_runs());
            self.index.insert(supply, known);
            return known;
        }
        let best = self.bounded.at_best(supply);
        let mut worth =
            if supply.to_come() <= MAX_CELLS_TO_TRY { self.bounded.as_it_lies(supply) } else { best };
        for x in 0..self.width {
            if supply.to_come() > 0 && worth != best {
                let next = self.judge(supply.with_one_in(x));
                worth = [0, 1].map(|goal| worth[goal].max(next.worth[goal]));
            }
        }
        let known = Judged { entry: self.entries.len() as u32, worth };
        self.entries.push(Entry {
            supply,
            has_next: false,
            has_changes: false,
            next: Default::default(),
            changes: WorthChanges::default(),
        });
        self.index.insert(supply, known);
        known
    }
}

/// A bit for each column in which neither goal's slack is negative.
#[inline(always)]
fn columns_with_slack<S: Simd>(slack: i16x16<S>) -> u32 {
    let fails = slack.simd_lt(0).to_bitmask() as u32;
    !(fails | fails >> 8)
}
