//! The records of finished games.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::DateTime;

use super::{Input, LevelFile, Store, files};
use crate::formats::replay::{Replay, Round};
use crate::formats::text::{MAX_REPLAY_BYTES, decode_any_size};
use crate::text::Problem;

pub const REPLAY_EXTENSION: &str = "replay";

/// How the name of a replay that the game keeps begins.
const STAMP: &str = "%Y-%m-%d %H.%M.%S";

#[derive(Clone, Debug)]
pub struct ReplayFile {
    pub file: LevelFile,
    pub rounds: Arc<[Round]>,
}

fn read(file: &str, bytes: &[u8]) -> Result<Replay, Problem> {
    if bytes.len() > MAX_REPLAY_BYTES {
        return Err(Problem::in_file(file, t!("the replay is over the size limit of 64 MiB")));
    }
    Replay::read(file, &decode_any_size(file, bytes)?)
}

/// Writes a replay under this name or the next that is free. What could not be opened is refused.
pub fn write_replay(folder: &Path, name: &str, text: &str) -> Result<PathBuf, Problem> {
    read(&files::safe_name(name, REPLAY_EXTENSION), text.as_bytes())?;
    files::write_new(folder, name, REPLAY_EXTENSION, text.as_bytes())
}

/// By its name, which survives a copy, or else by its file.
pub fn played_at(path: &Path) -> Option<DateTime> {
    let stamp = files::stem(path).split(' ').take(2).collect::<Vec<_>>().join(" ");
    DateTime::strptime(STAMP, stamp).ok().or_else(|| {
        Some(jiff::ZonedDateTime::try_from(path.metadata().ok()?.modified().ok()?).ok()?.datetime())
    })
}

impl Input {
    pub fn replay(&self) -> Result<ReplayFile, Problem> {
        let Replay { level, rounds } = read(&self.file, &self.bytes)?;
        Ok(ReplayFile { file: LevelFile::unsaved(level), rounds: rounds.into() })
    }
}

impl Store {
    pub fn replays_folder(&self) -> PathBuf {
        self.home.join("replays")
    }

    /// The file of this name in the replays folder, and never one outside it.
    pub fn replay_named(&self, name: &str) -> Option<PathBuf> {
        Some(self.replays_folder().join(Path::new(name).file_name()?))
    }

    /// The newest first.
    pub fn list_replays(&self) -> Vec<PathBuf> {
        files::list(&self.replays_folder(), REPLAY_EXTENSION, 1).into_iter().rev().collect()
    }

    /// Under a name that starts with the time, so that names sort by age.
    pub fn save_replay(&self, title: &str, text: &str) -> Result<PathBuf, Problem> {
        let name = format!("{} {title}", jiff::ZonedDateTime::now().strftime(STAMP));
        write_replay(&self.replays_folder(), &name, text)
    }
}
