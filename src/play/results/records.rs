//! All that is kept of the player's games.

use std::cmp::Reverse;

use super::statistics::merit;
use crate::rules::Status;
use crate::rules::level::Level;
use crate::store::{
    History, HistoryEntry, Input, LevelFile, ModData, Progress, ReplayFile, SavedRuns, SeenAnswers, Store,
};
use crate::text::Problem;
use crate::text::words::clip;

/// The player's progress, history, replays and saved runs.
/// What a full or read-only disk refuses stays in memory for another try.
pub struct Records {
    pub store: Store,
    pub progress: Progress,
    pub history: History,
    pub runs: SavedRuns,
    pub mod_data: ModData,
    seen_answers: SeenAnswers,
    unsaved_replays: Vec<UnsavedReplay>,
}

/// A replay that is not in the replays folder yet.
pub(super) struct UnsavedReplay {
    pub title: String,
    pub text: String,
}

impl Records {
    /// Reads nothing yet. The caller loads [`Self::progress`], and reports what goes wrong.
    pub fn new(store: &Store) -> Self {
        Self {
            store: store.clone(),
            progress: Progress::new(store),
            history: History::new(store),
            runs: SavedRuns::new(store),
            mod_data: ModData::new(store),
            seen_answers: SeenAnswers::new(store),
            unsaved_replays: Vec::new(),
        }
    }

    /// Saves a finished game's line of the history, and its replay if it has one.
    pub(super) fn add_game(
        &mut self,
        mut entry: HistoryEntry,
        replay: Option<UnsavedReplay>,
    ) -> Result<(), Problem> {
        if let Some(replay) = replay {
            match self.store.save_replay(&replay.title, &replay.text) {
                Ok(path) => entry.replay = path.file_name().unwrap_or_default().display().to_string(),
                Err(_) => self.unsaved_replays.push(replay),
            }
        }
        self.history.add(entry).and(self.save_what_is_left())
    }

    /// Tries again to save all that the disk has refused, and returns the first problem.
    pub fn save_what_is_left(&mut self) -> Result<(), Problem> {
        let mut results = vec![
            self.progress.save(),
            self.history.save(),
            self.runs.retry(),
            self.mod_data.save(),
            self.seen_answers.retry(),
        ];
        for replay in std::mem::take(&mut self.unsaved_replays) {
            if let Err(problem) = self.store.save_replay(&replay.title, &replay.text) {
                results.push(Err(problem));
                self.unsaved_replays.push(replay);
            }
        }
        results.into_iter().collect()
    }

    /// Notes that the player has been shown how to win this puzzle, so that any later win is one with a hint.
    ///
    /// Call it wherever an answer appears. It holds for every copy of the puzzle: its file, a replay or a share link.
    pub fn note_answer_seen(&mut self, level: &Level) {
        if level.has_solutions() {
            // The player has not asked for a save, so a failure is only reported by the next one.
            drop(self.seen_answers.add(level));
        }
    }

    /// Notes that the player is watching a replay. A puzzle's shows its answer, if a board is won in it.
    pub fn note_replay_watched(&mut self, replay: &ReplayFile) {
        if replay.rounds[0].sides.iter().any(|side| side.status == Status::Won.name()) {
            self.note_answer_seen(&replay.file.level);
        }
    }

    /// Whether the player has ever been shown how to win this puzzle.
    pub fn has_seen_answer(&self, file: &LevelFile) -> bool {
        self.progress.best(file).seen || self.seen_answers.contains(&file.level)
    }

    /// The player's best finished game of this level, from the history.
    pub(in crate::play) fn best_game(&self, file: &LevelFile) -> Option<HistoryEntry> {
        self.games_best_first(file).next()
    }

    /// The replay of the player's best game of this level, among those whose replays are still there.
    pub(in crate::play) fn best_replay(&self, file: &LevelFile) -> Option<ReplayFile> {
        self.games_best_first(file).find_map(|game| self.replay_of(&game))
    }

    /// The games of this level that can be a personal best.
    fn games_best_first(&self, file: &LevelFile) -> impl Iterator<Item = HistoryEntry> {
        let level_key = self.progress.key(file);
        let title = clip(file.level.name(), 80);
        let mut games = self.history.read().unwrap_or_default().entries;
        games.retain(|game| level_key.is_some() && merit(game).is_some());
        games.sort_by_key(|game| Reverse(merit(game)));
        games.into_iter().filter(move |game| {
            // An older line names its level by title, which other levels may share. Only its replay can tell.
            let is_this_puzzle = |replay: ReplayFile| replay.file.level.puzzle_id() == file.level.puzzle_id();
            Some(&game.level) == level_key.as_ref()
                || game.level == title && self.replay_of(game).is_some_and(is_this_puzzle)
        })
    }

    pub(in crate::play) fn replay_of(&self, game: &HistoryEntry) -> Option<ReplayFile> {
        let path = self.store.replay_named(&game.replay)?;
        Input::read(&path).ok()?.replay().ok()
    }
}
