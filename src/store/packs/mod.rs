//! Packs of levels: the bundled ones, the user's folders, and those that were installed from a file.

mod export;
mod identity;
mod info;
mod install;
mod listing;
mod published;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

pub use self::info::is_pack_info;
use self::info::{has_info_name, info_path};
pub(super) use self::install::open_archive;
pub use self::install::{Unpacked, is_pack_file};
pub use self::listing::Listed;
pub use self::published::PublishedPack;
use super::{LevelFile, Place, files, is_mod_folder};
use crate::formats::pack::archive::level_key;
use crate::formats::pack::{INFO_FILE, PackInfo, Section, is_a_level, is_foreign_toml};
use crate::host::{Storage, parallel_map};
use crate::text::Problem;
use crate::text::language::{self, tr};
use crate::text::words::clip;

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// How many folders deep a pack's levels may be.
const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PackKind {
    Bundled,
    /// A folder of the user's, which they may edit.
    Own,
    Installed,
    /// It came in a published page, and has no folder.
    Published,
}

/// A folder of levels, and what its `pack.toml` says.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pack {
    pub kind: PackKind,
    /// For a bundled pack, this is only the folder's name.
    pub folder: PathBuf,
    pub section: Section,
    pub info: PackInfo,
    /// The levels' paths within the folder, in order.
    pub levels: Vec<PathBuf>,
    /// Why its `pack.toml` cannot be read.
    pub problem: Option<Problem>,
    pub warnings: Vec<Problem>,
    /// What messages call the folder. It is empty for the levels folder itself.
    shown_folder: PathBuf,
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        self.folder == other.folder
    }
}

