//! Where a command writes. No command replaces its own input, or a file of another kind than it writes.

use std::fmt::Display;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::{Error, output};
use crate::formats::pack::archive::Archive;
use crate::formats::pack::{INFO_FILE, is_foreign_toml};
use crate::formats::text::{MAX_REPLAY_BYTES, decode};
use crate::formats::{page, picture, share_link};
use crate::host::Storage;
use crate::store::{Backup, LevelFile, Place, files, is_mod_folder, is_pack_info};
use crate::text::Problem;

/// The name that stands for standard input or output.
pub const STANDARD_STREAM: &str = "-";

/// A kind of file that a command writes.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only `render` writes pictures"))]
pub enum FileKind {
    Level,
    Array,
    ShareLink,
    Pack,
    Png,
    Gif,
    Sheet,
    Page,
    Backup,
}

impl FileKind {
    fn description(self) -> &'static str {
        match self {
            Self::Level => "a level",
            Self::Array => "only an array that `convert` wrote",
            Self::ShareLink => "only a share link",
            Self::Pack => "a pack",
            Self::Png => "a PNG that `render` may replace",
            Self::Gif => "a GIF",
            Self::Sheet => "a sheet that `render` wrote",
            Self::Page => "a published page",
            Self::Backup => "a file that `export` wrote",
        }
    }

    /// Whether the file at `path`, which starts with `bytes`, is of this kind and holds nothing else.
    fn matches(self, path: &Path, bytes: &[u8]) -> bool {
        let text = || decode("", bytes).unwrap_or_default();
        match self {
            Self::Level => is_level(path, bytes),
            Self::Array => is_only_arrays(&text()),
            Self::ShareLink => text().split_whitespace().count() == 1 && share_link::is_link(&text()),
            Self::Pack => is_pack(path),
            Self::Png => bytes.starts_with(b"\x89PNG") && !is_art_of_a_mod(path, bytes),
            Self::Gif => bytes.starts_with(b"GIF8"),
            Self::Sheet => is_sheet(&String::from_utf8_lossy(bytes)),
            Self::Backup => Backup::read(path).is_ok(),
            Self::Page => page::content_of(bytes).is_some_and(|content| !content.is_empty()),
        }
    }
}

fn is_level(path: &Path, bytes: &[u8]) -> bool {
    LevelFile::parse("", Place::Nowhere, bytes).is_ok() && !is_foreign_toml(bytes) && !is_pack_info(path)
}

/// Whether the source code has no word but those with which `convert` declares its arrays.
fn is_only_arrays(source: &str) -> bool {
    let source = source.replace('_', "").to_lowercase();
    let mut words = source.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    source.contains("initialboard") && words.all(|word| ["int", "const", "initialboard"].contains(&word))
}

fn is_pack(path: &Path) -> bool {
    let Ok(reader) = Storage::open(path) else { return false };
    files::has_extension(path, "ochipack")
        || Archive::open("", reader).is_ok_and(|zip| zip.contains(INFO_FILE))
}

/// A PNG in a mod's folder may well be an input of the command, unless it is a picture of a level.
fn is_art_of_a_mod(path: &Path, bytes: &[u8]) -> bool {
    let real_path = Storage::real_path(path).unwrap_or_default();
    real_path.ancestors().any(is_mod_folder) && picture::level_in("", bytes).is_err()
}

fn is_sheet(html: &str) -> bool {
    html.starts_with("<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>")
        && html.contains("</h1>\n<section>")
}

/// A place that a command may write its result to.
pub enum Destination {
    StandardOutput,
    File(PathBuf),
}

impl Destination {
    /// Checks the name that `-o` gave, before the command does its work. `input` is the name that it reads.
    pub fn new(name: &Path, kind: FileKind, input: &Path) -> Result<Self, Error> {
        if name == Path::new(STANDARD_STREAM) {
            if matches!(kind, FileKind::Pack | FileKind::Backup) && std::io::stdout().is_terminal() {
                return Err(refusal(name, "a zip is not text, so send standard output to a file or a pipe"));
            }
            return Ok(Self::StandardOutput);
        }
        if Storage::is_folder(name) {
            return Err(refusal(name, "this is a folder; give the name of a file"));
        }
        if Storage::is_file(name) {
            check_replaceable(name, kind, input)?;
        }
        Ok(Self::File(name.to_owned()))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        match self {
            Self::StandardOutput => output::result(bytes),
            Self::File(path) => Ok(files::write_any_size(path, bytes)?),
        }
    }
}

fn check_replaceable(path: &Path, kind: FileKind, input: &Path) -> Result<(), Error> {
    if Storage::real_path(input).is_ok_and(|input| Storage::real_path(path).is_ok_and(|path| path == input)) {
        return Err(refusal(path, "this is the command's own input; write to another name"));
    }
    let bytes = files::read_within(path, MAX_REPLAY_BYTES)?;
    if bytes.is_empty() || kind.matches(path, &bytes) {
        return Ok(());
    }
    let kind = kind.description();
    Err(refusal(
        path,
        format!("the file exists and is not {kind}; write to another name, or delete it first"),
    ))
}

/// Checks the name of a folder that a command adds new files to, before the command does its work.
pub fn check_output_folder(name: &Path) -> Result<(), Error> {
    if name == Path::new(STANDARD_STREAM) {
        return Err(refusal(
            name,
            "this command writes several files, so it needs a folder, not standard output",
        ));
    }
    if Storage::exists(name) && !Storage::is_folder(name) {
        return Err(refusal(name, "this is a file; give the name of a folder"));
    }
    Ok(())
}

fn refusal(name: &Path, cause: impl Display) -> Error {
    Problem::in_file(name.display(), cause).into()
}
