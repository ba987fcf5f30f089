//! Keeps edits out of installed packs, whose next update would delete them.

use std::path::Path;

use crate::host::Storage;
use crate::store::Store;
use crate::text::Problem;

/// Whether `path` is in the folder of an installed pack, however it is spelled. It need not exist.
pub fn is_installed(store: &Store, path: &Path) -> bool {
    let Ok(packs_folder) = Storage::real_path(&store.packs_folder()) else { return false };
    let absolute = Storage::absolute(path);
    let existing_part = absolute.ancestors().find_map(|ancestor| Storage::real_path(ancestor).ok());
    existing_part.is_some_and(|real| real.starts_with(packs_folder))
}

/// Refuses a path in the folder of an installed pack.
pub fn check_not_installed(store: &Store, path: &Path) -> Result<(), Problem> {
    if is_installed(store, path) {
        let cause = t!("this is part of an installed pack, and its next update would delete any change");
        return Err(Problem::in_file(path.display(), cause));
    }
    Ok(())
}
