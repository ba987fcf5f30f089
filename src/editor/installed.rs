//! Keeps edits out of installed packs, whose next update would delete them.

use std::path::Path;

use crate::store::{Place, Store, files};
use crate::text::Problem;

/// Whether `path` is in the folder of an installed pack.
pub fn is_installed(store: &Store, path: &Path) -> bool {
    store.installed_name(&Place::File(files::absolute(path))).is_some()
}

/// Refuses a path in the folder of an installed pack.
pub fn check_not_installed(store: &Store, path: &Path) -> Result<(), Problem> {
    if is_installed(store, path) {
        let cause = t!("this is part of an installed pack, and its next update would delete any change");
        return Err(Problem::in_file(path.display(), cause));
    }
    Ok(())
}
