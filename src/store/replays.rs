//! The records of finished games.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::DateTime;

use super::{Input, LevelFile, Received, Store, files};
use crate::formats::replay::{Replay, Round, leave_out_media, separate_media};
use crate::formats::text::{MAX_REPLAY_BYTES, decode_any_size};
use crate::host::{Storage, clock};
use crate::mods::media::Image;
use crate::rules::mod_files::{Digest, MAX_FILE_BYTES, has_extension};
use crate::text::Problem;

pub const REPLAY_EXTENSION: &str = "replay";

/// The format of the time with which the name of a saved replay begins.
const TIME_FORMAT: &str = "%Y-%m-%d %H.%M.%S";

/// A replay that has been read.
#[derive(Clone, Debug)]
pub struct ReplayFile {
    pub file: LevelFile,
    pub rounds: Arc<[Round]>,
}

impl ReplayFile {
    /// Under its title in the current language, which may have been chosen since it was read.
    pub fn translated(self) -> Self {
        Self { file: self.file.translated_if_bundled(), ..self }
    }
}

fn parse(file: &str, bytes: &[u8]) -> Result<Replay, Problem> {
    if bytes.len() > MAX_REPLAY_BYTES {
        return Err(Problem::in_file(file, t!("the replay is over the size limit of 64 MiB")));
    }
    Replay::read(file, &decode_any_size(file, bytes)?)
}

/// Where the replays in a folder keep a large image or sound, which they all share.
fn media_path(folder: &Path, digest: Digest) -> PathBuf {
    folder.join("media").join(digest.to_string())
}

/// Saves the large images and sounds of a replay's text in `folder`, and returns the text without them.
pub(super) fn set_media_aside(folder: &Path, file: &str, text: &str) -> Result<String, Problem> {
    let separated = separate_media(file, text)?;
    parse(file, separated.text.as_bytes())?;
    for (digest, bytes) in &separated.media {
        let path = media_path(folder, *digest);
        Storage::create(&path, bytes).map_err(|error| files::failed("save", &path, &error))?;
    }
    Ok(separated.text)
}

/// Puts back into a replay those of its images and sounds that `folder` has.
pub(super) fn take_media_back(folder: &Path, replay: &mut Replay) {
    replay.restore_media(|digest| Storage::read(&media_path(folder, digest), MAX_FILE_BYTES).ok());
}

/// Writes a replay under this name or the next that is free, unless it could not be opened again.
pub fn write_replay(folder: &Path, name: &str, text: &str) -> Result<PathBuf, Problem> {
    let text = set_media_aside(folder, &files::safe_name(name, REPLAY_EXTENSION), text)?;
    files::write_new(folder, name, REPLAY_EXTENSION, text.as_bytes())
}

/// When a replay was played: the time in its name, which survives copying, or else the time of its file.
pub fn played_at(path: &Path) -> Option<DateTime> {
    let name = files::stem(path);
    let date_and_time: Vec<&str> = name.split(' ').take(2).collect();
    if let Ok(time) = DateTime::strptime(TIME_FORMAT, date_and_time.join(" ")) {
        return Some(time);
    }
    let modified = Storage::info(path)?.modified?;
    Some(clock::local_now().time_zone().to_datetime(modified))
}

impl Input {
    /// Reads the bytes as a replay, or as a link that holds one.
    pub fn replay(&self) -> Result<ReplayFile, Problem> {
        match self.received().transpose()? {
            Some(Received::Race(replay)) => Ok(replay),
            Some(_) => Err(Problem::in_file(&self.file, t!("it holds no replay"))),
            None => self.parse_replay(),
        }
    }

    /// Reads the bytes as a replay, with those of its images and sounds that are found beside it.
    pub(super) fn parse_replay(&self) -> Result<ReplayFile, Problem> {
        let mut replay = parse(&self.file, &self.bytes)?;
        if let Some(folder) = self.place.folder() {
            take_media_back(folder, &mut replay);
        }
        // An SVG that cannot be drawn would stop its mod from loading, and the replay must still play.
        leave_out_media(&mut replay.level, |files, path| {
            has_extension(path, &["svg"]) && Image::read(files, path).is_err()
        });
        Ok(ReplayFile { file: LevelFile::unsaved(replay.level), rounds: replay.rounds.into() }.translated())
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

    /// The saved replays, newest first.
    pub fn list_replays(&self) -> Vec<PathBuf> {
        files::list(&self.replays_folder(), REPLAY_EXTENSION, 1).into_iter().rev().collect()
    }

    /// Saves a replay under a name that starts with the time, so that names sort by age.
    pub fn save_replay(&self, title: &str, text: &str) -> Result<PathBuf, Problem> {
        let name = format!("{} {title}", clock::local_now().strftime(TIME_FORMAT));
        write_replay(&self.replays_folder(), &name, text)
    }
}
