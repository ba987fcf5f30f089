//! The wall clock. It dates records and paces what is shown, and never decides a game.

use std::time::Duration;

use jiff::civil::Date;
use jiff::{Timestamp, ZonedDateTime};
use web_time::Instant;

/// The present moment.
pub fn now() -> Timestamp {
    Timestamp::now()
}

/// The present moment in the user's time zone.
pub fn local_now() -> ZonedDateTime {
    ZonedDateTime::now()
}

/// The date in the user's time zone.
pub fn today() -> Date {
    local_now().date()
}

/// Measures the time that has passed since it was started.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }
}
