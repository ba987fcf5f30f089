//! What a board's links send in versus play.

use super::{Link, RuleSet, Settings, State};

/// The points for one piece of garbage, before the margin time.
pub const TARGET: i64 = 70;

/// The points for one piece of garbage under `classic`, which pays more. With this, a five-link chain sends
/// as much as under `tsu`.
const CLASSIC_TARGET: i64 = 130;

/// The most garbage that one link sends. It is far more than any board holds, and small enough to add up.
pub const MAX_ATTACK: u32 = 1_000_000;

/// After the margin time, garbage gets cheaper at this interval, up to [`MARGIN_STEPS`] times.
const MARGIN_STEP_SECONDS: usize = 16;
const MARGIN_STEPS: usize = 14;

/// How a family fights. Its garbage is counted in its own unit: blobs, or rows.
pub struct AttackRules {
    /// The extra garbage that the first link after an all clear sends.
    pub all_clear: u32,
    /// The most rows that come after one piece.
    pub rows_at_once: u32,
    /// Whether garbage is whole rows. An attack then builds up for as long as a combo lasts.
    pub is_rows: bool,
    /// What its garbage is worth to the other family, as a fraction.
    pub exchange_rate: (u32, u32),
}

/// One board's side of a fight so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct AttackTotals {
    /// Points that have not made a whole piece of garbage yet.
    pub carry: i64,
    /// Whether an all clear is waiting for the next link.
    pub has_bonus: bool,
    /// All the garbage that its links have been worth, before any was canceled.
    pub sent: u64,
    pub received: u64,
    /// How many moves were the opponent's garbage, or paint.
    pub drops: usize,
}

impl Settings {
    /// The points for one piece of garbage, this many frames into a round.
    pub fn target(&self, frame: u32) -> i64 {
        let first = if self.rules == RuleSet::Classic { CLASSIC_TARGET } else { TARGET };
        let steps = match (frame as usize / 60).checked_sub(self.margin_time) {
            Some(seconds_late) if self.margin_time > 0 => {
                (1 + seconds_late / MARGIN_STEP_SECONDS).min(MARGIN_STEPS)
            }
            _ => 0,
        };
        // Each step is half of the one two before it.
        let unhalved = if steps.is_multiple_of(2) { first } else { first * 3 / 4 };
        (unhalved >> (steps / 2)).max(1)
    }

    /// How much garbage fills a row under these settings.
    pub fn garbage_a_row(&self) -> u32 {
        if self.rules.facts().attack_rules.is_rows { 1 } else { self.width as u32 }
    }

    /// What garbage under these settings is worth on a board under `other`, as a fraction.
    pub fn exchange_rate(&self, other: &Self) -> (u32, u32) {
        if self.rules.is_like(other.rules) { (1, 1) } else { self.rules.facts().attack_rules.exchange_rate }
    }
}

impl State {
    /// The garbage that a link sends. The points that are left over are carried to the next link.
    pub(super) fn convert_to_garbage(&mut self, link: &Link, frame: u32) -> u32 {
        let family = self.family();
        let earned = family.attack_points(self, link).saturating_mul(self.settings().attack as i64) / 100;
        let points = earned.saturating_add(self.attacks.carry).max(0);
        let target = self.settings().target(frame);
        self.attacks.carry = points % target;
        let mut garbage = (points / target).min(MAX_ATTACK.into()) as u32;
        if std::mem::take(&mut self.attacks.has_bonus) {
            garbage += family.facts().attack_rules.all_clear;
        }
        garbage
    }
}
