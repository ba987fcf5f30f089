//! How fast each rule set moves. Times are frames of 1/60 s.

use crate::rules::{RuleSet, State};

pub const FRAMES_A_SECOND: u32 = 60;

/// One row, in the units of a piece's altitude. Every speed here is a whole number of them.
pub const ROW: i32 = 160_000;

/// After this many floor kicks a pair locks when it next rests, so it cannot be kept up for ever.
pub const FLOOR_KICKS: u32 = 8;

/// A held sideways key repeats after the first time, then every second.
pub const REPEAT: (u32, u32) = (8, 2);

/// The same in a puzzle, where there is no hurry and a slow tap should move one column.
pub const PUZZLE_REPEAT: (u32, u32) = (20, 4);

/// The most frames between the two presses of a quick turn.
pub const QUICK_TURN: u32 = 20;

/// How the player wants a tetromino to answer to held keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handling {
    /// The frames before a held key repeats, and between its repeats.
    pub repeat: (u32, u32),
    /// The rows a second of a soft drop at the first levels, or 0 for straight to the floor.
    pub soft_drop: u32,
}

impl Default for Handling {
    fn default() -> Self {
        Self { repeat: REPEAT, soft_drop: USUAL_SOFT_DROP }
    }
}

const USUAL_SOFT_DROP: u32 = 30;
const FASTEST: i32 = 20 * ROW;

impl Handling {
    /// The speed of a soft drop, given a piece's own and the usual one.
    pub fn soft_speed(self, [own, usual]: [i32; 2]) -> i32 {
        let scaled = i64::from(usual) * i64::from(self.soft_drop) / i64::from(USUAL_SOFT_DROP);
        if self.soft_drop == 0 { FASTEST } else { scaled.clamp(own.into(), FASTEST.into()) as i32 }
    }
}

pub struct Timing {
    /// The teaching game's handling: held keys are read, a step or turn ignores keys until it is
    /// over, turns go anticlockwise only, and a soft drop does not lock.
    pub teaching: bool,
    /// Whether an endless game waits for a key before it starts.
    pub waits_to_start: bool,
    /// Whether shifts, turns and holds pressed between two pieces count for the next.
    pub keeps_early_keys: bool,
    /// Whether the player sets how a held key repeats.
    pub has_own_handling: bool,
    /// A piece's own fall in a frame at a level, before the `speed` setting.
    fall: fn(usize) -> i64,
    /// The same after it, and with Down held.
    drops: fn(i64) -> [i64; 2],
    pub lock: u32,
    pub step: u32,
    pub turn: u32,
    pub pop: u32,
    /// How long the all-clear banner stays, if not until the next link.
    pub banner: Option<u64>,
    /// The wait after something has landed.
    pub bounce: u32,
    /// The wait before the next pair.
    pub entry: u32,
    /// The wait before a pair's unsupported pivot, or satellite, falls.
    pub split: [u32; 2],
    /// A loose cell's first speed, its gain each frame and its top speed.
    loose: [i32; 3],
}

const CLASSIC: Timing = Timing {
    teaching: true,
    waits_to_start: false,
    keeps_early_keys: false,
    has_own_handling: false,
    fall: |level| in_fifths(ROW * 9 / 400, level),
    drops: |own| [0, ROW / 4].map(|more| own.min((ROW / 2).into()) + i64::from(more)),
    lock: 20,
    step: 10,
    turn: 10,
    pop: 30,
    banner: None,
    bounce: 0,
    entry: 0,
    split: [0, 0],
    loose: [ROW * 2 / 5, 0, ROW * 2 / 5],
};

const TSU: Timing = Timing {
    teaching: false,
    fall: |level| in_fifths(ROW / 16, level),
    drops: |own| [own.min((ROW / 2).into()), (ROW / 2).into()],
    lock: 32,
    step: 2,
    turn: 7,
    pop: 50,
    bounce: 16,
    entry: 12,
    split: [1, 2],
    loose: [ROW / 16, ROW * 3 / 256, ROW / 2],
    ..CLASSIC
};

/// At each level from 1. With `n` levels before it, a row takes (0.8 - 0.007 n) to the power of `n` seconds.
const TETROMINO_FALLS: [i64; 20] = [
    2667, 3363, 4317, 5642, 7508, 10_178, 14_059, 19_792, 28_405, 41_569, 62_050, 94_504, 146_897, 233_114,
    377_789, 625_456, 1_058_166, 1_830_071, 3_236_612, 5_855_688,
];

const TETROMINO: Timing = Timing {
    teaching: false,
    waits_to_start: true,
    keeps_early_keys: true,
    has_own_handling: true,
    fall: |level| TETROMINO_FALLS[level.clamp(1, 20) - 1],
    drops: |own| [own, (20 * own).max((ROW / 2).into())].map(|speed| speed.min(FASTEST.into())),
    lock: 30,
    step: 0,
    turn: 0,
    pop: 24,
    banner: Some(100),
    bounce: 0,
    entry: 0,
    split: [0, 0],
    loose: [ROW * 3 / 20, ROW * 2 / 25, ROW],
};

/// Each level adds a fifth of the first speed.
fn in_fifths(first: i32, level: usize) -> i64 {
    i64::from(first) * (4 + level as i64) / 5
}

impl Timing {
    pub fn of(rules: RuleSet) -> &'static Self {
        match rules {
            RuleSet::Classic => &CLASSIC,
            RuleSet::Tsu => &TSU,
            RuleSet::Tetromino => &TETROMINO,
        }
    }

    /// How far the next piece falls in a frame: by itself, and with Down held.
    pub fn gravity(&self, state: &State) -> [i32; 2] {
        let own = (self.fall)(state.family().level(state)) * state.speed() as i64 / 100;
        (self.drops)(own).map(|speed| speed as i32)
    }

    /// How far a loose cell falls in its frame of this number, from 0.
    pub fn loose_speed(&self, frame: u32) -> i32 {
        let [first, gain, top] = self.loose;
        (first + gain * frame as i32).min(top)
    }
}
