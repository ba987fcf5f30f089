//! The small TOML files that the game keeps for itself, each with a format version.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files;
use super::replace::patiently;
use crate::formats::text::decode_any_size;
use crate::text::Problem;

#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// `None` if there is no such file. A damaged one is set aside, and one from a newer version is left alone.
pub fn read<T: DeserializeOwned>(path: &Path, format: u32) -> Result<Option<T>, Problem> {
    let bytes = match patiently(|| std::fs::read(path)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|error| files::failed("read", path, &error))?,
    };
    let text = decode_any_size("", &bytes).map_err(|problem| set_aside(path, &problem.cause))?;
    if toml::from_str::<Version>(&text).is_ok_and(|version| version.format > format) {
        return Err(Problem::in_file(
            path.display(),
            t!("it was made by a newer version of Ochimono, so nothing is saved to it"),
        ));
    }
    toml::from_str(&text).map(Some).map_err(|error| set_aside(path, error.message()))
}

/// Renames a damaged file so that nothing reads it or writes over it, and says so.
pub fn set_aside(path: &Path, cause: &str) -> Problem {
    let mut names = (1..).map(|number: u32| path.with_extension(format!("damaged-{number}")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    match patiently(|| std::fs::rename(path, &aside)) {
        Ok(()) => Problem::in_file(
            path.display(),
            t!("it is damaged (%{cause}), and was set aside as %{aside}", cause, aside = aside.display()),
        ),
        Err(error) => files::failed("set aside", path, &error),
    }
}

/// The file whose lock stands for `path`, which itself is replaced at every save.
pub fn lock_file(path: &Path) -> std::io::Result<File> {
    // On Windows, a file that another copy has locked cannot be truncated.
    File::options().create(true).write(true).truncate(false).open(path.with_extension("lock"))
}

/// Keeps other running copies from saving to `path` until it is dropped.
pub fn lock(path: &Path) -> Result<File, Problem> {
    let locked = || {
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        let file = patiently(|| lock_file(path))?;
        file.lock().map(|()| file)
    };
    locked().map_err(|error| files::failed("save", path, &error))
}

pub fn write(path: &Path, value: &impl Serialize) -> Result<(), Problem> {
    let text = toml::to_string(value).map_err(|error| Problem::in_file(path.display(), error))?;
    files::write_any_size(path, text.as_bytes())
}
