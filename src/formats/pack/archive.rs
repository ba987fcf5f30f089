//! A pack as one zip. Whatever tool made it, its files come out under names that are safe on any system.

use std::collections::{BTreeMap, HashSet};
use std::io::{Cursor, Read, Seek, Write};

use icu_normalizer::ComposingNormalizerBorrowed;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::text::Problem;
use crate::text::words::{clip, grouped};

pub const MAX_FILES: usize = 20_000;
/// Of all files together, unpacked. The zip itself may have as much.
pub const MAX_TOTAL_BYTES: u64 = 256 << 20;
pub const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_DEPTH: usize = 16;

/// What file managers leave in a folder, beside hidden files.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// Contents by path, with `/` between its parts.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A zip whose list of files has been checked. Nothing is inflated until it is asked for.
pub struct Archive<R> {
    file: String,
    zip: ZipArchive<R>,
    /// Each file's path, and its number in the zip.
    entries: Vec<(String, usize)>,
    /// The innermost folder that all of it was in, if it was zipped from outside.
    pub folder: Option<String>,
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(file: &str, reader: R) -> Result<Self, Problem> {
        let refuse = |cause: String| Problem::in_file(file, cause);
        let mut zip = ZipArchive::new(reader).map_err(|error| damaged(file, &error))?;
        // Folders and litter are entries too.
        check_count(zip.len() / 4).map_err(refuse)?;
        let (mut entries, mut sizes) = (Vec::new(), Vec::new());
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(|error| damaged(file, &error))?;
            let name = decode_name(entry.name_raw(), entry.name());
            let Some(path) = safe_path(&name).map_err(refuse)? else { continue };
            if entry.is_symlink() {
                return Err(refuse(t!("`%{path}` is a link, which a pack may not hold", path)));
            }
            if entry.encrypted() {
                return Err(refuse(t!("it has a password; zip it again without one").into()));
            }
            sizes.push(entry.size());
            entries.push((path, index));
        }
        check_limits(entries.iter().map(|(path, _)| path.as_str()).zip(sizes)).map_err(refuse)?;
        let folder = std::iter::from_fn(|| strip_common_folder(&mut entries)).last();
        Ok(Self { file: file.to_owned(), zip, entries, folder })
    }

    pub fn file_count(&self) -> usize {
        self.entries.len()
    }

    /// The path and the contents of a file, by its number.
    pub fn read(&mut self, number: usize) -> Result<(&str, Vec<u8>), Problem> {
        let (path, index) = &self.entries[number];
        let fail = |error: &dyn std::fmt::Display| damaged(&self.file, &format!("{path}: {error}"));
        let entry = self.zip.by_index(*index).map_err(|error| fail(&error))?;
        let (size, mut bytes) = (entry.size(), Vec::new());
        // The limits were checked on what the list says, which may be untrue.
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| fail(&error))?;
        if bytes.len() as u64 != size {
            return Err(fail(&t!("its size is not the listed one")));
        }
        Ok((path, bytes))
    }
}

fn damaged(file: &str, error: &dyn std::fmt::Display) -> Problem {
    Problem::in_file(file, t!("this is not a pack, or it is damaged (%{error})", error))
}

/// macOS writes UTF-8 without saying so, and Windows in Japan writes Shift JIS.
fn decode_name(raw: &[u8], fallback: &str) -> String {
    let mut encodings = [encoding_rs::UTF_8, encoding_rs::SHIFT_JIS].into_iter();
    let decoded = encodings.find_map(|it| it.decode_without_bom_handling_and_without_replacement(raw));
    decoded.as_deref().unwrap_or(fallback).to_owned()
}

/// The path that a file of this name gets in a pack, or `None` for a folder, a hidden file or litter.
pub fn safe_path(name: &str) -> Result<Option<String>, String> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    if name.starts_with(['/', '\\']) || has_drive || parts.iter().any(|part| part.trim() == "..") {
        return Err(t!("the path `%{name}` leads outside the pack", name = clip(name, 80)));
    }
    if parts.len() > MAX_DEPTH || parts.iter().any(|part| part.len() > 255) {
        return Err(t!("the path `%{name}` is too long", name = clip(name, 80)));
    }
    let is_litter =
        |part: &&str| part.starts_with('.') || LITTER.iter().any(|litter| part.eq_ignore_ascii_case(litter));
    let is_file = !parts.is_empty() && !name.ends_with(['/', '\\']) && !parts.iter().any(is_litter);
    Ok(is_file.then(|| parts.into_iter().map(safe_part).collect::<Vec<_>>().join("/")))
}

/// macOS takes the marks off letters, as in か and ゛, and Windows refuses some characters and names.
fn safe_part(part: &str) -> String {
    let options = sanitize_filename::Options { windows: true, truncate: false, replacement: "-" };
    sanitize_filename::sanitize_with_options(ComposingNormalizerBorrowed::new_nfc().normalize(part), options)
}

/// The form in which `order` and the files' paths are compared.
pub fn level_key(name: &str) -> String {
    let parts: Vec<String> = name.trim().split(['/', '\\']).map(str::to_lowercase).collect();
    let name = parts.join("/");
    let name = format!("{}.toml", name.strip_suffix(".toml").unwrap_or(&name));
    name.split('/').map(safe_part).collect::<Vec<_>>().join("/")
}

fn check_count(files: usize) -> Result<(), String> {
    if files > MAX_FILES {
        return Err(t!("it is over the limit of %{limit} files", limit = grouped(MAX_FILES as i64)));
    }
    Ok(())
}

fn check_limits<'a>(files: impl Iterator<Item = (&'a str, u64)>) -> Result<(), String> {
    let (mut seen, mut total) = (HashSet::new(), 0);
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

pub fn check_total(bytes: u64) -> Result<(), String> {
    if bytes > MAX_TOTAL_BYTES {
        return Err(t!("it is over the limit of %{limit} MiB for a pack", limit = MAX_TOTAL_BYTES >> 20));
    }
    Ok(())
}

fn strip_common_folder(entries: &mut [(String, usize)]) -> Option<String> {
    let folder = entries.first()?.0.split_once('/')?.0.to_owned();
    let prefix = format!("{folder}/");
    entries.iter().all(|(path, _)| path.starts_with(&prefix)).then(|| {
        entries.iter_mut().for_each(|(path, _)| path.replace_range(..prefix.len(), ""));
        folder
    })
}

/// The same files always give the same bytes. It refuses what it could not open again.
pub fn write(file: &str, files: &Files) -> Result<Vec<u8>, Problem> {
    check_limits(files.iter().map(|(path, bytes)| (path.as_str(), bytes.len() as u64)))
        .map_err(|cause| Problem::in_file(file, cause))?;
    let zipped = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    zipped().map_err(|error| Problem::in_file(file, error))
}
