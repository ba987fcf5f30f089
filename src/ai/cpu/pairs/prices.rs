//! What the mods pay for a chain of each length.

use super::model::Placed;

/// Longer chains are priced as this one.
pub const LONGEST: usize = 19;

/// A ratio of one.
pub const WHOLE: i64 = 256;

/// Any more points count as this many, which leaves room to multiply.
pub const MOST_POINTS: i64 = 1 << 40;

#[derive(Clone)]
pub struct Prices {
    /// What a chain of each length pays, over what it would with no mods.
    pub ratios: [i64; LONGEST + 1],
    /// The links and the points of the chain that pays most for its blobs, unless that is the longest one.
    pub best_chain: Option<(usize, i64)>,
    /// What the style takes an all clear to be worth.
    pub all_clear: i64,
}

impl Prices {
    pub const USUAL: Self = Self { ratios: [WHOLE; LONGEST + 1], best_chain: None, all_clear: 0 };

    #[inline(always)]
    pub fn of<B>(&self, placed: &Placed<B>) -> i64 {
        self.scaled(placed.points, placed.links) + i64::from(placed.is_all_clear) * self.all_clear
    }

    /// What the rule set's `points` for a chain of this many links become under the mods.
    #[inline(always)]
    pub fn scaled(&self, points: i64, links: usize) -> i64 {
        (points.saturating_mul(self.ratios[links.min(LONGEST)]) / WHOLE).min(MOST_POINTS)
    }
}
