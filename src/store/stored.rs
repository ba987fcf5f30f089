//! The small TOML files that the game keeps for itself, each with a format version.

use std::io::ErrorKind;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files;
use crate::problem::Problem;

#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// `None` if there is no such file. A damaged one is set aside, and one from a newer version is left alone.
pub fn read<T: DeserializeOwned>(path: &Path, format: u32) -> Result<Option<T>, Problem> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|error| files::failed("read", path, &error))?,
    };
    if toml::from_slice::<Version>(&bytes).is_ok_and(|version| version.format > format) {
        return Err(Problem::in_file(
            path.display(),
            "it was made by a newer version of Ochimono, so nothing is saved to it",
        ));
    }
    toml::from_slice(&bytes).map(Some).or_else(|error| {
        let mut names = (1..).map(|number: u32| path.with_extension(format!("damaged-{number}.toml")));
        let aside = names.find(|name| !name.exists()).unwrap_or_default();
        std::fs::rename(path, &aside).map_err(|error| files::failed("set aside", path, &error))?;
        Err(Problem::in_file(
            path.display(),
            format!("it is damaged ({}), and was set aside as {}", error.message(), aside.display()),
        ))
    })
}

pub fn write(path: &Path, value: &impl Serialize) -> Result<(), Problem> {
    let text = toml::to_string(value).map_err(|error| Problem::in_file(path.display(), error))?;
    files::write(path, text.as_bytes())
}
