//! Lists every pack, and every level in it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::info::{info_path, is_pack_info};
use super::{MAX_DEPTH, Pack, PackKind};
use crate::formats::pack::{INFO_FILE, PACK_EXTENSION, Section};
use crate::host::Storage;
use crate::rules::Overrides;
use crate::store::{LevelFile, ModFinder, Place, Store, files};
use crate::text::Problem;

/// How many folders deep the user's levels folder is searched for packs.
const MAX_SEARCH_DEPTH: usize = 3;

/// One entry of the level list.
#[derive(Clone, Debug)]
pub struct Listed {
    /// The title of the level's pack, in the current language.
    pub pack: String,
    pub section: Section,
    /// The level's pack.
    pub source: Arc<Pack>,
    pub place: Place,
    /// The level, or `None` if it cannot even be read.
    pub file: Option<LevelFile>,
    /// Why the level cannot be played.
    pub problem: Option<Problem>,
}

impl Store {
    /// The packs' zips that have been put in the levels folder, and wait to be installed.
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

    /// The packs in the user's levels folder. A folder with a `pack.toml` is one pack, with all that is under it.
    /// Any other folder is a pack of the levels that are directly in it.
    pub fn own_packs(&self) -> Vec<Pack> {
        let has_info = |folder: &Path| info_path(folder).is_some_and(|path| is_pack_info(&path));
        let root = self.levels_folder();
        let entries = Storage::walk(&root, MAX_SEARCH_DEPTH, |folder| !has_info(folder));
        let subfolders = entries.filter(|entry| entry.is_folder).map(|entry| entry.path);
        let mut packs = Vec::new();
        for folder in std::iter::once(root.clone()).chain(subfolders) {
            let is_whole_tree = folder != root && has_info(&folder);
            let max_depth = if is_whole_tree { MAX_DEPTH } else { 1 };
            let shown_folder = folder.strip_prefix(&root).unwrap_or(&folder);
            let pack = Pack::from_folder(PackKind::Own, &folder, shown_folder, max_depth);
            if is_whole_tree || !pack.levels.is_empty() || pack.problem.is_some() {
                packs.push(pack);
            }
        }
        packs
    }

    /// The levels of all [`Self::packs`].
    pub fn list_levels(&self) -> Vec<Listed> {
        self.levels_of(&self.packs())
    }

    /// The levels of these packs, in the current language. A broken file is listed with what is wrong with it.
    pub fn levels_of(&self, packs: &[Arc<Pack>]) -> Vec<Listed> {
        let mut checker = LevelChecker { finder: self.mod_finder(), checked_mods: HashMap::new() };
        let mut listed = Vec::new();
        for pack in packs {
            let title = pack.title();
            let entry = |path: &Path, file, problem| Listed {
                pack: title.clone(),
                section: pack.section,
                source: pack.clone(),
                place: pack.place_of(path),
                file,
                problem,
            };
            if pack.problem.is_some() {
                listed.push(entry(Path::new(INFO_FILE), None, pack.problem.clone()));
            }
            for (path, file) in pack.levels.iter().zip(pack.files()) {
                let problem = match &file {
                    Ok(file) => checker.check(file).err(),
                    Err(problem) => Some(problem.clone()),
                };
                listed.push(entry(path, file.ok(), problem));
            }
        }
        listed
    }
}

/// Finds what keeps a level from being played, as far as that needs no Lua.
struct LevelChecker {
    finder: ModFinder,
    /// Levels mostly share their mods, so each is read once.
    checked_mods: HashMap<Option<PathBuf>, Result<(), Problem>>,
}

impl LevelChecker {
    /// A mod may set the size of the board, so the cells of a level with mods are checked only when it is played.
    fn check(&mut self, LevelFile { level, place, .. }: &LevelFile) -> Result<(), Problem> {
        if level.mods.is_empty() {
            return (0..level.boards.len()).try_for_each(|board| level.check_fit(board, &Overrides::new()));
        }
        for file in self.finder.files_of(level, place) {
            let file = file?;
            let result = self.checked_mods.entry(file.path.clone()).or_insert_with(|| file.read().map(drop));
            result.clone()?;
        }
        Ok(())
    }
}
