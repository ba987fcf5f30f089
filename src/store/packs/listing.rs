//! Every pack, and every level in it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{DEPTH, Pack, PackKind, info_path, is_pack_info, order_name};
use crate::formats::pack::{INFO_FILE, PACK_EXTENSION, Section};
use crate::rules::Overrides;
use crate::store::{LevelFile, ModFinder, Place, Store, files};
use crate::text::Problem;

/// How many folders deep the user's levels folder is searched for packs.
const FOLDERS_DEEP: usize = 3;

/// One entry of the level list.
#[derive(Clone, Debug)]
pub struct Listed {
    /// Its pack's title, in the current language.
    pub pack: String,
    pub section: Section,
    pub source: Arc<Pack>,
    pub place: Place,
    /// `None` if it cannot even be read.
    pub file: Option<LevelFile>,
    /// Why it cannot be played.
    pub problem: Option<Problem>,
}

impl Pack {
    pub fn place_of(&self, path: &Path) -> Place {
        let path = self.folder.join(path);
        if self.kind == PackKind::Bundled { Place::Bundled(order_name(&path)) } else { Place::File(path) }
    }

    /// One of its levels, as it is written.
    pub fn level(&self, path: &Path) -> Result<LevelFile, Problem> {
        LevelFile::parse(&self.shown_path(path), self.place_of(path), &self.read(path)?)
    }

    /// The pack of the user's that a level is in, or else the levels in its folder.
    pub fn holding(level: &Path) -> Option<Self> {
        let folder = level.parent()?;
        let loose = || Self::in_folder(PackKind::Own, folder, folder, 1);
        Some(Self::around(level).map_or_else(loose, |pack| Self::at(&pack.folder)))
    }

    /// Its levels, in the current language.
    pub fn files(&self) -> impl Iterator<Item = Result<LevelFile, Problem>> {
        self.levels.iter().map(|path| self.level(path).map(|file| file.translated_by(self)))
    }
}

impl Store {
    /// Those that have been put in the levels folder, and wait to be installed.
    pub fn pack_files(&self) -> Vec<PathBuf> {
        files::list(&self.levels_folder(), PACK_EXTENSION, 1)
    }

    /// The user's folders, then the installed packs, then the bundled ones.
    pub fn packs(&self) -> Vec<Arc<Pack>> {
        let mut packs = self.own_packs();
        packs.extend(self.installed_packs());
        packs.sort_by_key(Pack::position);
        packs.into_iter().map(Arc::new).chain(Pack::bundled().iter().cloned()).collect()
    }

    /// A folder with a `pack.toml` is one pack, with all that is under it. Any other has the levels right in it.
    pub fn own_packs(&self) -> Vec<Pack> {
        let (root, mut packs) = (self.levels_folder(), Vec::new());
        let walk =
            walkdir::WalkDir::new(&root).max_depth(FOLDERS_DEEP).follow_links(true).sort_by_file_name();
        let mut folders = walk.into_iter().filter_entry(|entry| {
            entry.file_type().is_dir() && !entry.file_name().as_encoded_bytes().starts_with(b".")
        });
        while let Some(entry) = folders.next() {
            let Ok(entry) = entry else { continue };
            let is_whole =
                entry.depth() > 0 && info_path(entry.path()).is_some_and(|path| is_pack_info(&path));
            let shown = entry.path().strip_prefix(&root).unwrap_or(entry.path());
            let pack = Pack::in_folder(PackKind::Own, entry.path(), shown, if is_whole { DEPTH } else { 1 });
            if is_whole {
                folders.skip_current_dir();
            }
            if is_whole || !pack.levels.is_empty() || pack.problem.is_some() {
                packs.push(pack);
            }
        }
        packs
    }

    /// The levels of all [`Self::packs`], in the current language. A broken one is listed with what is wrong.
    pub fn list_levels(&self) -> Vec<Listed> {
        self.levels_of(&self.packs())
    }

    pub fn levels_of(&self, packs: &[Arc<Pack>]) -> Vec<Listed> {
        let mut mods = ModCheck { finder: self.mod_finder(), read: HashMap::new() };
        let mut listed = Vec::new();
        for pack in packs {
            let title = pack.title();
            let mut list = |path: &Path, file, problem| {
                let (place, source) = (pack.place_of(path), pack.clone());
                listed.push(Listed {
                    pack: title.clone(),
                    section: pack.section,
                    source,
                    place,
                    file,
                    problem,
                });
            };
            if pack.problem.is_some() {
                list(Path::new(INFO_FILE), None, pack.problem.clone());
            }
            for path in &pack.levels {
                let file = pack.level(path).map(|file| file.translated_by(pack));
                let problem = file.as_ref().map_err(Problem::clone).and_then(|file| mods.check(file)).err();
                list(path, file.ok(), problem);
            }
        }
        listed
    }
}

/// Levels mostly share their mods, so each is read once.
struct ModCheck {
    finder: ModFinder,
    read: HashMap<Option<PathBuf>, Result<(), Problem>>,
}

impl ModCheck {
    /// Listing runs no Lua, and a mod may set the size, so a level with mods is measured when it is played.
    fn check(&mut self, LevelFile { level, place, .. }: &LevelFile) -> Result<(), Problem> {
        if level.mods.is_empty() {
            return (0..level.boards.len()).try_for_each(|board| level.check_fit(board, &Overrides::new()));
        }
        self.finder.files_of(level, place).into_iter().try_for_each(|file| {
            let file = file?;
            self.read.entry(file.path.clone()).or_insert_with(|| file.read().map(drop)).clone()
        })
    }
}
