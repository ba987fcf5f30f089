//! Packs of levels: the bundled ones, the user's folders, and those that were installed from a file.

mod export;
mod install;
mod listing;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

pub use self::install::{Unpacked, is_pack_file};
pub use self::listing::Listed;
use super::{Content, Document, Unreadable, files, merge_value};
use crate::formats::pack::archive::level_key;
use crate::formats::pack::{INFO_FILE, PackInfo, Section, is_a_level};
use crate::formats::text::check_size;
use crate::text::Problem;
use crate::text::language::{self, tr};
use crate::text::words::clip;

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// How many folders deep a pack's levels may be.
const DEPTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackKind {
    Bundled,
    /// A folder of the user's, which they may edit.
    Own,
    Installed,
}

#[derive(Clone, Debug)]
pub struct Pack {
    pub kind: PackKind,
    /// Of a bundled pack, only its name.
    pub folder: PathBuf,
    pub section: Section,
    pub info: PackInfo,
    /// The levels' paths within the folder, in order.
    pub levels: Vec<PathBuf>,
    /// Why its `pack.toml` cannot be read.
    pub problem: Option<Problem>,
    pub warnings: Vec<Problem>,
    /// What messages call the folder. It is empty for the levels folder itself.
    shown: PathBuf,
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        self.folder == other.folder
    }
}

