//! How fast each rule set moves. Times are frames of 1/60 s.

use crate::rules::{RuleSet, Settings};

/// One row, in the units of a pair's altitude. Every speed here is a whole number of them.
pub const ROW: i32 = 160_000;

/// After this many floor kicks a pair locks when it next rests, so it cannot be kept up for ever.
pub const FLOOR_KICKS: u32 = 8;

/// A held sideways key repeats after the first time, then every second.
pub const REPEAT: (u32, u32) = (8, 2);

/// The same in a puzzle, where there is no hurry and a slow tap should move one column.
pub const PUZZLE_REPEAT: (u32, u32) = (20, 4);

/// The most frames between the two presses of a quick turn.
pub const QUICK_TURN: u32 = 20;

pub struct Timing {
    /// The teaching game's handling: held keys are read, a step or turn ignores keys until it is
    /// over, turns go anticlockwise only, and a soft drop does not lock.
    pub teaching: bool,
    /// The pair's own fall in a frame, before the level's speed.
    fall: i32,
    pub lock: u32,
    pub step: u32,
    pub turn: u32,
    pub pop: u32,
    /// The wait after something has landed.
    pub bounce: u32,
    /// The wait before the next pair.
    pub entry: u32,
    /// The wait before a pair's unsupported pivot, or satellite, falls.
    pub split: [u32; 2],
    /// A loose cell's first speed, its gain each frame and its top speed, in rows.
    loose: [f32; 3],
}

const CLASSIC: Timing = Timing {
    teaching: true,
    fall: ROW * 9 / 400,
    lock: 20,
    step: 10,
    turn: 10,
    pop: 30,
    bounce: 0,
    entry: 0,
    split: [0, 0],
    loose: [0.4, 0.0, 0.4],
};

const TSU: Timing = Timing {
    teaching: false,
    fall: ROW / 16,
    lock: 32,
    step: 2,
    turn: 7,
    pop: 50,
    bounce: 16,
    entry: 12,
    split: [1, 2],
    loose: [1.0 / 16.0, 3.0 / 256.0, 0.5],
};

/// From 1. Each level adds a fifth of the first speed.
pub fn speed_level(settings: &Settings, turn: usize) -> usize {
    1 + turn.checked_div(settings.speed_up).unwrap_or(0)
}

impl Timing {
    pub fn of(rules: RuleSet) -> &'static Self {
        match rules {
            RuleSet::Classic => &CLASSIC,
            RuleSet::Tsu => &TSU,
        }
    }

    /// How far the pair of this turn falls in a frame: by itself, and with Down held.
    pub fn gravity(&self, settings: &Settings, turn: usize) -> [i32; 2] {
        let fifths = 4 + speed_level(settings, turn) as i64;
        let own = (i64::from(self.fall) * settings.speed as i64 * fifths / 500).min((ROW / 2).into()) as i32;
        [own, if self.teaching { own + ROW / 4 } else { ROW / 2 }]
    }

    /// The rows that a loose cell falls in its frame of this number, from 0.
    pub fn loose_speed(&self, frame: u32) -> f32 {
        let [first, gain, top] = self.loose;
        (first + gain * frame as f32).min(top)
    }
}
