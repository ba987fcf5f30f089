//! A pack as one zip. Whatever tool made it, its files come out under names that are safe on any system.

use std::collections::{BTreeMap, HashSet};
use std::io::{Cursor, Read, Seek, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::zip_names::{RawName, decode_names};
use crate::formats::level::MAX_LEVEL_BYTES;
use crate::text::Problem;
use crate::text::file_names::portable_name;
use crate::text::words::{clip, grouped};

pub const MAX_FILES: usize = 20_000;
/// The limit for all of the unpacked files together, and also for the zip itself.
pub const MAX_TOTAL_BYTES: u64 = 256 << 20;
/// The largest file in a pack is a level that carries its mods.
pub const MAX_FILE_BYTES: u64 = MAX_LEVEL_BYTES as u64;
const MAX_DEPTH: usize = 16;

/// What file managers leave in a folder, beside hidden files.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// The contents of files by their paths, with `/` between its parts.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A zip whose list of files has been checked. Nothing is inflated until it is asked for.
pub struct Archive<R> {
    /// What messages call the zip.
    file: String,
    /// What the zip is meant to be, such as "a pack".
    what: &'static str,
    zip: ZipArchive<R>,
    /// Each file's path, and its number in the zip.
    entries: Vec<(String, usize)>,
    /// The innermost folder that held all of the files, if a folder was zipped rather than its contents.
    pub folder: Option<String>,
    /// The size of all of the files, once they are unpacked.
    pub total_bytes: u64,
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(file: &str, reader: R) -> Result<Self, Problem> {
        Self::open_as(t!("a pack"), file, reader)
    }

    /// Opens a zip that messages call `what`.
    pub fn open_as(what: &'static str, file: &str, reader: R) -> Result<Self, Problem> {
        let refuse = |cause: String| Problem::in_file(file, cause);
        let mut zip = ZipArchive::new(reader).map_err(|error| damaged(what, file, &error))?;
        // Folders and litter are entries too, so this first check is a loose one.
        check_count(zip.len() / 4).map_err(refuse)?;
        let names = decode_names(&raw_names(&mut zip).map_err(|error| damaged(what, file, &error))?)
            .map_err(refuse)?;
        let mut entries = Vec::new();
        let mut sizes = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let Some(path) = safe_path(name).map_err(refuse)? else { continue };
            let entry = zip.by_index_raw(index).map_err(|error| damaged(what, file, &error))?;
            if entry.is_symlink() {
                return Err(refuse(t!("`%{path}` is a link, which the zip may not hold", path)));
            }
            if entry.encrypted() {
                return Err(refuse(t!("it has a password; zip it again without one").into()));
            }
            sizes.push(entry.size());
            entries.push((path, index));
        }
        check_limits(entries.iter().map(|(path, _)| path.as_str()).zip(sizes.iter().copied()))
            .map_err(refuse)?;
        let mut folder = None;
        while let Some(stripped) = strip_common_folder(&mut entries) {
            folder = Some(stripped);
        }
        Ok(Self { file: file.to_owned(), what, zip, entries, folder, total_bytes: sizes.iter().sum() })
    }

    pub fn contains(&self, path: &str) -> bool {
        self.entries.iter().any(|(other, _)| other == path)
    }

    /// The path and the stated size of each file, in the order of their numbers.
    pub fn listing(&mut self) -> Vec<(String, u64)> {
        let mut size_of = |index| self.zip.by_index_raw(index).map_or(0, |entry| entry.size());
        self.entries.iter().map(|(path, index)| (path.clone(), size_of(*index))).collect()
    }

    pub fn file_count(&self) -> usize {
        self.entries.len()
    }

    /// The path and the contents of a file, by its number.
    pub fn read(&mut self, number: usize) -> Result<(&str, Vec<u8>), Problem> {
        let (path, index) = &self.entries[number];
        let fail =
            |error: &dyn std::fmt::Display| damaged(self.what, &self.file, &format!("{path}: {error}"));
        let entry = self.zip.by_index(*index).map_err(|error| fail(&error))?;
        let size = entry.size();
        let mut bytes = Vec::new();
        // The limits were checked against the zip's list of files, which may be untrue.
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| fail(&error))?;
        if bytes.len() as u64 != size {
            return Err(fail(&t!("its size is not the listed one")));
        }
        Ok((path, bytes))
    }

    pub fn read_all(mut self) -> Result<Files, Problem> {
        let mut files = Files::new();
        for number in 0..self.file_count() {
            let (path, bytes) = self.read(number)?;
            files.insert(path.to_owned(), bytes);
        }
        Ok(files)
    }
}

