//! A level in plain words.

use crate::rules::Settings;
use crate::rules::level::Level;
use crate::text::language::tr;
use crate::text::words::{Named, capitalized};

impl Level {
    /// What kind of game it is on a board with these `settings`, in a word or two.
    pub fn kind_label(&self, settings: &Settings) -> String {
        let has_an_end = !self.goals.is_empty() || settings.time_limit > 0;
        if self.is_time_trial(settings) {
            t!("Time trial").into()
        } else if self.is_timed_solo() && has_an_end {
            t!("Solo").into()
        } else {
            capitalized(tr(self.mode().name()))
        }
    }
}
