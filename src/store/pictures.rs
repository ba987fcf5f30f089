//! Where pictures are saved, and the levels that they carry.

use std::path::PathBuf;

use super::{Input, LevelFile, Place, Store};
use crate::formats::picture;
use crate::text::Problem;

impl Store {
    pub fn pictures_folder(&self) -> PathBuf {
        self.home.join("pictures")
    }
}

impl Input {
    /// `None` unless it is a picture. The level has no place, so that saving it never writes over the picture.
    pub(super) fn level_in_picture(&self) -> Option<Result<LevelFile, Problem>> {
        let read = |text: String| LevelFile::parse(&self.file, Place::Nowhere, text.as_bytes());
        picture::is_picture(&self.bytes).then(|| picture::level_in(&self.file, &self.bytes).and_then(read))
    }
}
