//! What the bounds say of every way to play the last two pairs.
//!
//! Few bounds are different, so this is worked out once for many positions.

use std::hash::BuildHasher;

use fearless_simd::prelude::*;
use rustc_hash::FxBuildHasher;

use super::bounds::{BoundId, Bounds, PositionBound};
use super::last_pairs::NextPlaces;
use crate::ai::bitboard::field::{Piece, Places, placement_at, take_place};

const SLOTS: usize = 1 << 11;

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
    /// The id of a bound, with the index of its entry in `endings`, which grows only as far as it is used.
    slots: Vec<Option<(BoundId, u16)>>,
    endings: Vec<Ending>,
}

impl Endings {
    pub fn new() -> Self {
        Self { slots: vec![None; SLOTS], endings: Vec::new() }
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
        let slot = &mut self.slots[FxBuildHasher.hash_one(id) as usize % SLOTS];
        let index = match *slot {
            Some((known, index)) if known == id => return &self.endings[usize::from(index)],
            Some((_, index)) => usize::from(index),
            None => {
                self.endings.push(Ending::default());
                self.endings.len() - 1
            }
        };
        *slot = Some((id, index as u16));
        let ending = &mut self.endings[index];
        ending.first = bounds.promising(simd, bound, first.pair) & first.distinct & everywhere;
        ending.leading_on = 0;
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
