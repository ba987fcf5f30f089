//! Keeps edits out of installed packs, whose next update would delete them.

use std::path::Path;

use crate::store::Store;
use crate::text::Problem;

/// Refuses a path in the folder of an installed pack.
pub fn check_not_installed(store: &Store, path: &Path) -> Result<(), Problem> {
    if store.is_installed(path) {
        let cause = t!("this is part of an installed pack, and its next update would delete any change");
        return Err(Problem::in_file(path.display(), cause));
    }
    Ok(())
}