impl Pack {
    /// In the order of the list.
    pub fn bundled() -> &'static [Arc<Self>] {
        static PACKS: LazyLock<Vec<Arc<Pack>>> = LazyLock::new(|| {
            let mut packs: Vec<_> = BUNDLED.dirs().map(Pack::built_in).map(Arc::new).collect();
            packs.sort_by_key(|pack| (pack.position(), pack.folder.clone()));
            packs
        });
        &PACKS
    }

    fn built_in(dir: &Dir<'static>) -> Self {
        let names = dir.files().filter_map(|file| file.path().file_name()).map(PathBuf::from);
        let mut levels: Vec<_> = names.filter(|name| files::has_extension(name, "toml")).collect();
        levels.sort();
        Self::of(PackKind::Bundled, dir.path(), dir.path(), levels)
    }

    /// All the levels in and under a folder, as one pack.
    pub fn at(folder: &Path) -> Self {
        Self::in_folder(PackKind::Own, &files::absolute(folder), folder, DEPTH)
    }

    fn in_folder(kind: PackKind, folder: &Path, shown: &Path, depth: usize) -> Self {
        let found = files::list(folder, "toml", depth);
        let within = found.iter().filter_map(|path| path.strip_prefix(folder).ok());
        let is_a_mods = |path: &Path| {
            let mut between = path.ancestors().skip(1).filter(|part| !part.as_os_str().is_empty());
            between.any(|part| folder.join(part).join("init.lua").is_file())
        };
        Self::of(kind, folder, shown, within.filter(|path| !is_a_mods(path)).map(Path::to_owned).collect())
    }

    /// `paths` are all of its TOML files.
    fn of(kind: PackKind, folder: &Path, shown: &Path, paths: Vec<PathBuf>) -> Self {
        let (info, levels, warnings) = Default::default();
        let (folder, shown) = (folder.to_owned(), shown.to_owned());
        let mut pack =
            Self { kind, folder, section: Section::Own, info, levels, problem: None, warnings, shown };
        for path in paths {
            if !has_info_name(&path) || pack.read(&path).is_ok_and(|bytes| is_a_level(&bytes)) {
                pack.levels.push(path);
            } else if path.iter().count() == 1 {
                match pack.read(&path).and_then(|bytes| PackInfo::read(&pack.shown_path(&path), &bytes)) {
                    Ok(read) => (pack.info, pack.warnings) = read,
                    Err(problem) => pack.problem = Some(problem),
                }
            }
        }
        pack.section = pack.info.section;
        pack.put_in_order();
        pack
    }

    fn put_in_order(&mut self) {
        let order = self.info.order.iter().enumerate().rev();
        let mut ranks: HashMap<String, usize> = order.map(|(rank, name)| (level_key(name), rank)).collect();
        if ranks.is_empty() {
            return;
        }
        let mut rank =
            |path: PathBuf| (ranks.remove(&level_key(&path.to_string_lossy())).unwrap_or(usize::MAX), path);
        let mut ranked: Vec<_> = self.levels.drain(..).map(&mut rank).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        self.levels = ranked.into_iter().map(|(_, path)| path).collect();
        let mut missing: Vec<usize> = ranks.into_values().collect();
        missing.sort_unstable();
        for rank in missing {
            let cause =
                t!("`order` names `%{name}`, which is not there", name = clip(&self.info.order[rank], 60));
            self.warnings.push(Problem::in_file(self.shown_path(Path::new(INFO_FILE)), cause));
        }
    }

    /// The pack whose `pack.toml` is beside a level, or in a folder above it. Its levels are not listed.
    pub fn around(level: &Path) -> Option<Self> {
        level.ancestors().skip(1).take(DEPTH).find_map(|folder| {
            let pack = Self::of(PackKind::Own, folder, folder, vec![info_path(folder)?.file_name()?.into()]);
            Some(pack).filter(|pack| pack.levels.is_empty())
        })
    }

    fn position(&self) -> i64 {
        self.info.position.unwrap_or(i64::MAX)
    }

    pub(super) fn shown_path(&self, path: &Path) -> String {
        let shown = self.shown.join(path).display().to_string();
        if self.kind == PackKind::Bundled { shown.replace('\\', "/") } else { shown }
    }

    /// A level or the `pack.toml`, by its path within the folder.
    pub(super) fn read(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        let path = self.folder.join(path);
        match self.kind {
            PackKind::Bundled => {
                Ok(BUNDLED.get_file(path).map(|file| file.contents().to_vec()).unwrap_or_default())
            }
            PackKind::Own | PackKind::Installed => files::read(&path),
        }
    }

    /// What tells it from other packs, and stays the same in its later versions.
    pub fn id(&self) -> String {
        if self.info.id.is_empty() { self.folder_name() } else { self.info.id.clone() }
    }

    fn folder_name(&self) -> String {
        // The folder may have been named as `..`.
        let real = || self.folder.canonicalize().ok()?.file_name().map(ToOwned::to_owned);
        self.folder.file_name().map(ToOwned::to_owned).or_else(real).unwrap_or_default().display().to_string()
    }

    /// In the current language.
    pub fn title(&self) -> String {
        match self.info.title.as_str() {
            "" if self.shown.as_os_str().is_empty() => t!("My levels").to_owned(),
            "" if self.shown.is_absolute() => self.folder_name(),
            "" => self.shown.display().to_string(),
            title => self.translate(title).to_owned(),
        }
    }

    /// One of the pack's texts in the current language, or else as it is.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        let otherwise = || if self.kind == PackKind::Bundled { tr(text) } else { text };
        self.info.translation(language::code(), text).unwrap_or_else(otherwise)
    }

    /// The document of the folder's `pack.toml`, not yet loaded.
    pub fn info_document(&self) -> Document<PackInfo> {
        Document::new(info_path(&self.folder).unwrap_or_else(|| self.folder.join(INFO_FILE)))
    }

    /// Writes the texts and the order of `info` into the folder's `pack.toml`.
    pub fn save_info(&self, info: &PackInfo) -> Result<(), Problem> {
        let mut document = self.info_document();
        document.load()?;
        *document = info.clone();
        document.save()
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

fn has_info_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(INFO_FILE))
}

/// The file in `folder` that has the name `pack.toml`.
fn info_path(folder: &Path) -> Option<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).find(|path| has_info_name(path))
}

/// Whether the file tells of a pack, and is no level.
pub fn is_pack_info(path: &Path) -> bool {
    has_info_name(path) && files::read(path).is_ok_and(|bytes| !is_a_level(&bytes))
}

/// A level's path as `order` has it.
pub fn order_name(path: &Path) -> String {
    path.with_extension("").iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
