//! Finds a folder's `pack.toml`, and keeps it as a document.

use std::path::{Path, PathBuf};

use super::Pack;
use crate::formats::pack::{INFO_FILE, PackInfo, is_a_level};
use crate::formats::text::check_size;
use crate::host::Storage;
use crate::store::{Content, StoredFile, Unreadable, files, merge_value};
use crate::text::Problem;

pub(super) fn has_info_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(INFO_FILE))
}

/// The file in `folder` that has the name `pack.toml`, in any letter case.
pub(super) fn info_path(folder: &Path) -> Option<PathBuf> {
    Storage::list(folder).into_iter().find(|path| has_info_name(path))
}

/// Whether the file is a `pack.toml` that describes a pack, rather than a level of that name.
pub fn is_pack_info(path: &Path) -> bool {
    has_info_name(path) && files::read(path).is_ok_and(|bytes| !is_a_level(&bytes))
}

impl Pack {
    /// The document of the folder's `pack.toml`, not yet loaded.
    pub fn info_document(&self) -> StoredFile<PackInfo> {
        StoredFile::new(info_path(&self.folder).unwrap_or_else(|| self.folder.join(INFO_FILE)))
    }
}

/// The file is its author's, so it is never set aside, and no lock file is put beside it.
impl Content for PackInfo {
    const USES_LOCK: bool = false;

    fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Unreadable> {
        if is_a_level(bytes) {
            return Err(Unreadable::Refused(Problem::in_file(
                file,
                t!("a level has this name; rename it first"),
            )));
        }
        let (info, _warnings) = Self::read(file, bytes).map_err(Unreadable::Refused)?;
        Ok(info)
    }

    fn to_bytes(&self, file: &str, old_bytes: &[u8]) -> Result<Vec<u8>, Problem> {
        let bytes = self.rewrite(file, old_bytes)?;
        check_size(file, &bytes).map(|()| bytes)
    }

    fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        Self {
            id: merge_value(&base.id, &ours.id, &theirs.id),
            version: merge_value(&base.version, &ours.version, &theirs.version),
            title: merge_value(&base.title, &ours.title, &theirs.title),
            author: merge_value(&base.author, &ours.author, &theirs.author),
            description: merge_value(&base.description, &ours.description, &theirs.description),
            order: merge_value(&base.order, &ours.order, &theirs.order),
            // The program never changes the rest.
            ..theirs.clone()
        }
    }
}
