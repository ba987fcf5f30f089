//! Moves a set of squares by any offset.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64, u16x8, u16x32};

use crate::ai::bitboard::board::{COLUMNS, Plane};
use crate::ai::bitboard::four::repeated;
use crate::rules::tetromino::Offset;

/// An offset, prepared for moving squares by it.
pub struct Shift {
    /// For each byte of a plane, the index of the byte that moves there.
    byte_sources: [u8; 16],
    /// The columns whose squares have not come round from the other side of the board.
    pub unwrapped_columns: Plane,
    up: i32,
}

impl Shift {
    pub fn new((right, up): Offset) -> Self {
        let has_source = |x: usize| (0..COLUMNS as i32).contains(&(x as i32 - right));
        Self {
            byte_sources: std::array::from_fn(|byte| (byte as i32 - 2 * right).rem_euclid(16) as u8),
            unwrapped_columns: std::array::from_fn(|x| if has_source(x) { u16::MAX } else { 0 }),
            up,
        }
    }

    /// Moves the squares of four boards. Those that leave by one side come back by the other.
    #[inline(always)]
    pub fn wrapping<S: Simd>(&self, squares: u16x32<S>) -> u16x32<S> {
        let byte_sources = u8x64::block_splat(u8x16::load_array(squares.simd, self.byte_sources));
        let moved = squares.swizzle_dyn_within_blocks(byte_sources);
        if self.up >= 0 { moved << self.up as u32 } else { moved >> self.up.unsigned_abs() }
    }

    /// Moves the squares of four boards.
    #[inline(always)]
    pub fn on_four<S: Simd>(&self, squares: u16x32<S>) -> u16x32<S> {
        self.wrapping(squares) & repeated(squares.simd, self.unwrapped_columns)
    }

    /// Moves the squares of one board.
    #[inline(always)]
    pub fn on_one<S: Simd>(&self, squares: u16x8<S>) -> u16x8<S> {
        let simd = squares.simd;
        let moved = squares.swizzle_dyn_within_blocks(u8x16::load_array(simd, self.byte_sources));
        let moved = if self.up >= 0 { moved << self.up as u32 } else { moved >> self.up.unsigned_abs() };
        moved & u16x8::load_array(simd, self.unwrapped_columns)
    }
}
