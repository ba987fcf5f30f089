//! Reads and writes whole files, with errors that name the file. Also makes the names of files.

use std::io;
use std::path::{Path, PathBuf};

use crate::formats::level;
use crate::formats::text::{MAX_BYTES, check_size};
use crate::host::{Lock, Storage};
use crate::text::Problem;
use crate::text::language::tr;

/// The longest name that is made from typed text, without its extension.
const MAX_NAME_BYTES: usize = 120;

/// Reads a level, which may be large if it carries mods.
pub fn read_level(path: &Path) -> Result<Vec<u8>, Problem> {
    read_within(path, level::MAX_LEVEL_BYTES)
}

/// Reads a text file that is not a level, such as a mod.
pub fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    read_within(path, MAX_BYTES)
}

/// Reads at most one byte past `max_bytes`, which is enough for decoding to refuse the file.
pub fn read_within(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Problem> {
    Storage::read(path, max_bytes).map_err(|error| failed("read", path, &error))
}

/// Reads a file of any size, or returns `None` if there is no such file.
pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, Problem> {
    match Storage::read(path, usize::MAX) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(failed("read", path, &error)),
    }
}

/// Writes a level, unless it is too large to be read again.
pub fn write_level(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    level::decode(&path.display().to_string(), bytes)?;
    write_any_size(path, bytes)
}

/// Writes a text file that is not a level, unless it is too large to be read again.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    check_size(&path.display().to_string(), bytes)?;
    write_any_size(path, bytes)
}

/// Replaces the file in one step, so that a crash leaves the old one or the new one, whole.
pub fn write_any_size(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    Storage::replace(path, bytes).map_err(|error| failed("save", path, &error))
}

/// Writes a file under this name, or with a number after it, and replaces none. Returns its path.
pub fn write_new(folder: &Path, name: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, Problem> {
    let stem = stem(Path::new(&safe_name(name, extension)));
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1_u64;
    while !Storage::create(&path, bytes).map_err(|error| failed("save", &path, &error))? {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    Ok(path)
}

pub fn remove(path: &Path) -> Result<(), Problem> {
    Storage::remove_file(path).map_err(|error| failed("remove", path, &error))
}

/// The path of the lock that stands for a file. The file itself cannot be locked, since each save replaces it.
pub(super) fn lock_path(path: &Path) -> PathBuf {
    path.with_extension("lock")
}

/// Keeps other running copies from saving to `path` until the lock is dropped.
pub(super) fn lock(path: &Path) -> Result<Lock, Problem> {
    Lock::wait_for(&lock_path(path)).map_err(|error| failed("save", path, &error))
}

/// The problem "cannot VERB it", for a file that the system has refused.
pub fn failed(verb: &str, path: &Path, error: &io::Error) -> Problem {
    Problem::in_file(path.display(), t!("cannot %{verb} it: %{error}", error, verb = tr(verb)))
}

pub fn absolute(path: &Path) -> PathBuf {
    Storage::absolute(path)
}

/// Whether a path, with every symbolic link followed, is in a folder that is given by its real path.
pub(super) fn is_inside(path: &Path, real_folder: &Path) -> bool {
    Storage::real_path(path).is_ok_and(|real| real.starts_with(real_folder))
}

/// The name of a folder, even if its path ends in `..`.
pub(super) fn folder_name(folder: &Path) -> String {
    let real = || Storage::real_path(folder).ok()?.file_name().map(ToOwned::to_owned);
    let name = folder.file_name().map(ToOwned::to_owned).or_else(real);
    name.unwrap_or_default().display().to_string()
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The file's name without its extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The files with this extension in `folder`, to `max_depth` levels, by name. Hidden files, such as editors'
/// lock files, are left out.
pub fn list(folder: &Path, extension: &str, max_depth: usize) -> Vec<PathBuf> {
    let files = Storage::walk(folder, max_depth, |_| true).filter(|entry| !entry.is_folder);
    files.map(|entry| entry.path).filter(|path| has_extension(path, extension)).collect()
}

/// A file name made from anything that a user may type. It stays in its folder on any system.
pub fn safe_name(typed: &str, extension: &str) -> String {
    let mut name = typed.trim();
    if has_extension(Path::new(name), extension) {
        name = &name[..name.floor_char_boundary(name.len() - extension.len() - 1)];
    }
    name = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
    // Trimming can uncover a name that Windows reserves, hence the second pass.
    let name = sanitize(&sanitize(name));
    format!("{}.{extension}", if name.is_empty() { "untitled" } else { &name })
}

fn sanitize(name: &str) -> String {
    let options = sanitize_filename::Options { windows: true, truncate: false, replacement: "-" };
    sanitize_filename::sanitize_with_options(name, options).trim_matches(['.', ' ', '-']).to_owned()
}

/// A title as the name of a file or a folder, such as `knock-on`.
pub fn slug(title: &str) -> String {
    let title = title.to_lowercase();
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    stem(Path::new(&safe_name(&name, "toml")))
}
