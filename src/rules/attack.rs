//! What a board's links send in versus play.

use super::{Link, RuleSet, Settings, State};

/// The points for one piece of garbage, before the margin time.
pub const TARGET: i64 = 70;

/// `classic` pays more, and with this a five-link chain sends as much as under `tsu`.
const CLASSIC_TARGET: i64 = 130;

/// Far more than any board holds, and small enough to add up.
pub const MAX_ATTACK: u32 = 1_000_000;

const MARGIN_STEP_SECONDS: usize = 16;
const MARGIN_STEPS: usize = 14;

/// How a family fights. Its garbage is counted in its own unit: blobs, or rows.
pub struct AttackRules {
    /// What the first link after an all clear sends on top.
    pub all_clear: u32,
    /// The most rows that come after one piece.
    pub rows_at_once: u32,
    /// Whether garbage is whole rows. An attack then builds up for as long as a combo lasts.
    pub is_rows: bool,
    /// What its garbage is worth to the other family, as a fraction.
    pub exchange_rate: (u32, u32),
}

/// One board's side of a fight so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct AttackTotals {
    /// Points that have not made a whole piece of garbage yet.
    pub carry: i64,
    /// Whether an all clear is waiting for the next link.
    pub has_bonus: bool,
    /// All that its links have been worth, before any offsetting.
    pub sent: u64,
    pub received: u64,
    /// The moves that were the opponent's garbage, or paint.
    pub drops: usize,
}

impl Settings {
    /// The points for one piece of garbage, this many frames into a round.
    pub fn target(&self, frame: u32) -> i64 {
        let first = if self.rules == RuleSet::Classic { CLASSIC_TARGET } else { TARGET };
        let late = (frame as usize / 60).checked_sub(self.margin_time).filter(|_| self.margin_time > 0);
        let steps = late.map_or(0, |seconds| (1 + seconds / MARGIN_STEP_SECONDS).min(MARGIN_STEPS));
        // Each step is half of the one two before it.
        (if steps.is_multiple_of(2) { first } else { first * 3 / 4 } >> (steps / 2)).max(1)
    }

    /// How much of its garbage fills a row.
    pub fn garbage_a_row(&self) -> u32 {
        if self.rules.facts().attack_rules.is_rows { 1 } else { self.width as u32 }
    }

    /// What its garbage is worth on a board under `other`, as a fraction.
    pub fn exchange_rate(&self, other: &Self) -> (u32, u32) {
        if self.rules.is_like(other.rules) { (1, 1) } else { self.rules.facts().attack_rules.exchange_rate }
    }
}

impl State {
    /// Turns a link that has just gone into garbage, and keeps the change.
    pub(super) fn spend(&mut self, link: &Link, frame: u32) -> u32 {
        let (family, settings) = (self.family(), *self.settings());
        let points = family.attack_points(self, link).saturating_mul(settings.attack as i64) / 100;
        let (points, target) = (points.saturating_add(self.attacks.carry).max(0), settings.target(frame));
        self.attacks.carry = points % target;
        let bonus = if std::mem::take(&mut self.attacks.has_bonus) {
            family.facts().attack_rules.all_clear
        } else {
            0
        };
        (points / target).min(MAX_ATTACK.into()) as u32 + bonus
    }
}
