//! Randomness that recorded games depend on, and so never changes: SplitMix64, seeded through FNV-1a.

const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// A stream of random numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rng(u64);

impl Rng {
    /// One of the independent streams of a game's seed.
    pub fn stream(seed: &str, name: &str) -> Self {
        // 0xFF is in no UTF-8 text, so no two pairs of names run together.
        let bytes = seed.bytes().chain([0xFF]).chain(name.bytes());
        Self(bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
        }))
    }

    /// This stream as it will be after `draws` more draws.
    pub fn skipped(&self, draws: u64) -> Self {
        Self(self.0.wrapping_add(GOLDEN_GAMMA.wrapping_mul(draws)))
    }

    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A number from 0 to `max`, both included, in exactly one draw.
    pub fn up_to(&mut self, max: u64) -> u64 {
        ((u128::from(self.draw()) * (u128::from(max) + 1)) >> 64) as u64
    }

    /// Shuffles `items`, in one draw fewer than there are items.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.up_to(last as u64) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_splitmix64() {
        let mut rng = Rng(0);
        assert_eq!([rng.draw(), rng.draw()], [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4]);
        assert_eq!(Rng(0).skipped(2).draw(), rng.draw());
    }
}
