//! Writing all or nothing: a whole temporary file takes the target's name in one step.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

/// How the names of temporary files start. Nothing else is ever swept away.
const PREFIX: &str = ".ochimono-saving-";

/// The pauses between tries, in milliseconds.
const PAUSES: [u64; 9] = [1, 2, 5, 10, 20, 50, 100, 300, 500];

pub fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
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
    rename(fresh, |fresh| fresh.persist(target))
}

/// Fails with [`io::ErrorKind::AlreadyExists`] if the name is taken, even by another running copy.
pub fn create(target: &Path, bytes: &[u8]) -> io::Result<()> {
    rename(beside(target, bytes)?, |fresh| fresh.persist_noclobber(target))
}

fn rename(
    fresh: NamedTempFile,
    persist: impl Fn(NamedTempFile) -> Result<File, tempfile::PersistError>,
) -> io::Result<()> {
    let mut waiting = Some(fresh);
    patiently(|| match waiting.take().map(&persist) {
        Some(Err(failure)) => {
            waiting = Some(failure.file);
            Err(failure.error)
        }
        Some(Ok(_)) | None => Ok(()),
    })
}

/// A whole temporary file in the folder of `target`. Its lock tells it from one whose writer was killed.
fn beside(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

    let folder = target.parent().unwrap_or(target);
    fs::create_dir_all(folder)?;
    // Only once, or filling a folder would take time by the square of its files.
    if SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        sweep(folder);
    }
    // Unlike tempfile's own, a file made this way has the permissions of any new file.
    let mut fresh = tempfile::Builder::new().prefix(PREFIX).make_in(folder, |path| File::create_new(path))?;
    // Where there are no locks, nothing can be swept either.
    drop(fresh.as_file().lock());
    fresh.write_all(bytes)?;
    fresh.as_file().sync_all().map(|()| fresh)
}

/// Deletes the temporary files that killed saves have left in `folder`.
pub fn sweep(folder: &Path) {
    sweep_named(folder, |name| name.starts_with(PREFIX));
}

/// Deletes the files of such a name that no running program holds.
pub fn sweep_named(folder: &Path, is_leftover: impl Fn(&str) -> bool) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_str().is_some_and(&is_leftover)) {
        if entry.file_type().is_ok_and(|kind| kind.is_file()) && is_abandoned(&entry.path()).unwrap_or(false)
        {
            // What cannot be deleted now is tried again at the next start.
            drop(fs::remove_file(entry.path()));
        }
    }
}

fn is_abandoned(path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    let facts = file.metadata()?;
    // An empty one may have been made a moment ago, and be about to be locked.
    let is_settled = facts.len() > 0 || facts.modified()?.elapsed().is_ok_and(|age| age.as_secs() > 60);
    Ok(is_settled && file.try_lock().is_ok())
}

/// Tries again for about a second while another program holds the file, as virus scanners, indexers
/// and sync clients do on Windows with every file that has just been written.
pub fn patiently<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
    retry(|error| cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33)), attempt)
}

fn retry<T>(may_pass: fn(&io::Error) -> bool, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES {
        match attempt() {
            Err(error) if may_pass(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_busy_for_a_moment_is_waited_for_and_other_errors_are_not() {
        let tries_until_done = |kind: io::ErrorKind, failures: usize| {
            let mut tries = 0;
            let attempt = || {
                tries += 1;
                if tries > failures { Ok(()) } else { Err(kind.into()) }
            };
            (retry(|error| error.kind() == io::ErrorKind::ResourceBusy, attempt).is_ok(), tries)
        };
        assert_eq!(tries_until_done(io::ErrorKind::ResourceBusy, 3), (true, 4));
        assert_eq!(tries_until_done(io::ErrorKind::ResourceBusy, 99), (false, PAUSES.len() + 1));
        assert_eq!(tries_until_done(io::ErrorKind::StorageFull, 3), (false, 1));
    }

    #[test]
    fn a_sweep_takes_what_a_killed_save_left_and_not_a_save_under_way() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("a.toml");
        let under_way = beside(&target, b"new").unwrap();
        let (_, left) = beside(&target, b"old").unwrap().keep().unwrap();
        fs::write(folder.path().join(".tmpNotes"), "someone else's").unwrap();
        sweep(folder.path());
        assert!(under_way.path().exists() && !left.exists() && folder.path().join(".tmpNotes").exists());
    }
}
