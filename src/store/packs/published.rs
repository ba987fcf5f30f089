//! The pack in a published page. It is played from memory, and never installed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Listed, Pack, PackKind};
use crate::formats::pack::archive::Files;
use crate::formats::pack::{INFO_FILE, PackInfo, Section};
use crate::mods::lua::decode_lua;
use crate::rules::mod_files::{MAIN_FILE, MAX_FILES, ModFiles, ModSource, has_extension, is_lua};
use crate::store::LevelFile;
use crate::store::received::check_has_mods;
use crate::store::scripts::bundled;
use crate::store::sharing::for_others;
use crate::text::Problem;
use crate::text::file_names::portable_key;
use crate::text::words::normalize_name;

/// A pack whose levels have all been read. Each carries the mods that were beside it.
pub struct PublishedPack {
    pack: Arc<Pack>,
    levels: Vec<LevelFile>,
}

impl PublishedPack {
    /// Reads the files of a pack's zip. `file` is what messages call the page.
    pub(in crate::store) fn read(file: &str, files: &Files) -> Result<Self, Problem> {
        let info_bytes = files.get(INFO_FILE).map_or(&[][..], Vec::as_slice);
        let (info, warnings) = PackInfo::read(file, info_bytes)?;
        let mods = Mods::of(files)?;
        let is_level =
            |path: &&String| has_extension(path, &["toml"]) && *path != INFO_FILE && !mods.holds_file(path);
        let mut pack = Pack {
            kind: PackKind::Published,
            folder: PathBuf::new(),
            section: Section::Own,
            levels: files.keys().filter(is_level).map(PathBuf::from).collect(),
            problem: None,
            shown_folder: file.into(),
            info,
            warnings,
        };
        if pack.levels.is_empty() {
            return Err(Problem::in_file(file, t!("there is no level in it")));
        }
        pack.put_in_order();
        let bundled = bundled();
        let mut levels = Vec::new();
        for path in &pack.levels {
            let bytes = &files[&*path.to_string_lossy()];
            let parsed = LevelFile::parse(&pack.shown_path(path), pack.place_of(path), bytes)?;
            let mut level = for_others(&parsed.level);
            for name in &parsed.level.mods {
                let is_carried =
                    level.scripts.keys().any(|other| normalize_name(other) == normalize_name(name));
                if let Some(source) = mods.beside(path, name).filter(|_| !is_carried) {
                    level.scripts.insert(name.clone(), source.clone());
                }
            }
            if level.author.trim().is_empty() {
                level.author.clone_from(&pack.info.author);
            }
            check_has_mods(&level, &bundled)?;
            levels.push(LevelFile { level: Arc::new(level), ..parsed });
        }
        Ok(Self { pack: Arc::new(pack), levels })
    }

    /// Its entries in the level list, in the current language.
    pub fn listed(&self) -> Vec<Listed> {
        let entry = |file: &LevelFile| Listed {
            pack: self.pack.title(),
            section: self.pack.section,
            source: self.pack.clone(),
            place: file.place.clone(),
            file: Some(file.clone().translated_by(&self.pack)),
            problem: None,
        };
        self.levels.iter().map(entry).collect()
    }
}

/// The mods in a pack's zip, by the [`portable_key`] of their paths, without `.lua`.
struct Mods(HashMap<String, ModSource>);

impl Mods {
    fn of(files: &Files) -> Result<Self, Problem> {
        let mut mods = Self(HashMap::new());
        let main_file = format!("/{MAIN_FILE}");
        let mut folders: Vec<&str> = files.keys().filter_map(|path| path.strip_suffix(&main_file)).collect();
        // A folder inside a mod is a part of that mod, so the outer ones come first.
        folders.sort_by_key(|folder| folder.len());
        for folder in folders {
            if mods.holds_file(folder) {
                continue;
            }
            let prefix = format!("{folder}/");
            let from_folder_on = files.range(prefix.clone()..);
            let inner = from_folder_on.map_while(|(path, bytes)| Some((path.strip_prefix(&prefix)?, bytes)));
            let mod_files = ModFiles::new(inner);
            if mod_files.entries().count() > MAX_FILES {
                let cause = t!("a mod's folder may hold %{max_files} files", max_files = MAX_FILES);
                return Err(Problem::in_file(folder, cause));
            }
            mods.0.insert(portable_key(folder), ModSource::Folder(mod_files));
        }
        for (path, bytes) in files {
            if let Some((stem, _)) = path.rsplit_once('.').filter(|_| is_lua(path) && !mods.holds_file(path))
            {
                mods.0.insert(portable_key(stem), ModSource::File(decode_lua(path, bytes)?.into()));
            }
        }
        Ok(mods)
    }

    /// Whether the file is in a mod's folder.
    fn holds_file(&self, path: &str) -> bool {
        let mut folders = path.match_indices('/').map(|(at, _)| portable_key(&path[..at]));
        folders.any(|folder| matches!(self.0.get(&folder), Some(ModSource::Folder(_))))
    }

    /// The mod of this name in the folder of a level.
    fn beside(&self, level: &Path, name: &str) -> Option<&ModSource> {
        self.0.get(&portable_key(&level.with_file_name(name).to_string_lossy()))
    }
}
