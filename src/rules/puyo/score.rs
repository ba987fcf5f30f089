//! What each rule set pays.

use crate::rules::RuleSet;

/// The points of link number `chain`, which pops groups of these sizes in this many colors.
#[inline]
pub fn link_score(rules: RuleSet, chain: usize, colors: usize, sizes: impl Iterator<Item = usize>) -> i64 {
    let colors = [0, 0, 3, 6, 12, 24][colors];
    let (erased, bonuses) =
        sizes.fold((0, 0), |(erased, bonuses), size| (erased + size, bonuses + size_bonus(size)));
    let points = match rules {
        // The teaching game reads Tsu's tables one place late, caps the count at 11, and looks
        // up the size bonus once for the whole link.
        RuleSet::Classic => {
            let count = erased.min(11);
            let size = if count < 4 { 0 } else { size_bonus(count + 1) };
            10 * count * (chain_power(chain.min(23) + 1) + size + colors)
        }
        _ => 10 * erased * (chain_power(chain) + bonuses + colors).clamp(1, 999),
    };
    points as i64
}

pub fn all_clear_score(rules: RuleSet) -> i64 {
    match rules {
        RuleSet::Classic => 3600,
        _ => 2100,
    }
}

fn chain_power(chain: usize) -> usize {
    match chain {
        0..=1 => 0,
        2 => 8,
        3 => 16,
        _ => 32 * (chain - 3),
    }
}

fn size_bonus(size: usize) -> usize {
    match size {
        0..=4 => 0,
        5..=10 => size - 3,
        _ => 10,
    }
}