impl Pack {
    /// The bundled packs, in the order of the level list.
    pub fn bundled() -> &'static [Arc<Self>] {
        static PACKS: LazyLock<Vec<Arc<Pack>>> = LazyLock::new(|| {
            let mut packs: Vec<_> = BUNDLED.dirs().map(Pack::from_bundled_folder).map(Arc::new).collect();
            packs.sort_by_key(|pack| (pack.position(), pack.folder.clone()));
            packs
        });
        &PACKS
    }

    fn from_bundled_folder(folder: &Dir<'static>) -> Self {
        let names = folder.files().filter_map(|file| file.path().file_name()).map(PathBuf::from);
        let mut toml_files: Vec<_> = names.filter(|name| files::has_extension(name, "toml")).collect();
        toml_files.sort();
        Self::from_files(PackKind::Bundled, folder.path(), folder.path(), toml_files)
    }

    /// The levels in and under an author's folder, as the pack that others would get.
    ///
    /// The TOML files of other programs are left out with a warning, and so is all that a symbolic link brings
    /// in from outside the folder.
    pub fn at(folder: &Path) -> Self {
        let mut pack = Self::from_folder(PackKind::Own, &Storage::absolute(folder), folder, MAX_DEPTH);
        let real_folder = Storage::real_path(&pack.folder).unwrap_or_default();
        let verdicts = parallel_map(&pack.levels, |path| {
            let is_inside = files::is_inside(&pack.folder.join(path), &real_folder);
            (is_inside, pack.read(path).is_ok_and(|bytes| is_foreign_toml(&bytes)))
        });
        for (path, (is_inside, is_foreign)) in std::mem::take(&mut pack.levels).into_iter().zip(verdicts) {
            if is_inside && !is_foreign {
                pack.levels.push(path);
                continue;
            }
            let cause = match is_inside {
                true => t!("it is left out of the pack, because it is not a level"),
                false => t!("it is left out of the pack, because a symbolic link brings it in from outside"),
            };
            pack.warnings.push(Problem::in_file(pack.shown_path(&path), cause));
        }
        pack
    }

    /// Takes every TOML file to `max_depth` levels, except those of mods.
    fn from_folder(kind: PackKind, folder: &Path, shown_folder: &Path, max_depth: usize) -> Self {
        let mut toml_files = Vec::new();
        for entry in Storage::walk(folder, max_depth, |subfolder| !is_mod_folder(subfolder)) {
            if !entry.is_folder && files::has_extension(&entry.path, "toml") {
                toml_files.extend(entry.path.strip_prefix(folder).map(Path::to_owned));
            }
        }
        Self::from_files(kind, folder, shown_folder, toml_files)
    }

    /// `toml_files` are the paths of the levels and the `pack.toml`, within the folder.
    fn from_files(kind: PackKind, folder: &Path, shown_folder: &Path, toml_files: Vec<PathBuf>) -> Self {
        let mut pack = Self {
            kind,
            folder: folder.to_owned(),
            section: Section::Own,
            info: PackInfo::default(),
            levels: Vec::new(),
            problem: None,
            warnings: Vec::new(),
            shown_folder: shown_folder.to_owned(),
        };
        for path in toml_files {
            if !has_info_name(&path) || pack.read(&path).is_ok_and(|bytes| is_a_level(&bytes)) {
                pack.levels.push(path);
            } else if path.iter().count() == 1 {
                pack.read_info(&path);
            }
        }
        pack.put_in_order();
        pack
    }

    fn read_info(&mut self, path: &Path) {
        match self.read(path).and_then(|bytes| PackInfo::read(&self.shown_path(path), &bytes)) {
            Ok((info, warnings)) => {
                self.section = info.section;
                self.info = info;
                self.warnings = warnings;
            }
            Err(problem) => self.problem = Some(problem),
        }
    }

    /// Sorts the levels as `order` says, and warns of the names in it that no level has.
    fn put_in_order(&mut self) {
        let mut unused_ranks = HashMap::new();
        for (rank, name) in self.info.order.iter().enumerate() {
            unused_ranks.entry(level_key(name)).or_insert(rank);
        }
        if unused_ranks.is_empty() {
            return;
        }
        let mut ranked = Vec::new();
        for path in self.levels.drain(..) {
            let rank = unused_ranks.remove(&level_key(&path.to_string_lossy()));
            ranked.push((rank.unwrap_or(usize::MAX), path));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        self.levels = ranked.into_iter().map(|(_, path)| path).collect();

        let mut missing: Vec<usize> = unused_ranks.into_values().collect();
        missing.sort_unstable();
        for rank in missing {
            let name = clip(&self.info.order[rank], 60);
            let cause = t!("`order` names `%{name}`, which is not there", name);
            self.warnings.push(Problem::in_file(self.shown_path(Path::new(INFO_FILE)), cause));
        }
    }

    /// The pack whose `pack.toml` is beside a level, or in a folder above it. Its levels are not listed.
    pub fn around(level: &Path) -> Option<Self> {
        level.ancestors().skip(1).take(MAX_DEPTH).find_map(|folder| {
            let info_name = info_path(folder)?.file_name()?.into();
            let pack = Self::from_files(PackKind::Own, folder, folder, vec![info_name]);
            // A level may have the name `pack.toml`.
            pack.levels.is_empty().then_some(pack)
        })
    }

    /// The pack of the user's that a level is in, or else the levels in its folder.
    pub fn holding(level: &Path) -> Option<Self> {
        let folder = level.parent()?;
        Some(match Self::around(level) {
            Some(pack) => Self::from_folder(PackKind::Own, &pack.folder, &pack.folder, MAX_DEPTH),
            None => Self::from_folder(PackKind::Own, folder, folder, 1),
        })
    }

    fn position(&self) -> i64 {
        self.info.position.unwrap_or(i64::MAX)
    }

    /// What messages call the file that has this path within the folder.
    pub(super) fn shown_path(&self, path: &Path) -> String {
        let shown = self.shown_folder.join(path).display().to_string();
        if self.kind == PackKind::Bundled { shown.replace('\\', "/") } else { shown }
    }

    /// Reads a level or the `pack.toml`, by its path within the folder.
    pub(super) fn read(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        let path = self.folder.join(path);
        if self.kind != PackKind::Bundled {
            return files::read_level(&path);
        }
        Ok(BUNDLED.get_file(path).map(|file| file.contents().to_vec()).unwrap_or_default())
    }

    /// The place of the level that has this path within the folder.
    pub fn place_of(&self, path: &Path) -> Place {
        let path = self.folder.join(path);
        match self.kind {
            PackKind::Bundled => Place::Bundled(order_name(&path)),
            PackKind::Published => Place::Received(order_name(&path)),
            PackKind::Own | PackKind::Installed => Place::File(path),
        }
    }

    /// Reads one of its levels, untranslated.
    pub fn level(&self, path: &Path) -> Result<LevelFile, Problem> {
        LevelFile::parse(&self.shown_path(path), self.place_of(path), &self.read(path)?)
    }

    /// Reads all of its levels, in the current language.
    pub fn files(&self) -> impl Iterator<Item = Result<LevelFile, Problem>> {
        self.levels.iter().map(|path| self.level(path).map(|file| file.translated_by(self)))
    }

    /// The name that stays the same in the pack's later versions. A stranger's pack may have it too.
    pub fn id(&self) -> String {
        if self.info.id.is_empty() { files::folder_name(&self.folder) } else { self.info.id.clone() }
    }

    /// The title in the current language, or else the folder's name.
    pub fn title(&self) -> String {
        match self.info.title.as_str() {
            "" if self.shown_folder.as_os_str().is_empty() => t!("My levels").to_owned(),
            // In a browser no path counts as absolute, even one from the root.
            "" if self.shown_folder.has_root() => files::folder_name(&self.folder),
            "" => self.shown_folder.display().to_string(),
            title => self.translate(title).to_owned(),
        }
    }

    /// One of the pack's texts in the current language, or else as it is.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        match self.info.translation(language::code(), text) {
            Some(translation) => translation,
            None if self.kind == PackKind::Bundled => tr(text),
            None => text,
        }
    }
}

/// A level's path within its pack, as `order` spells it.
pub fn order_name(path: &Path) -> String {
    let path = path.with_extension("");
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}
