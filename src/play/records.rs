//! What is kept of the player's games. What a full or read-only disk refuses stays in memory for another try.

use crate::store::{History, HistoryEntry, Progress, Store};
use crate::text::Problem;

pub struct Records {
    pub store: Store,
    pub progress: Progress,
    pub history: History,
    /// Each with its title.
    unsaved_replays: Vec<(String, String)>,
}

impl Records {
    /// Nothing yet: the caller loads [`Self::progress`], and reports what goes wrong.
    pub fn new(store: &Store) -> Self {
        Self {
            store: store.clone(),
            progress: Progress::new(store),
            history: History::new(store),
            unsaved_replays: Vec::new(),
        }
    }

    /// `replay` is its title and its text.
    pub(super) fn keep_game(
        &mut self,
        mut entry: HistoryEntry,
        replay: Option<(String, String)>,
    ) -> Result<(), Problem> {
        if let Some((title, text)) = replay {
            match self.store.save_replay(&title, &text) {
                Ok(path) => entry.replay = path.file_name().unwrap_or_default().display().to_string(),
                Err(_) => self.unsaved_replays.push((title, text)),
            }
        }
        self.history.add(entry).and(self.save_what_is_left())
    }

    pub fn save_what_is_left(&mut self) -> Result<(), Problem> {
        let mut failure = None;
        self.unsaved_replays.retain(|(title, text)| {
            self.store.save_replay(title, text).map_err(|problem| failure = Some(problem)).is_err()
        });
        self.progress.save().and(self.history.save()).and(failure.map_or(Ok(()), Err))
    }
}
