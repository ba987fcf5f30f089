//! Holds a plane of each of four boards in one vector.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x32, u64x8};

use super::board::Plane;
use super::squares::Squares;

/// Some of the four boards: the lowest bit of a byte for each.
pub type BoardSet = u32;

const ALL_BOARDS: BoardSet = 0x0101_0101;

/// Whether the board with this index, from 0 to 3, is in the set.
#[inline(always)]
pub fn has_board(boards: BoardSet, index: usize) -> bool {
    boards >> (8 * index) & 1 == 1
}

/// The boards that have any of `squares`.
#[inline(always)]
pub fn boards_with<S: Simd>(squares: u16x32<S>) -> BoardSet {
    const LOW_BITS: u32 = 0x7F7F_7F7F;
    let columns = squares.columns();
    // The sum carries into a byte's highest bit if any lower bit is set.
    let in_highest_bits = ((columns & LOW_BITS) + LOW_BITS) | columns;
    in_highest_bits >> 7 & ALL_BOARDS
}

/// Puts the first four of `planes` side by side.
#[inline(always)]
pub fn together<S: Simd>(simd: S, planes: &[Plane]) -> u16x32<S> {
    u16x32::from_slice(simd, planes[..4].as_flattened())
}

/// The same plane for each of the four boards.
#[inline(always)]
pub fn repeated<S: Simd>(simd: S, plane: Plane) -> u16x32<S> {
    u16x32::block_splat(u16x8::load_array(simd, plane))
}

/// The plane of each board.
#[inline(always)]
pub fn apart<S: Simd>(squares: u16x32<S>) -> [Plane; 4] {
    let (low, high) = squares.split();
    let (first, second) = low.split();
    let (third, fourth) = high.split();
    [*first, *second, *third, *fourth]
}

/// How many squares each board has.
#[inline(always)]
pub fn sizes<S: Simd>(squares: u16x32<S>) -> [i32; 4] {
    let words = *squares.bitcast::<u64x8<S>>();
    let size = |index: usize| (words[2 * index].count_ones() + words[2 * index + 1].count_ones()) as i32;
    [size(0), size(1), size(2), size(3)]
}
