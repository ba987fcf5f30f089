//! Finds the groups of one color on a bitboard.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u64x2};

use super::squares::{Squares, in_at_least_two, size};

/// Which cells touch a cell of their own color, on each side.
#[derive(Clone, Copy)]
pub struct Joins<V> {
    /// The visible cells that can be in a group.
    colored: V,
    /// The cells that have their own color above them, and so on.
    above: V,
    below: V,
    to_right: V,
    to_left: V,
}

impl<V: Squares> Joins<V> {
    /// Finds the joins among the `colored` cells that are `visible`. Two cells have the same color if they have
    /// the same bit in each of `planes`, and an empty square has no bit.
    #[inline(always)]
    pub fn new([a, b, c]: [V; 3], colored: V, visible: V) -> Self {
        let colored = colored & visible;
        let differs_above = (a ^ a.down()) | (b ^ b.down()) | (c ^ c.down());
        let differs_to_right = (a ^ a.left()) | (b ^ b.left()) | (c ^ c.left());
        Self::from_two_sides(colored, colored & visible.down() & !differs_above, colored & !differs_to_right)
    }

    /// Finds the joins among cells that all have the same color.
    #[inline(always)]
    pub fn of_one_color(cells: V) -> Self {
        Self::from_two_sides(cells, cells & cells.down(), cells & cells.left())
    }

    #[inline(always)]
    fn from_two_sides(colored: V, above: V, to_right: V) -> Self {
        Self { colored, above, below: above.up(), to_right, to_left: to_right.right() }
    }

    /// The cells that are joined to one of `cells`.
    #[inline(always)]
    fn joined_to(self, cells: V) -> V {
        (cells.down() & self.above)
            | (cells.up() & self.below)
            | (cells.left() & self.to_right)
            | (cells.right() & self.to_left)
    }

    /// The cells with at least two joins.
    #[inline(always)]
    fn middles(self) -> V {
        in_at_least_two([self.above, self.below, self.to_right, self.to_left])
    }

    /// The cells with at least three joins.
    #[inline(always)]
    fn forks(self) -> V {
        let Self { above, below, to_right, to_left, .. } = self;
        (above & below & (to_right | to_left)) | (to_right & to_left & (above | below))
    }

    /// The cells of groups of at least two.
    #[inline(always)]
    pub fn in_twos(self) -> V {
        self.above | self.below | self.to_right | self.to_left
    }

    /// The cells of groups of at least three.
    #[inline(always)]
    pub fn in_threes(self) -> V {
        self.middles() | self.joined_to(self.middles())
    }

    /// The cells of groups of at least four.
    ///
    /// Such a group has a fork, or two middles that are joined. Each of its other cells is joined to one of those.
    #[inline(always)]
    pub fn in_fours(self) -> V {
        let core = self.forks() | (self.middles() & self.joined_to(self.middles()));
        core | self.joined_to(core)
    }

    /// At least one cell of each group of `min_size` or more. For sizes up to four, it has none of a smaller group.
    #[inline(always)]
    pub fn seeds(self, min_size: usize) -> V {
        let middles = self.middles();
        match min_size {
            4.. => {
                let before_a_middle = (middles.down() & self.above) | (middles.left() & self.to_right);
                self.forks() | (middles & before_a_middle)
            }
            3 => middles,
            2 => self.above | self.to_right,
            _ => self.colored,
        }
    }

    /// `cells`, with the rest of their groups.
    #[inline(always)]
    pub fn whole_groups(self, mut cells: V) -> V {
        loop {
            let grown = cells | self.joined_to(cells);
            if (grown ^ cells).is_none() {
                return cells;
            }
            // A wasted step costs less than a mispredicted branch.
            cells = grown | self.joined_to(grown);
        }
    }
}

impl Joins<u128> {
    /// The whole group of the first of `cells`, which must not be empty.
    #[inline(always)]
    pub fn one_group(self, cells: u128) -> u128 {
        self.whole_groups(cells & cells.wrapping_neg())
    }
}

impl<S: Simd> Joins<u16x8<S>> {
    /// The whole group of the first of `cells`, which must not be empty.
    #[inline(always)]
    pub fn one_group(self, cells: u16x8<S>) -> u16x8<S> {
        let lowest_bit = |word: u64| word & word.wrapping_neg();
        let [low, high] = *cells.bitcast::<u64x2<S>>();
        let first = [lowest_bit(low), if low == 0 { lowest_bit(high) } else { 0 }];
        self.whole_groups(u64x2::load_array(cells.simd, first).bitcast())
    }

    /// The cells of groups of at least `min_size`.
    #[inline(always)]
    pub fn popping(self, min_size: usize) -> u16x8<S> {
        let mut cells = match min_size {
            4.. => self.in_fours(),
            3 => self.in_threes(),
            2 => self.in_twos(),
            _ => self.colored,
        };
        let mut unmeasured = cells;
        while min_size > 4 && !unmeasured.is_none() {
            let group = self.one_group(unmeasured);
            unmeasured ^= group;
            if (size(group) as usize) < min_size {
                cells ^= group;
            }
        }
        cells
    }
}
