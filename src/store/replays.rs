//! The records of finished games.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Input, LevelFile, Store, files};
use crate::format::replay::{Replay, Round};
use crate::format::text::decode_exactly;
use crate::problem::Problem;

pub const REPLAY_EXTENSION: &str = "replay";

#[derive(Clone, Debug)]
pub struct ReplayFile {
    pub file: LevelFile,
    pub rounds: Arc<[Round]>,
}

impl Input {
    pub fn replay(&self) -> Result<ReplayFile, Problem> {
        let Replay { level, rounds } = Replay::read(&self.file, &decode_exactly(&self.file, &self.bytes)?)?;
        Ok(ReplayFile { file: LevelFile::unsaved(level), rounds: rounds.into() })
    }
}

impl Store {
    pub fn replays_folder(&self) -> PathBuf {
        self.home.join("replays")
    }

    /// The newest first.
    pub fn list_replays(&self) -> Vec<PathBuf> {
        files::list(&self.replays_folder(), REPLAY_EXTENSION, 1).into_iter().rev().collect()
    }

    /// Under a name that starts with the time, so that names sort by age.
    pub fn save_replay(&self, title: &str, text: &str) -> Result<PathBuf, Problem> {
        let name = format!("{} {title}", jiff::ZonedDateTime::now().strftime("%Y-%m-%d %H.%M.%S"));
        files::write_new(&self.replays_folder(), &name, REPLAY_EXTENSION, text.as_bytes())
    }
}
