//! The TOML files that the game keeps for itself. Each starts with the number of its format.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Unreadable;
use crate::formats::text::{Lines, decode_any_size};
use crate::text::Problem;

#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    #[serde(flatten)]
    value: &'a T,
}

/// Reads a file of this format or an older one.
pub fn from_toml<T: DeserializeOwned>(file: &str, bytes: &[u8], format: u32) -> Result<T, Unreadable> {
    let text = decode_any_size(file, bytes).map_err(Unreadable::Damaged)?;
    if toml::from_str::<Header>(&text).is_ok_and(|header| header.format > format) {
        let cause = t!("it was made by a newer version of Ochimono, so nothing is saved to it");
        return Err(Unreadable::Refused(Problem::in_file(file, cause)));
    }
    toml::from_str(&text).map_err(|error| {
        let line = error.span().map(|span| Lines::new(&text).at(span.start));
        Unreadable::Damaged(Problem::new(file, line, error.message()))
    })
}

/// Writes the fields of `value` after the key `format`.
pub fn to_toml(file: &str, value: &impl Serialize, format: u32) -> Result<Vec<u8>, Problem> {
    match toml::to_string(&Versioned { format, value }) {
        Ok(text) => Ok(text.into_bytes()),
        Err(error) => Err(Problem::in_file(file, error)),
    }
}
