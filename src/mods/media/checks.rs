//! What the checks of images and of sounds share: a cache of their results, and their messages.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::panic::{UnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use crate::rules::assets::AssetFile;
use crate::text::words::clip;

/// The result of each check that passed, by the file's hash.
/// Every undo loads the mods afresh, and must not check their files again.
pub struct CheckCache<T>(Mutex<BTreeMap<u64, T>>);

impl<T: Copy> CheckCache<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// The result of `check` for this file, which is run unless the file has passed before.
    pub fn get_or_check(
        &self,
        file: &AssetFile,
        check: impl FnOnce() -> Result<T, String> + UnwindSafe,
    ) -> Result<T, String> {
        let results = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = results().get(&file.hash) {
            return Ok(known);
        }
        // A decoder that panics on a stranger's file must not take the game's thread with it.
        let result = catch_unwind(check).unwrap_or_else(|_| Err(damaged("panic")))?;
        results().insert(file.hash, result);
        Ok(result)
    }
}

/// The cause for a file that a decoder has refused.
pub fn damaged(error: impl Display) -> String {
    t!("it is damaged (%{cause})", cause = clip(&error.to_string(), 120))
}

/// The message for a file that has failed its check.
pub fn unusable(path: &str, cause: String) -> String {
    t!("`%{path}` cannot be used: %{cause}", path = clip(path, 80), cause)
}
