//! Short ways to use the store, which only tests need.

use crate::rules::level::Level;
use crate::store::{Best, CosmeticMods, LevelFile, Place, Progress, Store};
use crate::text::Problem;

impl Progress {
    /// Records a game of a bundled level, which need not exist.
    pub fn record_at(&mut self, place: &Place, game: Best) -> Result<(), Problem> {
        self.record(&LevelFile { place: place.clone(), ..LevelFile::unsaved(Level::blank("")) }, game)
    }
}

impl CosmeticMods {
    /// Reloads, and waits until that has taken effect.
    pub fn read_again(mut self, store: &Store, names: &[String]) -> Self {
        self.reload(store, names);
        while self.is_reloading() {
            self.poll();
        }
        self
    }
}
