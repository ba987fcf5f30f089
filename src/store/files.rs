//! Reading within the size limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::format::text::MAX_BYTES;
use crate::language::tr;
use crate::problem::Problem;

/// Reads one byte past the limit at most, which is enough for decoding to refuse it.
pub fn read_limited(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    File::open(path).and_then(read_limited).map_err(|error| failed("read", path, &error))
}

/// Replaces the file in one step, so that a crash leaves the old one or the new one, whole.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    // Through a link, it is the file behind it that is replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| absolute(path));
    replace(&target, bytes).map_err(|error| failed("save", path, &error))
}

/// Writes a file under this name, or with a number after it, and replaces none.
pub fn write_new(folder: &Path, name: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, Problem> {
    let stem = stem(Path::new(&safe_name(name, extension)));
    let suffixes = [String::new()].into_iter().chain((2_u64..).map(|number| format!("-{number}")));
    let mut paths = suffixes.map(|suffix| folder.join(format!("{stem}{suffix}.{extension}")));
    let path = paths.find(|path| !path.exists()).unwrap_or_default();
    let written = beside(&path, bytes).and_then(|fresh| Ok(fresh.persist_noclobber(&path)?));
    written.map_err(|error| failed("save", &path, &error)).map(|_| path)
}

/// A whole temporary file in the folder of `target`.
fn beside(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    fs::create_dir_all(folder)?;
    // Unlike tempfile's own, a file made this way has the permissions of any new file.
    let mut fresh = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    fresh.write_all(bytes)?;
    fresh.as_file().sync_all().map(|()| fresh)
}

fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(target, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other(t!("the file is read-only")));
    }
    let fresh = beside(target, bytes)?;
    if let Some(old) = old {
        fresh.as_file().set_permissions(old.permissions())?;
    }
    fresh.persist(target)?;
    Ok(())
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
