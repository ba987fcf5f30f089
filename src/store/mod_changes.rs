//! Renames and deletes mods, and the files of a mod's folder. Nothing here replaces a file, and what is deleted goes
//! to a hidden folder beside the mod.

use std::path::{Path, PathBuf};

use super::scripts::TESTS_SUFFIX;
use super::{
    Input, LevelFile, ModData, ModPackage, Pack, Place, ScriptFile, Store, check_mod_name, files,
    is_mod_folder,
};
use crate::host::Storage;
use crate::rules::mod_files::{MAIN_FILE, MAX_FILES, ModFiles, belongs, is_text};
use crate::text::Problem;
use crate::text::file_names::portable_name;
use crate::text::words::{clip, normalize_name};

const TRASH_FOLDER: &str = ".trash";

/// The longest path of a new file within its mod's folder.
const MAX_PATH_BYTES: usize = 120;

/// The folder to which the mod at `path` goes when it is deleted, as do its files.
pub fn trash_of(path: &Path) -> PathBuf {
    path.with_file_name(TRASH_FOLDER)
}

/// Where the tests of the mod at `path` are, or would be.
pub(super) fn tests_path(path: &Path) -> PathBuf {
    if is_mod_folder(path) {
        path.join(format!("init{TESTS_SUFFIX}.lua"))
    } else {
        path.with_file_name(format!("{}{TESTS_SUFFIX}.lua", files::stem(path)))
    }
}

fn check_free(path: &Path) -> Result<(), Problem> {
    if Storage::exists(path) {
        return Err(Problem::in_file(path.display(), t!("there is already something of that name")));
    }
    Ok(())
}

/// Moves a file or a folder, unless that would replace another.
pub(super) fn move_to(from: &Path, to: &Path) -> Result<(), Problem> {
    // On some systems, a name in another letter case is the same file.
    let is_respelled = from.to_string_lossy().to_lowercase() == to.to_string_lossy().to_lowercase();
    if !is_respelled || Storage::real_path(from).ok() != Storage::real_path(to).ok() {
        check_free(to)?;
    }
    Storage::rename(from, to).map_err(|error| files::failed("move", from, &error))
}

/// Moves a mod, with its tests. A file may become the main file of a folder.
fn move_mod(from: &Path, to: &Path) -> Result<(), Problem> {
    let tests = tests_path(from);
    let has_tests_beside = !is_mod_folder(from) && Storage::is_file(&tests);
    if has_tests_beside && normalize_name(&files::stem(from)) != normalize_name(&files::stem(to)) {
        check_free(&tests_path(to))?;
    }
    move_to(from, to)?;
    if has_tests_beside { move_to(&tests, &tests_path(to)) } else { Ok(()) }
}

/// A new folder in the trash of the mod at `path`.
fn new_bin(path: &Path) -> PathBuf {
    let mut number = 1_u32;
    while Storage::exists(&trash_of(path).join(number.to_string())) {
        number += 1;
    }
    trash_of(path).join(number.to_string())
}

/// Moves the mod at `path` to the trash.
pub fn delete_mod(path: &Path) -> Result<(), Problem> {
    move_mod(path, &new_bin(path).join(files::folder_name(path)))
}

impl Store {
    /// The levels that would no longer find the mod at `path`: among the user's, those beside it, and `open`.
    pub fn levels_using(&self, path: &Path, open: &LevelFile) -> Vec<LevelFile> {
        let name = ScriptFile::at(path).name;
        let packs = self.own_packs();
        let own = packs.iter().flat_map(Pack::files).flatten();
        let neighbors = files::list(path.parent().unwrap_or(path), "toml", 1).into_iter();
        let beside = neighbors.filter_map(|path| Input::read(&path).and_then(|input| input.level()).ok());
        let mut finder = self.mod_finder();
        let mut users: Vec<LevelFile> = Vec::new();
        for file in own.chain(beside).chain([open.clone()]).filter(|file| file.level.has_mod(&name)) {
            let mut mods = finder.files_of(&file.level, &file.place).into_iter().flatten();
            let is_listed = users.iter().any(|user| user.place == file.place);
            if !is_listed && mods.any(|found| found.path.as_deref() == Some(path)) {
                users.push(file);
            }
        }
        users
    }

