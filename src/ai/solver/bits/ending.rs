//! What the bounds say of every way to play the last two pairs.
//!
//! Few bounds are different, so this is worked out once for many positions.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::bounds::{BoundId, Bounds, PositionBound};
use super::last_pairs::NextPlaces;
use crate::ai::bitboard::field::{PLACE_COUNT, Piece, Places, placement_at, take_place};
use crate::ai::solver::cache::MemoryBudget;

/// How many endings a thread may keep at first, and at most.
const ROOM: RangeInclusive<usize> = 1 << 11..=1 << 15;

/// The promising placements of the last two pairs, from one bound.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    /// The promising placements of the first pair.
    pub first: Places,
    /// Those of `first` that leave the second pair a promising placement.
    pub leading_on: Places,
    /// For each placement of the first pair, the promising ones of the second. They hold even if something
    /// has popped in between.
    pub second: NextPlaces,
}

/// A cache of the ending of each bound.
pub struct Endings {
    indices: FxHashMap<BoundId, u32>,
    endings: Vec<Ending>,
    /// How many it may keep for now.
    room: usize,
}

impl Endings {
    pub fn new() -> Self {
        Self { indices: FxHashMap::default(), endings: Vec::new(), room: *ROOM.start() }
    }

    /// Takes more room, or forgets everything, once the room is nearly used up.
    pub fn limit_memory(&mut self, budget: &MemoryBudget) {
        let entry_bytes = size_of::<(Ending, [(BoundId, u32); 2])>();
        if self.endings.len() + PLACE_COUNT > self.room
            && !budget.double(&mut self.room, *ROOM.end(), entry_bytes)
        {
            self.indices.clear();
            self.endings.clear();
        }
    }

    /// The ending of a bound. `everywhere` is all the placements that a board may ever allow. It and the two
    /// pieces must be the same in every call.
    #[inline(always)]
    pub fn of<S: Simd>(
        &mut self,
        simd: S,
        bounds: &mut Bounds,
        bound: &PositionBound,
        [first, second]: [&Piece; 2],
        everywhere: Places,
    ) -> &Ending {
        let id = bounds.id_of(bound, [first.pair, second.pair]);
        let index = *self.indices.entry(id).or_insert(self.endings.len() as u32) as usize;
        if index < self.endings.len() {
            return &self.endings[index];
        }
        self.endings.push(Ending::default());
        let ending = &mut self.endings[index];
        ending.first = bounds.promising(simd, bound, first.pair) & first.distinct & everywhere;
        let mut places = ending.first;
        while let Some(place) = take_place(&mut places) {
            let mut bound = *bound;
            bounds.follow(&mut bound, first.pair, placement_at(place));
            let promising = bounds.promising(simd, &bound, second.pair) & second.distinct & everywhere;
            ending.second[0][place] = promising as u16;
            ending.second[1][place] = (promising >> 16) as u16;
            ending.leading_on |= u32::from(promising != 0) << place;
        }
        ending
    }
}
