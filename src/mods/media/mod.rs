//! The images and sounds of mods. Each is checked when a mod names it, in every build, so that a mod
//! fails alike with and without a window. It stays packed until it is shown or heard.

mod image;
mod png;
mod sound;
mod svg;
#[cfg(test)]
pub mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, PoisonError};

pub use image::{Image, Pixels};
use rustc_hash::FxBuildHasher;
pub use sound::{Clip, MUSIC_SECONDS, SOUND_SECONDS, Sound};

use crate::rules::mod_files::ModFiles;
use crate::text::words::clip;

/// What a mod puts in place of the game's own art and sounds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skin {
    /// By the names of the rule sets' cells.
    pub cells: BTreeMap<&'static str, Image>,
    /// By the names in [`CUES`].
    pub sounds: BTreeMap<&'static str, Sound>,
    pub backdrop: Option<Image>,
    pub music: Option<Sound>,
}

/// The game's sounds that a skin can replace.
pub const CUES: [&str; 14] = [
    "shift",
    "turn",
    "land",
    "garbage",
    "pop",
    "feat",
    "all_clear",
    "danger",
    "select",
    "confirm",
    "count",
    "go",
    "win",
    "lose",
];

impl Skin {
    /// Where two have the same part, the later one counts.
    pub fn layered<'a>(skins: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for Self { cells, sounds, backdrop, music } in skins.into_iter().cloned() {
            all.cells.extend(cells);
            all.sounds.extend(sounds);
            (all.backdrop, all.music) = (backdrop.or(all.backdrop), music.or(all.music));
        }
        all
    }
}

/// A file's bytes, known by their hash.
#[derive(Clone)]
struct Packed {
    id: u64,
    bytes: Arc<[u8]>,
}

impl Packed {
    fn of(files: &ModFiles, path: &str) -> Result<Self, String> {
        files.get(path).map(|bytes| Self { id: FxBuildHasher.hash_one(&bytes), bytes })
    }
}

impl PartialEq for Packed {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Packed {}

impl fmt::Debug for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes ({:x})", self.bytes.len(), self.id)
    }
}

/// What was learned of each file that passed. Every undo loads the mods afresh, and must not check them again.
struct Checked<T>(Mutex<BTreeMap<u64, T>>);

impl<T: Copy> Checked<T> {
    const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    fn get_or(
        &self,
        file: &Packed,
        check: impl FnOnce() -> Result<T, String> + std::panic::UnwindSafe,
    ) -> Result<T, String> {
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = all().get(&file.id) {
            return Ok(known);
        }
        // A decoder that panics on a stranger's file must not take the game's thread with it.
        let found = std::panic::catch_unwind(check).unwrap_or_else(|_| Err(damaged("panic")))?;
        all().insert(file.id, found);
        Ok(found)
    }
}

fn damaged(cause: impl fmt::Display) -> String {
    t!("it is damaged (%{cause})", cause = clip(&cause.to_string(), 120))
}

fn unusable(path: &str, cause: String) -> String {
    t!("`%{path}` cannot be used: %{cause}", path = clip(path, 80), cause)
}
