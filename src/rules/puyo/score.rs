//! What each rule set pays.

use crate::rules::RuleSet;

/// The points of link number `chain`, which pops groups of these sizes in this many colors.
#[inline]
pub fn link_score(rules: RuleSet, chain: usize, colors: usize, sizes: impl Iterator<Item = usize>) -> i64 {
    let color_bonus = [0, 0, 3, 6, 12, 24][colors];
    let mut erased = 0;
    let mut size_bonuses = 0;
    for size in sizes {
        erased += size;
        size_bonuses += size_bonus(size);
    }
    let points = match rules {
        // `classic` reads the tables of `tsu` one place late, caps the count at 11, and looks
        // up the size bonus once for the whole link.
        RuleSet::Classic => {
            let count = erased.min(11);
            let size = if count < 4 { 0 } else { size_bonus(count + 1) };
            10 * count * (chain_power(chain.min(23) + 1) + size + color_bonus)
        }
        _ => 10 * erased * (chain_power(chain) + size_bonuses + color_bonus).clamp(1, 999),
    };
    points as i64
}

/// The bonus for emptying the board.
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
