//! Guesses, without playing them, where new blobs would complete a group of four.

use super::board::Bitboard;
use super::squares::{ColumnSets, Squares};
use crate::rules::puyo::Pair;

/// The empty squares where a new cell would join at least one, two or three cells of its color.
///
/// A group that touches a square twice counts twice. So the sets may have too many squares, but never too few.
pub struct Touch<V> {
    pub one: V,
    pub two: V,
    pub three: V,
}

impl<V: Squares> Touch<V> {
    /// `cells` are those of one color, on a board with no gaps.
    #[inline(always)]
    pub fn of(cells: V) -> Self {
        // Each of these has the squares that have one of `cells` on that side.
        let on_left = cells.right();
        let on_right = cells.left();
        let under = cells.up();
        let over = cells.down();
        let one_side = on_left | on_right | under;
        let two_sides = (on_left & on_right) | (under & (on_left | on_right));
        let three_sides = on_left & on_right & under;

        let in_twos = cells & (one_side | over);
        let middles = cells & (two_sides | (one_side & over));
        let in_threes = cells & (middles | middles.neighbors());
        Self {
            one: one_side,
            two: beside_or_above(in_twos) | two_sides,
            three: beside_or_above(in_threes) | (beside_or_above(in_twos) & two_sides) | three_sides,
        }
    }
}

#[inline(always)]
fn beside_or_above<V: Squares>(cells: V) -> V {
    cells.left() | cells.right() | cells.up()
}

/// For each column, the shortest stack of up to three blobs that seems to make a group of four with `cells`.
/// A stack starts on one of `tops`, and must lie within `open`.
#[inline(always)]
pub fn triggers<V: Squares>(cells: V, tops: V, open: V) -> V {
    let Touch { one, two, three } = Touch::of(cells);
    // Each of these has the squares from which a stack of at most that many blobs is enough.
    let by_one = three;
    let by_two = by_one | two | two.down() | (one & one.down());
    let by_three = by_two | one | one.down() | one.down().down();
    let has_room = open & (by_one | open.down()) & (by_two | open.down().down());
    let lowest = tops & by_three & has_room;
    lowest | (lowest & !by_one).up() | (lowest & !by_two).up().up()
}

/// For each facing, the pivot's columns in which a pair may make a group of four, on a board that has none. It
/// leaves out no such column, but may have a few others. A pair of one color is right only in its first two facings.
#[inline(always)]
pub fn firing_columns<V: ColumnSets>(board: Bitboard<V>, pair: Pair, visible: V) -> [V::Set; 4] {
    let Touch { one, two, three } = Touch::of(board.cells(pair.pivot) & visible);
    // The two lowest empty squares of each column. A half that lands in the hidden row joins nothing.
    let lower = board.tops() & visible;
    let upper = board.tops().up() & visible;
    let pivot = (three & lower).column_set();

    if !pair.is_double() {
        let for_satellite = Touch::of(board.cells(pair.satellite) & visible).three;
        let satellite = (for_satellite & lower).column_set();
        let north = pivot | (for_satellite & upper).column_set();
        let south = satellite | (three & upper).column_set();
        return [north, pivot | satellite >> 1, south, pivot | satellite << 1];
    }
    // Two halves of one color need only two more cells between them.
    let upright = three | (upper.down() & (two | two.down() | (one & one.down())));
    let side_by_side = (two | two.left() | (one & one.left())) & lower & lower.left();
    // Halves that land at different heights may still join one group.
    let joins_one = (one & lower).column_set();
    let joins_two = (two & lower).column_set();
    let by_both_halves = (joins_one & joins_two >> 1) | (joins_two & joins_one >> 1);
    let north = (upright & lower).column_set();
    let east = pivot | pivot >> 1 | by_both_halves | side_by_side.column_set();
    [north, east, north, east]
}
