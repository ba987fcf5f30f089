//! Keeps a mod's large images and sounds out of a replay, so that a song is not copied for every try.
//!
//! The replay names each such file by its [`Digest`]. It plays and verifies the same without them.

use std::sync::Arc;

use super::{File, Replay};
use crate::formats::level;
use crate::rules::Overrides;
use crate::rules::level::Level;
use crate::rules::mod_files::{Digest, ModFile, ModFiles, ModSource, is_media};
use crate::text::Problem;

/// How much of each mod's images and sounds a replay holds. The smallest files are the ones that stay.
const MAX_MEDIA_BYTES: usize = 64 << 10;

/// A replay's text, and the files that were taken out of it.
pub struct SeparatedReplay {
    pub text: String,
    pub media: Vec<(Digest, Arc<[u8]>)>,
}

/// Takes the large images and sounds out of a replay's text. `name` is what messages call it.
pub fn separate_media(name: &str, text: &str) -> Result<SeparatedReplay, Problem> {
    let mut media = Vec::new();
    if text.len() <= MAX_MEDIA_BYTES {
        return Ok(SeparatedReplay { text: text.to_owned(), media });
    }
    let mut file: File<String> = toml::from_str(text).map_err(|it| Problem::in_file(name, it.message()))?;
    let (old, _warnings) = level::read(name, &file.level)?;
    let mut new = old.clone();
    for files in folders(&mut new) {
        let large = large_media(files);
        *files = files.with_changes(|path, _| {
            let (_, bytes) = large.iter().find(|(other, _)| other == path)?;
            let digest = Digest::of(bytes);
            media.push((digest, bytes.clone()));
            Some(ModFile::LeftOut(digest))
        });
    }
    file.level = level::patched(&file.level, &old, &new, &Overrides::new())?;
    Ok(SeparatedReplay { text: file.to_text()?, media })
}

/// The images and sounds for which there is no room.
fn large_media(files: &ModFiles) -> Vec<(String, Arc<[u8]>)> {
    let mut media: Vec<_> = files.iter().filter(|(path, _)| is_media(path)).collect();
    media.sort_by_key(|(_, bytes)| bytes.len());
    let mut total = 0;
    media.retain(|(_, bytes)| {
        total += bytes.len();
        total > MAX_MEDIA_BYTES
    });
    media.into_iter().map(|(path, bytes)| (path.to_owned(), bytes.clone())).collect()
}

fn folders(level: &mut Level) -> impl Iterator<Item = &mut ModFiles> {
    level.scripts.values_mut().filter_map(|source| match source {
        ModSource::Folder(files) => Some(files),
        ModSource::File(_) => None,
    })
}

impl Replay {
    /// Puts back each image and sound that was left out and that `find` has.
    pub fn restore_media(&mut self, find: impl Fn(Digest) -> Option<Vec<u8>>) {
        for files in folders(&mut self.level) {
            *files = files.with_changes(|_, file| {
                let ModFile::LeftOut(digest) = *file else { return None };
                let bytes = find(digest).filter(|bytes| Digest::of(bytes) == digest)?;
                Some(ModFile::Present(bytes.into()))
            });
        }
    }
}

/// Leaves out of a level's mods each image and sound that `is_refused`, given its mod's files and its path.
pub fn leave_out_media(level: &mut Level, is_refused: impl Fn(&ModFiles, &str) -> bool) {
    for files in folders(level) {
        *files = files.with_changes(|path, file| match file {
            ModFile::Present(bytes) if is_media(path) && is_refused(files, path) => {
                Some(ModFile::LeftOut(Digest::of(bytes)))
            }
            _ => None,
        });
    }
}