    /// Gives the mod at `path` another name. With `keeps_old`, a copy gets that name instead.
    /// The new name gets the mod's saved data.
    pub fn rename_mod(&self, path: &Path, typed: &str, keeps_old: bool) -> Result<ScriptFile, Problem> {
        let old = ScriptFile::at(path);
        let name = self.checked_mod_name(typed, path, keeps_old)?;
        let mut new_path =
            path.with_file_name(if old.is_folder() { name.clone() } else { format!("{name}.lua") });
        let old_owner = self.owner_of_file(path, &old.name);
        ModData::new(self).copy(&old_owner, &self.owner_of_file(&new_path, &name))?;
        if keeps_old {
            new_path = ModPackage::of(self, &old)?.write(path.parent().unwrap_or(path), &name, None)?;
        } else {
            move_mod(path, &new_path)?;
        }
        Ok(ScriptFile::at(&new_path))
    }

    fn checked_mod_name(&self, typed: &str, path: &Path, keeps_old: bool) -> Result<String, Problem> {
        let shown = clip(typed.trim(), 60);
        let name = files::stem(Path::new(&files::safe_name(typed, "lua")));
        let is_as_typed =
            [name.clone(), format!("{name}.lua")].iter().any(|it| it.eq_ignore_ascii_case(typed.trim()));
        if !is_as_typed || !ScriptFile::is_name_of_a_mod(&name) {
            return Err(Problem::in_file(
                shown,
                t!("a file cannot have that name; try letters, digits and dashes"),
            ));
        }
        check_mod_name(&name, &shown)?;
        // The new name must not hide another mod from the levels that use that one.
        let in_reach = self.list_scripts(&Place::File(path.to_owned()));
        let mut others = in_reach.iter().filter(|file| keeps_old || file.path.as_deref() != Some(path));
        if others.any(|file| normalize_name(&file.name) == normalize_name(&name)) {
            return Err(Problem::in_file(shown, t!("there is already something of that name")));
        }
        Ok(name)
    }
}

/// A typed path within a mod that has the files `taken`. With no extension, it gets the `usual` one.
fn checked_path(typed: &str, usual: &str, taken: &ModFiles) -> Result<String, Problem> {
    let mut path = typed.trim().replace('\\', "/");
    if Path::new(&path).extension().is_none() {
        path = format!("{path}.{usual}");
    }
    let is_portable = path.len() <= MAX_PATH_BYTES && path.split('/').all(|part| portable_name(part) == part);
    let cause = if !is_portable || !belongs(&path) {
        t!("a file cannot have that name; try letters, digits and dashes")
    } else if taken.find(&path).is_some() || path.eq_ignore_ascii_case(MAIN_FILE) {
        t!("there is already something of that name")
    } else {
        return Ok(path);
    };
    Err(Problem::in_file(clip(typed.trim(), 60), cause))
}

/// Adds an empty text file to the mod at `path`. A mod that is one file becomes a folder first.
///
/// Returns the mod's folder, and the path of the new file in it.
pub fn add_mod_file(path: &Path, typed: &str) -> Result<(PathBuf, String), Problem> {
    let script = ScriptFile::at(path).read()?;
    let new_file = checked_path(typed, "lua", &script.files)?;
    if !is_text(&new_file) {
        return Err(Problem::in_file(new_file, t!("only a .lua, .svg or .toml file can be written here")));
    }
    if script.files.entries().count() >= MAX_FILES {
        return Err(Problem::in_file(
            new_file,
            t!("a mod's folder may hold %{max_files} files", max_files = MAX_FILES),
        ));
    }
    let folder = path.with_file_name(&script.name);
    check_free(&folder.join(&new_file))?;
    if !script.is_folder() {
        check_free(&folder)?;
        move_mod(path, &folder.join(MAIN_FILE))?;
    }
    files::write(&folder.join(&new_file), b"").map(|()| (folder, new_file))
}

/// Renames a file within a mod's folder, and returns its new path there.
pub fn rename_mod_file(folder: &Path, old: &str, typed: &str) -> Result<String, Problem> {
    let files = ScriptFile::at(folder).read()?.files;
    let others =
        files.entries().filter(|(path, _)| *path != old).map(|(path, file)| (path.to_owned(), file.clone()));
    let extension = old.rsplit('.').next().unwrap_or_default();
    let new = checked_path(typed, extension, &others.collect())?;
    if !files::has_extension(Path::new(&new), extension) {
        return Err(Problem::in_file(new, t!("its name must still end in .%{extension}", extension)));
    }
    move_to(&folder.join(old), &folder.join(&new)).map(|()| new)
}

/// Moves one file of a mod's folder to the trash.
pub fn delete_mod_file(folder: &Path, path: &str) -> Result<(), Problem> {
    move_to(&folder.join(path), &new_bin(folder).join(files::folder_name(folder)).join(path))
}
