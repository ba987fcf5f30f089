//! How fast each rule set moves. Times are in frames of 1/60 s. Replays depend on these numbers.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rules::{RuleSet, State};

pub const FRAMES_PER_SECOND: u32 = 60;

/// One row, in the units of a piece's altitude. Every speed here is a whole number of those units in a frame.
pub const ROW: i32 = 160_000;

const MAX_SPEED: i32 = 20 * ROW;

/// The frames before a held sideways key repeats, and between its repeats.
const USUAL_REPEAT: (u32, u32) = (8, 2);

/// The key repeat of an untimed game, where there is no hurry and a slow tap should move one column.
pub const PUZZLE_REPEAT: (u32, u32) = (20, 4);

/// The speed of a tetromino's soft drop at the first levels, in rows a second.
const USUAL_SOFT_DROP: u32 = 30;

/// How the player wants a tetromino to answer to held keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handling {
    /// The frames before a held key repeats, and between its repeats.
    pub repeat: (u32, u32),
    /// The rows a second of a soft drop at the first levels, or 0 for straight to the floor.
    pub soft_drop: u32,
}

impl Default for Handling {
    fn default() -> Self {
        Self { repeat: USUAL_REPEAT, soft_drop: USUAL_SOFT_DROP }
    }
}

impl Handling {
    /// `gravity`, with the soft drop as fast as the player wants it.
    pub fn adjust(self, gravity: Gravity) -> Gravity {
        if self.soft_drop == 0 {
            return Gravity { soft_drop: MAX_SPEED, ..gravity };
        }
        let scaled = i64::from(gravity.soft_drop) * i64::from(self.soft_drop) / i64::from(USUAL_SOFT_DROP);
        Gravity { soft_drop: scaled.clamp(gravity.natural.into(), MAX_SPEED.into()) as i32, ..gravity }
    }
}

/// How far a piece falls in a frame.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Gravity {
    /// With no key held.
    pub natural: i32,
    /// With Down held.
    pub soft_drop: i32,
}

impl Gravity {
    pub fn speed(self, is_soft_drop: bool) -> i32 {
        if is_soft_drop { self.soft_drop } else { self.natural }
    }
}

/// How a cell falls once nothing holds it up.
struct LooseFall {
    first_speed: i32,
    /// What it gains in each frame.
    acceleration: i32,
    max_speed: i32,
}

pub struct Timing {
    rules: RuleSet,
    /// Whether pairs handle as in the teaching game. Held keys are read, a shift or a turn ignores keys until it is
    /// over, turns go anticlockwise only, and a soft drop does not lock.
    pub teaching: bool,
    /// Whether an endless game waits for a key before it starts.
    pub waits_to_start: bool,
    /// Whether shifts, turns and holds that are pressed between two pieces count for the next.
    pub keeps_early_keys: bool,
    /// Whether the player's own [`Handling`] applies.
    pub has_own_handling: bool,
    /// A piece's natural speed at a level, before the `speed` setting.
    speed_at_level: fn(usize) -> i64,
    /// The fastest that a piece falls with no key held.
    max_natural_speed: i32,
    /// The speed of a soft drop, given the natural speed.
    soft_drop_speed: fn(i32) -> i32,
    /// How long a shift takes.
    pub step: u32,
    /// How long a turn of the piece takes.
    pub turn: u32,
    /// How long a link blinks before it is gone.
    pub pop: u32,
    /// How long the all-clear banner stays. With `None`, it stays until the next link.
    pub banner: Option<u64>,
    /// The wait after something has landed.
    pub bounce: u32,
    /// The wait before the next piece.
    pub entry: u32,
    /// The waits before a pair's pivot, and its satellite, fall if nothing is under them.
    pub split: [u32; 2],
    loose: LooseFall,
}

const CLASSIC: Timing = Timing {
    rules: RuleSet::Classic,
    teaching: true,
    waits_to_start: false,
    keeps_early_keys: false,
    has_own_handling: false,
    speed_at_level: |level| rising_by_fifths(ROW * 9 / 400, level),
    max_natural_speed: ROW / 2,
    soft_drop_speed: |natural| natural + ROW / 4,
    step: 10,
    turn: 10,
    pop: 30,
    banner: None,
    bounce: 0,
    entry: 0,
    split: [0, 0],
    loose: LooseFall { first_speed: ROW * 2 / 5, acceleration: 0, max_speed: ROW * 2 / 5 },
};

const TSU: Timing = Timing {
    rules: RuleSet::Tsu,
    teaching: false,
    speed_at_level: |level| rising_by_fifths(ROW / 16, level),
    soft_drop_speed: |_| ROW / 2,
    step: 2,
    turn: 7,
    pop: 50,
    bounce: 16,
    entry: 12,
    split: [1, 2],
    loose: LooseFall { first_speed: ROW / 16, acceleration: ROW * 3 / 256, max_speed: ROW / 2 },
    ..CLASSIC
};

/// The speed at each level from 1. With `n` levels before it, a row takes (0.8 - 0.007 n) to the power of `n` seconds.
const TETROMINO_SPEEDS: [i64; 20] = [
    2667, 3363, 4317, 5642, 7508, 10_178, 14_059, 19_792, 28_405, 41_569, 62_050, 94_504, 146_897, 233_114,
    377_789, 625_456, 1_058_166, 1_830_071, 3_236_612, 5_855_688,
];

const TETROMINO: Timing = Timing {
    rules: RuleSet::Tetromino,
    teaching: false,
    waits_to_start: true,
    keeps_early_keys: true,
    has_own_handling: true,
    speed_at_level: |level| TETROMINO_SPEEDS[level.clamp(1, TETROMINO_SPEEDS.len()) - 1],
    max_natural_speed: MAX_SPEED,
    soft_drop_speed: |natural| (20 * natural).clamp(ROW / 2, MAX_SPEED),
    step: 0,
    turn: 0,
    pop: 24,
    banner: Some(100),
    bounce: 0,
    entry: 0,
    split: [0, 0],
    loose: LooseFall { first_speed: ROW * 3 / 20, acceleration: ROW * 2 / 25, max_speed: ROW },
};

/// The speed at `level`, if each level adds a fifth of the first speed.
fn rising_by_fifths(first_speed: i32, level: usize) -> i64 {
    i64::from(first_speed) * (4 + level as i64) / 5
}

impl Timing {
    pub fn of(rules: RuleSet) -> &'static Self {
        match rules {
            RuleSet::Classic => &CLASSIC,
            RuleSet::Tsu => &TSU,
            RuleSet::Tetromino => &TETROMINO,
        }
    }

    /// How fast the next piece of `state` falls.
    pub fn gravity(&self, state: &State) -> Gravity {
        let at_level = (self.speed_at_level)(state.family().level(state));
        let natural = (at_level * state.speed() as i64 / 100).min(self.max_natural_speed.into()) as i32;
        Gravity { natural, soft_drop: (self.soft_drop_speed)(natural) }
    }

    /// How far a loose cell falls in the frame of its fall that has this number, from 0.
    pub fn loose_speed(&self, frame: u32) -> i32 {
        let LooseFall { first_speed, acceleration, max_speed } = self.loose;
        (first_speed + acceleration * frame as i32).min(max_speed)
    }
}

impl Serialize for Timing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rules.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for &'static Timing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RuleSet::deserialize(deserializer).map(Timing::of)
    }
}
