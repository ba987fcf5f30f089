//! Writes all or nothing: a whole temporary file takes the target's name in one step.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::{Builder, NamedTempFile};

use super::Storage;
use super::retry::retry_while_busy;

/// How the names of temporary files start.
const PREFIX: &str = ".ochimono-saving-";

pub fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe can be written to, but not replaced.
        return fs::write(target, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other(t!("the file is read-only")));
    }
    let temporary = new_temporary(prepare_folder(target)?, Builder::new().prefix(PREFIX))?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    finish(temporary, bytes, target)
}

/// Returns `false` if the name is taken.
///
/// Some volumes have neither hard links nor a rename that refuses to replace. So the temporary file is named
/// after the target, and only the running copy that manages to create it may take the target's name.
pub fn create(target: &Path, bytes: &[u8]) -> io::Result<bool> {
    let is_taken = || fs::symlink_metadata(target).is_ok();
    if is_taken() {
        return Ok(false);
    }
    let mut name = OsString::from(PREFIX);
    name.push(target.file_name().unwrap_or_default());
    match new_temporary(prepare_folder(target)?, Builder::new().prefix(&name).rand_bytes(0)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
        // Another copy has finished since the first look.
        Ok(_) if is_taken() => Ok(false),
        Ok(temporary) => finish(temporary, bytes, target).map(|()| true),
    }
}

/// Creates and returns the folder of `target`.
fn prepare_folder(target: &Path) -> io::Result<&Path> {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

    let folder = target.parent().unwrap_or(target);
    fs::create_dir_all(folder)?;
    // Each folder is swept only once, or filling it would take time by the square of its files.
    if SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        sweep(folder);
    }
    Ok(folder)
}

/// An empty temporary file. Its lock tells it from one whose writer was killed.
fn new_temporary(folder: &Path, naming: &Builder<'_, '_>) -> io::Result<NamedTempFile> {
    // Unlike tempfile's own files, one made this way has the permissions of any new file.
    let temporary = naming.make_in(folder, |path| File::create_new(path))?;
    // Where there are no locks, nothing is swept either.
    drop(temporary.as_file().lock());
    Ok(temporary)
}

/// Fills the temporary file, and gives it the name of `target`.
fn finish(mut temporary: NamedTempFile, bytes: &[u8], target: &Path) -> io::Result<()> {
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    retry_while_busy(|| fs::rename(temporary.path(), target))?;
    // By now, its old name may be another copy's.
    temporary.disable_cleanup(true);
    Ok(())
}

/// Deletes the temporary files that killed saves have left in `folder`.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes()) {
            Storage::remove_if_abandoned(&entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_takes_what_a_killed_save_left_and_not_a_save_under_way() {
        let folder = tempfile::tempdir().unwrap();
        let mut under_way = new_temporary(folder.path(), Builder::new().prefix(PREFIX)).unwrap();
        under_way.write_all(b"new").unwrap();
        let abandoned = folder.path().join(format!("{PREFIX}old"));
        let foreign = folder.path().join(".tmpNotes");
        fs::write(&abandoned, "old").unwrap();
        fs::write(&foreign, "someone else's").unwrap();

        sweep(folder.path());

        assert!(under_way.path().exists() && foreign.exists());
        assert!(!abandoned.exists());
    }

    #[test]
    fn a_name_is_taken_while_another_copy_writes_it_and_ever_after() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("a.txt");
        let name = format!("{PREFIX}a.txt");
        let other = new_temporary(folder.path(), Builder::new().prefix(&name).rand_bytes(0)).unwrap();

        assert!(!create(&target, b"mine").unwrap());
        finish(other, b"theirs", &target).unwrap();
        assert!(!create(&target, b"mine").unwrap());

        assert_eq!(fs::read(&target).unwrap(), b"theirs");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
