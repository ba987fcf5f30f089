//! Reading and writing within the size limit, and the names of files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::replace::{create, patiently, replace};
use crate::formats::text::{MAX_BYTES, MAX_REPLAY_BYTES, check_size};
use crate::text::Problem;
use crate::text::language::tr;

/// Reads one byte past the limit at most, which is enough for decoding to refuse it.
fn read_up_to(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads what may be any kind of file, a replay included.
pub fn read_limited(reader: impl Read) -> io::Result<Vec<u8>> {
    read_up_to(reader, MAX_REPLAY_BYTES)
}

/// Reads a level or a mod.
pub fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    read_within(path, MAX_BYTES)
}

pub fn read_within(path: &Path, limit: usize) -> Result<Vec<u8>, Problem> {
    patiently(|| read_up_to(File::open(path)?, limit)).map_err(|error| failed("read", path, &error))
}

/// Writes a level or a mod, unless it is too large to be read again.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    check_size(&path.display().to_string(), bytes)?;
    write_any_size(path, bytes)
}

/// Replaces the file in one step, so that a crash leaves the old one or the new one, whole.
pub fn write_any_size(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    // Through a link, it is the file behind it that is replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| absolute(path));
    replace(&target, bytes).map_err(|error| failed("save", path, &error))
}

/// Writes a file under this name, or with a number after it, and replaces none.
pub fn write_new(folder: &Path, name: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, Problem> {
    let stem = stem(Path::new(&safe_name(name, extension)));
    let is_taken = |path: &Path| path.symlink_metadata().is_ok();
    let (mut path, mut number) = (folder.join(format!("{stem}.{extension}")), 1_u64);
    loop {
        if !is_taken(&path) {
            match create(&path, bytes) {
                // Another running copy has just taken the name.
                Err(_) if is_taken(&path) => {}
                written => return written.map_err(|error| failed("save", &path, &error)).map(|()| path),
            }
        }
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
}

pub fn failed(verb: &str, path: &Path, error: &io::Error) -> Problem {
    Problem::in_file(path.display(), t!("cannot %{verb} it: %{error}", error, verb = tr(verb)))
}

pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The files with this extension in `folder`, to `depth` levels, by name. Hidden ones, such as
/// editors' lock files, are left out.
pub fn list(folder: &Path, extension: &str, depth: usize) -> Vec<PathBuf> {
    let walk =
        walkdir::WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).sort_by_file_name();
    let shown =
        walk.into_iter().filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let files = shown.flatten().filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path).filter(|path| has_extension(path, extension)).collect()
}

/// A file name made from anything that a user may type, which stays in its folder on any system.
pub fn safe_name(typed: &str, extension: &str) -> String {
    let typed = typed.trim();
    let typed = if has_extension(Path::new(typed), extension) {
        &typed[..typed.len() - extension.len() - 1]
    } else {
        typed
    };
    let clean = |name: &str| {
        let options = sanitize_filename::Options { windows: true, truncate: false, replacement: "-" };
        sanitize_filename::sanitize_with_options(name, options).trim_matches(['.', ' ', '-']).to_owned()
    };
    // Trimming can uncover a name that Windows reserves, hence the second pass.
    let name = clean(&clean(&typed[..typed.floor_char_boundary(120)]));
    format!("{}.{extension}", if name.is_empty() { "untitled" } else { &name })
}

/// A title as the name of a file or a folder, such as `knock-on`.
pub fn slug(title: &str) -> String {
    let title = title.to_lowercase();
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    stem(Path::new(&safe_name(&words.join("-"), "toml")))
}
