//! A quick hash that is the same on every system, for searches whose result depends on it.
//!
//! `rustc-hash` has only 32 bits in a browser. This one uses its method and its 64-bit constants, so that a
//! bitboard has the hash that earlier releases gave it, and the CPU plays as it did.

use std::hash::{Hash, Hasher};

const MULTIPLIER: u64 = 0xF135_7AEA_2E62_A9C5;

/// Digits of pi. They keep a block of zeros from multiplying its neighbor away.
const BLOCK_MASK: u128 = 0x1319_8A2E_0370_7344_243F_6A88_85A3_08D3;

/// The hash of `value`.
#[inline(always)]
pub fn portable_hash(value: &impl Hash) -> u64 {
    let mut hasher = PortableHasher(0);
    value.hash(&mut hasher);
    hasher.finish()
}

struct PortableHasher(u64);

impl Hasher for PortableHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(16) {
            let mut block = [0; 16];
            block[..chunk.len()].copy_from_slice(chunk);
            let block = u128::from_le_bytes(block) ^ BLOCK_MASK;
            let product = u128::from(block as u64) * (block >> 64);
            self.write_u64(product as u64 ^ (product >> 64) as u64 ^ chunk.len() as u64);
        }
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 = self.0.wrapping_add(word).wrapping_mul(MULTIPLIER);
    }

    #[inline(always)]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        // A product is mixed best in its high bits, and tables use the low ones.
        self.0.rotate_left(26)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bitboard_has_the_hash_that_earlier_releases_gave_it() {
        let board: [[u16; 8]; 3] = [[0, 6, 2, 14, 0, 2, 30, 0], [0, 2, 4, 0, 0, 6, 8, 0], [0; 8]];
        assert_eq!(portable_hash(&board), 0x3F90_F05E_458D_0882);
    }
}
