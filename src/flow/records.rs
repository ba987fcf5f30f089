//! What is kept of the player's games. What a full or read-only disk refuses stays in memory for another try.

use crate::problem::Problem;
use crate::store::{Progress, Store};

pub struct Records {
    pub store: Store,
    pub progress: Progress,
    /// Each with its title.
    unsaved_replays: Vec<(String, String)>,
}

impl Records {
    /// Nothing yet: the caller loads [`Self::progress`], and reports what goes wrong.
    pub fn new(store: &Store) -> Self {
        Self { store: store.clone(), progress: Progress::new(store), unsaved_replays: Vec::new() }
    }

    pub(super) fn keep_replay(&mut self, title: String, text: String) -> Result<(), Problem> {
        self.unsaved_replays.push((title, text));
        self.save_what_is_left()
    }

    pub fn save_what_is_left(&mut self) -> Result<(), Problem> {
        let mut failure = None;
        self.unsaved_replays.retain(|(title, text)| {
            self.store.save_replay(title, text).map_err(|problem| failure = Some(problem)).is_err()
        });
        self.progress.save().and(failure.map_or(Ok(()), Err))
    }
}
