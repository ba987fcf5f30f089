//! A plane of each of four boards, in one vector.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x32, u64x8};

use crate::ai::bitboard::board::Plane;

#[inline(always)]
pub fn together<S: Simd>(simd: S, planes: &[Plane]) -> u16x32<S> {
    u16x32::from_slice(simd, planes[..4].as_flattened())
}

#[inline(always)]
pub fn repeated<S: Simd>(simd: S, plane: Plane) -> u16x32<S> {
    u16x32::block_splat(u16x8::load_array(simd, plane))
}

#[inline(always)]
pub fn apart<S: Simd>(squares: u16x32<S>) -> [Plane; 4] {
    let (low, high) = squares.split();
    let ((a, b), (c, d)) = (low.split(), high.split());
    [*a, *b, *c, *d]
}

/// How many squares each of the four boards has.
#[inline(always)]
pub fn sizes<S: Simd>(squares: u16x32<S>) -> [i32; 4] {
    let words = *squares.bitcast::<u64x8<S>>();
    let size = |block: usize| (words[2 * block].count_ones() + words[2 * block + 1].count_ones()) as i32;
    [size(0), size(1), size(2), size(3)]
}
