//! The random pairs of endless play.

use super::Pair;
use crate::rules::{Cell, Rng, RuleSet, Settings};

const POOL_SIZE: usize = 256;

/// The endless sequence of pairs that a seed gives.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Pairs {
    /// `classic`: every cell is drawn on its own.
    Uniform { rng: Rng, colors: usize },
    /// `tsu`: an even, shuffled pool of color indices, which repeats.
    Pool(Vec<usize>),
}

impl Pairs {
    pub fn new(settings: &Settings, seed: &str) -> Self {
        let mut rng = Rng::stream(seed, "queue");
        match settings.rules {
            RuleSet::Classic => Self::Uniform { rng, colors: settings.colors },
            _ => Self::Pool(pool(rng.up_to(u16::MAX.into()) as u16, settings.colors)),
        }
    }

    pub fn pair(&self, number: usize) -> Pair {
        let cell = |draw: usize| match self {
            Self::Uniform { rng, colors } => {
                Cell::COLORS[rng.skipped(draw as u64).up_to(*colors as u64 - 1) as usize]
            }
            Self::Pool(pool) => Cell::COLORS[pool[draw % POOL_SIZE]],
        };
        Pair { pivot: cell(2 * number), satellite: cell(2 * number + 1) }
    }
}

/// The pool that the arcade-style generator makes from a 16-bit start value.
fn pool(start: u16, colors: usize) -> Vec<usize> {
    let mut state = u32::from(start);
    let mut draw = || {
        state = state.wrapping_mul(0x5D58_8B65).wrapping_add(0x0026_9EC3);
        state
    };
    // These five would choose which colors are in play. Here that is always the first ones.
    for _ in 0..5 {
        draw();
    }
    let mut pool = shuffled(colors.min(3), &mut draw);
    // Every pool opens like the three-color one, so the first two pairs hold at most three colors.
    let opening = pool[..4].to_vec();
    for size in 4..=colors {
        pool = shuffled(size, &mut draw);
    }
    pool[..4].copy_from_slice(&opening);
    pool
}

/// A pool with the colors in even shares, shuffled as the arcade-style generator does it.
fn shuffled(colors: usize, draw: &mut impl FnMut() -> u32) -> Vec<usize> {
    let mut pool: Vec<usize> = (0..POOL_SIZE).map(|index| index % colors).collect();
    for bits in 4..=6 {
        let block = 1 << bits;
        let mut place = || (draw() >> (32 - bits)) as usize;
        for start in (0..POOL_SIZE - block).step_by(block) {
            for _ in 0..block / 2 {
                pool.swap(start + place(), start + block + place());
            }
        }
    }
    pool
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_four_color_pool_matches_the_published_sequences() {
        for (start, wanted) in [(0, "0020232301112112"), (1, "0121112331032222"), (65535, "0222011300133010")]
        {
            let dealt: String = pool(start, 4)[..16].iter().map(usize::to_string).collect();
            assert_eq!(dealt, wanted);
        }
    }

    #[test]
    fn exactly_the_first_colors_are_dealt() {
        for rules in [RuleSet::Classic, RuleSet::Tsu] {
            for colors in 1..=5 {
                let dealer = Pairs::new(&Settings { colors, ..Settings::new(rules, &[]) }, "seed");
                let mut dealt: Vec<Cell> = (0..300).map(|number| dealer.pair(number).pivot).collect();
                dealt.sort();
                dealt.dedup();
                assert_eq!(dealt, Cell::COLORS[..colors]);
            }
        }
    }
}