fn damaged(what: &str, file: &str, error: &dyn std::fmt::Display) -> Problem {
    Problem::in_file(file, t!("this is not %{what}, or it is damaged (%{error})", what, error))
}

fn raw_names(zip: &mut ZipArchive<impl Read + Seek>) -> ZipResult<Vec<RawName>> {
    let count = zip.len();
    let name = |index| {
        let entry = zip.by_index_raw(index)?;
        Ok(RawName { bytes: entry.name_raw().to_vec(), standard: entry.name().to_owned() })
    };
    (0..count).map(name).collect()
}

/// The path that a file of this name gets in a pack, or `None` for a folder, a hidden file or litter.
pub fn safe_path(name: &str) -> Result<Option<String>, String> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    if name.starts_with(['/', '\\']) || has_drive || parts.iter().any(|part| part.trim() == "..") {
        return Err(t!("the path `%{name}` leads outside its folder", name = clip(name, 80)));
    }
    if parts.len() > MAX_DEPTH || parts.iter().any(|part| part.len() > 255) {
        return Err(t!("the path `%{name}` is too long", name = clip(name, 80)));
    }
    let is_litter =
        |part: &&str| part.starts_with('.') || LITTER.iter().any(|litter| part.eq_ignore_ascii_case(litter));
    let is_file = !parts.is_empty() && !name.ends_with(['/', '\\']) && !parts.iter().any(is_litter);
    Ok(is_file.then(|| parts.into_iter().map(portable_name).collect::<Vec<_>>().join("/")))
}

/// The form in which `order` and the files' paths are compared.
pub fn level_key(name: &str) -> String {
    let name = name.trim().to_lowercase();
    let path = format!("{}.toml", name.strip_suffix(".toml").unwrap_or(&name));
    path.split(['/', '\\']).map(portable_name).collect::<Vec<_>>().join("/")
}

fn check_count(files: usize) -> Result<(), String> {
    if files > MAX_FILES {
        return Err(t!("it is over the limit of %{limit} files", limit = grouped(MAX_FILES as i64)));
    }
    Ok(())
}

fn check_limits<'a>(files: impl Iterator<Item = (&'a str, u64)>) -> Result<(), String> {
    let mut seen = HashSet::new();
    let mut total = 0;
    for (path, size) in files {
        if size > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(t!("`%{path}` is over the limit of %{limit} MiB for one file", path, limit));
        }
        if !seen.insert(path.to_lowercase()) {
            return Err(t!("two of its files are called `%{path}`", path));
        }
        total += size;
    }
    check_count(seen.len())?;
    check_total(total)
}

/// Fails if so many bytes are too many for one pack.
pub fn check_total(bytes: u64) -> Result<(), String> {
    if bytes > MAX_TOTAL_BYTES {
        return Err(t!("it is over the limit of %{limit} MiB in all", limit = MAX_TOTAL_BYTES >> 20));
    }
    Ok(())
}

/// If all of the paths start with the same folder, removes it from them and returns its name.
fn strip_common_folder(entries: &mut [(String, usize)]) -> Option<String> {
    let (first_path, _) = entries.first()?;
    let folder = first_path.split_once('/')?.0.to_owned();
    let prefix = format!("{folder}/");
    if !entries.iter().all(|(path, _)| path.starts_with(&prefix)) {
        return None;
    }
    for (path, _) in entries {
        path.replace_range(..prefix.len(), "");
    }
    Some(folder)
}

/// Zips the files, unless they are over a limit. The same files always give the same bytes.
pub fn write(file: &str, files: &Files) -> Result<Vec<u8>, Problem> {
    check_limits(files.iter().map(|(path, bytes)| (path.as_str(), bytes.len() as u64)))
        .map_err(|cause| Problem::in_file(file, cause))?;
    let zipped = || -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    zipped().map_err(|error| Problem::in_file(file, error))
}
